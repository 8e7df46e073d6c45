"""The desk as HTML. The page's script only swaps these parts in, so all escaping is the templates'."""

import re
from typing import Any

from stylo_tf.anonymization.drafts.records import DRAFT_FAMILY
from stylo_tf.anonymization.engine.wording import Wording
from stylo_tf.editor.desk import STEPS, Desk
from stylo_tf.editor.document import Document
from stylo_tf.editor.work import Remarks
from stylo_tf.errors import InputError
from stylo_tf.reports.pages import render_page
from stylo_tf.reports.writer.marks import Mark, change_key, change_reason, finding_key, finding_marks, stretches
from stylo_tf.reports.writer.rewrites import CONTEXT
from stylo_tf.text.spans import words_around
from stylo_tf.translation import translate_error

# The library's errors name the flags of the commands. On the page these are fields.
_FLAG = re.compile(r"--(llm_model|llm|own|draft|keep)\b|^own(?=:)")
# Changes that seldom touch the meaning. They are listed last, and folded.
_ROUTINE = ("habit", "comma")


def _remarks(remarks: Remarks, say: Wording) -> dict[str, Any]:
    def in_page_terms(error: InputError) -> str:
        message = translate_error(error, say.language)
        return _FLAG.sub(lambda flag: "«" + say(f"edit_field_{flag[1] or 'own'}") + "»", message)

    errors = [*map(in_page_terms, remarks.errors), *[say("edit_failed")] * remarks.failed]
    return {"errors": list(dict.fromkeys(errors)), "warnings": list(dict.fromkeys(remarks.warnings))}


def _changes(document: Document, say: Wording) -> dict[str, Any]:
    accepted = set(document.accepted)
    changes = sorted([*accepted, *document.restorable], key=lambda change: (change.start, change.end))
    groups: dict[str, list[dict[str, Any]]] = {}
    for change in sorted(changes, key=lambda change: change.family in _ROUTINE):
        if change.family != DRAFT_FAMILY:
            row = {"key": change_key(change), "change": change, "accepted": change in accepted}
            row["left"], row["right"] = words_around(document.revision.original, change.start, change.end, CONTEXT)
            groups.setdefault(change_reason(change, say), []).append(row)
    numbers = {document.draft_in(record): record for record in document.paragraphs}
    marks = [
        Mark(*span, key=f"paragraph-{numbers[change].number}", look="draft")
        if change in numbers
        else Mark(*span, key=change_key(change), look="change" if change in accepted else "rejected")
        for change, span in document.places(changes)
    ]
    return {"groups": groups, "marks": marks, "routine": _ROUTINE}


def _review(desk: Desk) -> dict[str, Any]:
    review, document = desk.review(), desk.document
    waived = [finding for finding in review.findings if finding_key(finding) in document.waived]
    findings = [finding for finding in review.findings if finding not in waived]
    shown: dict[str, Any] = (
        _changes(document, desk.say) if desk.step == "changes" else {"marks": finding_marks(findings)}
    )
    marked = stretches(document.text, shown["marks"])
    shown["blamed"] = desk.blamed() if desk.step == "result" else None
    return {"review": review, "findings": findings, "waived": waived, "stretches": marked, **shown}


def view(desk: Desk) -> dict[str, object]:
    """What the script needs to bring the page up to date."""
    busy, values = desk.busy, dict[str, Any](review=None)
    if not busy and desk.step != "text":
        with desk.remarks.gathering(desk.say.language):
            values = _review(desk)
    html = render_page(
        "editor_view.html",
        title="",
        say=desk.say,
        desk=desk,
        busy=busy,
        steps=STEPS,
        finding_key=finding_key,
        **values,
        **_remarks(desk.remarks, desk.say),
    )
    text = desk.document.text if desk.history else ""
    return {"html": html, "step": desk.step, "busy": busy, "text": text, "form": vars(desk.form)}


def page(desk: Desk, upload_limit: int) -> str:
    """The frame holds none of the writer's words."""
    return render_page(
        "editor.html", title="stylo-tf", language=desk.say.language, say=desk.say, desk=desk, upload_limit=upload_limit
    )
