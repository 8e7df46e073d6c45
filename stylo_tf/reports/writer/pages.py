"""The offline pages of the writer's commands."""

from collections.abc import Sequence
from typing import Any

from stylo_tf.anonymization.anonymizer import Rewrite
from stylo_tf.anonymization.engine.changes import Change
from stylo_tf.anonymization.engine.edits import apply_patches
from stylo_tf.anonymization.engine.wording import Wording
from stylo_tf.anonymization.profiling import Profile
from stylo_tf.anonymization.review.audit import Audit
from stylo_tf.reports.tables import Table
from stylo_tf.reports.writer.audits import audit_tables, other_warnings
from stylo_tf.reports.writer.marks import change_reason, finding_key, finding_marks, stretches
from stylo_tf.reports.writer.rewrites import Rewrites


def _render(template: str, title: str, say: Wording, **values: Any) -> str:
    from stylo_tf.reports.pages import render_page

    return render_page(template, title=say(title), language=say.language, say=say, finding_key=finding_key, **values)


def _fallbacks(original: str, change: Change) -> list[str]:
    """What each part reads when the change is rejected and those that it covers stay."""

    def home(start: int, end: int) -> int | None:
        homes = (number for number, part in enumerate(change.replacements) if part.start <= start <= end <= part.end)
        return next(homes, None)

    inside = [covered for covered in change.covers if None not in [home(*part[:2]) for part in covered.replacements]]
    parts = [part for covered in inside for part in covered.replacements]
    return [
        apply_patches(original, (part for part in parts if home(*part[:2]) == number), start, end)
        for number, (start, end, _) in enumerate(change.replacements)
    ]


def _pieces(rewrite: Rewrite, say: Wording) -> list[str | dict[str, object]]:
    """The original as plain stretches and replacements. Those of one change share its number."""
    numbered = [
        (part, fallback, number)
        for number, change in enumerate(rewrite.changes)
        for part, fallback in zip(change.replacements, _fallbacks(rewrite.original, change), strict=True)
    ]
    pieces: list[str | dict[str, object]] = []
    position = 0
    for (start, end, text), fallback, number in sorted(numbered, key=lambda item: item[0][:2]):
        change = rewrite.changes[number]
        readings = {"original": rewrite.original[start:end], "rejected": fallback, "accepted": text}
        about = {"change": number, "family": change.family, "reason": change_reason(change, say)}
        pieces += [rewrite.original[position:start], readings | about]
        position = end
    return [*pieces, rewrite.original[position:]]


def _checked(result: Audit | Profile, text: str, tables: Sequence[Table], footnote: str) -> dict[str, object]:
    before, after = (
        (result.verdict.before, result.verdict.after) if isinstance(result, Audit) else (None, result.verdict)
    )
    return {
        "before": before,
        "after": after,
        "findings": result.findings,
        "stretches": stretches(text, finding_marks(result.findings)),
        "warnings": other_warnings(result.warnings, after),
        "tables": tables,
        "footnote": footnote,
    }


def _audited(audit: Audit, rewritten: str, say: Wording) -> dict[str, object]:
    return _checked(audit, rewritten, audit_tables(audit, say), say("words_kept", share=f"{audit.words_kept:.0%}"))


def review_page(rewrites: Rewrites) -> str:
    say = Wording(next(iter(rewrites.values())).audit.language)
    sections = [
        {
            "source": source,
            "rewrite": rewrite,
            "pieces": _pieces(rewrite, say),
            "checked": _audited(rewrite.audit, rewrite.text, say),
        }
        for source, rewrite in rewrites.items()
    ]
    return _render("review.html", "anonymize_title", say, sections=sections)


def audit_page(audit: Audit, rewritten: str) -> str:
    say = Wording(audit.language)
    return _render("findings.html", "audit_title", say, checked=_audited(audit, rewritten, say))


def findings_page(profile: Profile, text: str, tables: Sequence[Table]) -> str:
    say = Wording(profile.language)
    return _render("findings.html", "profile_title", say, checked=_checked(profile, text, tables, say("informative")))
