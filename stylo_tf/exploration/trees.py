"""Dendrograms, the consensus of many, flat clusters, and Newick."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from stylo_tf.exploration.counting import Matrix

Numbers = NDArray[np.intp]

_MOST_CLUSTERS_TRIED = 100


@dataclass(frozen=True)
class Fork:
    """With n texts, nodes 0 to n - 1 are the texts and the forks follow, each after its children and the root last.

    `support` is the share of a sweep's trees that have this group of texts.
    """

    children: tuple[int, ...]
    height: float
    support: float


def link(distances: Matrix, method: str) -> Matrix:
    """SciPy's linkage matrix. Ward's method is R's `ward.D`, as in stylo, which takes distances for squares."""
    condensed = squareform(distances, checks=False)
    if method != "ward":
        return hierarchy.linkage(condensed, method)
    links = hierarchy.linkage(np.sqrt(condensed), method)
    links[:, 2] **= 2
    return links


def _clades(links: Matrix) -> list[int]:
    """The texts under each fork, as the bits of a number."""
    clades = [1 << text for text in range(len(links) + 1)]
    for left, right in links[:, :2].astype(int).tolist():
        clades.append(clades[left] | clades[right])
    return clades[len(links) + 1 :]


def clade_support(sweep: Sequence[Matrix]) -> dict[int, float]:
    counts = Counter(clade for links in sweep for clade in _clades(links))
    return {clade: times / len(sweep) for clade, times in counts.items()}


def dendrogram(links: Matrix, support: dict[int, float]) -> tuple[Fork, ...]:
    return tuple(
        Fork(children=(int(left), int(right)), height=height, support=support.get(clade, 0.0))
        for (left, right, height, _), clade in zip(links.tolist(), _clades(links), strict=True)
    )


def consensus_tree(support: dict[int, float], texts: int, strength: float) -> tuple[Fork, ...]:
    """The groups that more than half of the trees have, and at least `strength` of them. No two such groups clash."""
    kept = sorted((clade for clade, share in support.items() if share > 0.5 and share >= strength), key=int.bit_count)
    tops, heights, forks = {text: 1 << text for text in range(texts)}, [0.0] * texts, []
    for clade in kept:
        children = tuple(node for node, members in tops.items() if members & clade)
        tops = {node: members for node, members in tops.items() if not members & clade} | {len(heights): clade}
        heights.append(1 + max(heights[child] for child in children))
        forks.append(Fork(children=children, height=heights[-1], support=support[clade]))
    return tuple(forks)


def newick(forks: Sequence[Fork], names: Sequence[str], lengths: bool = True) -> str:
    """Forks are labelled with their support, in percent."""
    nodes = ["'" + " ".join(name.split()).replace("'", "''") + "'" for name in names]
    heights = [0.0] * len(names) + [fork.height for fork in forks]
    for fork in forks:
        branches = (nodes[child] + f":{fork.height - heights[child]:.6g}" * lengths for child in fork.children)
        nodes.append(f"({','.join(branches)}){100 * fork.support:.0f}")
    return nodes[-1] + ";\n"


def cut(links: Matrix, clusters: int) -> Numbers:
    """Each text's cluster, from 1."""
    return hierarchy.fcluster(links, clusters, "maxclust").astype(np.intp)


def silhouette(distances: Matrix, clusters: Numbers) -> float:
    """From -1 to 1: how much nearer texts are to their own cluster than to the next."""
    members, texts = np.eye(clusters.max())[clusters - 1], np.arange(len(clusters))
    sums, sizes = distances @ members, members.sum(axis=0)
    inside = sums[texts, clusters - 1] / np.maximum(sizes[clusters - 1] - 1, 1)
    outside = np.where(members > 0, np.inf, sums / sizes).min(axis=1)
    widths = (outside - inside) / np.maximum(np.maximum(inside, outside), 1e-300) if len(sizes) > 1 else 0
    return float(np.mean(widths * (sizes[clusters - 1] > 1)))


def best_cut(links: Matrix, distances: Matrix) -> Numbers:
    cuts = (cut(links, clusters) for clusters in range(2, min(len(distances), _MOST_CLUSTERS_TRIED + 1)))
    return max(cuts, key=lambda clusters: silhouette(distances, clusters))


def adjusted_rand_index(groups: Sequence[str], clusters: Numbers) -> float:
    """1 if the clusters are the groups, and about 0 by chance. Importing scikit-learn's would double a run's time."""
    both, in_groups, in_clusters = (
        sum(size * (size - 1) for size in Counter(keys).values())
        for keys in (zip(groups, clusters.tolist(), strict=True), groups, clusters.tolist())
    )
    expected = in_groups * in_clusters / (len(groups) * (len(groups) - 1))
    most = (in_groups + in_clusters) / 2
    return (both - expected) / (most - expected) if most > expected else 1.0
