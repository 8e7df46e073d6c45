"""Findings by kind and line, with none of the writer's words, so that they may be printed where a log is kept."""

from collections import defaultdict
from collections.abc import Sequence

from stylo_tf.anonymization.engine.wording import Wording
from stylo_tf.anonymization.findings.finding import Finding
from stylo_tf.text.spans import line_numbers

_MOST_LINES = 8


def advise(text: str, findings: Sequence[Finding], say: Wording) -> list[str]:
    """Worst first, as the findings are."""
    offsets: dict[str, list[int]] = defaultdict(list)
    for finding in findings:
        offsets[finding.kind] += [start for start, _ in finding.spans]
    advice = []
    for kind, starts in offsets.items():
        lines = sorted(set(line_numbers(text, starts)))
        numbers = ", ".join(map(str, lines[:_MOST_LINES])) + ("…" if len(lines) > _MOST_LINES else "")
        where = say("one_line" if len(lines) == 1 else "several_lines", numbers=numbers)
        advice.append(say("may_give_away", kind=say(f"kind_{kind}"), lines=where))
    return advice
