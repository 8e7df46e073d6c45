"""Names and texts reach a terminal as text, never as its commands."""

import re
from typing import Any, TextIO

_CONTROLS = "\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f"
_ANYWHERE = re.compile(f"[{_CONTROLS}]")
# In a pipe these are part of a text. On a screen they overwrite or reverse a line.
_ON_SCREEN = re.compile(f"[{_CONTROLS}\x0b\x0c\x85\u202a-\u202e\u2066-\u2069]|\r(?!\n)")


def _spelled(character: re.Match[str]) -> str:
    """As JSON spells it, so that JSON output keeps its meaning."""
    return f"\\u{ord(character[0]):04x}"


def visible(text: str) -> str:
    return _ON_SCREEN.sub(_spelled, text)


class VisibleStream:
    """A text stream that spells out control characters."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._controls = _ON_SCREEN if stream.isatty() else _ANYWHERE

    def write(self, text: str) -> int:
        self._stream.write(self._controls.sub(_spelled, text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
