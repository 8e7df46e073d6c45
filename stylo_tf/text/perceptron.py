"""NLTK's averaged perceptron tagger, vectorised.

Features that depend on words alone are summed once for each distinct word. Then every token whose two predecessors have
their tags is decided at once, round after round, and only where the tag dictionary has no answer.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

START, END = ("-START-", "-START2-"), ("-END-", "-END2-")
_TOKENS_PER_BLOCK = 100_000


def _context_form(word: str) -> str:
    if "-" in word and word[0] != "-":
        return "!HYPHEN"
    if word.isdigit() and len(word) == 4:
        return "!YEAR"
    return "!DIGITS" if word[0].isdigit() else word.lower()


class Perceptron:
    """Takes weights, tag dictionary and classes as `nltk.tag.PerceptronTagger` holds them.

    `rows` gives each feature's row of `weights`, `dictionary` a word's only class, and `by_history` the scores that
    the last two tags add.
    """

    def __init__(
        self, weights: Mapping[str, Mapping[str, float]], tag_dictionary: Mapping[str, str], classes: Iterable[str]
    ) -> None:
        # NLTK breaks a tie for the later class, and argmax for the earlier column.
        self.classes = sorted(classes, reverse=True)
        column = {tag: index for index, tag in enumerate(self.classes)}
        self.dictionary = {word: column[tag] for word, tag in tag_dictionary.items()}
        self.rows = {feature: index for index, feature in enumerate(weights, start=1)}
        self.weights = np.zeros((len(weights) + 1, len(column)), np.float32)
        self.weights[
            np.repeat(np.arange(1, len(weights) + 1), [len(scores) for scores in weights.values()]),
            [column[tag] for scores in weights.values() for tag in scores],
        ] = [score for scores in weights.values() for score in scores.values()]

        history = [*self.classes, *START]
        self.by_history = (
            self._sum(("bias" for _ in history), (f"i-1 tag {tag}" for tag in history))[:, None]
            + self._sum(f"i-2 tag {tag}" for tag in history)[None]
            + np.stack([self._sum(f"i tag+i-2 tag {last} {tag}" for tag in history) for last in history])
        )
        self._word_rows = lru_cache(maxsize=2**16)(self._find_word_rows)
        paired = [(feature, row) for feature, row in self.rows.items() if feature.startswith("i-1 tag+i word ")]
        self._paired_words: dict[str, int] = {}
        self._rows_by_word_and_tag = np.zeros((len(paired) + 1, len(history)), np.int32)
        for feature, row in paired:
            tag, word = feature.removeprefix("i-1 tag+i word ").split(" ", 1)
            number = self._paired_words.setdefault(word, len(self._paired_words) + 1)
            self._rows_by_word_and_tag[number, history.index(tag)] = row

    def _sum(self, *families: Iterable[str]) -> NDArray[np.float32]:
        rows = ([self.rows.get(feature, 0) for feature in family] for family in families)
        return sum(self.weights[some] for some in rows)  # type: ignore[return-value]

    def _find_word_rows(self, word: str, context: str) -> tuple[int, ...]:
        """The rows for a word where it is being tagged, and where it stands two or one before, or one or two after."""
        features = (
            *(f"i suffix {word[-3:]}", f"i pref1 {word[0]}", f"i word {context}"),
            f"i-2 word {context}",
            *(f"i-1 word {context}", f"i-1 suffix {context[-3:]}"),
            *(f"i+1 word {context}", f"i+1 suffix {context[-3:]}"),
            f"i+2 word {context}",
        )
        return tuple([self.rows.get(feature, 0) for feature in features])

    def tag(self, vocabulary: Sequence[str], ids: NDArray[np.int32], bounds: NDArray[np.int64]) -> NDArray[np.int64]:
        """For each token, an index into `classes`. The arguments are the fields of a `Tokens`."""
        context = [*map(_context_form, vocabulary), *START, *END]
        rows = np.array([*map(self._word_rows, [*vocabulary, *START, *END], context)]).T
        own, *beside = (self.weights[family].sum(axis=0) for family in np.split(rows, (3, 4, 6, 8)))
        by_offset = dict(zip((-2, -1, 1, 2), beside, strict=True))
        after_tag = self._rows_by_word_and_tag[[self._paired_words.get(word, 0) for word in context]]

        # Lay the sentences out with two markers before and two after each, as NLTK does.
        lengths = np.diff(bounds)
        slots = np.arange(len(ids)) + 2 + 4 * np.repeat(np.arange(len(lengths)), lengths)
        firsts, lasts = slots[bounds[:-1]], slots[bounds[1:] - 1]
        words = np.zeros(len(ids) + 4 * len(lengths), np.int64)
        tags = np.zeros_like(words)
        words[slots] = ids
        tags[slots] = np.array([self.dictionary.get(word, -1) for word in vocabulary])[ids]
        for marker, at in enumerate((firsts - 2, firsts - 1, lasts + 1, lasts + 2)):
            words[at] = len(vocabulary) + marker
        # NLTK starts with "-START-" as the last tag, but as the last word but one.
        tags[firsts - 1], tags[firsts - 2] = len(self.classes), len(self.classes) + 1

        undecided = np.flatnonzero(tags < 0)
        for block in range(0, len(undecided), _TOKENS_PER_BLOCK):
            waiting = undecided[block : block + _TOKENS_PER_BLOCK]
            while len(waiting):
                ready = (tags[waiting - 1] >= 0) & (tags[waiting - 2] >= 0)
                at, waiting = waiting[ready], waiting[~ready]
                scores = own[words[at]] + self.by_history[tags[at - 1], tags[at - 2]]
                scores += self.weights[after_tag[words[at], tags[at - 1]]]
                for offset, table in by_offset.items():
                    scores += table[words[at + offset]]
                tags[at] = scores.argmax(axis=1)
        return tags[slots]
