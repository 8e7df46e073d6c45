"""What stays the same over many choices of features: groups of texts, and nearest neighbours (Eder 2017)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylo_tf.exploration.counting import Matrix
from stylo_tf.exploration.distances import distance_table
from stylo_tf.exploration.frequency_table import FrequencyTable
from stylo_tf.exploration.tabulation import columns_for
from stylo_tf.exploration.trees import Numbers, clade_support, link
from stylo_tf.progress import progress

_NEIGHBOUR_WEIGHTS = (3, 2, 1)


@dataclass(frozen=True)
class Edge:
    """In each setting, a text gives 3 to its nearest neighbour, 2 to the next and 1 to the third."""

    source: str
    target: str
    weight: int


@dataclass(frozen=True, eq=False)
class Sweep:
    """`nearest` has a row for each setting, with each text's nearest neighbour."""

    support: dict[int, float]
    nearest: Numbers
    edges: tuple[Edge, ...]


def neighbours(distances: Matrix) -> Numbers:
    """For each text, the nearest others."""
    order = np.argsort(distances + np.diag(np.full(len(distances), np.inf)), axis=1, kind="stable")
    return order[:, : min(len(_NEIGHBOUR_WEIGHTS), len(distances) - 1)]


def run_sweep(
    table: FrequencyTable, sizes: Sequence[int], cullings: Sequence[float], distance: str, linkage: str
) -> Sweep:
    choices = (tuple(columns_for(table, size, culling).tolist()) for culling in cullings for size in sizes)
    # Settings that come to the same features count once, or a short list would seem to agree with itself.
    settings = [columns for columns in dict.fromkeys(choices) if columns]
    texts = len(table.labels)
    trees, nearest, weights = [], [], np.zeros((texts, texts), int)
    for columns in progress(settings, "Clustering"):
        distances = distance_table(table.values[:, columns], distance)
        trees.append(link(distances, linkage))
        near = neighbours(distances)
        nearest.append(near[:, 0].copy())
        weights[np.arange(texts)[:, None], near] += _NEIGHBOUR_WEIGHTS[: near.shape[1]]
    both_ways, names = np.triu(weights + weights.T), [label.name for label in table.labels]
    edges = tuple(
        Edge(source=names[source], target=names[target], weight=int(both_ways[source, target]))
        for source, target in np.argwhere(both_ways).tolist()
    )
    return Sweep(support=clade_support(trees), nearest=np.array(nearest), edges=edges)
