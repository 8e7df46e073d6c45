"""Error rates, each with the interval that its trials leave open."""

from dataclasses import dataclass, field, replace

import numpy as np
from scipy.special import betaincinv

from stylo_tf.attribution.fusion import balanced_weights
from stylo_tf.attribution.members.base import Flags, Labels

Interval = tuple[float, float]

_TAIL = 0.025


def interval(share: float, trials: int) -> Interval:
    """Clopper and Pearson's, of 95%. Passages of one work err together, so `trials` counts works."""
    hits, misses = share * trials, (1 - share) * trials
    low = betaincinv(hits, misses + 1, _TAIL) if hits > 0 else 0.0
    high = betaincinv(hits + 1, misses, 1 - _TAIL) if misses > 0 else 1.0
    return float(low), float(high)


@dataclass(frozen=True)
class ErrorRates:
    """Shares of the test passages of about `words` words, with every author weighing the same.

    `accuracy` is that of the top candidate, whatever the verdict. Of the candidates' passages, `right` got the right
    name, `wrong` a wrong one, and `refused` the verdict `none_of_these`. The passages came from so many separate
    `works`, and the strangers' from so many `strangers`; `intervals` follow from those.
    """

    words: int
    passages: int
    accuracy: float
    right: float
    wrong: float
    refused: float
    strangers_refused: float | None
    works: int
    strangers: int
    intervals: dict[str, Interval | None] = field(init=False, hash=False)

    def __post_init__(self) -> None:
        found: dict[str, Interval | None] = {
            name: interval(getattr(self, name), self.works) for name in ("accuracy", "right", "wrong", "refused")
        }
        turned_away = self.strangers_refused
        found["strangers_refused"] = None if turned_away is None else interval(turned_away, self.strangers)
        object.__setattr__(self, "intervals", found)

    def in_a_closed_set(self) -> "ErrorRates":
        """Where the top candidate is always named."""
        return replace(self, right=self.accuracy, wrong=1 - self.accuracy, refused=0.0, strangers_refused=None)


def balanced_share(flags: Flags, authors: Labels) -> float:
    return min(float(balanced_weights(authors) @ flags), 1.0)


def error_rates(
    words: int,
    *,
    authors: Labels,
    works: Labels,
    correct: Flags,
    refused: Flags,
    strangers: Labels,
    strangers_refused: Flags,
) -> ErrorRates:
    """The first four arrays have a row for each candidate's passage, and the last two one for each stranger's."""
    return ErrorRates(
        words=words,
        passages=len(authors),
        accuracy=balanced_share(correct, authors),
        right=balanced_share(correct & ~refused, authors),
        wrong=balanced_share(~correct & ~refused, authors),
        refused=balanced_share(refused, authors),
        strangers_refused=balanced_share(strangers_refused, strangers) if len(strangers) else None,
        works=len(np.unique(works)),
        strangers=len(np.unique(strangers)),
    )
