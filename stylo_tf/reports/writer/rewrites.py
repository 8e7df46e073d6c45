"""Rewrites as text, JSON and CSV."""

from collections.abc import Iterator, Mapping

from stylo_tf.anonymization.anonymizer import Rewrite
from stylo_tf.anonymization.engine.wording import Wording
from stylo_tf.anonymization.review.facts import line_numbers
from stylo_tf.reports.tables import csv_table, json_text
from stylo_tf.reports.writer.audits import other_warnings, paragraphs, review_lines, warning_lines

Rewrites = Mapping[str, Rewrite]
_CONTEXT = 24


def summary(rewrite: Rewrite, *, quote: bool = False) -> str:
    """Quotes the writer only if told to, since standard error often ends up in a log."""
    audit, say = rewrite.audit, Wording(rewrite.audit.language)
    habits = sum(change.family == "habit" for change in rewrite.changes)
    counted = say("changed", edits=len(rewrite.changes) - habits, habits=habits)
    sound = "" if any(check.differences for check in audit.sound) else f" {say('all_sound')}"
    return paragraphs([counted + sound, review_lines(audit, quote=quote)])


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
        parts += ["\n".join([source, *listed]), summary(rewrite, quote=True).rstrip()]
        parts.append(warning_lines(other_warnings(rewrite.audit.warnings, rewrite.audit.verdict.after)))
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


REWRITE_FORMATS = {"text": _rewrites_text, "json": _rewrites_json, "csv": _rewrites_csv}
