"""Picks passages from documents: evenly, and so with no seed."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from stylo_tf.corpus.documents import Document

Indices = NDArray[np.intp]

_AUTHORS_ALWAYS_SAMPLED = 150


def evenly(total: int, most: int) -> Indices:
    """At most `most` indices below `total`, evenly spaced."""
    count = min(total, most)
    return ((np.arange(count) + 0.5) * total / max(count, 1)).astype(np.intp)


def draw_passages(
    documents: Sequence[Document], labels: Indices, words: int, count: int
) -> tuple[list[Document], Indices]:
    """Up to about `count` passages of about `words` words, shared equally among authors, and the document of each.

    Of very many authors only some give passages, or scoring these against all authors would take quadratic time.
    """
    authors = np.unique(labels)
    authors = authors[evenly(len(authors), max(count // 2, _AUTHORS_ALWAYS_SAMPLED))]
    quota = max(count // len(authors), 2)
    passages: list[Document] = []
    sources: list[int] = []
    for author in authors:
        own = np.flatnonzero(labels == author)
        for source in own[evenly(len(own), quota)]:
            cuts = documents[source].cuts(words)
            chosen = evenly(len(cuts) - 1, max(round(quota / len(own)), 1))
            passages += [documents[source].part(cuts[at], cuts[at + 1]) for at in chosen]
            sources += [source] * len(chosen)
    return passages, np.array(sources, np.intp)


def training_segments(
    documents: Sequence[Document], labels: Indices, words: int | None, most: int
) -> tuple[list[Document], Indices]:
    """Segments to train on, and the document of each.

    Past `most` in all, the authors with the most are thinned, which bounds memory.
    """
    pairs = [(part, source) for source, document in enumerate(documents) for part in document.split(words)]
    sources = np.array([source for _, source in pairs])
    counts = np.bincount(labels[sources])
    allowed = int(counts.max())
    while allowed > 1 and np.minimum(counts, allowed).sum() > most:
        allowed = int(allowed * 0.95)
    rows = (np.flatnonzero(labels[sources] == label) for label in range(len(counts)))
    kept = np.sort(np.concatenate([own[evenly(len(own), allowed)] for own in rows]))
    return [pairs[row][0] for row in kept], sources[kept]
