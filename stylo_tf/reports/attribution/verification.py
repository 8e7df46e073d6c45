"""The result of `verify`."""

from stylo_tf.attribution.verification import Verification
from stylo_tf.reports.attribution.parts import page, percent
from stylo_tf.reports.tables import Table, paragraphs, warning_lines


def _explanation(result: Verification) -> list[str]:
    ratio = result.log_likelihood_ratio
    sides = ["the known author wrote it", "somebody like the reference authors did"][:: 1 if ratio > 0 else -1]
    capped = " That is the most that this many trials can vouch for." if abs(ratio) >= result.limit - 1e-9 else ""
    trials = len(result.same_author_trials), len(result.different_author_trials)
    times = float(f"{10 ** abs(ratio):.2g}")
    return [
        f"Log likelihood ratio {ratio:+.2f} (base 10): this degree of likeness is {times:,g} "
        f"times as probable if {sides[0]} as if {sides[1]}.{capped}",
        f"The known author is nearer than all {result.reference_authors} impostors "
        f"in {result.impostor_wins:.0%} of rounds.",
        f"On {trials[0]:,} same-author and {trials[1]:,} different-author trials among the reference authors: "
        f"Cllr {result.cllr:.2f} (0 is perfect, 1 is useless), equal error rate {percent(result.equal_error_rate)}.",
        "This is no probability of authorship, and holds only if the reference matches the case in genre and period.",
    ]


def as_text(result: Verification) -> str:
    return paragraphs(f"{result.file}: {result.label}", "\n".join(_explanation(result)), warning_lines(result.warnings))


def result_table(result: Verification) -> Table:
    header = ("file", "words", "log_likelihood_ratio", "label", "limit", "impostor_wins", "cllr", "equal_error_rate")
    return Table((*header, "warnings"), [[*(getattr(result, name) for name in header), " ".join(result.warnings)]])


def tables(result: Verification) -> dict[str, Table]:
    kinds = {"same": result.same_author_trials, "different": result.different_author_trials}
    trials = [(kind, ratio) for kind, ratios in kinds.items() for ratio in ratios]
    return {"verification": result_table(result), "trials": Table(("authors", "log_likelihood_ratio"), trials)}


def figures(result: Verification) -> dict[str, str]:
    from stylo_tf.reports.attribution.figures import tippett_plot

    return {"tippett": tippett_plot(result)}


def as_html(result: Verification, drawn: dict[str, str]) -> str:
    return page("verification.html", "The same author?", drawn, result=result, explanation=_explanation(result))
