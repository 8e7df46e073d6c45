"""The guide of `--method=guided`: linear models of what sets the writer apart, and the price that they put on edits.

Each model is a ridge regression over square roots of feature counts, scaled by their spread and then to unit length.
There is one for each view of a text, because an attacker needs only one view to be left intact.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.engine.choices import Choices
from stylo_tf.anonymization.engine.knowledge import Samples
from stylo_tf.anonymization.engine.selection import Strength
from stylo_tf.anonymization.engine.statistics.features import FeatureSpace

Matrix = NDArray[np.float32]


class View(NamedTuple):
    families: tuple[str, ...]
    # Relative to a sample's squared length. A large one makes the model a plain difference of means.
    ridge: float
    # Views that edits move less get more say.
    importance: float
    commonest: int | None = None

    def columns(self, space: FeatureSpace) -> NDArray[np.int64]:
        every = np.arange(space.size)
        return np.concatenate([every[space.columns[family]][: self.commonest] for family in self.families])


class Frame(NamedTuple):
    """Turns counts into one view's points: unit vectors, less their mean."""

    columns: NDArray[np.int64]
    scale: Matrix
    centre: Matrix

    def points(self, counts: Matrix) -> Matrix:
        return _to_unit_length(_roots(counts, self.columns) / self.scale) - self.centre


class Model(NamedTuple):
    """Scores one view: a row of `weights` for each author that it knows."""

    frame: Frame
    weights: Matrix
    importance: float


VIEWS = (
    View(("trigrams", "fragments", "seams"), ridge=2.0, importance=2.0),
    View(("forms", "form_pairs"), ridge=2.0, importance=1.3),
    View(("tag_runs",), ridge=2.0, importance=0.7),
    View(("forms",), ridge=5.0, importance=0.7, commonest=1000),
)
# Chosen on the development authors. The first two are in units of score.
_RIVAL_REACH = 0.05  # rivals this near to the nearest are steered toward too
_SOFTNESS = 0.05  # how gradually the pressure eases as the margin is reached
_LEADER_PULL = 1.5
_SAFE_ENOUGH = 0.05
_SPREAD_FLOOR = 0.5  # keeps the rarest features from being magnified without bound
_BACKGROUND_RIDGE_FACTOR = 3
# Ten of the background's standard deviations, as one unit, are about the suspects' scale. With no rivals to
# watch, the aim must be further, so the unit is longer.
_DEVIATIONS_IN_UNIT = 20


def _exposure(lead: Matrix) -> Matrix:
    """A logistic curve. Importing SciPy's would cost a tenth of the start-up time."""
    return 0.5 + 0.5 * np.tanh(lead / (2 * _SOFTNESS))


def _roots(counts: Matrix, columns: NDArray[np.int64]) -> Matrix:
    taken = counts.take(columns, axis=-1)
    return np.sqrt(taken, out=taken)


def _to_unit_length(rows: Matrix) -> Matrix:
    rows /= np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None] + 1e-12
    return rows


def _fit_frame(counts: Matrix, columns: NDArray[np.int64]) -> tuple[Frame, Matrix]:
    """A frame and the samples' points in it. It works in place, since the matrix is large."""
    points = _to_unit_length(_roots(counts, columns))
    variance = np.einsum("ij,ij->j", points, points) / len(points) - points.mean(axis=0) ** 2
    spread = np.sqrt(variance.clip(min=0))
    scale = spread + _SPREAD_FLOOR * spread.mean() + 1e-6
    points /= scale
    centre = _to_unit_length(points).mean(axis=0)
    points -= centre
    return Frame(columns, scale, centre), points


@dataclass(frozen=True, eq=False)
class Guide:
    """`slope` maps a view's scores to the loss's slope in them."""

    space: FeatureSpace
    models: list[Model]
    slope: Callable[[Matrix, float], Matrix]
    # The highest rate of each form among the rivals.
    suspects_rates: Matrix | None = None

    def adapt(self, choices: Choices) -> Choices:
        """A word is no tic while some suspect uses it as often."""
        if self.suspects_rates is None:
            return choices
        gained = choices.changes[:, self.space.columns["forms"]] > 0
        rates = self.suspects_rates[gained.indices]
        edits = [
            replace(edit, most_per_word=max(edit.most_per_word, rates[first:last].min()))
            if edit.lemmas and last > first
            else edit
            for edit, (first, last) in zip(choices.edits, pairwise(gained.indptr), strict=True)
        ]
        return replace(choices, edits=edits)

    def gains(self, choices: Choices, counts: Matrix, strength: Strength) -> NDArray[np.floating]:
        counts = np.maximum(counts, 0)
        gradient, steepest = np.zeros_like(counts), 0.0
        for frame, weights, importance in self.models:
            scaled = _roots(counts, frame.columns) / frame.scale
            length = np.linalg.norm(scaled) + 1e-12
            unit = scaled / length
            slope = self.slope(weights @ (unit - frame.centre), strength.margin)
            pull = slope @ weights
            # Whatever lengthens the vector dilutes all its features.
            gradient[frame.columns] += importance * (pull - (pull @ unit) * unit) / (length * frame.scale)
            steepest = max(steepest, np.abs(slope).max())
        if steepest < _SAFE_ENOUGH:
            return np.zeros(len(choices.edits))
        changes = choices.changes.copy()
        now = counts[changes.indices]
        changes.data = np.sqrt(np.maximum(now + changes.data, 0)) - np.sqrt(now)
        return -(changes @ gradient)


def _ridge_solve(data: Matrix, ridge: float, targets: Matrix) -> Matrix:
    """In the dual, since samples are far fewer than features."""
    kernel = data @ data.T
    kernel[np.diag_indices_from(kernel)] += ridge * np.trace(kernel) / len(kernel) + 1e-6
    return np.linalg.solve(kernel, targets).T @ data


def _author_averaging(authors: NDArray[np.int64]) -> Matrix:
    """Times rows of samples, this gives each author's mean."""
    members = (np.unique(authors)[:, None] == authors).astype(np.float32)
    return members / members.sum(axis=1, keepdims=True)


def guide_among_suspects(space: FeatureSpace, samples: Samples, writer: int) -> Guide:
    """Scores every suspect: about 1 for their own samples and 0 for others'."""
    targets = _author_averaging(samples.authors).T
    models = []
    for view in VIEWS:
        frame, data = _fit_frame(samples.counts, view.columns(space))
        weights = _ridge_solve(data, view.ridge, np.sqrt(targets))
        own_score = (weights * (targets.T @ data)).sum(axis=1).mean()
        models.append(Model(frame, weights / (own_score + 1e-12), view.importance))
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

    rates = samples.counts[:, space.columns["forms"]] / space.total(samples.counts, "words")[:, None]
    return Guide(space, models, slope, (targets.T @ rates)[rivals].max(axis=0))


def _share_between_authors(centred: Matrix, authors: NDArray[np.int64]) -> Matrix:
    """How much of each feature's variance tells authors apart, and is not chance."""
    sizes = np.unique(authors, return_counts=True)[1]
    total = np.einsum("ij,ij->j", centred, centred)
    within = (total - sizes @ (_author_averaging(authors) @ centred) ** 2) / max(len(centred) - len(sizes), 1)
    variance = total / len(centred) + 1e-12
    # A rare feature's own estimate is noise, so each is drawn toward the view's.
    usual = 1 - within.sum() / variance.sum()
    shares = (variance - within + usual * variance.mean()) / (variance + variance.mean())
    return shares.clip(0.01, 1).astype(np.float32)


def guide_from_own_texts(space: FeatureSpace, samples: Samples, writer: int) -> Guide:
    """Scores the writer's direction, less what it shares with the usual ways in which texts differ."""
    is_own = samples.authors == writer
    own, others = samples.counts[is_own], samples.counts[~is_own]
    models = []
    for view in VIEWS:
        frame, data = _fit_frame(others, view.columns(space))
        between = _share_between_authors(data, samples.authors[~is_own])
        trust = between / (between + (1 - between) / len(own))
        direction = trust * frame.points(own).mean(axis=0)
        weights = direction - _ridge_solve(data, view.ridge * _BACKGROUND_RIDGE_FACTOR, data @ direction)
        weights /= _DEVIATIONS_IN_UNIT * (data @ weights).std() + 1e-12
        models.append(Model(frame, weights[None], view.importance))
    return Guide(space, models, lambda scores, margin: _exposure(scores + margin))
