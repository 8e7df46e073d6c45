"""The agreement model as the judge of a constrained search."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylo_tf.briefs.agreement.network import Prefix
from stylo_tf.models.rewriter.inference import Floats

_LEAST_PROBABILITY = 1e-7


@dataclass(frozen=True, eq=False)
class Outcomes:
    """For each word of a slot: flags of what it may be to the agreement model, and a cost of its own."""

    flags: Floats
    costs: Floats
    is_item: bool


@dataclass(frozen=True, eq=False)
class AgreementJudge:
    start: Prefix
    slots: Sequence[Outcomes]
    fillers: Outcomes
    weight: float

    def costs(self, state: Prefix, slot: int | None) -> Floats:
        outcomes = self.fillers if slot is None else self.slots[slot]
        probabilities = np.clip(outcomes.flags @ state.probabilities, _LEAST_PROBABILITY, 1)
        return outcomes.costs - self.weight * np.log(probabilities)

    def after(self, state: Prefix, slot: int | None, choice: int) -> Prefix:
        outcomes = self.fillers if slot is None else self.slots[slot]
        return state.followed_by(outcomes.flags[choice], outcomes.is_item)
