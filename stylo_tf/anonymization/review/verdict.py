"""Whether a text's style, and whether its content, point at the writer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from stylo_tf.anonymization.engine.wording import Wording
from stylo_tf.anonymization.findings.finding import Finding

Status = Literal["points", "reveals", "leans", "no_sign", "unknown", "too_short"]

SHORTEST_TO_TELL = 150
_POINTS, _LEANS = 0.6, 0.3
# The summed weight, a kind counting once, from which a text tells enough for those who know the writer.
_REVEALING = 0.9
_MOST_KINDS = 4
_OF_OTHERS = ("link", "amount", "time", "place", "organization")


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


def _status(resemblance: float | None, words: int) -> Status:
    if resemblance is None:
        return "unknown"
    if words < SHORTEST_TO_TELL:
        return "too_short"
    return "points" if resemblance >= _POINTS else "leans" if resemblance >= _LEANS else "no_sign"


def judge_style(resemblance: float | None, words: int, crowd: str, say: Wording) -> Judgement:
    """`crowd` is the key of the words for those whom the writer is set against."""
    status = _status(resemblance, words)
    sentence = say(f"style_{status}", crowd=say(crowd), least=SHORTEST_TO_TELL)
    return Judgement(status=status, sentence=sentence, resemblance=resemblance)


def judge_content(resemblance: float | None, words: int, findings: Sequence[Finding], say: Wording) -> Judgement:
    """What a text says of its writer counts at any length, and with no other texts."""
    status, worst = _status(resemblance, words), dict[str, float]()
    for finding in findings:
        if finding.group in ("self", "fact") and finding.kind not in _OF_OTHERS:
            worst.setdefault(finding.kind, finding.weight)
    key, kinds = f"content_{status}", ", ".join(say(f"kind_{kind}") for kind in list(worst)[:_MOST_KINDS])
    if sum(worst.values()) >= _REVEALING:
        status, key = ("points", "content_points_and_reveals") if status == "points" else ("reveals", "content_reveals")
    return Judgement(status=status, sentence=say(key, kinds=kinds, least=SHORTEST_TO_TELL), resemblance=resemblance)
