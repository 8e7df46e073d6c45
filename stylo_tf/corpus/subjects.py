"""What each work is about: its keywords, which it uses far more than the other authors do.

Words are kept as short hashes, each of which stands for many words, so that a stored index gives none away.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from stylo_tf.corpus.documents import Document, translate
from stylo_tf.corpus.function_words import FUNCTION_WORDS

Numbers = NDArray[np.intp]

BUCKETS = 2**20
_KEYWORDS, _FEWEST_TIMES, _LEAST_RATIO = 60, 2, 8
# For each word of a work. A few keywords are no subject, so a work with less is not even near to itself.
_LEAST_KEYNESS = 0.1
NO_SUBJECT = frozenset().union(*FUNCTION_WORDS.values())
# Inflected forms of one name or term mostly begin alike.
STEM_LETTERS = 6


def _bucket(form: str) -> int:
    """Marks, numbers and function words get 0."""
    if not form[:1].isalpha() or form in NO_SUBJECT:
        return 0
    return zlib.crc32(form[:STEM_LETTERS].encode("utf-8", "replace")) % BUCKETS


@dataclass(frozen=True, eq=False)
class ContentWords:
    """`counts` has a row for each text and a column for each hash. `words` are the texts' whole lengths."""

    counts: sparse.csr_array
    words: Numbers

    @classmethod
    def of(cls, documents: Sequence[Document]) -> "ContentWords":
        hashed = translate(documents, lambda document: np.fromiter(map(_bucket, document.lower_case), np.int32))
        rows = [np.unique(tokens[tokens > 0], return_counts=True) for tokens in hashed]
        columns, counts = (np.concatenate([np.zeros(0, np.int32), *(row[at] for row in rows)]) for at in range(2))
        ends = np.cumsum([0, *(len(row) for row, _ in rows)])
        return cls(
            counts=sparse.csr_array((counts.astype(np.float32), columns, ends), shape=(len(rows), BUCKETS)),
            words=np.array([max(document.word_count, 1) for document in documents], np.intp),
        )

    def rows(self, kept: Numbers) -> "ContentWords":
        return ContentWords(counts=self.counts[kept], words=self.words[kept])


@dataclass(frozen=True, eq=False)
class SubjectIndex:
    """An entry for each keyword of each work. A work's `weights` make its nearness to itself 1."""

    works: NDArray[np.int32]
    buckets: NDArray[np.int32]
    weights: NDArray[np.float32]

    @classmethod
    def of(cls, content: ContentWords, labels: Numbers) -> "SubjectIndex":
        counts, words = content.counts, content.words
        works = np.repeat(np.arange(len(words)), np.diff(counts.indptr))
        _, pairs = np.unique(labels[works] * BUCKETS + counts.indices, return_inverse=True)
        by_others = np.bincount(counts.indices, counts.data)[counts.indices] - np.bincount(pairs, counts.data)[pairs]
        others_words = np.maximum(words.sum() - np.bincount(labels, words), 1)[labels[works]]
        ratios = counts.data / words[works] / ((by_others + 0.5) / others_words)
        keyness = counts.data * np.log(ratios)

        found = np.flatnonzero((ratios >= _LEAST_RATIO) & (counts.data >= _FEWEST_TIMES))
        found = found[np.lexsort((-keyness[found], works[found]))]
        best = found[np.arange(len(found)) - np.searchsorted(works[found], works[found]) < _KEYWORDS]
        scales = np.maximum(np.bincount(works[best], keyness[best], len(words)) / words, _LEAST_KEYNESS)
        weights = np.log(ratios[best]) / scales[works[best]]
        return cls(
            works=works[best].astype(np.int32),
            buckets=counts.indices[best].astype(np.int32),
            weights=weights.astype(np.float32),
        )

    def nearness(self, content: ContentWords, works: Numbers) -> sparse.csr_array:
        """`(texts, works)`: how much a text uses a work's keywords, as a share of how much the work does.

        `works` are sorted.
        """
        kept = np.isin(self.works, works)
        buckets, rows = np.unique(np.append(0, self.buckets[kept]), return_inverse=True)
        places = rows[1:], np.searchsorted(works, self.works[kept])
        keywords = sparse.csr_array((self.weights[kept], places), shape=(len(buckets), len(works)))
        return sparse.csr_array(sparse.diags_array(1 / content.words) @ (content.counts[:, buckets] @ keywords))

    def nearest(self, content: ContentWords) -> NDArray[np.float64]:
        """Each text's nearness to the work that it is nearest to."""
        return self.nearness(content, np.unique(np.append(0, self.works))).max(axis=1).toarray().ravel()
