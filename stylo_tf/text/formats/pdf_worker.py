"""Reads a PDF from standard input and prints its lines as JSON.

This is a process of its own because a small PDF can unpack to any size, inside native code that only a limit on the
process can stop. Arguments: the most pages, and the most bytes of memory.
"""

import json
import sys
from contextlib import suppress
from typing import Any

EXIT_PASSWORD, EXIT_TOO_MANY_PAGES = 3, 4
# PDFium puts this in place of a hyphen at the end of a line, together with the line break.
_HYPHEN_AND_BREAK = "\ufffe"


def _cap_memory(limit: int) -> None:
    # Windows has no such module, and macOS may refuse.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))


def _lines(page: Any) -> list[tuple[str, float, float, float]]:
    """Each line's text, left edge, right edge and height above the foot of the page."""
    layer = page.get_textpage()
    text = layer.get_text_range().replace("\r", "\n")
    lines, position, last = [], 0, layer.count_chars() - 1
    for raw in text.replace(_HYPHEN_AND_BREAK, _HYPHEN_AND_BREAK + "\n").split("\n"):
        if line := raw.strip():
            start = position + raw.index(line)
            left, height, _, _ = layer.get_charbox(min(start, last), loose=True)
            right = layer.get_charbox(min(start + len(line) - 1, last), loose=True)[2]
            lines.append((line.replace(_HYPHEN_AND_BREAK, "-"), left, right, height))
        position += len(raw) + (not raw.endswith(_HYPHEN_AND_BREAK))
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
