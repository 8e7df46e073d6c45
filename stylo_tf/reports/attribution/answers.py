"""The answers of `attribute`."""

from collections.abc import Sequence
from itertools import islice

from stylo_tf.attribution.answers import Attribution
from stylo_tf.attribution.calibration import Verdict
from stylo_tf.attribution.model import Attributor
from stylo_tf.attribution.provenance import versions
from stylo_tf.attribution.rolling import Stretch
from stylo_tf.reports.attribution.parts import page, probability, rates_table
from stylo_tf.reports.tables import Table, paragraphs, warning_lines

_RUNNERS_UP = 3


def headline(answer: Attribution, model: Attributor) -> str:
    if answer.verdict == Verdict.TOO_SHORT:
        return f"Too little text: {answer.words:,} words, where this model needs {model.calibration.fewest_words:,}"
    if answer.verdict == Verdict.NONE_OF_THESE:
        return f"None of these stands out enough (the nearest is {answer.author})"
    return f"{answer.author}, {probability(answer.probabilities[answer.author])}"


def _whose(stretch: Stretch) -> str:
    return stretch.author if stretch.verdict == Verdict.ATTRIBUTED else f"unclear (nearest: {stretch.author})"


def _answer_text(answer: Attribution, model: Attributor) -> str:
    lines = [f"{answer.file}: {headline(answer, model)}"]
    if answer.verdict != Verdict.TOO_SHORT:
        ranking = islice(answer.probabilities.items(), 1 + _RUNNERS_UP)
        lines.append(f"  {answer.words:,} words; " + ", ".join(f"{name} {probability(own)}" for name, own in ranking))
    if answer.segment_votes:
        lines.append("  Segments won: " + ", ".join(f"{name} {won}" for name, won in answer.segment_votes.items()))
    if answer.evidence and len(stretches := answer.evidence.rolling.stretches) > 1:
        lines.append("  By part: " + "; ".join(f"{_whose(own)} from word {own.first_word + 1:,}" for own in stretches))
    lines += [f"  Warning: {warning}" for warning in answer.warnings if warning not in model.cautions()]
    return "\n".join(lines)


def as_text(answers: Sequence[Attribution], model: Attributor) -> str:
    judged = {answer.error_rates for answer in answers if answer.verdict != Verdict.TOO_SHORT}
    rates = [own for own in model.calibration.rates if own in judged]
    note = "Probabilities assume that a candidate wrote the text. On held-out passages of the nearest lengths:\n"
    return paragraphs(
        "\n".join(_answer_text(answer, model) for answer in answers),
        note + rates_table(rates).text() if rates else "",
        warning_lines(model.cautions()),
    )


def ranking_table(answers: Sequence[Attribution], model: Attributor) -> Table:
    header = ("file", "author", "verdict", "words", *(f"p({author})" for author in model.authors), "warnings")
    rows = [
        (
            own.file,
            own.author,
            own.verdict,
            own.words,
            *map(own.probabilities.get, model.authors),
            " ".join(own.warnings),
        )
        for own in answers
    ]
    return Table(header, rows)


def tables(answers: Sequence[Attribution], model: Attributor) -> dict[str, Table]:
    explained = [(answer.file, answer.evidence) for answer in answers if answer.evidence]
    return {
        "ranking": ranking_table(answers, model),
        "votes": Table(
            ("file", "member", "author", "support"),
            [(answer.file, vote.member, vote.author, vote.support) for answer in answers for vote in answer.votes],
        ),
        "rolling": Table(
            ("file", "word", *model.authors),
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


def figures(answers: Sequence[Attribution]) -> dict[str, str]:
    """Numbered in the order of the answers."""
    from stylo_tf.reports.attribution.figures import rolling_plot

    numbered = enumerate(answers, start=1)
    return {
        f"rolling-{number}": rolling_plot(answer.evidence.rolling) for number, answer in numbered if answer.evidence
    }


def as_html(answers: Sequence[Attribution], model: Attributor, drawn: dict[str, str]) -> str:
    return page(
        "attribution.html",
        "Who wrote it?",
        drawn,
        answers=answers,
        headlines=[headline(answer, model) for answer in answers],
        model=model,
        whose=_whose,
        rates=rates_table(model.calibration.rates),
        versions=versions(),
    )
