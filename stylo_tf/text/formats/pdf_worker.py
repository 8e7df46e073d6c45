"""Reads a PDF from standard input and prints its lines as JSON.

This is a process of its own because a small PDF can unpack to any size, inside native code that only a limit on the
process can stop. Arguments: the most pages, and the most bytes of memory.
"""

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

EXIT_PASSWORD, EXIT_TOO_MANY_PAGES = 3, 4
# PDFium puts this in place of a hyphen at the end of a line, together with the line break.
_HYPHEN_AND_BREAK = "\ufffe"
# Columns are this many heights of a letter apart, in at least this many rows.
_GUTTER, _LEAST_ROWS = 0.8, 3

Box = tuple[float, float, float, float]


def _cap_memory(limit: int) -> None:
    # Windows has no such module, and macOS may refuse.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))


def _spans(text: str) -> Iterator[tuple[int, str]]:
    """Each line, and the index of its first character."""
    position = 0
    for raw in text.replace("\r", "\n").replace(_HYPHEN_AND_BREAK, _HYPHEN_AND_BREAK + "\n").split("\n"):
        if line := raw.strip():
            yield position + raw.index(line), line
        position += len(raw) + (not raw.endswith(_HYPHEN_AND_BREAK))


def _cut_at_gutter(start: int, line: str, box: Callable[[int], Box]) -> tuple[int, int] | None:
    """Where a word in the middle of the line follows a wide gap: its index in the line, and its left edge."""
    for at in range(len(line) // 4, 3 * len(line) // 4):
        if line[at] == " " and line[at + 1] != " ":
            left, bottom, _, top = box(start + at + 1)
            if left - box(start + len(line[:at].rstrip()) - 1)[2] > _GUTTER * (top - bottom):
                return at + 1, round(left)
    return None


def _by_columns(spans: list[tuple[int, str]], box: Callable[[int], Box]) -> Iterator[tuple[int, str, float]]:
    """PDFium joins two columns that are drawn row by row. Gives lines in reading order, and how far each is set in."""
    cuts = [_cut_at_gutter(start, line, box) for start, line in spans]
    edge, times = max(Counter(cut[1] for cut in cuts if cut).items(), key=lambda item: item[1], default=(0, 0))
    if times < max(_LEAST_ROWS, len(spans) / 2):
        yield from ((start, line, 0.0) for start, line in spans)
        return
    shift, second = edge - min(box(start)[0] for start, _ in spans), []
    for (start, line), cut in zip(spans, cuts, strict=True):
        if box(start)[0] >= edge - 1:
            second.append((start, line, shift))
        elif cut and cut[1] >= edge - 1:
            yield start, line[: cut[0]].rstrip(), 0.0
            second.append((start + cut[0], line[cut[0] :], shift))
        else:
            yield start, line, 0.0
    yield from second


def _lines(page: Any) -> list[tuple[str, float, float, float]]:
    """Each line's text, left edge, right edge and height above the foot of the page."""
    layer = page.get_textpage()
    last, lines = layer.count_chars() - 1, []

    def box(index: int) -> Box:
        return layer.get_charbox(min(index, last), loose=True)

    for start, line, shift in _by_columns(list(_spans(layer.get_text_range())), box):
        left, height, _, _ = box(start)
        lines.append(
            (line.replace(_HYPHEN_AND_BREAK, "-"), left - shift, box(start + len(line) - 1)[2] - shift, height)
        )
    page.close()
    return lines


def main() -> None:
    most_pages, most_memory = map(int, sys.argv[1:])
    _cap_memory(most_memory)
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(sys.stdin.buffer.read())
    except pypdfium2.PdfiumError as error:
        sys.exit(EXIT_PASSWORD if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD else 1)
    if len(document) > most_pages:
        sys.exit(EXIT_TOO_MANY_PAGES)
    json.dump([_lines(page) for page in document], sys.stdout)


if __name__ == "__main__":
    main()
