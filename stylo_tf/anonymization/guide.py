"""The guide of `--method=guided`: linear models of what sets the writer apart, and the price that they put on edits.

Each model is a ridge regression over standardised square roots of feature rates. There is one for each view of a
text, because an attacker needs only one view to be left intact.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, softmax

from stylo_tf.anonymization.choices import Choices
from stylo_tf.anonymization.knowledge import Samples
from stylo_tf.anonymization.selection import Strength
from stylo_tf.anonymization.statistics.features import FeatureSpace

Matrix = NDArray[np.float32]


class View(NamedTuple):
    families: tuple[str, ...]
    # Relative to a sample's squared length. A large one makes the model a plain difference of means.
    ridge: float
    weight: float = 1.0
    commonest: int | None = None


VIEWS = [
    View(("trigrams", "fragments"), ridge=0.5),
    View(("forms", "form_pairs"), ridge=0.5),
    View(("tag_runs",), ridge=0.5),
    View(("forms",), ridge=5.0, commonest=1000),
]
T = {
    "reach": 0.05,
    "softness": 0.1,
    "lead": 0.5,
    "floor": 0.3,
    "power": 1.0,
    "reliability": 1.0,
    "enough": 0.05,
    "own_margin": 1.0,
    "log": 0,
    "own_rivals": 0.0,
}


def _roots(space: FeatureSpace, counts: Matrix) -> Matrix:
    return np.sqrt(np.maximum(counts, 0) / space.total(counts, "words")[..., None]).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Guide:
    """`models` are each view's columns and weights. `slopes` maps a view's scores to the loss's slope in them."""

    space: FeatureSpace
    centre: Matrix
    models: list[tuple[NDArray[np.int64], Matrix]]
    slopes: Callable[[list[Matrix], float], list[Matrix]]

    def narrow(self, choices: Choices) -> Choices:
        return choices

    def gains(self, choices: Choices, counts: Matrix, strength: Strength) -> NDArray[np.floating]:
        centred = _roots(self.space, counts) - self.centre
        slopes = self.slopes([weights @ centred[columns] for columns, weights in self.models], strength.margin)
        if max(np.abs(slope).max() for slope in slopes) < T["enough"]:
            return np.zeros(len(choices.edits))
        gradient = np.zeros_like(counts)
        for view, (columns, weights), slope in zip(VIEWS, self.models, slopes, strict=True):
            gradient[columns] += view.weight * slope @ weights
        changes = choices.changes.copy()
        now = np.maximum(counts[changes.indices], 0)
        changes.data = np.sqrt(np.maximum(now + changes.data, 0)) - np.sqrt(now)
        return -(changes @ gradient)


def _view_columns(space: FeatureSpace) -> Iterator[tuple[View, NDArray[np.int64]]]:
    every = np.arange(space.size)
    for view in VIEWS:
        yield view, np.concatenate([every[space.columns[family]][: view.commonest] for family in view.families])


def _scale(roots: Matrix) -> Matrix:
    spread = roots.std(axis=0)
    return (spread + T["floor"] * spread.mean() + 1e-6) ** T["power"]


def _ridge_solve(data: Matrix, ridge: float, targets: Matrix) -> Matrix:
    """In the dual, since samples are far fewer than features."""
    kernel = data @ data.T
    kernel[np.diag_indices_from(kernel)] += ridge * np.trace(kernel) / len(kernel) + 1e-6
    return np.linalg.solve(kernel, targets).T @ data


def guide_among_suspects(space: FeatureSpace, samples: Samples, writer: int) -> Guide:
    """Scores every suspect: about 1 for their own samples and 0 for others'."""
    roots = _roots(space, samples.counts)
    centre, scale = roots.mean(axis=0), _scale(roots)
    standard = (roots - centre) / scale
    targets = np.eye(len(samples.names), dtype=np.float32)[samples.authors]
    targets /= targets.sum(axis=0)
    models = []
    for view, columns in _view_columns(space):
        weights = _ridge_solve(standard[:, columns], view.ridge, targets)
        own_score = ((weights @ standard[:, columns].T) * targets.T).sum(axis=1).mean()
        models.append((columns, weights / (own_score + 1e-12) / scale[columns]))
    rivals = np.delete(np.arange(len(samples.names)), writer)

    def slopes(scores: list[Matrix], margin: float) -> list[Matrix]:
        # With a single rival, to go past level would be to frame them.
        margin *= min(len(rivals) - 1, 2) / 2
        found = []
        for row in scores:
            row_all = row[rivals] * (1 - T.get("shared", 0)) + T.get("shared", 0) * np.mean(scores, axis=0)[rivals]
            shares = softmax(row_all / T["reach"])
            exposure = expit((row[writer] - shares @ row[rivals] + margin) / T["softness"])
            slope = np.zeros_like(row)
            slope[writer], slope[rivals] = exposure, -exposure * shares
            # Whoever comes to lead is pulled back level with the next, so that suspicion settles on nobody.
            second, first = np.argsort(row)[-2:]
            if first != writer:
                pull = T["lead"] * np.tanh((row[first] - row[second]) / T["softness"])
                slope[first] += pull
                slope[second] -= pull * (second != writer)
            found.append(slope)
        return found

    return Guide(space, centre, models, slopes)


def _share_between_authors(roots: Matrix, authors: NDArray[np.int64]) -> Matrix:
    """How much of each feature's variance tells authors apart, and is not chance."""
    _, labels = np.unique(authors, return_inverse=True)
    means = np.stack([roots[labels == author].mean(axis=0) for author in range(labels.max() + 1)])
    within = ((roots - means[labels]) ** 2).sum(axis=0) / max(len(roots) - len(means), 1)
    return (1 - within / (roots.var(axis=0) + 1e-12)).clip(0.01, 1).astype(np.float32)


def guide_from_own_texts(space: FeatureSpace, samples: Samples, writer: int) -> Guide:
    """Scores the writer's direction, less what it shares with the usual ways in which texts differ."""
    roots, own = _roots(space, samples.counts), samples.authors == writer
    others = roots[~own]
    centre, scale = others.mean(axis=0), _scale(others)
    between = _share_between_authors(others, samples.authors[~own])
    trust = (between / (between + (1 - between) / own.sum())) ** T["reliability"]
    direction, standard = trust * (roots[own].mean(axis=0) - centre) / scale, (others - centre) / scale
    models = []
    for view, columns in _view_columns(space):
        data = standard[:, columns]
        weights = direction[columns] - _ridge_solve(data, view.ridge * T.get("own_ridge", 1), data @ direction[columns])
        # Ten of the background's standard deviations make one unit, which puts margins on the suspects' scale.
        models.append(
            (columns, (weights / (10 * (data @ weights).std() + 1e-12) / scale[columns])[None].astype(np.float32))
        )

    def slopes(scores: list[Matrix], margin: float) -> list[Matrix]:
        return [expit((row + margin * T["own_margin"]) / T["softness"]) for row in scores]

    return Guide(space, centre, models, slopes)
