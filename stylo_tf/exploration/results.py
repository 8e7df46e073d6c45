"""What `explore` returns."""

from dataclasses import dataclass, field
from typing import Any

from stylo_tf.corpus.loading import Source
from stylo_tf.exploration.counting import Matrix
from stylo_tf.exploration.distances import Components
from stylo_tf.exploration.sweep import Edge
from stylo_tf.exploration.trees import Fork, newick
from stylo_tf.notebook import Displayed


@dataclass(frozen=True)
class Placement:
    """`steadiness` is the share of the sweep's settings in which `nearest` is the nearest. A table has no `words`."""

    name: str
    group: str
    words: int | None
    cluster: int
    nearest: str
    distance: float
    steadiness: float


@dataclass(frozen=True, eq=False)
class Exploration(Displayed):
    """Arrays have a row for each of `texts`, and `frequencies` a column for each of `features`.

    `silhouette` says how distinct the clusters are. `rand_index` is the adjusted Rand index of the texts' groups
    against as many clusters, if there are groups. `consensus` and `edges` sum up the sweep's `trees` settings.
    """

    report = "stylo_tf.reports.exploration.survey"

    texts: tuple[Placement, ...]
    features: tuple[str, ...] = field(repr=False)
    frequencies: Matrix = field(repr=False)
    distances: Matrix = field(repr=False)
    dendrogram: tuple[Fork, ...] = field(repr=False)
    consensus: tuple[Fork, ...] = field(repr=False)
    trees: int
    edges: tuple[Edge, ...] = field(repr=False)
    pca: Components = field(repr=False)
    mds: Matrix = field(repr=False)
    silhouette: float
    rand_index: float | None
    warnings: tuple[str, ...]
    settings: dict[str, Any]
    versions: dict[str, str]
    sources: tuple[Source, ...] = field(repr=False)

    @property
    def names(self) -> list[str]:
        return [text.name for text in self.texts]

    def newick(self, consensus: bool = False) -> str:
        return newick(self.consensus if consensus else self.dendrogram, self.names, lengths=not consensus)
