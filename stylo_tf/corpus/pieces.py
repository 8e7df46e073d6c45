"""Finds the files that are pieces of one work, or on one subject: by their names, and by the rare words they share.

Tested on each other they would flatter a model, so they are held out together.
"""

import re

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.cluster import hierarchy
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import squareform

from stylo_tf.corpus.loading import Corpus
from stylo_tf.corpus.subjects import ContentWords, SubjectIndex

Numbers = NDArray[np.intp]

# Pieces of one novel or essay are mostly 0.2 to 0.6 near, and an author's separate works under 0.1.
SAME_SUBJECT = 0.17
# Clustering takes quadratic time.
_MOST_WORKS_TO_CLUSTER = 2000
_PART_WORDS = "chapter|chap|ch|part|pt|volume|vol|book|section|piece|chunk|глава|гл|часть|том|книга|kapitel|teil|band"
_NUMBERED_PART = re.compile(rf"(?<![^\W\d_])(?:{_PART_WORDS})(?:[\W_]*\d+|[\W_]+[ivxl]+(?![^\W\d_]))", re.IGNORECASE)


def _whole_name(title: str) -> str | None:
    """What comes before "chapter 3" or "том II"."""
    part = _NUMBERED_PART.search(title)
    return part and title[: part.start()].casefold().strip(" _-.,")


def _by_name(corpus: Corpus) -> Numbers:
    first_with: dict[tuple[str, str], int] = {}
    wholes = ((source.author, _whole_name(source.title)) for source in corpus.sources)
    return np.array(
        [
            at if whole is None else first_with.setdefault((author, whole), at)
            for at, (author, whole) in enumerate(wholes)
        ]
    )


def _by_words(content: ContentWords, labels: Numbers) -> tuple[Numbers, Numbers]:
    """A number for each cluster of an author's works, and each work's place in an order that keeps like ones near."""
    subjects = SubjectIndex.of(content, labels)
    clusters, places = np.arange(len(labels)), np.arange(len(labels))
    for author in np.unique(labels):
        works = np.flatnonzero(labels == author)
        if not 2 <= len(works) <= _MOST_WORKS_TO_CLUSTER:
            continue
        nearness = subjects.nearness(content.rows(works), works).toarray()
        distances = 1 - np.minimum(np.sqrt(nearness * nearness.T), 1)
        tree = hierarchy.linkage(squareform(distances, checks=False), "average")
        found = hierarchy.fcluster(tree, 1 - SAME_SUBJECT, "distance")
        clusters[works] = works[np.unique(found, return_index=True)[1]][found - 1]
        if nearness.any():
            places[works[hierarchy.leaves_list(tree)]] = works
    return clusters, places


def find_pieces(corpus: Corpus, families: Numbers) -> Numbers:
    """Joins `families` further. An author's groups on like subjects get neighbouring numbers, and so share a fold."""
    clusters, places = _by_words(ContentWords.of(corpus.documents), corpus.labels)
    count = len(families)
    first_of_family = np.unique(families, return_index=True)[1][families]
    links = np.tile(np.arange(count), 3), np.concatenate([first_of_family, _by_name(corpus), clusters])
    groups = connected_components(sparse.coo_array((np.ones(3 * count), links), (count, count)), directed=False)[1]
    first_places = np.full(groups.max() + 1, count)
    np.minimum.at(first_places, groups, places)
    return np.unique(first_places[groups], return_inverse=True)[1]
