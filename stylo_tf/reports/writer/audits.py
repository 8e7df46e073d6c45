"""An audit as text, JSON and CSV."""

import textwrap
from collections.abc import Iterable, Sequence

from stylo_tf.anonymization.engine.wording import Wording
from stylo_tf.anonymization.review.audit import Audit
from stylo_tf.anonymization.review.verdict import Assessment
from stylo_tf.reports.tables import Table, csv_table, json_text, paragraphs
from stylo_tf.reports.writer.findings import finding_lines, verdict_lines

_WIDEST_CELL = 70


def warning_lines(warnings: Iterable[str]) -> str:
    return "\n".join(f"! {warning}" for warning in warnings)


def other_warnings(warnings: Iterable[str], assessment: Assessment) -> list[str]:
    """Those that the verdict does not say."""
    return [warning for warning in warnings if warning not in assessment.warnings]


def advice_lines(advice: Sequence[str], say: Wording) -> str:
    return "\n".join([say("advice"), *(f"- {line}" for line in advice)]) if advice else ""


def review_lines(audit: Audit, *, quote: bool) -> str:
    """The verdict and the findings. Unless it may `quote`, it gives kinds and lines, and none of the writer's words."""
    say = Wording(audit.language)
    if quote or not audit.findings:
        return paragraphs(verdict_lines(audit.verdict, say), finding_lines(audit.findings, say)).rstrip()
    return paragraphs(
        verdict_lines(audit.verdict, say), advice_lines(audit.advice, say), say("words_withheld")
    ).rstrip()


def safety_tables(audit: Audit, say: Wording) -> list[Table]:
    rows = [(say(rank.attacker), rank.before, rank.after) for rank in audit.safe]
    header = (say("attacker"), say("before"), say("after"))
    return [Table(header, rows, say("safe", count=audit.candidates))] if rows else []


def audit_tables(audit: Audit, say: Wording) -> list[Table]:
    header = ("", say("before"), say("after"), say("lost"))
    tables = safety_tables(audit, say)
    for title, checks in (("sound", audit.sound), ("sensible", audit.sensible)):
        rows = [
            (
                say(check.name),
                check.before,
                check.after,
                textwrap.shorten(", ".join(check.differences), _WIDEST_CELL, placeholder="…"),
            )
            for check in checks
        ]
        tables.append(Table(header, rows, say(title)))
    return tables


def _audit_text(audit: Audit) -> str:
    say = Wording(audit.language)
    kept = say("words_kept", share=f"{audit.words_kept:.0%}")
    warnings = warning_lines(other_warnings(audit.warnings, audit.verdict.after))
    faults = [f"- {fault.reason(audit.language)}" for fault in audit.faults]
    meaning = "\n".join([say("meaning_faults"), *faults]) if faults else ""
    details = [say("details"), *map(Table.text, audit_tables(audit, say)), kept]
    return paragraphs(review_lines(audit, quote=True), meaning, warnings, *details)


def _audit_csv(audit: Audit) -> str:
    before, after = audit.verdict.before, audit.verdict.after
    rows: list[Sequence[object]] = [
        ("verdict", "style", before.style.status, after.style.status, after.style.sentence),
        ("verdict", "content", before.content.status, after.content.status, after.content.sentence),
        *(("finding", finding.kind, "", "", finding.text) for finding in audit.findings),
        *(("safe", rank.attacker, rank.before, rank.after, rank.leader or "") for rank in audit.safe),
    ]
    for section, checks in (("sound", audit.sound), ("sensible", audit.sensible)):
        rows += [(section, check.name, check.before, check.after, "; ".join(check.differences)) for check in checks]
    rows += [("warning", "", "", "", warning) for warning in audit.warnings]
    return csv_table(("section", "name", "before", "after", "detail"), rows)


AUDIT_FORMATS = {"text": _audit_text, "json": json_text, "csv": _audit_csv}
