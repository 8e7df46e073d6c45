"""Changes and findings as marks on a text, for the editing page and the offline ones."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from itertools import pairwise

from stylo_tf.anonymization.engine.changes import Change
from stylo_tf.anonymization.engine.wording import Wording, phrases
from stylo_tf.anonymization.findings.finding import Finding


@dataclass(frozen=True)
class Mark:
    """`key` names the card that explains it, and `look` is a CSS class."""

    start: int
    end: int
    key: str
    look: str


def _key(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:12]


def change_key(change: Change) -> str:
    return _key(change.replacements)


def finding_key(finding: Finding) -> str:
    """It stays the same when typing moves the words."""
    return _key(finding.kind, finding.text.lower())


def change_reason(change: Change, say: Wording) -> str:
    keys = (f"change_{change.family.replace(' ', '_')}", f"why_{change.rule}")
    return say(next((key for key in keys if key in phrases()), "change_other"))


def finding_marks(findings: Iterable[Finding]) -> list[Mark]:
    return [Mark(*span, key=finding_key(finding), look=finding.group) for finding in findings for span in finding.spans]


def stretches(text: str, marks: Iterable[Mark]) -> list[tuple[str, list[Mark]]]:
    """The text, cut wherever a mark starts or ends, with the marks on each piece. A deletion is an empty piece."""
    starting, borders = defaultdict(list), {0, len(text)}
    for mark in marks:
        starting[mark.start].append(mark)
        borders |= {mark.start, mark.end}
    pieces: list[tuple[str, list[Mark]]] = []
    over: list[Mark] = []
    for start, end in pairwise([*sorted(borders), len(text)]):
        pieces += [("", [mark]) for mark in starting[start] if mark.end == start]
        over = [mark for mark in (*over, *starting[start]) if mark.end > start]
        pieces += [(text[start:end], over)] if start < end else []
    return pieces
