"""Finds text that two documents share, by a sample of the hashes of their runs of words."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stylo_tf.corpus.documents import MASK, Document
from stylo_tf.text.typography import is_word

Hashes = NDArray[np.uint64]

_RUN, _MASKED_RUN, _UNTAGGED_MASKED_RUN = 10, 16, 40
_ONE_IN = 8
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
# Less than this is a quotation or a formula. More words count whatever share of the text they are.
_LEAST_RUNS, _LEAST_SHARE, _MANY_WORDS = 3, 0.1, 1000
# A run that so many works have is boilerplate, and says nothing about any two of them.
_MOST_WORKS_PER_RUN = 20


@dataclass(frozen=True)
class Overlap:
    """Two texts, by index, share about `words` words: `share` of the shorter one."""

    first: int
    second: int
    words: int
    share: float


def fingerprint(document: Document) -> Hashes:
    """Punctuation and case do not count, so another edition of a text is still found."""

    def code(form: str) -> int:
        return zlib.crc32(form.encode("utf-8", "replace")) | 1 if form == MASK or is_word(form) else 0

    codes = np.fromiter(map(code, document.lower_case), np.uint64)[document.ids]
    words, run = codes[codes > 0], _RUN
    if document.is_masked and document.tags is not None:
        words, run = words + (document.tags[codes > 0].astype(np.uint64) << np.uint64(32)), _MASKED_RUN
    elif document.is_masked:
        run = _UNTAGGED_MASKED_RUN
    hashes = np.zeros(max(len(words) - run + 1, 0), np.uint64)
    for place in range(run):
        hashes = (hashes + words[place : place + len(hashes)]) * _MULTIPLIER
    return np.unique(hashes[(hashes >> np.uint64(48)) % _ONE_IN == 0])


def _overlap(first: int, second: int, runs: int, smaller: int) -> Overlap | None:
    if runs >= _LEAST_RUNS and (runs >= _LEAST_SHARE * smaller or runs * _ONE_IN >= _MANY_WORDS):
        return Overlap(first, second, runs * _ONE_IN, runs / smaller)
    return None


@dataclass(frozen=True, eq=False)
class FingerprintIndex:
    """The sorted hashes of many documents, the document of each hash, and each document's count of hashes."""

    hashes: Hashes
    owners: NDArray[np.int32]
    sizes: NDArray[np.int64]

    @classmethod
    def of(cls, documents: Iterable[Document]) -> "FingerprintIndex":
        prints = [fingerprint(document) for document in documents]
        sizes, hashes = np.array(list(map(len, prints)), np.int64), np.concatenate(prints)
        order = np.argsort(hashes, kind="stable")
        return cls(hashes[order], np.repeat(np.arange(len(prints), dtype=np.int32), sizes)[order], sizes)

    def overlaps_with(self, document: Document) -> list[Overlap]:
        """`first` is the indexed document, and `second` is -1. The largest comes first."""
        own = fingerprint(document)
        starts, ends = np.searchsorted(self.hashes, own), np.searchsorted(self.hashes, own, side="right")
        found = [self.owners[start:end] for start, end in zip(starts[ends > starts], ends[ends > starts], strict=True)]
        works, counts = np.unique(np.concatenate([self.owners[:0], *found]), return_counts=True)
        pairs = zip(works.tolist(), counts.tolist(), strict=True)
        overlaps = (_overlap(work, -1, runs, min(len(own), int(self.sizes[work]))) for work, runs in pairs)
        return sorted(filter(None, overlaps), key=lambda overlap: -overlap.words)

    def overlaps_within(self) -> list[Overlap]:
        _, counts = np.unique(self.hashes, return_counts=True)
        telling = np.repeat((counts > 1) & (counts <= _MOST_WORKS_PER_RUN), counts)
        hashes, owners = self.hashes[telling], self.owners[telling].astype(np.int64)
        keys = [
            (owners[:-gap] * len(self.sizes) + owners[gap:])[hashes[:-gap] == hashes[gap:]]
            for gap in range(1, _MOST_WORKS_PER_RUN)
        ]
        pairs, runs = np.unique(np.concatenate(keys), return_counts=True)
        firsts, seconds = np.divmod(pairs, len(self.sizes))
        smaller = np.minimum(self.sizes[firsts], self.sizes[seconds])
        return list(filter(None, map(_overlap, firsts.tolist(), seconds.tolist(), runs.tolist(), smaller.tolist())))
