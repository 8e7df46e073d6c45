"""Rewrites as text, JSON and CSV."""

from collections.abc import Iterable, Iterator, Mapping

from stylo_tf.anonymization.anonymizer import Rewrite
from stylo_tf.anonymization.drafts.records import DRAFT_FAMILY, ParagraphRecord
from stylo_tf.anonymization.engine.wording import Wording
from stylo_tf.reports.tables import csv_table, json_text, paragraphs
from stylo_tf.reports.writer.audits import other_warnings, review_lines, warning_lines
from stylo_tf.text.formats.omissions import Omitted
from stylo_tf.text.spans import line_numbers, words_around

Rewrites = Mapping[str, Rewrite]
# Characters shown on each side of a change.
CONTEXT = 24


def summary(rewrite: Rewrite, *, quote: bool = False) -> str:
    """Quotes the writer only if told to, since standard error often ends up in a log."""
    audit, say = rewrite.audit, Wording(rewrite.audit.language)
    habits = sum(change.family == "habit" for change in rewrite.changes)
    if rewrite.paragraphs:
        drafted = sum(record.chosen is not None for record in rewrite.paragraphs)
        counted = say("drafts_counted", drafted=drafted, total=len(rewrite.paragraphs))
    else:
        sound = "" if any(check.differences for check in audit.sound) else f" {say('all_sound')}"
        counted = say("changed", edits=len(rewrite.changes) - habits, habits=habits)
        counted += f"{sound}\n{say('drafts_would_help')}"
    return paragraphs(counted, review_lines(audit, quote=quote))


def _reason(record: ParagraphRecord, language: str, quote: bool) -> str:
    faults = record.chosen.faults if record.chosen else [f for draft in record.refused for f in draft.faults if f.fatal]
    if quote or not faults:
        return record.reason(language)
    return "; ".join(dict.fromkeys(fault.label(language) for fault in faults))


def paragraphs_to_check(rewrite: Rewrite, *, quote: bool) -> str:
    """Those that got only the rules, and the doubtful ones. With `quote`, their words and both versions."""
    say, lines = Wording(rewrite.audit.language), []
    for status, heading in (("rules", "drafts_rules_only"), ("doubtful", "drafts_doubtful")):
        records = [record for record in rewrite.paragraphs if record.status == status]
        lines += [say(heading)] if records else []
        for record, line in zip(records, line_numbers(rewrite.original, (r.start for r in records)), strict=True):
            place = say("drafts_place", number=record.number, line=line)
            lines.append(f"- {place}: {_reason(record, say.language, quote)}")
            if quote and record.chosen:
                was = " ".join(rewrite.original[record.start : record.end].split())
                lines += [f"    {say('drafts_was')} {was}", f"    {say('drafts_now')} {record.chosen.text}"]
        lines += [say("drafts_see_both")] if records and status == "doubtful" and not quote else []
    return "\n".join(lines)


def left_out_line(source: str, left_out: Iterable[Omitted], say: Wording) -> str:
    return say(
        "left_out", source=source, what="; ".join(say(f"left_out_{part.name.lower()}") for part in sorted(left_out))
    )


def _change_rows(rewrite: Rewrite) -> Iterator[tuple[int, int, int, str, str, str, str]]:
    lines = line_numbers(rewrite.original, (change.start for change in rewrite.changes))
    for line, change in zip(lines, rewrite.changes, strict=True):
        yield line, change.start, change.end, change.family, change.rule, change.before, change.after


def _in_context(text: str, start: int, end: int, after: str) -> str:
    """`…word [old → new] word…` on one line. A change inside a word is shown as one of the whole word."""
    while start and text[start - 1].isalpha() and text[start : start + 1].isalpha():
        start, after = start - 1, text[start - 1] + after
    while end and text[end - 1].isalpha() and text[end : end + 1].isalpha():
        end, after = end + 1, after + text[end]
    left, right = words_around(text, start, end, CONTEXT)
    return " ".join(f"{left} [{text[start:end].strip() or '∅'} → {after.strip() or '∅'}] {right}".split())


def _rewrites_text(rewrites: Rewrites) -> str:
    parts = []
    for source, rewrite in rewrites.items():
        listed = [
            f"{line}: {_in_context(rewrite.original, start, end, after)}"
            for line, start, end, family, _, _, after in _change_rows(rewrite)
            if family not in ("habit", DRAFT_FAMILY)
        ]
        parts += ["\n".join([source, *listed]), summary(rewrite, quote=True).rstrip()]
        parts.append(paragraphs_to_check(rewrite, quote=True))
        parts.append(warning_lines(other_warnings(rewrite.audit.warnings, rewrite.audit.verdict.after)))
    return paragraphs(*parts)


def _rewrites_json(rewrites: Rewrites) -> str:
    return json_text(
        [
            {"file": source, **{name: getattr(rewrite, name) for name in ("text", "changes", "paragraphs", "audit")}}
            for source, rewrite in rewrites.items()
        ]
    )


def _rewrites_csv(rewrites: Rewrites) -> str:
    rows = ((source, *row) for source, rewrite in rewrites.items() for row in _change_rows(rewrite))
    return csv_table(("file", "line", "start", "end", "family", "rule", "before", "after"), rows)


REWRITE_FORMATS = {"text": _rewrites_text, "json": _rewrites_json, "csv": _rewrites_csv}
