"""Counts words, characters or tags, singly or in n-grams, and chooses the most frequent."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, count, groupby, islice, repeat

import numpy as np
from numpy.typing import NDArray

from stylo_tf.corpus.documents import MASK, Document
from stylo_tf.text.patterns import HYPHENS
from stylo_tf.text.tokens import split_forms
from stylo_tf.text.typography import is_word

Matrix = NDArray[np.float64]
Counts = Mapping[str, int]

LONGEST_NGRAM = 8
_SPACE = "␣"
# One word in its normal form, among marks that cannot join it. A short word may take a full stop as an abbreviation.
_PLAIN_WORD = re.compile(r'[«»"“„(]*+([a-zA-ZÀ-ÖØ-öø-ɏ]++|[а-яА-Я]++)(?:(?<=\w{7})\.)?[,;:!?«»"“”)]*+')
_BROKEN_LINE = re.compile(f"[{HYPHENS}\\u00ad][ \\t]*[\\r\\n]")


class WordCounter(dict[str, tuple[str, ...]]):
    """Counts words as `count_features` does, but with no need of tokens' places or sentences, and so far sooner.

    It remembers the words in each run of characters between spaces.
    """

    def __missing__(self, run: str) -> tuple[str, ...]:
        plain = _PLAIN_WORD.fullmatch(run)
        words = (plain[1].lower(),) if plain else tuple(form.lower() for form in split_forms(run) if is_word(form))
        self[run] = words
        return words

    def count(self, text: str) -> Counts:
        if _BROKEN_LINE.search(text):
            return Counter(form.lower() for form in split_forms(text) if is_word(form))
        return Counter(chain.from_iterable(map(self.__getitem__, text.split())))


def word_places(document: Document) -> NDArray[np.intp]:
    """Of the tokens that are words, masked or not."""
    used = np.flatnonzero(np.bincount(document.ids))
    flags = np.zeros(len(document.vocabulary), bool)
    forms = map(document.lower_case.__getitem__, used.tolist())
    flags[used] = [form == MASK or is_word(form) for form in forms]
    return np.flatnonzero(flags[document.ids])


def words_of(document: Document) -> list[str]:
    return list(map(document.lower_case.__getitem__, document.ids[word_places(document)].tolist()))


def count_features(document: Document, features: str, ngrams: int) -> Counts:
    """Words are in lower case. Characters are those of the words with a space between, and tags include marks."""
    units: Sequence[str]
    if features == "tags":
        units = [document.tag_names[tag] for tag in document.required_tags().tolist()]
    else:
        units = words_of(document) if features == "words" else _SPACE.join(words_of(document))
    if ngrams == 1:
        return Counter(units)
    joint = "" if features == "characters" else " "
    return Counter(map(joint.join, zip(*(units[shift:] for shift in range(ngrams)), strict=False)))


def most_frequent(
    counts: Sequence[Counts], most: int, cullings: Iterable[float], excluded: Collection[str]
) -> list[str]:
    """In order of frequency, every feature that is among the first `most` at one of the `cullings`.

    Culling keeps the features that at least this percentage of the texts use.
    """
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    columns = np.fromiter(map(numbers.__getitem__, chain.from_iterable(counts)), np.intp)
    totals = np.bincount(columns, np.fromiter(chain.from_iterable(text.values() for text in counts), float))
    users, names, unwanted = np.bincount(columns), list(numbers), frozenset(excluded)
    ranked = np.argsort(-totals, kind="stable")
    chosen: set[int] = set()
    for culling in cullings:
        spread = ranked[100 * users[ranked] >= culling * len(counts)]
        # Ties go by spelling, so that the order of the files does not matter. Only those that are reached are sorted.
        ties = (sorted(tied, key=names.__getitem__) for _, tied in groupby(map(int, spread), totals.__getitem__))
        wanted = (at for tied in ties for at in tied if unwanted.isdisjoint(names[at].split(" ")) and names[at] != MASK)
        chosen.update(islice(wanted, most))
    return [name for _, name in sorted((-totals[at], names[at]) for at in chosen)]


def relative_frequencies(counts: Sequence[Counts], features: Sequence[str]) -> Matrix:
    """`(texts, features)`, as shares of all that was counted in each text."""
    rows = np.array([list(map(text.get, features, repeat(0))) for text in counts], float).reshape(len(counts), -1)
    return rows / np.array([[max(sum(text.values()), 1)] for text in counts])
