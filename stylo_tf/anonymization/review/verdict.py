"""Whether a text's style, and whether its content, point at the writer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from stylo_tf.anonymization.engine.wording import Wording
from stylo_tf.anonymization.findings.finding import Finding
from stylo_tf.anonymization.review.portrait import FEWEST_WORDS, Likeness
from stylo_tf.anonymization.review.resemblance import Position

Status = Literal["points", "reveals", "leans", "no_sign", "unknown", "too_short"]

SHORTEST_TO_TELL = 150
# Chosen on the development authors of ru-threads: two places on the scale, and two shortfalls.
_HALF_WAY, _LEANING = 0.5, 0.45
_ALONE, _TOGETHER = 1.0, 2.2
# The summed weight, a kind counting once, from which a text tells enough for those who know the writer.
_REVEALING = 0.9
_MOST_KINDS = 4
_OF_OTHERS = ("link", "amount", "time", "place", "organization")


@dataclass(frozen=True)
class Evidence:
    """`is_named` says that most attackers put the writer first among the suspects. `crowd` is a key of the wording."""

    words: int
    likeness: Likeness | None
    is_named: bool
    crowd: str


@dataclass(frozen=True)
class Judgement:
    """`sentence` quotes nothing of the text. `resemblance` is near 0 for other people and 1 for the writer's texts."""

    status: Status
    sentence: str
    resemblance: float | None = None


@dataclass(frozen=True)
class Assessment:
    style: Judgement
    content: Judgement

    @property
    def points(self) -> bool:
        """Whether the text can be matched with the writer's other texts."""
        return "points" in (self.style.status, self.content.status)

    @property
    def warnings(self) -> list[str]:
        return [judgement.sentence for judgement in (self.style, self.content) if judgement.status != "no_sign"]


@dataclass(frozen=True)
class Verdict:
    before: Assessment
    after: Assessment


def _status(side: Position, both: Position) -> Status:
    """One side may point alone, or with less to show where the two together do."""
    if side.value >= _HALF_WAY and side.shortfall <= _ALONE:
        return "points"
    if both.value >= _HALF_WAY and both.shortfall <= _TOGETHER and side.shortfall <= _TOGETHER:
        return "points"
    return "leans" if (side.value + both.value) / 2 >= _LEANING else "no_sign"


def _telling_kinds(findings: Sequence[Finding]) -> list[str]:
    """Worst first; none unless together they tell enough for those who know the writer."""
    worst: dict[str, float] = {}
    for finding in sorted(findings, key=lambda finding: -finding.weight):
        if finding.group in ("self", "fact") and finding.kind not in _OF_OTHERS:
            worst.setdefault(finding.kind, finding.weight)
    return list(worst)[:_MOST_KINDS] if sum(worst.values()) >= _REVEALING else []


def assess(evidence: Evidence, findings: Sequence[Finding], say: Wording) -> Assessment:
    """What a text says of its writer counts at any length, and with no other texts."""
    likeness = evidence.likeness
    style: Status = "too_short" if evidence.words < SHORTEST_TO_TELL else "unknown"
    content = style
    if likeness:
        style, content = _status(likeness.style, likeness.both), _status(likeness.content, likeness.both)
    style = "points" if evidence.is_named else style
    key = f"content_{content}"
    if kinds := ", ".join(say(f"kind_{kind}") for kind in _telling_kinds(findings)):
        key, content = (
            ("content_points_and_reveals", content) if content == "points" else ("content_reveals", "reveals")
        )
    values = {"crowd": say(evidence.crowd), "kinds": kinds, "least": SHORTEST_TO_TELL, "fewest": FEWEST_WORDS}
    style_value, content_value = (round(side.value, 2) for side in likeness[:2]) if likeness else (None, None)
    return Assessment(
        style=Judgement(status=style, sentence=say(f"style_{style}", **values), resemblance=style_value),
        content=Judgement(status=content, sentence=say(key, **values), resemblance=content_value),
    )
