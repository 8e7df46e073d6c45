"""Scores a model on labelled works, or cross-validates an architecture by work."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from stylo_tf.attribution.architectures import make_member, make_members
from stylo_tf.attribution.calibration import Calibration
from stylo_tf.attribution.held_out import WHOLE, HeldOut, Trials, draw_samples
from stylo_tf.attribution.members.delta import Delta
from stylo_tf.attribution.model import Attributor, chance_warnings
from stylo_tf.attribution.provenance import record
from stylo_tf.attribution.scorecard import STRANGER, Evaluation, Judgements, judge, summarise
from stylo_tf.attribution.settings import Settings
from stylo_tf.attribution.storage import as_model
from stylo_tf.attribution.training import calibrate_members, read_corpus, read_for, surroundings_for, survey
from stylo_tf.attribution.work_map import map_works
from stylo_tf.corpus.audit import audit_corpus, find_overlaps, some_of
from stylo_tf.corpus.in_memory import Given
from stylo_tf.corpus.loading import Corpus
from stylo_tf.corpus.overlaps import FingerprintIndex
from stylo_tf.errors import InputError
from stylo_tf.progress import notices

_CALIBRATION_FOLDS = 5


def _score_model(model: Attributor, corpus: Corpus, closed_set: bool) -> Evaluation:
    audit = audit_corpus(corpus, find_overlaps(corpus, FingerprintIndex.of(corpus.documents)))
    for warning in audit.warnings:
        notices.warning("Warning: %s", warning)
    warnings = list(model.cautions(closed_set))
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
    truths = np.array([STRANGER if name in strangers else model.authors.index(name) for name in corpus.authors])
    judgements = judge(
        model.calibration,
        model.measure(samples.documents),
        closed_set,
        sources=samples.sources,
        works=samples.sources,
        lengths=samples.lengths,
        writers=writers,
        truths=truths[writers],
    )
    names = [(source.name, source.author) for source in corpus.sources]
    provenance = replace(model.provenance, sources=(*model.provenance.sources, *corpus.sources))
    return summarise("model", judgements, names, model.authors, list(model.members), audit, warnings, provenance)


def _judge_trials(calibration: Calibration, trials: HeldOut, closed_set: bool, as_strangers: bool) -> Judgements:
    return judge(
        calibration,
        trials.strange if as_strangers else trials.known,
        closed_set,
        sources=trials.units,
        works=trials.families,
        lengths=trials.lengths,
        writers=trials.authors,
        truths=np.full(len(trials.authors), STRANGER) if as_strangers else trials.authors,
    )


def _cross_validate(corpus: Corpus, settings: Settings, folds: int | None, closed_set: bool) -> Evaluation:
    members, found = make_members(settings, corpus.front_end), survey(corpus)
    units = found.units
    surroundings = surroundings_for(members, units, settings, corpus.front_end.language)
    held_out = Trials(units, whole=True, folds=folds).run(members, surroundings.manner if surroundings else None)
    if not held_out.as_candidate.any():
        raise InputError(corpus.name, "too little text to hold any out", "Add a second work by each author")
    # A work is judged by members that did not train on it, with weights and thresholds fitted to other works.
    fold_of = units.folds(units.fold_count(_CALIBRATION_FOLDS))[held_out.units]
    batches = []
    for fold in np.unique(fold_of):
        calibration = calibrate_members(held_out.rows(fold_of != fold), members, corpus, units)
        tested = held_out.rows(fold_of == fold)
        batches.append(_judge_trials(calibration, tested.rows(tested.as_candidate), closed_set, as_strangers=False))
        if not closed_set:
            strangers = tested.rows(tested.as_stranger & (tested.lengths > WHOLE))
            batches.append(_judge_trials(calibration, strangers, closed_set, as_strangers=True))
    judgements = Judgements.joined(batches)

    warnings = []
    if not units.by_work:
        warnings.append(
            "Most authors have one work or one subject, so parts of works were held out, and these figures are "
            "optimistic."
        )
    if untested := np.setdiff1d(units.labels, held_out.authors[held_out.as_candidate]).tolist():
        names = some_of(corpus.authors[label] for label in untested)
        warnings.append(
            f"With no second work or subject to learn from, these authors served only as rivals and strangers: {names}."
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
    result = summarise(
        "cross-validation", judgements, unit_names, authors, list(members), found.audit, warnings, provenance
    )
    return replace(result, warnings=(*warnings, *chance_warnings(result.by_length, len(authors))))


def evaluate(
    corpus: Given | Corpus,
    model: Attributor | str | Path | None = None,
    settings: Settings | None = None,
    *,
    folds: int | None = None,
    with_map: bool = False,
    closed_set: bool = False,
) -> Evaluation:
    """Scores `model` on the corpus, where authors that it does not know count as strangers.

    With no model, cross-validates `settings` by work, in `folds` folds or as many as suit the corpus. As many folds as
    works leaves one work out at a time; the ensemble's network, which is slow to train, keeps to three.
    `with_map` adds the distances between the works. With `closed_set`, the top candidate is always named.
    """
    if folds is not None and folds < 2:
        raise InputError("folds", f"{folds} is too few", "Give 2 or more")
    if model is None:
        settings = settings or Settings()
        corpus = read_corpus(corpus, settings)
        evaluation = _cross_validate(corpus, settings, folds, closed_set)
    else:
        if folds is not None or settings not in (None, Settings()):
            cure = "Leave out the model to cross-validate these settings, or leave out the settings"
            raise InputError("the model", "it is already trained, so settings and folds cannot apply", cure)
        model = as_model(model)
        corpus = read_for(corpus, model.front_end, model.language_cure)
        evaluation = _score_model(model, corpus, closed_set)
    if not with_map:
        return evaluation
    used = evaluation.provenance.settings
    chosen = Settings(**{key: used[key] for key in ("frequent_words", "culling", "excluded_words", "keep_pronouns")})
    delta = make_member(
        "delta" if used["architecture"] == "delta" else "cosine_delta", chosen, corpus.front_end.language
    )
    assert isinstance(delta, Delta)
    return replace(evaluation, work_map=map_works(corpus, delta))
