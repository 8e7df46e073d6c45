"""Scores a model on labelled works, or cross-validates an architecture by work."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylo_tf.attribution.answers import majority_vote
from stylo_tf.attribution.architectures import make_member, make_members
from stylo_tf.attribution.calibration import Calibration, ErrorRates, Verdict, calibrate, error_rates
from stylo_tf.attribution.delta import Delta
from stylo_tf.attribution.fusion import balanced_weights
from stylo_tf.attribution.held_out import SEGMENT, WHOLE, draw_samples, hold_out
from stylo_tf.attribution.member import Labels, Scores
from stylo_tf.attribution.metrics import ReliabilityBin, calibration_error, reliability
from stylo_tf.attribution.model import Attributor
from stylo_tf.attribution.provenance import Provenance, record
from stylo_tf.attribution.settings import Settings
from stylo_tf.attribution.storage import load_model
from stylo_tf.attribution.training import read_corpus, require_labels, survey
from stylo_tf.attribution.work_map import WorkMap, map_works
from stylo_tf.corpus.audit import CorpusAudit, audit_corpus, find_overlaps, some_of
from stylo_tf.corpus.loading import Corpus, corpus_works, load_corpus
from stylo_tf.corpus.overlaps import FingerprintIndex
from stylo_tf.errors import InputError
from stylo_tf.progress import notices

_STRANGER = -1
_CALIBRATION_FOLDS = 5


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


class _Trials(NamedTuple):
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


def _judge(calibration: Calibration, scores: Scores, words: Labels) -> tuple[np.ndarray, ...]:
    """The last four fields of `_Trials`."""
    filled = np.nan_to_num(scores)
    verdicts = np.array(calibration.verdicts(scores, words), dtype="U16")
    choices = calibration.member_logits(filled, words).argmax(axis=2)
    return choices, calibration.probabilities(filled, words), calibration.refuses(scores, words), verdicts


def _share(flags: NDArray[np.bool_]) -> float | None:
    return float(flags.mean()) if len(flags) else None


def _work_results(trials: _Trials, names: list[tuple[str, str]], authors: tuple[str, ...]) -> tuple[WorkResult, ...]:
    results = []
    for row in np.flatnonzero(trials.lengths == WHOLE):
        source, probabilities = trials.sources[row], trials.probabilities[row]
        majority = majority_vote(trials.probabilities[(trials.sources == source) & (trials.lengths == SEGMENT)])[0][0]
        top = authors[probabilities.argmax()], float(probabilities.max()), Verdict(trials.verdicts[row])
        file, author = names[int(source)]
        results.append((source, WorkResult(file, author, int(trials.words[row]), *top, authors[majority])))
    return tuple(result for _, result in sorted(results, key=lambda pair: pair[0]))


def _summarise(
    method: str,
    trials: _Trials,
    names: list[tuple[str, str]],
    authors: tuple[str, ...],
    members: list[str],
    audit: CorpusAudit,
    warnings: list[str],
    provenance: Provenance,
) -> Evaluation:
    known, choices = trials.truths != _STRANGER, trials.probabilities.argmax(axis=1)
    correct, passages = choices == trials.truths, trials.lengths > WHOLE
    wholes, segments = known & (trials.lengths == WHOLE), known & (trials.lengths == SEGMENT)
    strangers_refused, by_length = {}, []
    for length in np.unique(trials.lengths[passages]).tolist():
        if (rows := ~known & (trials.lengths == length)).any():
            strangers_refused[length] = min(float(balanced_weights(trials.writers[rows]) @ trials.refused[rows]), 1.0)
        if (rows := known & (trials.lengths == length)).any():
            outcomes = trials.truths[rows], correct[rows], trials.refused[rows]
            by_length.append(error_rates(length, *outcomes, strangers_refused.get(length)))
    confusion = np.zeros((len(authors), len(authors)), np.intp)
    np.add.at(confusion, (trials.truths[segments], choices[segments]), 1)
    bins = reliability(trials.probabilities.max(axis=1)[known & passages], correct[known & passages])
    works = _work_results(trials, names, authors)

    def by_member(rows: NDArray[np.bool_]) -> dict[str, float]:
        right = trials.member_choices[rows] == trials.truths[rows, None]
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


def _score_model(model: Attributor, corpus: Corpus) -> Evaluation:
    require_labels(corpus)
    audit = audit_corpus(corpus, find_overlaps(corpus, FingerprintIndex.of(corpus.documents)), for_training=False)
    for warning in audit.warnings:
        notices.warning("Warning: %s", warning)
    warnings = list(model.cautions())
    if strangers := [author for author in corpus.authors if author not in model.authors]:
        warnings.append(f"Not among the model's candidates, and so scored as strangers: {some_of(strangers)}.")
    seen = []
    for source, document in zip(corpus.sources, corpus.documents, strict=True):
        model.require_familiar(document, source.name)
        if model.overlap_warning(document):
            seen.append(source.name)
    if seen:
        warnings.append(f"These works overlap the training texts, which flatters the model: {some_of(seen)}.")

    samples = draw_samples(corpus.documents, corpus.labels, whole=True)
    notices.info("Scoring %d works and %d passages", len(corpus.sources), len(samples.sources) - len(corpus.sources))
    writers = corpus.labels[samples.sources]
    truths = np.array([_STRANGER if name in strangers else model.authors.index(name) for name in corpus.authors])
    judged = _judge(model.calibration, model.scores(samples.documents), samples.words)
    trials = _Trials(samples.sources, samples.lengths, samples.words, writers, truths[writers], *judged)
    names = [(source.name, source.author) for source in corpus.sources]
    provenance = replace(model.provenance, sources=(*model.provenance.sources, *corpus.sources))
    return _summarise("model", trials, names, model.authors, list(model.members), audit, warnings, provenance)


def _cross_validate(corpus: Corpus, settings: Settings, folds: int | None) -> Evaluation:
    members, found = make_members(settings, corpus.front_end), survey(corpus)
    units = found.units
    held_out = hold_out(members, units, whole=True, folds=folds)
    if not held_out.as_candidate.any():
        raise InputError(corpus.name, "too little text to hold any out", "Add a second work by each author")
    # A work is judged by members that did not train on it, with weights and thresholds fitted to other works.
    fold_of = units.folds(units.fold_count(_CALIBRATION_FOLDS))[held_out.units]
    batches = []
    for fold in np.unique(fold_of):
        calibration = calibrate(held_out.rows(fold_of != fold), units.by_work)
        own = held_out.rows((fold_of == fold) & held_out.as_candidate)
        judged = _judge(calibration, own.scores, own.words)
        batches.append((own.units, own.lengths, own.words, own.authors, own.authors, *judged))
        own = held_out.rows((fold_of == fold) & held_out.as_stranger & (held_out.lengths > WHOLE))
        judged = _judge(calibration, own.stranger_scores, own.words)
        batches.append((own.units, own.lengths, own.words, own.authors, np.full(len(own.units), _STRANGER), *judged))
    trials = _Trials(*map(np.concatenate, zip(*batches, strict=True)))

    warnings = []
    if not units.by_work:
        warnings.append(
            "Most authors have one work, so parts of works were held out, and these figures are optimistic."
        )
    if untested := np.setdiff1d(units.labels, held_out.authors[held_out.as_candidate]).tolist():
        names = some_of(corpus.authors[label] for label in untested)
        warnings.append(
            f"With no second work to learn from, these authors served only as rivals and strangers: {names}."
        )
    sources = [corpus.sources[work] for work in units.works]
    places = np.arange(len(sources)) - np.searchsorted(units.works, units.works) + 1
    is_part = np.bincount(units.works)[units.works] > 1
    unit_names = [
        (f"{source.name}, part {place}" if part else source.name, source.author)
        for source, place, part in zip(sources, places, is_part, strict=True)
    ]
    provenance = record(settings, corpus.front_end, corpus.sources)
    authors = tuple(corpus.authors)
    return _summarise("cross-validation", trials, unit_names, authors, list(members), found.audit, warnings, provenance)


def evaluate(
    corpus: str | Path | Corpus,
    model: Attributor | str | Path | None = None,
    settings: Settings | None = None,
    *,
    folds: int | None = None,
    with_map: bool = False,
) -> Evaluation:
    """Scores `model` on the corpus, where authors that it does not know count as strangers.

    With no model, cross-validates `settings` by work, in `folds` folds or as many as suit the corpus. As many folds as
    works leaves one work out at a time; the ensemble's network, which is slow to train, keeps to three.
    `with_map` adds the distances between the works.
    """
    if folds is not None and folds < 2:
        raise InputError("folds", f"{folds} is too few", "Give 2 or more")
    if model is None:
        settings = settings or Settings()
        corpus = read_corpus(corpus, settings)
        evaluation = _cross_validate(corpus, settings, folds)
    else:
        if folds is not None or settings not in (None, Settings()):
            cure = "Leave out the model to cross-validate these settings, or leave out the settings"
            raise InputError("the model", "it is already trained, so settings and folds cannot apply", cure)
        model = model if isinstance(model, Attributor) else load_model(model)
        if not isinstance(corpus, Corpus):
            corpus = load_corpus(corpus, corpus_works(corpus), model.front_end, model.language_cure)
        evaluation = _score_model(model, corpus)
    if not with_map:
        return evaluation
    used = evaluation.provenance.settings
    chosen = Settings(**{key: used[key] for key in ("frequent_words", "culling", "excluded_words")})
    delta = make_member("delta" if used["architecture"] == "delta" else "cosine_delta", chosen)
    assert isinstance(delta, Delta)
    return replace(evaluation, work_map=map_works(corpus, delta))
