"""Ranks the candidates for questioned texts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from stylo_tf.attribution.calibration import Doubt, Verdict
from stylo_tf.attribution.evidence import Evidence, gather_evidence
from stylo_tf.attribution.held_out import SEGMENT_SENTENCES
from stylo_tf.attribution.measures import Measures
from stylo_tf.attribution.model import Attributor
from stylo_tf.attribution.rates import ErrorRates
from stylo_tf.attribution.storage import as_model
from stylo_tf.corpus.in_memory import Given, questioned_works
from stylo_tf.corpus.loading import Entry, read_text, read_works
from stylo_tf.errors import InputError
from stylo_tf.ledger import each_readable
from stylo_tf.notebook import Displayed
from stylo_tf.text.reading import clean_prose

# How much of a text a second hand must be named for.
_SHARE_IN_ONE_PIECE, _SHARE_IN_MANY_PIECES, _MANY_PIECES = 0.25, 0.1, 3
_NOTABLE_DISCOUNT = 0.8
# In deviations, short of being unlike all the known texts.
_NEARLY_UNLIKE = 0.5


@dataclass(frozen=True)
class Vote:
    """A member's own top candidate. `support` is what it adds to the log odds of the answer over the runner-up."""

    member: str
    author: str
    support: float


@dataclass(frozen=True)
class Attribution(Displayed):
    """`author` is the top candidate whatever the verdict.

    `probabilities`, highest first, assume that a candidate wrote the text, and stop at what the trials vouch for.
    `doubts` are the reasons to give no name, which only a closed set overrules. `hands` are the authors that its parts
    go to, in order, if there are several. `error_rates` are those of held-out passages of the nearest length.
    `warnings` end with the `cautions`, which all the model's answers share.
    `segment_votes` counts the winners of the paper's 100-sentence segments, the majority first.
    """

    file: str
    author: str
    probabilities: dict[str, float]
    verdict: Verdict
    doubts: tuple[Doubt, ...]
    hands: tuple[str, ...]
    words: int
    words_needed: int
    sha256: str
    votes: tuple[Vote, ...]
    error_rates: ErrorRates | None
    warnings: tuple[str, ...]
    cautions: tuple[str, ...]
    segment_votes: dict[str, int] | None = None
    evidence: Evidence | None = None

    report = "stylo_tf.reports.attribution.answers"


class Attributions(list[Attribution], Displayed):
    report = Attribution.report


@dataclass(frozen=True)
class _Request:
    vote: bool
    evidence: bool
    window_words: int | None
    closed_set: bool


def majority_vote(probabilities: np.ndarray) -> list[tuple[int, int]]:
    """Authors and how many segments each won, the most first. The greater total probability breaks a tie."""
    totals = probabilities.sum(axis=0)
    return sorted(Counter(probabilities.argmax(axis=1).tolist()).items(), key=lambda won: (-won[1], -totals[won[0]]))


def _hands_by_pieces(model: Attributor, pieces: Measures, closed_set: bool) -> list[str]:
    winners = model.calibration.logits(pieces).argmax(axis=1)
    named = ~model.calibration.refuses(pieces, closed_set)
    shares, counts = (np.bincount(winners, named * sizes) for sizes in (pieces.words / max(pieces.words.sum(), 1), 1))
    enough = (shares >= _SHARE_IN_ONE_PIECE) | ((shares >= _SHARE_IN_MANY_PIECES) & (counts >= _MANY_PIECES))
    return [model.authors[winner] for winner in winners[named & enough[winners]]]


def _hands(model: Attributor, pieces: Measures, evidence: Evidence | None, closed_set: bool) -> tuple[str, ...]:
    """One answer for a whole text would hide a second hand in it. The moving window sees more than the pieces do."""
    stretches = evidence.rolling.stretches if evidence else ()
    by_stretches = [stretch.author for stretch in stretches if stretch.verdict == Verdict.ATTRIBUTED]
    for names in (by_stretches, _hands_by_pieces(model, pieces, closed_set)):
        if len(hands := tuple(dict.fromkeys(names))) > 1:
            return hands
    return ()


def _untried_conditions(model: Attributor, measures: Measures, author: int) -> Iterator[str]:
    calibration = model.calibration
    if author in calibration.untested and calibration.basis == "works":
        yield (
            f"The known texts of {model.authors[author]} are one work or on one subject, so no trial could tell that "
            "subject from that style. Somebody else's text on it might get this name too."
        )
    if calibration.subject_discount(measures)[0] < _NOTABLE_DISCOUNT and not all(calibration.topic_blind):
        yield (
            "Its subject is further from the known texts' than the held-out passages' were. Words and characters count "
            "for less, and the error rates may be optimistic."
        )
    if calibration.oddness(measures)[0] > calibration.most_oddness - _NEARLY_UNLIKE:
        yield (
            "It uses the commonest words and marks unlike the known texts, as another genre or a disguise would. "
            "Confidence is lowered, and the error rates may be optimistic."
        )


def _answer(model: Attributor, entry: Entry, request: _Request) -> Attribution:
    document, calibration, closed_set = entry.document, model.calibration, request.closed_set
    model.require_familiar(document, entry.source.name)
    pieces = model.measure(document.split(calibration.piece_words))
    measures = model.as_wholes([document], pieces.joined([len(pieces.words)]))
    logits = calibration.member_logits(measures)[0]
    ranking = np.argsort(-logits.sum(axis=0), kind="stable").tolist()
    probabilities, (author, rival) = calibration.probabilities(measures, closed_set)[0], ranking[:2]
    verdict = calibration.verdicts(measures, closed_set)[0]
    segment_votes = evidence = None
    if request.vote:
        won = majority_vote(model.probabilities(document.segments(SEGMENT_SENTENCES), closed_set))
        segment_votes = {model.authors[winner]: count for winner, count in won}
    if request.evidence and verdict != Verdict.TOO_SHORT:
        evidence = gather_evidence(model, entry, author, rival, request.window_words, closed_set)
    warnings = [model.overlap_warning(document)]
    if hands := _hands(model, pieces, evidence, closed_set):
        warnings.append(f"Its parts go to {' and '.join(hands)}, so it may have more than one author.")
    if verdict != Verdict.TOO_SHORT:
        warnings += _untried_conditions(model, measures, author)
    rates = calibration.rates_near(document.word_count)
    return Attribution(
        file=entry.source.name,
        author=model.authors[author],
        probabilities={model.authors[at]: float(probabilities[at]) for at in ranking},
        verdict=verdict,
        doubts=tuple(doubt for doubt, found in calibration.doubts(measures).items() if found[0]),
        hands=hands,
        words=document.word_count,
        words_needed=calibration.fewest_words,
        sha256=entry.source.sha256,
        votes=tuple(
            Vote(member=name, author=model.authors[added.argmax()], support=float(added[author] - added[rival]))
            for name, added in zip(model.members, logits, strict=True)
        ),
        error_rates=rates.in_a_closed_set() if rates and closed_set else rates,
        warnings=(*filter(None, warnings), *model.cautions(closed_set)),
        cautions=model.cautions(closed_set),
        segment_votes=segment_votes,
        evidence=evidence,
    )


def _ready(model: Attributor | str | Path, window_words: int | None) -> Attributor:
    model = as_model(model)
    if window_words is not None and window_words < model.calibration.fewest_words:
        cure = f"This model needs {model.calibration.fewest_words} words or more"
        raise InputError("window_words", f"{window_words} is too few", cure)
    return model


def attribute(
    model: Attributor | str | Path,
    paths: Given,
    *,
    vote: bool = False,
    evidence: bool = False,
    window_words: int | None = None,
    closed_set: bool = False,
) -> Attributions:
    """One answer for each file named, each text under the folders named, and each work in a masked file.

    In place of paths it takes texts: a list of strings, `{name: text}`, or a data frame with a column "text".
    `vote` adds the paper's majority vote. `evidence` adds what the report shows; `window_words` sizes its window.
    `closed_set` says that a candidate is the writer, so that the top one is always named.
    """
    model = _ready(model, window_words)
    request = _Request(vote=vote, evidence=evidence, window_words=window_words, closed_set=closed_set)
    entries = read_works(questioned_works(paths), model.front_end, model.language_cure, spans=evidence)
    return Attributions(answer for _, answer in each_readable(entries, partial(_answer, model, request=request)))


def attribute_text(
    model: Attributor | str | Path,
    text: str,
    *,
    vote: bool = False,
    evidence: bool = False,
    window_words: int | None = None,
    closed_set: bool = False,
) -> Attribution:
    """`attribute` for a string."""
    if not isinstance(text, str):
        raise InputError("the text", f"it is {type(text).__name__}, not a string", "Give several texts to `attribute`")
    model = _ready(model, window_words)
    request = _Request(vote=vote, evidence=evidence, window_words=window_words, closed_set=closed_set)
    return _answer(model, read_text(clean_prose(text), "the text", model.front_end, model.language_cure), request)
