"""Which draft of each paragraph makes the whole text least like the writer."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.engine.guide import Guide
from stylo_tf.text.tokens import split_forms

# Noise, as a share of the usual difference between two drafts, so that the choice cannot be replayed.
_CHANCE = 0.15
# How far one suspect may lead the next before that costs, and how much it then costs, in units of score.
_HARMLESS_LEAD = 0.1
_LEAD_COST = 2.0
_ROUNDS = 2
# A reader or an attacker sees a page or so at a time, and the guide's samples are no longer.
_PARAGRAPHS_AT_ONCE = 40


def _exposure(guide: Guide, writer: int, counts: NDArray[np.float32]) -> NDArray[np.float32]:
    """For each row of counts, how much it points at the writer, or at any one other suspect."""
    exposure = np.zeros(len(counts), np.float32)
    for frame, weights, importance in guide.models:
        scores = frame.points(counts) @ weights.T
        if len(weights) == 1:
            exposure += importance * scores[:, 0]
            continue
        ranked = np.sort(scores, axis=1)
        rival_leads = (ranked[:, -1] - ranked[:, -2]) * (scores.argmax(axis=1) != writer)
        # Of two suspects, whoever is not the writer gains all that the writer loses.
        harmless = _HARMLESS_LEAD * (len(weights) > 2)
        exposure += importance * (scores[:, writer] + _LEAD_COST * np.maximum(rival_leads - harmless, 0))
    return exposure


def _choose_together(
    guide: Guide, writer: int, candidates: Sequence[Sequence[str]], random: np.random.Generator
) -> list[int]:
    counts = [guide.space.count([split_forms(text.lower()) for text in texts]).toarray() for texts in candidates]
    chosen = [int(random.integers(len(rows))) for rows in counts]
    total = np.sum([rows[choice] for rows, choice in zip(counts, chosen, strict=True)], axis=0)
    luck = [random.gumbel(size=len(rows)) for rows in counts]
    open_choices = [number for number, rows in enumerate(counts) if len(rows) > 1]
    noise = 0.0
    for _ in range(_ROUNDS if open_choices else 0):
        differences = []
        for number in open_choices:
            totals = total - counts[number][chosen[number]] + counts[number]
            exposure = _exposure(guide, writer, totals)
            differences.append(float(np.ptp(exposure)))
            chosen[number] = int(np.argmin(exposure - noise * luck[number]))
            total = totals[chosen[number]]
        noise = _CHANCE * float(np.mean(differences))
    return chosen


def choose_drafts(
    guide: Guide, writer: int, candidates: Sequence[Sequence[str]], random: np.random.Generator
) -> list[int]:
    """For each paragraph, the place of one of its candidates. `writer` is the writer's place among the suspects."""
    parts = -(-len(candidates) // _PARAGRAPHS_AT_ONCE)
    return [
        choice
        for numbers in (np.array_split(np.arange(len(candidates)), parts) if candidates else ())
        for choice in _choose_together(guide, writer, [candidates[number] for number in numbers], random)
    ]
