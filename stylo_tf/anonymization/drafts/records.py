"""What became of each paragraph."""

from dataclasses import dataclass
from typing import Literal

from stylo_tf.anonymization.drafts.faults import Fault, Verdict, verdict
from stylo_tf.anonymization.engine.changes import Change

DRAFT_FAMILY = "draft"


@dataclass(frozen=True)
class Draft:
    """A usable draft's `text` is levelled, and its `change` can stand in place of the chosen one's."""

    text: str
    source: str
    faults: tuple[Fault, ...] = ()
    change: Change | None = None

    @property
    def status(self) -> Verdict:
        return verdict(self.faults)


@dataclass(frozen=True)
class ParagraphRecord:
    """`number` counts from 1, and `start:end` is the paragraph in the original, less its list or heading mark.

    With the status "rules" there is no `chosen` draft. `others` are usable too, and `refused` are not.
    `en` and `ru` say why the paragraph is doubtful, or why it has no draft.
    """

    number: int
    start: int
    end: int
    status: Literal["passed", "doubtful", "rules"]
    chosen: Draft | None
    others: tuple[Draft, ...]
    refused: tuple[Draft, ...]
    en: str
    ru: str

    def reason(self, language: str) -> str:
        return self.ru if language == "ru" else self.en
