"""The offline pages of the writer's commands."""

from collections.abc import Sequence

from stylo_tf.anonymization.anonymizer import Rewrite
from stylo_tf.anonymization.engine.wording import Wording
from stylo_tf.anonymization.review.audit import Audit
from stylo_tf.reports.writer.audits import Table, audit_tables
from stylo_tf.reports.writer.rewrites import Rewrites


def _pieces(rewrite: Rewrite) -> list[str | dict[str, object]]:
    """The original as plain stretches and replacements. Those of one change share its number."""
    numbered = [(one, number) for number, change in enumerate(rewrite.changes) for one in change.replacements]
    pieces: list[str | dict[str, object]] = []
    position = 0
    for (start, end, text), number in sorted(numbered, key=lambda item: item[0][:2]):
        change, old = rewrite.changes[number], rewrite.original[start:end]
        habit = change.family == "habit"
        pieces += [rewrite.original[position:start], {"change": number, "old": old, "new": text, "habit": habit}]
        position = end
    return [*pieces, rewrite.original[position:]]


def review_page(rewrites: Rewrites) -> str:
    from stylo_tf.reports.pages import render_page

    say = Wording(next(iter(rewrites.values())).audit.language)
    sections = [
        {"source": source, "pieces": _pieces(one), "audit": one.audit, "tables": audit_tables(one.audit, say)}
        for source, one in rewrites.items()
    ]
    return render_page("review.html", title=say("anonymize_title"), language=say.language, say=say, sections=sections)


def findings_page(title: str, tables: Sequence[Table], findings: object, say: Wording, footnote: str = "") -> str:
    """`findings` has `warnings` and `advice`."""
    from stylo_tf.reports.pages import render_page

    return render_page(
        "findings.html",
        title=say(title),
        language=say.language,
        say=say,
        tables=tables,
        findings=findings,
        footnote=footnote,
    )


def audit_page(audit: Audit) -> str:
    say = Wording(audit.language)
    kept = say("words_kept", share=f"{audit.words_kept:.0%}")
    return findings_page("audit_title", audit_tables(audit, say), audit, say, footnote=kept)
