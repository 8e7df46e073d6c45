"""The guide of `--method=guided`: linear models of what sets the writer apart, and the price that they put on edits.

Each model is a ridge regression over standardised square roots of feature rates. There is one for each view of a
text, because an attacker needs only one view to be left intact.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from stylo_tf.anonymization.choices import Choices
from stylo_tf.anonymization.selection import Strength
from stylo_tf.anonymization.statistics.features import FeatureSpace

Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class View:
    families: tuple[str, ...]
    # In units of the number of features. A large one makes the model a plain difference of means.
    ridge: float
    weight: float = 1.0
    commonest: int | None = None


VIEWS = [
    View(("trigrams", "fragments"), ridge=0.5),
    View(("forms", "form_pairs"), ridge=0.5),
    View(("tag_runs",), ridge=0.5),
    View(("forms",), ridge=5.0, commonest=1000),
]
TUNING = {
    "rivals": 3,
    "softness": 0.1,
    "lead": 0.5,
    "floor": 0.3,
    "own_rivals": 0,
    "power": 1.0,
    "reliability": 1.0,
    "enough": 0.05,
    "own_margin": 1.0,
}


def _roots(space: FeatureSpace, counts: Matrix) -> Matrix:
    return np.sqrt(np.maximum(counts, 0) / space.total(counts, "words")[..., None]).astype(np.float32)


def _spread_within_authors(roots: Matrix, authors: NDArray[np.int64]) -> Matrix:
    means = np.stack([roots[authors == author].mean(axis=0) for author in range(authors.max() + 1)])
    return np.sqrt(((roots - means[authors]) ** 2).sum(axis=0) / max(len(roots) - len(means), 1))


class Guide:
    """`samples` are rows of counts and `authors` their labels, from 0. With `known_rivals`, those are real suspects."""

    def __init__(
        self, space: FeatureSpace, samples: Matrix, authors: NDArray[np.int64], writer: int, known_rivals: bool
    ) -> None:
        self._space, self.writer, self._known_rivals = space, writer, known_rivals
        roots = _roots(space, samples)
        self._mean = roots.mean(axis=0)
        spread = roots.std(axis=0)
        scale = (spread + TUNING["floor"] * np.median(spread) + 1e-6) ** TUNING["power"]
        standard = (roots - self._mean) / scale
        sizes = np.bincount(authors)
        targets = np.eye(len(sizes), dtype=np.float32)[authors] / sizes.astype(np.float32)
        if not known_rivals:
            others = authors != writer
            share = (
                1 - (_spread_within_authors(roots[others], authors[others]) / (roots[others].std(axis=0) + 1e-6)) ** 2
            )
            share = share.clip(0.01, 1)
            trust = (share / (share + (1 - share) / sizes[writer])) ** TUNING["reliability"]
        self._views = []
        for view in VIEWS:
            columns = np.concatenate(
                [np.arange(space.size)[space.columns[name]][: view.commonest] for name in view.families]
            )
            data = standard[:, columns]
            if known_rivals:
                kernel = data @ data.T
                kernel[np.diag_indices_from(kernel)] += view.ridge * np.trace(kernel) / len(kernel)
                weights = np.linalg.solve(kernel, targets).T @ data
                weights /= ((weights @ data.T) * targets.T).sum(axis=1).mean()
            else:
                rest = data[others]
                direction = data[~others].mean(axis=0) * trust[columns]
                kernel = rest @ rest.T
                kernel[np.diag_indices_from(kernel)] += view.ridge * np.trace(kernel) / len(kernel)
                weights = (direction - np.linalg.solve(kernel, rest @ direction) @ rest)[None]
                weights /= 10 * (weights @ rest.T).std()
            self._views.append((view, columns, (weights / scale[columns]).astype(np.float32)))

    def _pressure(self, scores: Matrix, margin: float) -> Matrix:
        """The loss's slope in each candidate's score."""
        slope = np.zeros_like(scores)
        if not self._known_rivals:
            slope[0] = expit((scores[0] + margin * TUNING["own_margin"]) / TUNING["softness"])
            return slope
        rivals = [index for index in np.argsort(-scores) if index != self.writer][: int(TUNING["rivals"])]
        slope[self.writer] = expit((scores[self.writer] - scores[rivals].mean() + margin) / TUNING["softness"])
        slope[rivals] -= slope[self.writer] / len(rivals)
        # Hold the nearest rivals level, so that suspicion settles on none of them.
        slope[rivals] += TUNING["lead"] * (scores[rivals] - scores[rivals].mean()) / TUNING["softness"]
        return slope

    def gains(self, choices: Choices, counts: Matrix, strength: Strength) -> NDArray[np.floating]:
        centred = _roots(self._space, counts) - self._mean
        gradient, urgency = np.zeros_like(counts), 0.0
        for view, columns, weights in self._views:
            slope = self._pressure(weights @ centred[columns], strength.margin)
            gradient[columns] += view.weight * slope @ weights
            urgency = max(urgency, np.abs(slope).max())
        if urgency < TUNING["enough"]:
            return np.zeros(len(choices.edits))
        changes = choices.changes.copy()
        now = np.maximum(counts[changes.indices], 0)
        changes.data = np.sqrt(np.maximum(now + changes.data, 0)) - np.sqrt(now)
        return -(changes @ gradient)
