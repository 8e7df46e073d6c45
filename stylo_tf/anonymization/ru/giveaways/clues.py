"""What the rules report."""

from typing import NamedTuple


class Clue(NamedTuple):
    """A span that may give the writer away. `strength` scales the usual weight of its kind."""

    kind: str
    start: int
    end: int
    replacement: str | None = None
    strength: float = 1.0
