"""What an evaluation found: the figures, from a judgement of each text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from stylo_tf.attribution.answers import majority_vote
from stylo_tf.attribution.calibration import Calibration, Verdict
from stylo_tf.attribution.held_out import SEGMENT, WHOLE
from stylo_tf.attribution.measures import Measures
from stylo_tf.attribution.members.base import Labels, Scores
from stylo_tf.attribution.metrics import ReliabilityBin, calibration_error, reliability
from stylo_tf.attribution.provenance import Provenance
from stylo_tf.attribution.rates import ErrorRates, balanced_share, error_rates
from stylo_tf.attribution.work_map import WorkMap
from stylo_tf.corpus.audit import CorpusAudit
from stylo_tf.notebook import Displayed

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
class Evaluation(Displayed):
    """Accuracies are those of the top candidate, on candidates' texts; None if there were none.

    `method` is "model" or "cross-validation". Segments are the paper's, of 100 sentences. `confusion` counts segments,
    with a row for each true author. `reliability` is that of the passages of `by_length`, in a closed set.
    `strangers_refused` gives the share of strangers' passages refused, by length.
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

    report = "stylo_tf.reports.attribution.evaluation"


@dataclass(frozen=True, eq=False)
class Judgements:
    """A row for each text that was judged. `writers` tells strangers apart, whom `truths` does not.

    Texts of one work have one number in `works`. `confidence` is the top candidate's probability in a closed set.
    """

    sources: Labels
    works: Labels
    lengths: Labels
    words: Labels
    writers: Labels
    truths: Labels
    member_choices: Labels
    probabilities: Scores
    confidence: Scores
    refused: NDArray[np.bool_]
    verdicts: NDArray[np.str_]

    @classmethod
    def joined(cls, batches: Sequence["Judgements"]) -> "Judgements":
        return cls(**{name: np.concatenate([getattr(batch, name) for batch in batches]) for name in vars(batches[0])})


def judge(calibration: Calibration, measures: Measures, closed_set: bool, **about: Labels) -> Judgements:
    """`about` gives the `sources`, `works`, `lengths`, `writers` and `truths`."""
    filled = replace(measures, scores=np.nan_to_num(measures.scores))
    return Judgements(
        **about,
        words=measures.words,
        member_choices=calibration.member_logits(filled).argmax(axis=2),
        probabilities=calibration.probabilities(filled, closed_set),
        confidence=calibration.probabilities(filled, closed_set=True).max(axis=1),
        refused=calibration.refuses(measures, closed_set),
        verdicts=np.array(calibration.verdicts(measures, closed_set), dtype="U16"),
    )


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
        rows, foreign = known & (judgements.lengths == length), ~known & (judgements.lengths == length)
        if foreign.any():
            strangers_refused[length] = balanced_share(judgements.refused[foreign], judgements.writers[foreign])
        if rows.any():
            rates = error_rates(
                length,
                authors=judgements.truths[rows],
                works=judgements.works[rows],
                correct=correct[rows],
                refused=judgements.refused[rows],
                strangers=judgements.writers[foreign],
                strangers_refused=judgements.refused[foreign],
            )
            by_length.append(rates)
    confusion = np.zeros((len(authors), len(authors)), np.intp)
    np.add.at(confusion, (judgements.truths[segments], choices[segments]), 1)
    bins = reliability(judgements.confidence[known & passages], correct[known & passages])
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
