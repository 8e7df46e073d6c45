"""What can be wrong with a draft."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from stylo_tf.anonymization.engine.wording import LANGUAGES, Wording

Verdict = Literal["passed", "doubtful", "failed"]


@dataclass(frozen=True)
class Fault:
    """`before` and `after` are the words at issue, and `start:end` their place in the original.

    A `fatal` fault fails a draft; any other makes it doubtful. `en` and `ru` give the reason, with those words.
    """

    kind: str
    fatal: bool
    before: str
    after: str
    start: int
    end: int
    en: str
    ru: str

    def reason(self, language: str) -> str:
        return self.ru if language == "ru" else self.en

    def label(self, language: str) -> str:
        """The reason without a word of the text."""
        return Wording(language)(f"fault_{self.kind}")


def make_fault(kind: str, *, fatal: bool, before: str = "", after: str = "", start: int = 0, end: int = 0) -> Fault:
    sides = ("changed" if after else "lost") if before else ("added" if after else "unquoted")
    sides = "remark" if kind == "veto" and after else sides
    en, ru = (
        say(f"fault_is_{sides}", label=say(f"fault_{kind}"), before=before, after=after)
        for say in map(Wording, LANGUAGES)
    )
    return Fault(kind=kind, fatal=fatal, before=before, after=after, start=start, end=end, en=en, ru=ru)


def verdict(faults: Iterable[Fault]) -> Verdict:
    fatal = [fault.fatal for fault in faults]
    return "failed" if any(fatal) else "doubtful" if fatal else "passed"
