"""Findings and the verdict as lines of text."""

from collections.abc import Iterator, Sequence
from itertools import count

from stylo_tf.anonymization.engine.wording import Wording
from stylo_tf.anonymization.findings.finding import Finding
from stylo_tf.anonymization.review.verdict import Assessment, Verdict

# Long other texts give many weak ties, which must not push out what the writer says of themselves.
_MOST_TIES = 12
_MOST_IN_ENTRY = 12


def assessment_lines(assessment: Assessment, say: Wording) -> str:
    return "\n".join([say("verdict"), f"- {assessment.style.sentence}", f"- {assessment.content.sentence}"])


def verdict_lines(verdict: Verdict, say: Wording) -> str:
    lines = [say("verdict")]
    for before, after in ((verdict.before.style, verdict.after.style), (verdict.before.content, verdict.after.content)):
        if before.sentence == after.sentence:
            lines.append(f"- {say('before_and_after')}: {after.sentence}")
        else:
            lines += [f"- {say('before')}: {before.sentence}", f"  {say('after')}: {after.sentence}"]
    return "\n".join(lines)


def _quoted(finding: Finding, say: Wording) -> str:
    times = f" ×{len(finding.spans)}" if finding.repeats else ""
    wording = f"«{finding.replacement}»" if finding.replacement else say("cut_it")
    instead = "" if finding.replacement is None else f" → {wording}"
    return f"«{' '.join(finding.text.split())}»{times}{instead}"


def _entry(number: int, alike: Sequence[Finding], say: Wording) -> Iterator[str]:
    first = alike[0]
    quoted = ", ".join(_quoted(finding, say) for finding in alike[:_MOST_IN_ENTRY]) + (
        ", …" if len(alike) > _MOST_IN_ENTRY else ""
    )
    yield f"{number:>2}. {quoted} ({say(f'kind_{first.kind}')})"
    yield f"    {first.reason}"
    if first.echo:
        yield f"    {first.echo.source}: {first.echo.line}"


def finding_lines(findings: Sequence[Finding], say: Wording) -> str:
    """These quote the writer. Findings with one reason share an entry."""
    entries: dict[object, list[Finding]] = {}
    for finding in findings:
        entries.setdefault(finding if finding.echo else finding.reason, []).append(finding)
    ties = count(1)
    shown = [alike for alike in entries.values() if alike[0].group != "tie" or next(ties) <= _MOST_TIES]
    lines = [line for number, alike in enumerate(shown, start=1) for line in _entry(number, alike, say)]
    if left_out := len(findings) - sum(len(alike[:_MOST_IN_ENTRY]) for alike in shown):
        lines.append(say("more_findings", count=left_out))
    return "\n".join([say("findings"), *lines]) if findings else say("no_findings")
