"""What an evaluation found: the figures, from a judgement of each text."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylo_tf.attribution.answers import majority_vote
from stylo_tf.attribution.calibration import Calibration, ErrorRates, Verdict, error_rates
from stylo_tf.attribution.fusion import balanced_weights
from stylo_tf.attribution.held_out import SEGMENT, WHOLE
from stylo_tf.attribution.members.base import Labels, Scores
from stylo_tf.attribution.metrics import ReliabilityBin, calibration_error, reliability
from stylo_tf.attribution.provenance import Provenance
from stylo_tf.attribution.work_map import WorkMap
from stylo_tf.corpus.audit import CorpusAudit

STRANGER = -1


@dataclass(frozen=True)
class WorkResult:
    """`predicted` is the top candidate for the whole work, and `majority` the winner of most of its segments."""

    file: str
    author: str
    words: int
    predicted: str
    probability: float
    verdict: Verdict
    majority: str


@dataclass(frozen=True, eq=False)
class Evaluation:
    """Accuracies are those of the top candidate, on candidates' texts; None if there were none.

    `method` is "model" or "cross-validation". Segments are the paper's, of 100 sentences. `confusion` counts segments,
    with a row for each true author. `reliability` is that of the passages of `by_length`. `strangers_refused` gives
    the share of strangers' passages refused, by length.
    """

    method: str
    authors: tuple[str, ...]
    works: tuple[WorkResult, ...]
    accuracy: float | None
    majority_accuracy: float | None
    segment_accuracy: float | None
    member_accuracy: dict[str, float]
    member_segment_accuracy: dict[str, float]
    by_length: tuple[ErrorRates, ...]
    strangers_refused: dict[int, float]
    calibration_error: float | None
    reliability: tuple[ReliabilityBin, ...]
    confusion: Labels
    audit: CorpusAudit
    warnings: tuple[str, ...]
    provenance: Provenance
    work_map: WorkMap | None = None


class Judgements(NamedTuple):
    """A row for each text that was judged. `writers` tells strangers apart, whom `truths` does not."""

    sources: Labels
    lengths: Labels
    words: Labels
    writers: Labels
    truths: Labels
    member_choices: Labels
    probabilities: Scores
    refused: NDArray[np.bool_]
    verdicts: NDArray[np.str_]


def judge(calibration: Calibration, scores: Scores, words: Labels) -> tuple[np.ndarray, ...]:
    """The last four fields of `Judgements`."""
    filled = np.nan_to_num(scores)
    verdicts = np.array(calibration.verdicts(scores, words), dtype="U16")
    choices = calibration.member_logits(filled, words).argmax(axis=2)
    return choices, calibration.probabilities(filled, words), calibration.refuses(scores, words), verdicts


def _share(flags: NDArray[np.bool_]) -> float | None:
    return float(flags.mean()) if len(flags) else None


def _work_results(
    judgements: Judgements, names: list[tuple[str, str]], authors: tuple[str, ...]
) -> tuple[WorkResult, ...]:
    results = []
    for row in np.flatnonzero(judgements.lengths == WHOLE):
        source, probabilities = judgements.sources[row], judgements.probabilities[row]
        majority = majority_vote(
            judgements.probabilities[(judgements.sources == source) & (judgements.lengths == SEGMENT)]
        )[0][0]
        top = authors[probabilities.argmax()], float(probabilities.max()), Verdict(judgements.verdicts[row])
        file, author = names[int(source)]
        results.append((source, WorkResult(file, author, int(judgements.words[row]), *top, authors[majority])))
    return tuple(result for _, result in sorted(results, key=lambda pair: pair[0]))


def summarise(
    method: str,
    judgements: Judgements,
    names: list[tuple[str, str]],
    authors: tuple[str, ...],
    members: list[str],
    audit: CorpusAudit,
    warnings: list[str],
    provenance: Provenance,
) -> Evaluation:
    known, choices = judgements.truths != STRANGER, judgements.probabilities.argmax(axis=1)
    correct, passages = choices == judgements.truths, judgements.lengths > WHOLE
    wholes, segments = known & (judgements.lengths == WHOLE), known & (judgements.lengths == SEGMENT)
    strangers_refused, by_length = {}, []
    for length in np.unique(judgements.lengths[passages]).tolist():
        if (rows := ~known & (judgements.lengths == length)).any():
            strangers_refused[length] = min(
                float(balanced_weights(judgements.writers[rows]) @ judgements.refused[rows]), 1.0
            )
        if (rows := known & (judgements.lengths == length)).any():
            outcomes = judgements.truths[rows], correct[rows], judgements.refused[rows]
            by_length.append(error_rates(length, *outcomes, strangers_refused.get(length)))
    confusion = np.zeros((len(authors), len(authors)), np.intp)
    np.add.at(confusion, (judgements.truths[segments], choices[segments]), 1)
    bins = reliability(judgements.probabilities.max(axis=1)[known & passages], correct[known & passages])
    works = _work_results(judgements, names, authors)

    def by_member(rows: NDArray[np.bool_]) -> dict[str, float]:
        right = judgements.member_choices[rows] == judgements.truths[rows, None]
        return dict(zip(members, right.mean(axis=0).tolist(), strict=True)) if rows.any() else {}

    return Evaluation(
        method=method,
        authors=authors,
        works=works,
        accuracy=_share(correct[wholes]),
        majority_accuracy=_share(np.array([work.majority == work.author for work in works if work.author in authors])),
        segment_accuracy=_share(correct[segments]),
        member_accuracy=by_member(wholes),
        member_segment_accuracy=by_member(segments),
        by_length=tuple(by_length),
        strangers_refused=strangers_refused,
        calibration_error=calibration_error(bins) if bins else None,
        reliability=bins,
        confusion=confusion,
        audit=audit,
        warnings=tuple(warnings),
        provenance=provenance,
    )
