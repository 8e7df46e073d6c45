"""Same author or not: a likelihood ratio, calibrated on trials among the reference authors."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from stylo_tf.attribution.impostors import StyleSpace, direction
from stylo_tf.attribution.members.pronouns import PRONOUNS
from stylo_tf.attribution.members.svms import CharSvm, NgramSvm, PosSvm, SyntaxSvm, WordSvm
from stylo_tf.attribution.metrics import cllr, equal_error_rate
from stylo_tf.attribution.provenance import versions
from stylo_tf.attribution.reference import (
    SEGMENTS_PER_PROFILE,
    find_reference,
    reference_segments,
    reference_units,
    without_case_texts,
)
from stylo_tf.attribution.trials import cross_validated_ratios, fit_line, pooled_profile, run_trials, runs
from stylo_tf.corpus.audit import some_of
from stylo_tf.corpus.documents import Document
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.corpus.loading import Corpus, Source, choose_front_end, load_corpus, unlabelled_works
from stylo_tf.corpus.masked import is_masked_file
from stylo_tf.corpus.overlaps import FingerprintIndex
from stylo_tf.corpus.sampling import evenly
from stylo_tf.corpus.works import Work
from stylo_tf.errors import InputError
from stylo_tf.progress import notices
from stylo_tf.text.morphology import Morphology

_FEWEST_WORDS, _SEGMENT_WORDS, _SEGMENTS_PER_PROBE = 100, 500, 10
_FEW_WINS = 0.25
# The scale of Marquis et al. (2016), by the base-10 logarithm at which each step begins.
_SCALE = ((4, "extremely strong"), (3, "very strong"), (2, "strong"), (1, "moderate"), (np.log10(2), "weak"))


@dataclass(frozen=True)
class Verification:
    """`log_likelihood_ratio` is in base 10, above 0 for the same author, and never beyond `limit` either way.

    `cllr` and `equal_error_rate` come from trials among the reference authors, at this case's lengths of text; their
    ratios, each from a calibration that did not see the probe's writer, are in `same_author_trials` and
    `different_author_trials`. `impostor_wins` is the classic impostors score, from 0 to 1. `sources` are the questioned
    text, then the known texts and the reference.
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
    settings: dict[str, Any]
    versions: dict[str, str]
    sources: tuple[Source, ...]


def verbal_label(log_ratio: float) -> str:
    side = "the same author" if log_ratio > 0 else "different authors"
    return next(
        (f"{word} support for {side}" for start, word in _SCALE if abs(log_ratio) >= start), "no support either way"
    )


def _counters(front_end: FrontEnd) -> list[NgramSvm]:
    pronouns = PRONOUNS[front_end.language]
    return [
        WordSvm(features=4000, excluded_words=pronouns),
        *([SyntaxSvm(features=4000, excluded_words=pronouns)] if front_end.tagged else []),
        PosSvm(features=2000) if front_end.masked else CharSvm(features=2000, excluded_words=pronouns),
    ]


def _some(items: Sequence[Document], most: int) -> list[Document]:
    return [items[at] for at in evenly(len(items), most)]


def compare(known: Corpus, reference: Corpus, questioned: Corpus, seed: int = 0) -> Verification:
    """`verify` for texts that are already read. `questioned` has one work."""
    if len(questioned.sources) != 1:
        raise InputError(questioned.name, f"it holds {len(questioned.sources)} texts", "Give one questioned text")
    source, document, front_end = questioned.sources[0], questioned.documents[0], known.front_end
    for corpus in (questioned, known):
        if (words := sum(own.words for own in corpus.sources)) < _FEWEST_WORDS:
            raise InputError(corpus.name, f"too little text: {words} words", f"Give at least {_FEWEST_WORDS} words")
    warnings: list[str] = []
    if shared := FingerprintIndex.of(known.documents).overlaps_with(document):
        names = some_of(known.sources[overlap.first].name for overlap in shared)
        warnings.append(
            f"The questioned text overlaps the known texts ({names}), so the result is no independent test."
        )
    reference = without_case_texts(reference, [*known.documents, document], warnings)
    units = reference_units(reference, warnings)

    segment_words = min(_SEGMENT_WORDS, source.words)
    segments = reference_segments(units, segment_words)
    notices.info("Running trials among %d reference authors", len(segments))
    space = StyleSpace.learn(_counters(front_end), [one for works in segments for work in works for one in work])
    placed = [[space.place(work) for work in works] for works in segments]
    asked = space.place(_some(document.split(segment_words), 10 * _SEGMENTS_PER_PROBE))
    owned = space.place(
        _some([part for own in known.documents for part in own.split(segment_words)], SEGMENTS_PER_PROFILE)
    )
    # The case is cut down to the lengths that the reference can match, or its score would be on another scale.
    probe_segments = min(
        len(asked), _SEGMENTS_PER_PROBE, int(np.median([len(own) for works in placed for own in works]))
    )
    spare = np.median([sum(map(len, works)) * (1 - 1 / len(works)) for works in placed if len(works) > 1] or [1])
    profile_segments = min(len(owned), max(int(spare), 1))
    impostors, trials = run_trials(placed, probe_segments, profile_segments, seed)
    if len(np.unique(trials.writers[trials.same])) < 2:
        raise InputError(reference.name, "too little text for same-author trials", "Give two works by each author")

    probes, profile = np.array(runs(asked, probe_segments)), pooled_profile([owned], profile_segments)
    nobody = np.full(len(probes), -1)
    line = fit_line(*trials)
    score = impostors.scores(probes, np.tile(profile, (len(probes), 1)), nobody, nobody).mean()
    log_ratio, ratios = float(line(score) / np.log(10)), cross_validated_ratios(trials)
    same, different = ratios[trials.same], ratios[~trials.same]
    wins = impostors.share_of_wins(direction(asked), profile, seed)
    if log_ratio >= _SCALE[-1][0] and wins < _FEW_WINS:
        warnings.append(
            "The ratio favours the known author, yet some reference author is nearer in most rounds. "
            "Add known texts and reference authors before you rely on it."
        )
    return Verification(
        file=source.name,
        words=source.words,
        log_likelihood_ratio=log_ratio,
        label=verbal_label(log_ratio),
        limit=float(line.limit / np.log(10)),
        impostor_wins=wins,
        cllr=cllr(same, different),
        equal_error_rate=equal_error_rate(trials.scores[trials.same], trials.scores[~trials.same]),
        reference_authors=len(segments),
        warnings=tuple(warnings),
        same_author_trials=tuple((same / np.log(10)).round(3).tolist()),
        different_author_trials=tuple((different / np.log(10)).round(3).tolist()),
        seed=seed,
        settings={"language": front_end.language, "analyser": front_end.analyser_name, "topic_blind": front_end.masked},
        versions=versions(),
        sources=(source, *known.sources, *reference.sources),
    )


def _pooling_warnings(known: Path, works: Sequence[Work]) -> list[str]:
    """Subfolders may be one person's letters and essays, or a corpus of several people given by mistake."""
    folders = sorted({parts[0] for work in works if len(parts := work.path.relative_to(known).parts) > 1})
    if len(folders) < 2:
        return []
    return [f"The known texts lie in several folders ({some_of(folders)}), and are all taken for one person's."]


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
    reference_works = find_reference(Path(reference))
    masked = topic_blind or is_masked_file(reference) or is_masked_file(questioned)
    front_end = choose_front_end(known_works, language=language, analyser=analyser, tagged=True, masked=masked)
    cure = "The known, questioned and reference texts must be in one language"
    asked = load_corpus(questioned, asked_works, front_end, cure)
    owned = load_corpus(known, known_works, front_end, cure)
    others = load_corpus(reference, reference_works, front_end, cure)
    named = [replace(source, author=source.author or source.name) for source in others.sources]
    result = compare(owned, replace(others, sources=named), asked, seed)
    return replace(result, warnings=(*_pooling_warnings(Path(known), known_works), *result.warnings))
