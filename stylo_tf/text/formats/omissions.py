"""What a reader gives: a text, and the kinds of thing that it left out."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Omitted(StrEnum):
    HIDDEN = "hidden text"
    COMMENTS = "comments"
    DELETIONS = "tracked deletions"
    NOTES = "notes"
    FURNITURE = "headers, footers and contents"
    EMBEDDED = "embedded documents"
    STAGE = "speakers' names and stage directions"
    MESSAGE_HEADERS = "names, addresses and times of messages"
    QUOTED = "quoted replies, forwards and signatures"


@dataclass(frozen=True)
class Reading:
    """`left_out` names only what the file did hold. A document's properties are never read, and are not listed."""

    text: str
    left_out: frozenset[Omitted] = frozenset()


def joined(parts: Iterable[Reading]) -> Reading:
    parts = list(parts)
    return Reading(
        text="\n\n".join(part.text for part in parts if part.text),
        left_out=frozenset().union(*(part.left_out for part in parts)),
    )
