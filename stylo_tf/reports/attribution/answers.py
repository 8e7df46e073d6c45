"""The answers of `attribute`."""

from collections.abc import Sequence
from itertools import islice

from stylo_tf.attribution.answers import Attribution
from stylo_tf.attribution.calibration import Doubt, Verdict
from stylo_tf.attribution.model import Attributor
from stylo_tf.attribution.provenance import versions
from stylo_tf.attribution.rolling import Stretch
from stylo_tf.reports.attribution.parts import INTERVALS_NOTE, page, probability, rates_table
from stylo_tf.reports.tables import Table, paragraphs, warning_lines

_RUNNERS_UP = 3
_DOUBTS = {
    Doubt.UNLIKE_ALL: "it is unlike all the known texts",
    Doubt.NO_LEAD: "no candidate stands out enough",
    Doubt.SUBJECT_ONLY: "the members that read no content words prefer another",
    Doubt.SPLIT: "the members split",
}

Answers = Attribution | Sequence[Attribution]


def _listed(answers: Answers) -> Sequence[Attribution]:
    return [answers] if isinstance(answers, Attribution) else answers


def headline(answer: Attribution) -> str:
    if answer.verdict == Verdict.TOO_SHORT:
        return f"Too little text: {answer.words:,} words, where this model needs {answer.words_needed:,}"
    if answer.hands:
        return f"More than one hand: {', then '.join(answer.hands)}"
    if answer.verdict == Verdict.NONE_OF_THESE:
        return f"None of these: {_DOUBTS[answer.doubts[0]]} (the nearest is {answer.author})"
    reasons = [_DOUBTS[doubt] for doubt in answer.doubts if doubt != Doubt.NO_LEAD]
    doubt = f", though {reasons[0]}" if reasons else ", provided that the writer is a candidate" * bool(answer.doubts)
    return f"{answer.author}, {probability(answer.probabilities[answer.author])}{doubt}"


def _whose(stretch: Stretch) -> str:
    return stretch.author if stretch.verdict == Verdict.ATTRIBUTED else f"unclear (nearest: {stretch.author})"


def _answer_text(answer: Attribution) -> str:
    lines = [f"{answer.file}: {headline(answer)}"]
    if answer.verdict != Verdict.TOO_SHORT:
        ranking = islice(answer.probabilities.items(), 1 + _RUNNERS_UP)
        odds = ", ".join(f"{name} {probability(own)}" for name, own in ranking)
        condition = "only if it is one of them: " if answer.verdict == Verdict.NONE_OF_THESE else ""
        lines.append(f"  {answer.words:,} words; {condition}{odds}")
    if answer.segment_votes:
        lines.append("  Segments won: " + ", ".join(f"{name} {won}" for name, won in answer.segment_votes.items()))
    if answer.evidence and len(stretches := answer.evidence.rolling.stretches) > 1:
        lines.append("  By part: " + "; ".join(f"{_whose(own)} from word {own.first_word + 1:,}" for own in stretches))
    lines += [f"  Warning: {warning}" for warning in answer.warnings if warning not in answer.cautions]
    return "\n".join(lines)


def as_text(answers: Answers) -> str:
    answers = _listed(answers)
    judged = {answer.error_rates for answer in answers if answer.error_rates and answer.verdict != Verdict.TOO_SHORT}
    note = (
        "Probabilities assume that a candidate wrote the text, and stop at what the trials vouch for, "
        "so several texts may get the same.\nOn held-out passages of the nearest lengths:"
    )
    rates = rates_table(sorted(judged, key=lambda rates: rates.words))
    return paragraphs(
        "\n".join(map(_answer_text, answers)),
        f"{note}\n{rates.text()}\n{INTERVALS_NOTE}" if judged else "",
        warning_lines(answers[0].cautions if answers else ()),
    )


def _candidates(answers: Sequence[Attribution]) -> list[str]:
    return sorted(answers[0].probabilities) if answers else []


def ranking_table(answers: Sequence[Attribution]) -> Table:
    authors = _candidates(answers)
    header = ("file", "author", "verdict", "words", *(f"p({author})" for author in authors), "warnings", "doubts")
    rows = [
        (
            answer.file,
            answer.author,
            answer.verdict.value,
            answer.words,
            *map(answer.probabilities.get, authors),
            " ".join(answer.warnings),
            " ".join(answer.doubts),
        )
        for answer in answers
    ]
    return Table(header, rows)


def tables(answers: Answers) -> dict[str, Table]:
    answers = _listed(answers)
    explained = [(answer.file, answer.evidence) for answer in answers if answer.evidence]
    return {
        "ranking": ranking_table(answers),
        "votes": Table(
            ("file", "member", "author", "support"),
            [(answer.file, vote.member, vote.author, vote.support) for answer in answers for vote in answer.votes],
        ),
        "rolling": Table(
            ("file", "word", *_candidates(answers)),
            [
                (file, centre, *row)
                for file, own in explained
                for centre, row in zip(own.rolling.centres.tolist(), own.rolling.probabilities.tolist(), strict=True)
            ],
        ),
        "stretches": Table(
            ("file", "author", "first_word", "last_word", "probability", "verdict"),
            [(file, *vars(stretch).values()) for file, own in explained for stretch in own.rolling.stretches],
        ),
        "sentences": Table(
            ("file", "sentence", "attention", "text"),
            [(file, *vars(sentence).values()) for file, own in explained for sentence in own.sentences],
        ),
        "patterns": Table(
            ("file", "rival", "member", "pattern", "weight", "occurrences"),
            [
                (file, own.rival, pattern.member, pattern.pattern, pattern.weight, pattern.occurrences)
                for file, own in explained
                for pattern in own.patterns
            ],
        ),
    }


def figures(answers: Answers) -> dict[str, str]:
    """Numbered in the order of the answers."""
    from stylo_tf.reports.attribution.figures import rolling_plot

    numbered = enumerate(_listed(answers), start=1)
    return {
        f"rolling-{number}": rolling_plot(answer.evidence.rolling, answer.evidence.milestones)
        for number, answer in numbered
        if answer.evidence
    }


def as_html(answers: Sequence[Attribution], model: Attributor, drawn: dict[str, str], closed_set: bool = False) -> str:
    return page(
        "attribution.html",
        "Who wrote it?",
        drawn,
        answers=answers,
        headlines=[headline(answer) for answer in answers],
        model=model,
        whose=_whose,
        rates=rates_table([rates.in_a_closed_set() if closed_set else rates for rates in model.calibration.rates]),
        cautions=model.cautions(closed_set),
        versions=versions(),
    )
