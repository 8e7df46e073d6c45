"""Weighs cases whose texts are already read. Cases of like lengths share their trials."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import product
from typing import NamedTuple

import numpy as np

from stylo_tf.attribution.metrics import equal_error_rate
from stylo_tf.attribution.provenance import versions
from stylo_tf.attribution.verification.features import telling_features
from stylo_tf.attribution.verification.fit import fit_warnings, judge_fit, own_scores, share_vouched_for
from stylo_tf.attribution.verification.ratios import cost, least_cost
from stylo_tf.attribution.verification.reference import AMPLE_AUTHORS, Panel, Population
from stylo_tf.attribution.verification.results import MethodResult, Trial, Verification, Verifications, verbal_label
from stylo_tf.attribution.verification.samples import Pair, Text, cut_probes, cut_profiles, samples_to_cover, word_count
from stylo_tf.attribution.verification.scale import Scale
from stylo_tf.attribution.verification.trials import Lengths, choose_lengths
from stylo_tf.corpus.audit import some_of
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.corpus.loading import Corpus, Entry
from stylo_tf.corpus.overlaps import FingerprintIndex
from stylo_tf.errors import InputError
from stylo_tf.ledger import each_readable
from stylo_tf.progress import progress

FEWEST_WORDS = 100
_MOST_PROBES, _MOST_PROFILES = 10, 3
# Once the grammar alone gives this much support for different authors, none is left for the same one.
_GRAMMAR_VETO = 0.3


@dataclass(frozen=True, eq=False)
class Writing:
    """Texts that are taken for one person's. `author` is empty unless they have a name."""

    name: str
    entries: Sequence[Entry]
    author: str = ""
    warnings: tuple[str, ...] = ()

    @property
    def texts(self) -> list[Text]:
        return [Text(entry.source.name, entry.document) for entry in self.entries]


class Case(NamedTuple):
    known: Writing
    questioned: Writing
    independent: bool = True


def _own_scores(scale: Scale, known: Writing) -> tuple[float, ...]:
    return own_scores(scale, known.texts)


def _independent(case: Case, warnings: list[str]) -> Case:
    """Quoted or copied text would make anybody look like the known author."""
    known, questioned, _ = case
    index = FingerprintIndex.of(entry.document for entry in known.entries)
    shared = {overlap.first for entry in questioned.entries for overlap in index.overlaps_with(entry.document)}
    if not shared:
        return case
    names = some_of(known.entries[at].source.name for at in sorted(shared))
    opening = f"The questioned text overlaps the known texts ({names})"
    rest = replace(known, entries=[entry for at, entry in enumerate(known.entries) if at not in shared])
    if word_count(rest.texts) >= FEWEST_WORDS:
        warnings.append(f"{opening}, so those are left out.")
        return Case(rest, questioned)
    warnings.append(f"{opening}, so this is no independent test, and gives no support. Cut the shared text out.")
    return Case(known, questioned, independent=False)


def _panel_warnings(scale: Scale) -> list[str]:
    warnings = []
    if (authors := min(len(scale.crowd.profiles), scale.trial_authors)) < AMPLE_AUTHORS:
        warnings.append(f"With only {authors} reference authors, the ratio and its error rates are rough.")
    if not scale.by_work:
        warnings.append(
            "Most reference authors have one work, or works that share their rare words, so same-author trials compare "
            "texts on one subject. The error rates are optimistic, and the ratio leans towards different authors. Add "
            "a work on another subject by each to cure that."
        )
    return warnings


def _trials(scale: Scale) -> tuple[Trial, ...]:
    rows = zip(scale.pairs, scale.raw_scores.tolist(), scale.scores, scale.calibration.held_out, strict=True)
    return tuple(
        Trial(
            same=probe.author == profile.author,
            questioned_author=probe.author,
            questioned_files=probe.files,
            known_author=profile.author,
            known_files=profile.files,
            scores=tuple(raw_scores),
            score=float(score),
            log_likelihood_ratio=float(ratio),
        )
        for (probe, profile), raw_scores, score, ratio in rows
    )


def _method_results(scale: Scale, raw_scores: np.ndarray) -> dict[str, MethodResult]:
    columns = zip(
        scale.methods, raw_scores.tolist(), scale.standardise(raw_scores), scale.method_calibrations, strict=True
    )
    return {
        name: MethodResult(
            name=name, score=raw, log_likelihood_ratio=alone.ratio(score), cllr=cost(alone.held_out, scale.same)
        )
        for name, raw, score, alone in columns
    }


class Verifier:
    def __init__(
        self, front_end: FrontEnd, reference: Corpus, calibration: Corpus | None = None, seed: int = 0
    ) -> None:
        self._front_end, self._seed = front_end, seed
        self._populations = [Population(reference, "reference")]
        if calibration is not None:
            self._populations.append(Population(calibration, "calibration set"))
        self._panel = cache(Population.panel)

    def _plan(self, case: Case) -> tuple[tuple[Panel, Panel, Lengths], Case, list[str]]:
        """What the case's trials will be, what is left of the case, and the warnings so far."""
        known, questioned, _ = case
        for writing in (questioned, known):
            if (words := word_count(writing.texts)) < FEWEST_WORDS:
                raise InputError(writing.name, f"too little text: {words} words", f"Give at least {FEWEST_WORDS} words")
        warnings = [*known.warnings, *questioned.warnings]
        owned, asked = ([entry.document for entry in writing.entries] for writing in (known, questioned))
        panels = [
            self._panel(people, people.case_texts(owned, known.author, asked, warnings)) for people in self._populations
        ]
        case = _independent(case, warnings)
        lengths = choose_lengths(panels, questioned.texts, word_count(case.known.texts))
        return (panels[0], panels[-1], lengths), case, warnings

    def weigh(self, cases: Sequence[Case]) -> Verifications:
        alike = defaultdict(list)
        for at, (setting, case, warnings) in each_readable(range(len(cases)), lambda at: self._plan(cases[at])):
            alike[setting].append((at, case, warnings))
        results = {}
        for (reference, tried, lengths), members in alike.items():
            scale = Scale(reference, tried, self._front_end, lengths, self._seed)
            trials, check_known = _trials(scale), cache(partial(_own_scores, scale))
            for at, case, warnings in progress(members, "Weighing"):
                results[at] = self._weigh(case, scale, trials, check_known, warnings)
        return Verifications(results[at] for at in sorted(results))

    def _weigh(
        self,
        case: Case,
        scale: Scale,
        trials: tuple[Trial, ...],
        check_known: Callable[[Writing], tuple[float, ...]],
        warnings: list[str],
    ) -> Verification:
        known, questioned, _ = case
        lengths, calibration, words = scale.lengths, scale.calibration, word_count(questioned.texts)
        # Longer texts give several samples at the trials' lengths. Their mean is steadier than any one trial.
        probes = cut_probes(
            "", questioned.texts, lengths.probe, min(samples_to_cover(questioned.texts, lengths.probe), _MOST_PROBES)
        )
        profiles = cut_profiles("", known.texts, lengths.profile, _MOST_PROFILES)
        pairs = [Pair(probe, profile) for probe, profile in product(probes, profiles)]
        raw_scores = scale.measure(pairs).mean(axis=0)
        score, methods = float(scale.fuse(raw_scores)), _method_results(scale, raw_scores)
        calibrated, fit = calibration.ratio(score), judge_fit(scale, pairs, partial(check_known, known))
        share = share_vouched_for(fit, score, calibrated)
        warnings += fit_warnings(fit, share)
        if calibrated > 0 > (grammar := methods["grammar"].log_likelihood_ratio):
            share *= (agreed := max(1 + grammar / _GRAMMAR_VETO, 0))
            warnings.append(
                f"The topic-blind grammar method leans to different authors, so the log ratio is cut to {agreed:.0%}."
            )
        # How far to cut is itself uncertain, so the interval covers the ratio both cut and whole.
        ends = [end * factor * case.independent for end in calibration.interval(score) for factor in (share, 1)]
        ratio, low, high = share * calibrated * case.independent, min(ends), max(ends)
        corpora = (people.corpus for people in self._populations)
        front_end = self._front_end
        return Verification(
            file=questioned.name,
            known=known.name,
            words=words,
            known_words=word_count(known.texts),
            log_likelihood_ratio=ratio,
            interval=(low, high),
            label=verbal_label(ratio if low * high > 0 else 0),
            limit=calibration.limits[calibrated > 0],
            score=score,
            calibrated_ratio=calibrated,
            methods=tuple(methods.values()),
            impostor_wins=methods["impostors"].score,
            fit=fit,
            features=tuple(
                telling_features(scale.grammar, scale.crowd, (probes, profiles), questioned.entries, known.entries)
            ),
            cllr=cost(calibration.held_out, scale.same),
            cllr_min=least_cost(calibration.held_out, scale.same),
            equal_error_rate=equal_error_rate(scale.scores[scale.same], scale.scores[~scale.same]),
            reference_authors=len(scale.crowd.profiles),
            trial_authors=scale.trial_authors,
            probe_words=lengths.probe,
            profile_words=lengths.profile,
            warnings=(*warnings, *_panel_warnings(scale)),
            trials=trials,
            seed=self._seed,
            settings={
                "language": front_end.language,
                "analyser": front_end.analyser_name,
                "topic_blind": front_end.masked,
                "function_words": " ".join(front_end.function_words) or None,
            },
            versions=versions(),
            sources=(
                *(entry.source for entry in (*questioned.entries, *known.entries)),
                *(source for corpus in corpora for source in corpus.sources),
            ),
        )
