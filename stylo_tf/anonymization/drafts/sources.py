"""What a source of drafts is."""

from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, runtime_checkable

from stylo_tf.anonymization.drafts.faults import Fault

# From a paragraph, or part of one, and a draft of it to the draft's faults.
Check = Callable[[str, str], Sequence[Fault]]


class DraftSource(Protocol):
    """Paragraphs in, candidate paragraphs out. `name` tells the writer where a draft came from."""

    name: str

    def drafts(self, paragraphs: Sequence[str], check: Check) -> Iterable[Sequence[str]]:
        """For each paragraph in turn, any number of candidates.

        Every candidate is checked afterwards. A source that can try again may `check` its own first.
        """


@runtime_checkable
class Referee(Protocol):
    """A source that also compares drafts with their originals. It can refuse one, but never pass it."""

    def objection(self, paragraph: str, draft: str) -> str | None:
        """What differs in meaning, or None."""
