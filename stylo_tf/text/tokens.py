"""Tokens and sentences as spans of the original text.

Line breaks count as spaces, so wrapping and spacing never reach a model. Each rule looks at a fixed number of
neighbouring tokens, which is what lets a TensorFlow graph follow it.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, count, pairwise
from operator import itemgetter
from string import digits

import numpy as np
from numpy.typing import NDArray

from stylo_tf.text.patterns import CLITIC, SPACE, TOKEN
from stylo_tf.text.typography import CLOSING_QUOTE, DASH, ELLIPSIS, OPENING_QUOTE, is_word, normal_form

MAX_SENTENCE_TOKENS = 250
STOPS = (".", "!", "?", ELLIPSIS)
# These end a sentence whatever follows, in scripts that have no capitals.
WIDE_STOPS = ("。", "！", "？")
CLOSERS = (CLOSING_QUOTE, ")", "'", "」", "』", "）")
OPENERS = (OPENING_QUOTE, "(", DASH)
NEVER_AFTER_OPENING_QUOTE = (".", ",", ";", ":", "!", "?", ")")
BEFORE_OPENING_QUOTE = ("(", DASH, ":", "：", '"', "'")
# «т. е.», «т. к.» and «т. н.» end no sentence, so their last full stop is no token.
ABBREVIATION_STARTS, ABBREVIATION_ENDS = ("т.", "Т."), ("е", "к", "н")
# A full stop after a shorter word, with lower case to follow, is taken for an abbreviation's.
SHORTEST_FULL_WORD = 6

# The first alternative is a short cut for plain words. The last takes trailing space, which would otherwise be searched
# again from each of its characters.
_CHUNK = re.compile(f" [a-zA-Zа-яёА-Я]++(?=[ ,\\n])|{SPACE}*(?:{TOKEN})|{SPACE}+")
_PLAIN_WORD = re.compile(" (?:[a-zA-Z]+|[а-яА-Я]+)")
_LEADING_SPACE = re.compile(f"{SPACE}*")
_CLITIC = re.compile(CLITIC, re.DOTALL)

Flags = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Tokens:
    """A tokenised text. Token `i` is `text[starts[i]:ends[i]]`, with the normal form `vocabulary[ids[i]]`.

    Sentence `s` holds the tokens from `sentence_bounds[s]` up to `sentence_bounds[s + 1]`.
    """

    text: str
    vocabulary: list[str]
    ids: NDArray[np.int32]
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    sentence_bounds: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.ids)

    def forms(self) -> list[str]:
        return list(map(self.vocabulary.__getitem__, self.ids.tolist()))

    def sentences(self) -> list[list[str]]:
        forms, bounds = self.forms(), self.sentence_bounds.tolist()
        return [forms[first:last] for first, last in pairwise(bounds)]

    def where(self, test: Callable[[str], bool]) -> Flags:
        """For each token, whether its form passes `test`."""
        return _where(self.vocabulary, self.ids, test)

    def word_count(self) -> int:
        return int(self.where(is_word).sum())


def _where(vocabulary: list[str], ids: NDArray[np.int32], test: Callable[[str], bool]) -> Flags:
    return np.fromiter(map(test, vocabulary), bool, len(vocabulary)).take(ids)


def _ahead(flags: Flags, steps: int = 1, beyond: bool = False) -> Flags:
    return np.concatenate([flags, np.full(steps, beyond)])[steps:]


def _behind(flags: Flags, beyond: bool = False) -> Flags:
    return np.concatenate([[beyond], flags])[:-1]


@lru_cache(maxsize=2**16)
def _pieces(chunk: str) -> tuple[tuple[int, int, str], ...]:
    """The start, end and form of the tokens in a chunk: none in bare space, two where there is a clitic."""
    if _PLAIN_WORD.fullmatch(chunk):
        return ((1, len(chunk), chunk[1:]),)
    start = _LEADING_SPACE.match(chunk).end()  # type: ignore[union-attr]
    token = chunk[start:]
    if not token:
        return ()
    if not token.isalpha() and (clitic := _CLITIC.match(token)):
        joint = start + clitic.end(1)
        return (start, joint, normal_form(clitic[1])), (joint, len(chunk), normal_form(clitic[2]))
    return ((start, len(chunk), normal_form(token)),)


def _among(index: Mapping[str, int], ids: NDArray[np.int32], *forms: str) -> Flags:
    chosen = np.zeros(len(index), bool)
    chosen[[index[form] for form in forms if form in index]] = True
    return chosen.take(ids)


def _direct_quotes(index: Mapping[str, int], ids: NDArray[np.int32], spaced: Flags) -> None:
    """Tells opening quotes from closing ones by position alone, so that curly and straight ones agree."""
    among = partial(_among, index, ids)
    single = among("'")
    quote = among('"') | single
    leans_right = ~_ahead(spaced | among(*NEVER_AFTER_OPENING_QUOTE), beyond=True)
    opening = quote & leans_right & (spaced | _behind(among(*BEFORE_OPENING_QUOTE), beyond=True))
    possessive = single & ~spaced & _behind(_where(list(map(itemgetter(-1), index)), ids, "s".__eq__))
    ids[quote & ~possessive] = index[CLOSING_QUOTE]
    ids[opening] = index[OPENING_QUOTE]


def _sentence_starts(index: Mapping[str, int], ids: NDArray[np.int32], spaced: Flags) -> Flags:
    among, initial = partial(_among, index, ids), partial(_where, list(map(itemgetter(0), index)), ids)
    stop, closer, opener = among(*STOPS), among(*CLOSERS), among(*OPENERS)
    ended = stop | closer & _behind(stop | closer & _behind(stop))
    capital = initial(str.isupper) | initial(digits.__contains__)
    begins = capital | opener & _ahead(capital | opener & _ahead(capital))
    full_word = (np.fromiter(map(len, index), np.int64, len(index)) >= SHORTEST_FULL_WORD).take(ids)
    lower_case_start = _behind(among(".") & _behind(full_word)) & spaced & initial(str.islower)
    wide = among(*WIDE_STOPS)
    wide_start = _behind(wide | closer & _behind(wide | closer & _behind(wide))) & ~(wide | closer)
    return _behind(ended) & begins | lower_case_start | wide_start


def _sentence_bounds(starts_sentence: Flags) -> NDArray[np.int64]:
    position = np.arange(len(starts_sentence))
    offset = position - np.maximum.accumulate(np.where(starts_sentence, position, 0))
    return np.append(np.flatnonzero(offset % MAX_SENTENCE_TOKENS == 0), len(position))


def split_forms(text: str) -> list[str]:
    """The normal forms in a few words, sooner than `tokenize` gives them. Every double quote is `"`."""
    return [form for chunk in _CHUNK.findall(text) for _, _, form in _pieces(chunk)]


def tokenize(text: str) -> Tokens:
    """Splits a text into words and marks, or into characters where its script has no spaces."""
    chunks = _CHUNK.findall(text)
    # Python code runs once for each new chunk. The rest is done by NumPy and by built-in functions under `map`.
    chunk_index: defaultdict[str, int] = defaultdict(count().__next__)
    chunk_ids = np.fromiter(map(chunk_index.__getitem__, chunks), np.int32, len(chunks))
    pieces = list(map(_pieces, chunk_index))
    flat = list(chain.from_iterable(pieces))
    form_index: defaultdict[str, int] = defaultdict(count(2).__next__, {OPENING_QUOTE: 0, CLOSING_QUOTE: 1})
    piece_ids = np.fromiter(map(form_index.__getitem__, map(itemgetter(2), flat)), np.int32, len(flat))
    piece_starts, piece_ends = (np.fromiter(map(itemgetter(at), flat), np.int64, len(flat)) for at in (0, 1))

    piece_counts = np.fromiter(map(len, pieces), np.int64, len(pieces))
    counts = piece_counts[chunk_ids]
    first_rows = (np.cumsum(piece_counts) - piece_counts)[chunk_ids]
    rows = np.repeat(first_rows - (np.cumsum(counts) - counts), counts) + np.arange(counts.sum())
    lengths = np.fromiter(map(len, chunk_index), np.int64, len(pieces))[chunk_ids]
    offsets = np.repeat(np.cumsum(lengths) - lengths, counts)
    starts, ends, ids = offsets + piece_starts[rows], offsets + piece_ends[rows], piece_ids[rows]

    spaced = starts > np.concatenate([[-1], ends])[:-1]
    if not form_index.keys().isdisjoint(ABBREVIATION_STARTS):
        among = partial(_among, form_index, ids)
        kept = ~(among(".") & _behind(among(*ABBREVIATION_ENDS) & _behind(among(*ABBREVIATION_STARTS))))
        ends[:-1] = np.where(kept[1:], ends[:-1], ends[1:])
        starts, ends, ids, spaced = starts[kept], ends[kept], ids[kept], spaced[kept]
    _direct_quotes(form_index, ids, spaced)
    bounds = _sentence_bounds(_sentence_starts(form_index, ids, spaced))
    return Tokens(text, list(form_index), ids, starts, ends, bounds)
