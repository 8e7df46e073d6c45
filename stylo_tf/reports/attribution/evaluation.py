"""The results of `evaluate`."""

from stylo_tf.attribution.metrics import ReliabilityBin
from stylo_tf.attribution.rates import interval
from stylo_tf.attribution.scorecard import Evaluation, WorkResult
from stylo_tf.reports.attribution.parts import (
    INTERVALS_NOTE,
    MEMBER_NAMES,
    page,
    percent,
    probability,
    rates_records,
    rates_table,
    with_interval,
)
from stylo_tf.reports.tables import Table, json_text, matrix_table, paragraphs, records_table, warning_lines

_MOST_WORKS_LISTED = 20


def _share(count: int, total: int) -> str:
    return with_interval(count / total, interval(count / total, total))


def _summary(result: Evaluation) -> list[str]:
    own = [work for work in result.works if work.author in result.authors]
    lines = []
    if own:
        right = sum(work.predicted == work.author for work in own)
        named = sum(work.predicted == work.author and work.verdict == "attributed" for work in own)
        wrong = sum(work.verdict == "attributed" for work in own) - named
        lines += [
            f"Works: the top candidate is right for {right:,} of {len(own):,}: {_share(right, len(own))}.",
            f"Verdicts: {named:,} named right, {wrong:,} named wrong, {len(own) - named - wrong:,} given no name.",
            f"Segments of 100 sentences: {percent(result.segment_accuracy)} of {result.confusion.sum():,} right; "
            f"by their majority vote, {percent(result.majority_accuracy)} of the works.",
        ]
    if strangers := [work for work in result.works if work.author not in result.authors]:
        refused = sum(work.verdict != "attributed" for work in strangers)
        lines.append(f"Strangers: {refused:,} of their {len(strangers):,} works got no name.")
    if result.calibration_error is not None:
        lines.append(f"Expected calibration error on passages, in a closed set: {result.calibration_error:.3f}.")
    return lines


def _members(result: Evaluation) -> Table:
    rows = [
        (MEMBER_NAMES[name], percent(accuracy), percent(result.member_segment_accuracy[name]))
        for name, accuracy in result.member_accuracy.items()
    ]
    together = ("Together", percent(result.accuracy), percent(result.segment_accuracy))
    return Table(("Member", "Works", "Segments"), [*rows, together] if len(rows) > 1 else [])


def _misses(result: Evaluation) -> Table:
    """Candidates' works that did not get their author's name, and strangers' works that got a name."""
    rows = [
        (work.file, work.author, work.predicted, probability(work.probability), work.verdict)
        for work in result.works
        if (work.predicted if work.verdict == "attributed" else None)
        != (work.author if work.author in result.authors else None)
    ]
    return Table(("Wrong or refused", "Author", "Top candidate", "Probability", "Verdict"), rows)


def _method(result: Evaluation) -> str:
    architecture = result.provenance.settings["architecture"]
    return f"A trained model ({architecture})" if result.method == "model" else f"Cross-validation ({architecture})"


def as_text(result: Evaluation) -> str:
    misses = _misses(result)
    unlisted = len(misses.rows) - _MOST_WORKS_LISTED
    shown = (rates_table(result.by_length), _members(result), Table(misses.header, misses.rows[:_MOST_WORKS_LISTED]))
    return paragraphs(
        "\n".join([f"{_method(result)}, with {len(result.authors):,} candidates.", *_summary(result)]),
        *(table.text() for table in shown if table.rows),
        INTERVALS_NOTE if result.by_length else "",
        f"{unlisted:,} more were missed; --format=csv lists every work." if unlisted > 0 else "",
        warning_lines(result.warnings),
    )


def as_json(result: Evaluation) -> str:
    return json_text({name: value for name, value in vars(result).items() if name != "work_map"})


def works_table(result: Evaluation) -> Table:
    return records_table(WorkResult, result.works)


def tables(result: Evaluation) -> dict[str, Table]:
    found = {
        "works": works_table(result),
        "by_length": rates_records(result.by_length),
        "reliability": records_table(ReliabilityBin, result.reliability),
        "confusion": matrix_table("author", result.authors, result.authors, result.confusion),
    }
    if works := result.work_map:
        found["frequencies"] = matrix_table("work", works.names, works.words, works.frequencies)
        found["loadings"] = matrix_table("word", works.words, ("first", "second"), works.loadings)
        found["distances"] = matrix_table("work", works.names, works.names, works.distances)
    return found


def figures(result: Evaluation) -> dict[str, str]:
    from stylo_tf.reports.attribution import figures as plots

    drawn = {"confusion": plots.confusion_plot(result)} if result.confusion.any() else {}
    if result.by_length:
        drawn |= {"by_length": plots.length_plot(result.by_length), "reliability": plots.reliability_plot(result)}
    if result.work_map:
        drawn |= {"map": plots.map_plot(result.work_map), "dendrogram": plots.dendrogram_plot(result.work_map)}
    return drawn


def as_html(result: Evaluation, drawn: dict[str, str]) -> str:
    parts = {"rates": rates_table(result.by_length), "members": _members(result), "misses": _misses(result)}
    return page("evaluation.html", _method(result), drawn, result=result, summary=_summary(result), **parts)
