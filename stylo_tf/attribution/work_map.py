"""How works lie relative to each other, by Delta: the tables and trees that stylometry traditionally shows."""

from dataclasses import dataclass

import numpy as np
from sklearn.preprocessing import normalize

from stylo_tf.attribution.members.base import Scores
from stylo_tf.attribution.members.delta import Delta, choose_words, word_frequencies
from stylo_tf.corpus.loading import Corpus

_MOST_WORKS = 300


@dataclass(frozen=True, eq=False)
class WorkMap:
    """A row for each work or, past 300 works, for each author.

    `frequencies` has a column for each of `words`. `distances` are plain Delta by `metric`, on z-scores over the rows.
    `coordinates` are the first two principal components of the normalised z-scores, `explained` their shares of the
    variance, and `loadings` each word's part in them.
    """

    names: tuple[str, ...]
    authors: tuple[str, ...]
    words: tuple[str, ...]
    metric: str
    frequencies: Scores
    distances: Scores
    coordinates: Scores
    explained: tuple[float, float]
    loadings: Scores


def map_works(corpus: Corpus, delta: Delta) -> WorkMap | None:
    """Takes `delta`'s parameters. None if there are too few rows to compare."""
    words = choose_words(corpus.documents, delta.frequent_words, delta.culling, delta.excluded_words)
    frequencies = word_frequencies(corpus.documents, words)
    authors = [source.author for source in corpus.sources]
    names = [f"{source.author}/{source.title}" for source in corpus.sources]
    if len(names) > _MOST_WORKS:
        sizes, labels = np.array([source.words for source in corpus.sources]), corpus.labels
        names = authors = corpus.authors
        rows = (labels == label for label in range(len(names)))
        frequencies = np.array([np.average(frequencies[own], axis=0, weights=sizes[own]) for own in rows])
    if len(names) < 3:
        return None
    z_scores = (frequencies - frequencies.mean(axis=0)) / np.maximum(frequencies.std(axis=0, ddof=1), 1e-12)
    distances = delta.distances(z_scores, z_scores)
    np.fill_diagonal(distances, 0)
    directions = normalize(z_scores)
    axes, sizes, loadings = np.linalg.svd(directions - directions.mean(axis=0), full_matrices=False)
    first, second = np.append(sizes**2 / max((sizes**2).sum(), 1e-12), 0)[:2].tolist()
    return WorkMap(
        names=tuple(names),
        authors=tuple(authors),
        words=tuple(words),
        metric=delta.metric,
        frequencies=frequencies,
        distances=distances,
        coordinates=np.pad(axes * sizes, ((0, 0), (0, 1)))[:, :2],
        explained=(first, second),
        loadings=np.pad(loadings.T, ((0, 0), (0, 1)))[:, :2],
    )
