"""A text under revision. Every step gives a new `Document`, so to undo one is to go back to the last."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property

from stylo_tf.anonymization.drafts.records import DRAFT_FAMILY, ParagraphRecord
from stylo_tf.anonymization.engine.changes import Change, Revision, in_order, make_change
from stylo_tf.anonymization.engine.edits import Replacement
from stylo_tf.text.spans import Span, shared_length

TYPED_FAMILY = "typed"

_TOKEN = re.compile(r"\w+\s*|.", re.DOTALL)
# Matching is quadratic. A longer difference counts as one replacement.
_MOST_MATCHED_TOKENS = 2000


def _differences(old: str, new: str) -> Iterator[Replacement]:
    head = shared_length(old, new)
    tail = shared_length(old[head:][::-1], new[head:][::-1])
    removed, added = (_TOKEN.findall(text[head : len(text) - tail]) for text in (old, new))
    if max(len(removed), len(added)) > _MOST_MATCHED_TOKENS:
        removed, added = ["".join(removed)], ["".join(added)]
    position = head
    for kind, first, last, first_added, last_added in SequenceMatcher(None, removed, added).get_opcodes():
        start, position = position, position + sum(map(len, removed[first:last]))
        if kind != "equal":
            yield Replacement(start, position, "".join(added[first_added:last_added]))


def _clash(first: Change, second: Change) -> bool:
    """Two insertions at one offset clash too, having no order."""
    return any(
        (part.start < other.end and other.start < part.end) or part[:2] == other[:2]
        for part in first.replacements
        for other in second.replacements
    )


@dataclass(frozen=True)
class Document:
    """`revision` has the accepted changes and the writer's typing. `waived` are keys of findings left as they are."""

    revision: Revision
    paragraphs: tuple[ParagraphRecord, ...] = ()
    rejected: tuple[Change, ...] = ()
    waived: frozenset[str] = frozenset()

    @property
    def text(self) -> str:
        return self.revision.text

    @cached_property
    def accepted(self) -> list[Change]:
        return [change for change in self.revision.changes if change.family != TYPED_FAMILY]

    @cached_property
    def restorable(self) -> list[Change]:
        """The rejected changes whose words have not been changed in another way since."""
        return [change for change in self.rejected if set(self._in_the_way(change)) <= set(change.covers)]

    def _in_the_way(self, change: Change) -> list[Change]:
        near = (other for other in self.revision.changes if other.start <= change.end and change.start <= other.end)
        return [other for other in near if other in change.covers or _clash(other, change)]

    def _with_changes(self, changes: Iterable[Change]) -> "Document":
        return replace(self, revision=Revision(self.revision.original, in_order(changes)))

    def can_take(self, draft: Change) -> bool:
        """A draft may displace typing inside its paragraph, but not typing that joined it to another."""
        return all(
            other in draft.covers or draft.start <= other.start <= other.end <= draft.end
            for other in self._in_the_way(draft)
        )

    def accept(self, change: Change) -> "Document":
        displaced = self._in_the_way(change)
        document = self._with_changes([*(other for other in self.revision.changes if other not in displaced), change])
        return replace(document, rejected=tuple(other for other in self.rejected if other != change))

    def reject(self, change: Change) -> "Document":
        """The changes that it covered come back, so that a corrected error does not return with the old wording."""
        staying = [other for other in self.revision.changes if other != change]
        staying += [
            covered
            for covered in change.covers
            if covered not in self.rejected and not any(_clash(covered, other) for other in staying)
        ]
        rejected = self.rejected if change.family == DRAFT_FAMILY else (*self.rejected, change)
        return replace(self._with_changes(staying), rejected=rejected)

    def draft_in(self, record: ParagraphRecord) -> Change | None:
        """The draft that stands in a paragraph, with whatever was typed into it."""
        drafts = (change for change in self.accepted if change.family == DRAFT_FAMILY)
        return next((change for change in drafts if (change.start, change.end) == (record.start, record.end)), None)

    def retyped(self, text: str) -> "Document":
        """A change that is typed over becomes the writer's own. A draft that is typed into stays a draft."""
        typed = (make_change(self.text, TYPED_FAMILY, "", [part]) for part in _differences(self.text, text))
        untouched = set(self.revision.changes)
        paragraphs = {(record.start, record.end) for record in self.paragraphs}

        def named(change: Change) -> Change:
            is_draft = change.family == DRAFT_FAMILY and (change.start, change.end) in paragraphs
            return change if is_draft or change in untouched else replace(change, family=TYPED_FAMILY, covers=())

        return self._with_changes(map(named, self.revision.then(typed).changes))

    def places(self, changes: Iterable[Change]) -> Iterator[tuple[Change, Span]]:
        """Where each part of these changes stands in `text`. They are accepted or restorable."""
        parts = sorted(part for change in self.revision.changes for part in change.replacements)
        shift, moved = 0, dict[Replacement, Span]()
        for part in parts:
            moved[part] = part.start + shift, part.start + shift + len(part.text)
            shift += len(part.text) - (part.end - part.start)

        def offset(original: int) -> int:
            return original + sum(len(part.text) - (part.end - part.start) for part in parts if part.end <= original)

        for change in changes:
            for part in change.replacements:
                yield change, moved.get(part) or (offset(part.start), offset(part.end))
