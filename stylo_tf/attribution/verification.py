"""Same author or not: a likelihood ratio, calibrated on trials among the reference authors."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from stylo_tf.attribution.impostors import Impostors, StyleSpace, direction
from stylo_tf.attribution.member import Labels, Scores
from stylo_tf.attribution.metrics import cllr, equal_error_rate
from stylo_tf.attribution.provenance import versions
from stylo_tf.attribution.svms import CharSvm, NgramSvm, PosSvm, SyntaxSvm, WordSvm
from stylo_tf.corpus.audit import families, find_overlaps, some_of
from stylo_tf.corpus.documents import Document
from stylo_tf.corpus.folds import Units, find_units
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.corpus.loading import Corpus, Source, choose_front_end, corpus_works, load_corpus, unlabelled_works
from stylo_tf.corpus.masked import is_masked_file
from stylo_tf.corpus.overlaps import FingerprintIndex
from stylo_tf.corpus.sampling import evenly
from stylo_tf.corpus.works import Work
from stylo_tf.errors import InputError
from stylo_tf.progress import notices
from stylo_tf.text.morphology import Morphology

_FEWEST_WORDS, _FEWEST_AUTHORS, _AMPLE_AUTHORS = 100, 4, 15
_SEGMENT_WORDS, _SEGMENTS_PER_PROBE, _SEGMENTS_PER_PROFILE = 500, 10, 40
_MOST_SEGMENTS, _MOST_AUTHORS, _WORKS_PER_AUTHOR, _PROBES_PER_WORK, _RIVALS_PER_PROBE = 5000, 200, 12, 3, 10
_FOLDS = 5
# The scale of Marquis et al. (2016), by the base-10 logarithm at which each step begins.
_SCALE = ((4, "extremely strong"), (3, "very strong"), (2, "strong"), (1, "moderate"), (np.log10(2), "weak"))


@dataclass(frozen=True)
class Verification:
    """`log_likelihood_ratio` is in base 10, above 0 for the same author, and never beyond `limit` either way.

    `cllr` and `equal_error_rate` come from trials among the reference authors, at this case's lengths of text; their
    ratios, each from a calibration that did not see the probe's writer, are in `same_author_trials` and
    `different_author_trials`. `impostor_wins` is the classic impostors score, from 0 to 1.
    """

    file: str
    words: int
    log_likelihood_ratio: float
    label: str
    limit: float
    impostor_wins: float
    cllr: float
    equal_error_rate: float
    reference_authors: int
    warnings: tuple[str, ...]
    same_author_trials: tuple[float, ...]
    different_author_trials: tuple[float, ...]
    seed: int
    versions: dict[str, str]
    sources: tuple[Source, ...]


def verbal_label(log_ratio: float) -> str:
    side = "the same author" if log_ratio > 0 else "different authors"
    return next(
        (f"{word} support for {side}" for start, word in _SCALE if abs(log_ratio) >= start), "no support either way"
    )


class _Trials(NamedTuple):
    scores: Scores
    same: np.ndarray
    writers: Labels


class _Line(NamedTuple):
    """From a score to a natural-log likelihood ratio."""

    slope: float
    intercept: float
    limit: float

    def __call__(self, scores: Scores) -> Scores:
        return np.clip(self.slope * scores + self.intercept, -self.limit, self.limit)


def _fit_line(scores: Scores, same: np.ndarray, writers: Labels) -> _Line:
    """Logistic regression at even odds. N trials cannot show odds beyond about N to 1, so ratios stop there."""
    if same.all() or not same.any():
        return _Line(0.0, 0.0, 0.0)
    weights = np.where(same, 0.5 / same.sum(), 0.5 / (~same).sum())
    doubt = 1 / (min(same.sum(), 4 * len(np.unique(writers[same]))) + 2)
    targets, design = np.where(same, 1 - doubt, doubt), np.stack([scores, np.ones(len(scores))], axis=1)

    def loss(line: Scores) -> tuple[float, Scores]:
        logits = design @ line
        return weights @ (np.logaddexp(0, logits) - targets * logits), (weights * (expit(logits) - targets)) @ design

    slope, intercept = minimize(loss, np.zeros(2), jac=True, bounds=[(0, None), (None, None)]).x
    return _Line(slope, intercept, float(np.log(same.sum() + 1)))


def _counters(front_end: FrontEnd) -> list[NgramSvm]:
    counters: list[NgramSvm] = [WordSvm(features=3000, frequent_words=1000)]
    if front_end.tagged:
        counters = [SyntaxSvm(features=4000), PosSvm(features=2000)]
    return counters if front_end.masked else [*counters, CharSvm(features=2000)]


def _some(items: Sequence[Document], most: int) -> list[Document]:
    return [items[at] for at in evenly(len(items), most)]


def _runs(vectors: Scores, length: int) -> list[Scores]:
    return [direction(run) for run in np.array_split(vectors, max(len(vectors) // length, 1))]


def _profile(vectors: Sequence[Scores], segments: int) -> Scores:
    pooled = np.concatenate(vectors)
    return direction(pooled[evenly(len(pooled), segments)])


def _reference_segments(units: Units, words: int) -> list[list[list[Document]]]:
    """By author and then by work, with overlapping works as one, and within bounds that keep a run to seconds."""
    authors = np.unique(units.labels)
    authors = authors[evenly(len(authors), _MOST_AUTHORS)]
    by_author = []
    for author in authors:
        kinds = np.unique(units.families[units.labels == author])
        kinds = kinds[evenly(len(kinds), _WORKS_PER_AUTHOR)]
        most = int(np.clip(_MOST_SEGMENTS // len(authors) // len(kinds), 2, _SEGMENTS_PER_PROFILE))
        works = [[units.documents[at] for at in np.flatnonzero(units.families == kind)] for kind in kinds]
        segments = [[part for document in work for part in document.split(words)] for work in works]
        by_author.append([own[max(len(own) - most, 0) // 2 :][:most] for own in segments])
    return by_author


def _run_trials(
    reference: list[list[Scores]], probe_segments: int, profile_segments: int, seed: int
) -> tuple[Impostors, _Trials]:
    """Each probe is tried against its author's other works, and against some other authors."""
    probes, writers, own_profiles = [], [], []
    for author, works in enumerate(reference):
        for at, work in enumerate(works):
            runs, others = _runs(work, probe_segments), works[:at] + works[at + 1 :]
            chosen = [runs[run] for run in evenly(len(runs), _PROBES_PER_WORK)]
            probes += chosen
            writers += [author] * len(chosen)
            own_profiles += [_profile(others, profile_segments) if others else None] * len(chosen)
    profiles = np.array([_profile(works, profile_segments) for works in reference])
    impostors = Impostors(profiles, np.array(probes), np.array(writers))
    authors, random = impostors.probe_authors, np.random.default_rng(seed)
    paired = np.flatnonzero([profile is not None for profile in own_profiles])
    own = np.array([own_profiles[at] for at in paired]).reshape(len(paired), profiles.shape[1])
    batches = [(impostors.scores(impostors.probes[paired], own, authors[paired], authors[paired]), authors[paired])]
    for shift in random.permutation(np.arange(1, len(reference)))[:_RIVALS_PER_PROBE]:
        claimed = (authors + shift) % len(reference)
        batches.append((impostors.scores(impostors.probes, profiles[claimed], authors, claimed), authors))
    scores, by = map(np.concatenate, zip(*batches, strict=True))
    return impostors, _Trials(scores, np.arange(len(scores)) < len(paired), by)


def _cross_validated_ratios(trials: _Trials) -> Scores:
    ratios = np.zeros(len(trials.scores))
    for fold in range(_FOLDS):
        held = trials.writers % _FOLDS == fold
        ratios[held] = _fit_line(*(values[~held] for values in trials))(trials.scores[held])
    return ratios


def _without_case_texts(reference: Corpus, case: Sequence[Document], warnings: list[str]) -> Corpus:
    """The known author must not be an impostor against themselves, nor the questioned text its own impostor."""
    index = FingerprintIndex.of(reference.documents)
    *known, questioned = ({overlap.first for overlap in index.overlaps_with(document)} for document in case)
    authors = {reference.sources[at].author for at in set().union(*known)}
    if authors:
        warnings.append(
            f"Left out of the reference, for sharing text with the known author: {some_of(sorted(authors))}."
        )
    if questioned:
        names = some_of(reference.sources[at].name for at in sorted(questioned))
        warnings.append(f"Left out of the reference, for sharing text with the questioned text: {names}.")
    kept = [at for at, source in enumerate(reference.sources) if source.author not in authors and at not in questioned]
    return replace(
        reference, sources=[reference.sources[at] for at in kept], documents=[reference.documents[at] for at in kept]
    )


def _reference_units(reference: Corpus, warnings: list[str]) -> Units:
    if len(reference.authors) < _FEWEST_AUTHORS:
        cause = f"it has {len(reference.authors)} usable authors, and calibration needs {_FEWEST_AUTHORS}"
        raise InputError(reference.name, cause, f"Give texts by {_AMPLE_AUTHORS} or more other people, two works each")
    if len(reference.authors) < _AMPLE_AUTHORS:
        warnings.append(
            f"With only {len(reference.authors)} reference authors, the ratio and its error rates are rough."
        )
    overlaps = find_overlaps(reference, FingerprintIndex.of(reference.documents))
    units = find_units(reference.documents, reference.labels, families(reference, overlaps))
    if not units.by_work:
        warnings.append(
            "Most reference authors have one work, so same-author trials compare parts of one work. The error rates "
            "are optimistic, and the ratio leans towards different authors. Add a second work by each to cure that."
        )
    return units


def compare(known: Corpus, reference: Corpus, questioned: Corpus, seed: int = 0) -> Verification:
    """`verify` for texts that are already read. `questioned` has one work."""
    if len(questioned.sources) != 1:
        raise InputError(questioned.name, f"it holds {len(questioned.sources)} texts", "Give one questioned text")
    source, document = questioned.sources[0], questioned.documents[0]
    for corpus in (questioned, known):
        if (words := sum(own.words for own in corpus.sources)) < _FEWEST_WORDS:
            raise InputError(corpus.name, f"too little text: {words} words", f"Give at least {_FEWEST_WORDS} words")
    warnings: list[str] = []
    if shared := FingerprintIndex.of(known.documents).overlaps_with(document):
        names = some_of(known.sources[overlap.first].name for overlap in shared)
        warnings.append(
            f"The questioned text overlaps the known texts ({names}), so the result is no independent test."
        )
    reference = _without_case_texts(reference, [*known.documents, document], warnings)
    units = _reference_units(reference, warnings)

    segment_words = min(_SEGMENT_WORDS, source.words)
    segments = _reference_segments(units, segment_words)
    notices.info("Running trials among %d reference authors", len(segments))
    space = StyleSpace.learn(_counters(known.front_end), [one for works in segments for work in works for one in work])
    placed = [[space.place(work) for work in works] for works in segments]
    asked = space.place(_some(document.split(segment_words), 10 * _SEGMENTS_PER_PROBE))
    owned = space.place(
        _some([part for own in known.documents for part in own.split(segment_words)], _SEGMENTS_PER_PROFILE)
    )
    # The case is cut down to the lengths that the reference can match, or its score would be on another scale.
    probe_segments = min(
        len(asked), _SEGMENTS_PER_PROBE, int(np.median([len(own) for works in placed for own in works]))
    )
    spare = np.median([sum(map(len, works)) * (1 - 1 / len(works)) for works in placed if len(works) > 1] or [1])
    profile_segments = min(len(owned), max(int(spare), 1))
    impostors, trials = _run_trials(placed, probe_segments, profile_segments, seed)
    if len(np.unique(trials.writers[trials.same])) < 2:
        raise InputError(reference.name, "too little text for same-author trials", "Give two works by each author")

    probes, profile = np.array(_runs(asked, probe_segments)), _profile([owned], profile_segments)
    nobody = np.full(len(probes), -1)
    line = _fit_line(*trials)
    score = impostors.scores(probes, np.tile(profile, (len(probes), 1)), nobody, nobody).mean()
    log_ratio, ratios = float(line(score) / np.log(10)), _cross_validated_ratios(trials)
    same, different = ratios[trials.same], ratios[~trials.same]
    return Verification(
        file=source.name,
        words=source.words,
        log_likelihood_ratio=log_ratio,
        label=verbal_label(log_ratio),
        limit=float(line.limit / np.log(10)),
        impostor_wins=impostors.share_of_wins(direction(asked), profile, seed),
        cllr=cllr(same, different),
        equal_error_rate=equal_error_rate(trials.scores[trials.same], trials.scores[~trials.same]),
        reference_authors=len(segments),
        warnings=tuple(warnings),
        same_author_trials=tuple((same / np.log(10)).round(3).tolist()),
        different_author_trials=tuple((different / np.log(10)).round(3).tolist()),
        seed=seed,
        versions=versions(),
        sources=(source, *known.sources, *reference.sources),
    )


def verify(
    known: str | Path,
    reference: str | Path,
    questioned: str | Path,
    *,
    topic_blind: bool = False,
    language: str | None = None,
    analyser: str | Morphology | None = None,
    seed: int = 0,
) -> Verification:
    """Did the author of the texts in `known` write the file `questioned`, or somebody like the `reference` authors?

    `reference` is a labelled corpus, or a folder of files by as many different people.
    """
    known_works, asked_works = unlabelled_works([known]), unlabelled_works([questioned])
    reference_works = _reference_works(Path(reference))
    masked = topic_blind or is_masked_file(reference) or is_masked_file(questioned)
    front_end = choose_front_end(known_works, language=language, analyser=analyser, tagged=True, masked=masked)
    cure = "The known, questioned and reference texts must be in one language"
    asked = load_corpus(questioned, asked_works, front_end, cure)
    owned = load_corpus(known, known_works, front_end, cure)
    others = load_corpus(reference, reference_works, front_end, cure)
    named = [replace(source, author=source.author or source.name) for source in others.sources]
    return compare(owned, replace(others, sources=named), asked, seed)


def _reference_works(reference: Path) -> list[Work]:
    """A folder of bare files is unlabelled, unless their names give several authors."""
    if not reference.is_dir():
        return corpus_works(reference)
    try:
        works = corpus_works(reference)
    except InputError:
        if any(child.is_dir() for child in reference.iterdir()):
            raise
        return unlabelled_works([reference])
    flat = all(work.path.parent == reference and work.text is None for work in works)
    return unlabelled_works([reference]) if flat and len({work.author for work in works}) == 1 else works
