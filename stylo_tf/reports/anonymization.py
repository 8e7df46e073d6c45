"""Rewrites and audits as text, JSON, CSV and HTML."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from stylo_tf.anonymization.anonymizer import Rewrite
from stylo_tf.anonymization.edits.habits import plain_spelling
from stylo_tf.anonymization.review.audit import Audit
from stylo_tf.anonymization.review.facts import line_numbers
from stylo_tf.anonymization.review.wording import Wording
from stylo_tf.reports.tables import csv_table, json_text, text_table

Rewrites = Mapping[str, Rewrite]
_MOST_DIFFERENCES = 8
_CONTEXT = 24


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]

    def __str__(self) -> str:
        return f"{self.title}\n{text_table(self.header, self.rows)}"


def warning_lines(warnings: Iterable[str]) -> str:
    return "\n".join(f"! {warning}" for warning in warnings)


def advice_lines(advice: Sequence[str], say: Wording) -> str:
    return "\n".join([say("advice"), *(f"- {line}" for line in advice)]) if advice else ""


def paragraphs(parts: Iterable[object]) -> str:
    return "\n\n".join(filter(None, map(str, parts))) + "\n"


def _safety(audit: Audit, say: Wording) -> list[Table]:
    rows = [(say(rank.attacker), rank.before, rank.after) for rank in audit.safe]
    header = (say("attacker"), say("before"), say("after"))
    return [Table(say("safe", count=audit.candidates), header, rows)] if rows else []


def _audit_tables(audit: Audit, say: Wording) -> list[Table]:
    header = ("", say("before"), say("after"), say("lost"))
    tables = _safety(audit, say)
    for title, checks in (("sound", audit.sound), ("sensible", audit.sensible)):
        rows = [
            (say(one.name), one.before, one.after, ", ".join(one.differences[:_MOST_DIFFERENCES])[:120])
            for one in checks
        ]
        tables.append(Table(say(title), header, rows))
    return tables


def summary(rewrite: Rewrite) -> str:
    """Quotes nothing of the text but its commonest words, since standard error often ends up in a log."""
    audit, say = rewrite.audit, Wording(rewrite.audit.language)
    habits = sum(change.family == "habit" for change in rewrite.changes)
    counted = say("changed", edits=len(rewrite.changes) - habits, habits=habits)
    sound = "" if any(check.differences for check in audit.sound) else f" {say('all_sound')}"
    return paragraphs([counted + sound, *_safety(audit, say), advice_lines(audit.advice, say)])


def _change_rows(rewrite: Rewrite) -> Iterator[tuple[int, int, int, str, str, str, str]]:
    lines = line_numbers(rewrite.original, (change.replacements[0].start for change in rewrite.changes))
    for line, change in zip(lines, rewrite.changes, strict=True):
        start, end = change.replacements[0].start, change.replacements[-1].end
        yield line, start, end, change.family, change.rule, change.before, change.after


def _in_context(text: str, start: int, end: int, after: str) -> str:
    """`…word [old → new] word…` on one line."""
    left = text[max(start - _CONTEXT, 0) : start].rpartition("\n")[2]
    right = text[end : end + _CONTEXT].partition("\n")[0]
    # A full width may end in part of a word.
    left = left.partition(" ")[2] if len(left) == _CONTEXT else left
    right = right.rpartition(" ")[0] if len(right) == _CONTEXT else right
    return " ".join(f"{left} [{text[start:end].strip() or '∅'} → {after.strip() or '∅'}] {right}".split())


def _rewrites_text(rewrites: Rewrites) -> str:
    parts = []
    for source, rewrite in rewrites.items():
        listed = [
            f"{line}: {_in_context(rewrite.original, start, end, after)}"
            for line, start, end, family, _, _, after in _change_rows(rewrite)
            if family != "habit"
        ]
        parts += ["\n".join([source, *listed]), summary(rewrite).rstrip(), warning_lines(rewrite.audit.warnings)]
    return paragraphs(parts)


def _rewrites_json(rewrites: Rewrites) -> str:
    return json_text(
        [
            {"file": source, "text": one.text, "changes": one.changes, "audit": one.audit}
            for source, one in rewrites.items()
        ]
    )


def _rewrites_csv(rewrites: Rewrites) -> str:
    rows = ((source, *row) for source, rewrite in rewrites.items() for row in _change_rows(rewrite))
    return csv_table(("file", "line", "start", "end", "family", "rule", "before", "after"), rows)


def _audit_text(audit: Audit) -> str:
    say = Wording(audit.language)
    kept = say("words_kept", share=f"{audit.words_kept:.0%}")
    return paragraphs(
        [*_audit_tables(audit, say), kept, advice_lines(audit.advice, say), warning_lines(audit.warnings)]
    )


def _audit_csv(audit: Audit) -> str:
    rows: list[Sequence[object]] = [
        ("safe", rank.attacker, rank.before, rank.after, rank.leader or "") for rank in audit.safe
    ]
    for section, checks in (("sound", audit.sound), ("sensible", audit.sensible)):
        rows += [(section, check.name, check.before, check.after, "; ".join(check.differences)) for check in checks]
    rows += [("warning", "", "", "", warning) for warning in audit.warnings]
    return csv_table(("section", "name", "before", "after", "detail"), rows)


REWRITE_FORMATS = {"text": _rewrites_text, "json": _rewrites_json, "csv": _rewrites_csv}
AUDIT_FORMATS = {"text": _audit_text, "json": json_text, "csv": _audit_csv}


def _pieces(rewrite: Rewrite) -> list[str | dict[str, object]]:
    """The original as plain stretches and replacements. Those of one change share its number."""
    numbered = [(one, number) for number, change in enumerate(rewrite.changes) for one in change.replacements]
    pieces: list[str | dict[str, object]] = []
    position = 0
    for (start, end, text), number in sorted(numbered, key=lambda item: item[0][:2]):
        change, old = rewrite.changes[number], rewrite.original[start:end]
        habit = change.family == "habit"
        # Rejecting an edit must not bring back the ё that it happened to cover.
        old = old if habit else plain_spelling(old)
        pieces += [rewrite.original[position:start], {"change": number, "old": old, "new": text, "habit": habit}]
        position = end
    return [*pieces, rewrite.original[position:]]


def review_page(rewrites: Rewrites) -> str:
    from stylo_tf.reports.pages import render_page

    say = Wording(next(iter(rewrites.values())).audit.language)
    sections = [
        {"source": source, "pieces": _pieces(one), "audit": one.audit, "tables": _audit_tables(one.audit, say)}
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
    return findings_page("audit_title", _audit_tables(audit, say), audit, say, footnote=kept)
