"""The guide of `--method=guided`: linear models of what sets the writer apart, and the price that they put on edits.

Each model is a ridge regression over standardised square roots of feature rates. There is one for each view of a
text, because an attacker needs only one view to be left intact.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.choices import Choices
from stylo_tf.anonymization.knowledge import Samples
from stylo_tf.anonymization.selection import Strength
from stylo_tf.anonymization.statistics.features import FeatureSpace

Matrix = NDArray[np.float32]


class View(NamedTuple):
    families: tuple[str, ...]
    # Relative to a sample's squared length. A large one makes the model a plain difference of means.
    ridge: float
    commonest: int | None = None


VIEWS = (
    View(("trigrams", "fragments"), ridge=0.5),
    View(("forms", "form_pairs"), ridge=0.5),
    View(("tag_runs",), ridge=0.5),
    View(("forms",), ridge=5.0, commonest=1000),
)
# Chosen on the development authors. The first four are in units of score.
_RIVAL_REACH = 0.05  # rivals this near to the nearest are steered toward too
_SOFTNESS = 0.1  # how gradually the pressure eases as the margin is reached
_LEADER_PULL = 0.5
_SAFE_ENOUGH = 0.05
_SPREAD_FLOOR = 0.3  # keeps the rarest features from being magnified without bound
_BACKGROUND_RIDGE_FACTOR = 10


def _exposure(lead: Matrix) -> Matrix:
    """A logistic curve. Importing SciPy's would cost a tenth of the start-up time."""
    return 0.5 + 0.5 * np.tanh(lead / (2 * _SOFTNESS))


def _roots(space: FeatureSpace, counts: Matrix) -> Matrix:
    return np.sqrt(np.maximum(counts, 0) / space.total(counts, "words")[..., None]).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Guide:
    """`models` are each view's columns and weights. `slope` maps a view's scores to the loss's slope in them."""

    space: FeatureSpace
    centre: Matrix
    models: list[tuple[NDArray[np.int64], Matrix]]
    slope: Callable[[Matrix, float], Matrix]
    suspects_rates: Matrix | None = None

    def adapt(self, choices: Choices) -> Choices:
        """A word is no tic while some suspect uses it as often."""
        if self.suspects_rates is None:
            return choices
        gained = choices.changes[:, self.space.columns["forms"]] > 0
        rates = self.suspects_rates[self.space.columns["forms"]][gained.indices]
        edits = [
            replace(edit, most_per_word=max(edit.most_per_word, rates[first:last].min()))
            if edit.lemmas and last > first
            else edit
            for edit, (first, last) in zip(choices.edits, pairwise(gained.indptr), strict=True)
        ]
        return replace(choices, edits=edits)

    def gains(self, choices: Choices, counts: Matrix, strength: Strength) -> NDArray[np.floating]:
        centred = _roots(self.space, counts) - self.centre
        slopes = [self.slope(weights @ centred[columns], strength.margin) for columns, weights in self.models]
        if max(np.abs(slope).max() for slope in slopes) < _SAFE_ENOUGH:
            return np.zeros(len(choices.edits))
        gradient = np.zeros_like(counts)
        for (columns, weights), slope in zip(self.models, slopes, strict=True):
            gradient[columns] += slope @ weights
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
    return spread + _SPREAD_FLOOR * spread.mean() + 1e-6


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

    def slope(scores: Matrix, margin: float) -> Matrix:
        # With a single rival, to go past level would be to frame them.
        margin *= min(len(rivals) - 1, 2) / 2
        shares = np.exp((scores[rivals] - scores[rivals].max()) / _RIVAL_REACH)
        shares /= shares.sum()
        exposure = _exposure(scores[writer] - shares @ scores[rivals] + margin)
        found = np.zeros_like(scores)
        found[writer], found[rivals] = exposure, -exposure * shares
        # Whoever comes to lead is pulled back level with the next, so that suspicion settles on nobody.
        second, first = np.argsort(scores)[-2:]
        if first != writer:
            pull = _LEADER_PULL * np.tanh((scores[first] - scores[second]) / _SOFTNESS)
            found[first] += pull
            found[second] -= pull * (second != writer)
        return found

    return Guide(space, centre, models, slope, (targets.T @ roots**2)[rivals].max(axis=0))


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
    trust = between / (between + (1 - between) / np.float32(own.sum()))
    direction, standard = trust * (roots[own].mean(axis=0) - centre) / scale, (others - centre) / scale
    models = []
    for view, columns in _view_columns(space):
        data = standard[:, columns]
        weights = direction[columns] - _ridge_solve(
            data, view.ridge * _BACKGROUND_RIDGE_FACTOR, data @ direction[columns]
        )
        # Ten of the background's standard deviations make one unit, which puts margins on the suspects' scale.
        models.append(
            (columns, (weights / (10 * (data @ weights).std() + 1e-12) / scale[columns])[None].astype(np.float32))
        )

    return Guide(space, centre, models, lambda scores, margin: _exposure(scores + margin))
