"""Ranks the candidates for questioned texts."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.special import softmax

from stylo_tf.attribution.calibration import ErrorRates, Verdict
from stylo_tf.attribution.evidence import Evidence, gather_evidence
from stylo_tf.attribution.held_out import SEGMENT_SENTENCES
from stylo_tf.attribution.members.base import Scores, mean_by_document
from stylo_tf.attribution.model import Attributor
from stylo_tf.attribution.storage import load_model
from stylo_tf.corpus.loading import Entry, read_text, read_works, unlabelled_works
from stylo_tf.errors import InputError
from stylo_tf.text.reading import clean_prose

_SHARE_FOR_A_SECOND_HAND = 0.25


@dataclass(frozen=True)
class Vote:
    """A member's own top candidate. `support` is what it adds to the log odds of the answer over the runner-up."""

    member: str
    author: str
    support: float


@dataclass(frozen=True)
class Attribution:
    """`author` is the top candidate whatever the verdict.

    `probabilities`, highest first, assume that a candidate wrote the text. `error_rates` are those of held-out passages
    of the nearest length. `segment_votes` counts the winners of the paper's 100-sentence segments, the majority first.
    """

    file: str
    author: str
    probabilities: dict[str, float]
    verdict: Verdict
    words: int
    sha256: str
    votes: tuple[Vote, ...]
    error_rates: ErrorRates | None
    warnings: tuple[str, ...]
    segment_votes: dict[str, int] | None = None
    evidence: Evidence | None = None


def majority_vote(probabilities: np.ndarray) -> list[tuple[int, int]]:
    """Authors and how many segments each won, the most first. The greater total probability breaks a tie."""
    totals = probabilities.sum(axis=0)
    return sorted(Counter(probabilities.argmax(axis=1).tolist()).items(), key=lambda won: (-won[1], -totals[won[0]]))


def _mixture_warning(model: Attributor, scores: Scores, words: list[int], author: int) -> str | None:
    """One answer for a whole text would hide a second hand in it."""
    winners = model.calibration.logits(scores, words).argmax(axis=1)
    dissenting = (winners != author) & ~model.calibration.refuses(scores, words)
    shares = np.bincount(winners, dissenting * np.array(words)) / sum(words)
    if shares.max() < _SHARE_FOR_A_SECOND_HAND:
        return None
    return (
        f"About {shares.max():.0%} of the text, taken in parts, goes to {model.authors[shares.argmax()]}. "
        "It may have more than one author: a report (--report) shows the parts."
    )


def _answer(model: Attributor, entry: Entry, vote: bool, evidence: bool, window_words: int | None) -> Attribution:
    document, calibration, words = entry.document, model.calibration, [entry.document.word_count]
    model.require_familiar(document, entry.source.name)
    pieces = document.split(calibration.piece_words)
    piece_scores, piece_words = model.scores(pieces), [max(piece.word_count, 1) for piece in pieces]
    scores = mean_by_document(piece_scores, piece_words, [len(pieces)])
    logits = calibration.member_logits(scores, words)[0]
    ranking = np.argsort(-logits.sum(axis=0), kind="stable").tolist()
    probabilities, (author, rival) = softmax(logits.sum(axis=0)), ranking[:2]
    verdict = calibration.verdicts(scores, words)[0]
    segment_votes = None
    if vote:
        won = majority_vote(model.probabilities(document.segments(SEGMENT_SENTENCES)))
        segment_votes = {model.authors[winner]: count for winner, count in won}
    doubts = [model.overlap_warning(document), _mixture_warning(model, piece_scores, piece_words, author)]
    explained = evidence and verdict != Verdict.TOO_SHORT
    return Attribution(
        file=entry.source.name,
        author=model.authors[author],
        probabilities={model.authors[at]: float(probabilities[at]) for at in ranking},
        verdict=verdict,
        words=words[0],
        sha256=entry.source.sha256,
        votes=tuple(
            Vote(name, model.authors[own.argmax()], float(own[author] - own[rival]))
            for name, own in zip(model.members, logits, strict=True)
        ),
        error_rates=calibration.rates_near(words[0]),
        warnings=(*filter(None, doubts), *model.cautions()),
        segment_votes=segment_votes,
        evidence=gather_evidence(model, entry, author, rival, window_words) if explained else None,
    )


def _ready(model: Attributor | str | Path, window_words: int | None) -> Attributor:
    model = model if isinstance(model, Attributor) else load_model(model)
    if window_words is not None and window_words < model.calibration.fewest_words:
        cure = f"This model needs {model.calibration.fewest_words} words or more"
        raise InputError("window_words", f"{window_words} is too few", cure)
    return model


def attribute(
    model: Attributor | str | Path,
    paths: str | Path | Iterable[str | Path],
    *,
    vote: bool = False,
    evidence: bool = False,
    window_words: int | None = None,
) -> list[Attribution]:
    """One answer for each file named, each text under the folders named, and each work in a masked file.

    `vote` adds the paper's majority vote. `evidence` adds what the report shows; `window_words` sizes its window.
    """
    model = _ready(model, window_words)
    entries = read_works(unlabelled_works(paths), model.front_end, model.language_cure, spans=evidence)
    return [_answer(model, entry, vote, evidence, window_words) for entry in entries]


def attribute_text(
    model: Attributor | str | Path,
    text: str,
    *,
    vote: bool = False,
    evidence: bool = False,
    window_words: int | None = None,
) -> Attribution:
    """`attribute` for a string."""
    model = _ready(model, window_words)
    entry = read_text(clean_prose(text), "the text", model.front_end, model.language_cure)
    return _answer(model, entry, vote, evidence, window_words)
