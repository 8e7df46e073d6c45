"""The text layer of a PDF, without page numbers and running heads, and with its lines gathered into paragraphs."""

import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, zip_longest
from statistics import median
from typing import NamedTuple

from stylo_tf.errors import InputError
from stylo_tf.progress import notices
from stylo_tf.text.formats import limits, pdf_worker
from stylo_tf.text.formats.hyphenation import join_broken_words
from stylo_tf.text.formats.omissions import Omitted, Reading

_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "\0": None})
_NUMBER = re.compile("[0-9]+")
_WORD = re.compile(r"\w+")
_ONE_LETTER_WORDS = "AIOАВИКОСУЯ"
_PAGE_NUMBER = re.compile(
    r"\W{0,3}(?:page |стр\. |страница )?[0-9]{1,5}(?: ?(?:/|of|из) ?[0-9]{1,5})?\W{0,3}", re.IGNORECASE
)
# What a browser prints above and below a page: the time and the title, the address and the page number.
_BROWSER_STAMP = re.compile(r"\d+[./]\d+[./]\d+, \d+:\d\d.*|(?:file|https?)://\S+ \d+/\d+")
_PARAGRAPH_ENDS = tuple(".!?…:»”\"’')")
# In line heights: a gap that sets a line apart, and a shift that is an indent.
_GAP, _INDENT = 1.3, 0.4


class _Line(NamedTuple):
    text: str
    left: float
    right: float
    height: float


def _pages(data: bytes, source: object) -> list[list[_Line]]:
    # With -P, neither the worker's folder nor the current one is searched for modules.
    command = [sys.executable, "-P", pdf_worker.__file__, str(limits.MAX_PDF_PAGES), str(limits.MAX_PDF_MEMORY)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=limits.MAX_PDF_SECONDS, check=False)
    except subprocess.TimeoutExpired as error:
        cause = f"reading it takes longer than the limit of {limits.MAX_PDF_SECONDS} seconds"
        raise InputError(source, cause, "Split it, or save it as plain text") from error
    if done.returncode == pdf_worker.EXIT_PASSWORD:
        raise InputError(source, "the PDF needs a password", "Save a copy without one")
    if done.returncode == pdf_worker.EXIT_TOO_MANY_PAGES:
        raise InputError(source, f"it has more pages than the limit of {limits.MAX_PDF_PAGES:,}", "Split it")
    if done.returncode:
        cause = f"the PDF is damaged, or needs more memory than the limit of {limits.MAX_PDF_MEMORY // limits.MB} MB"
        raise InputError(source, cause, "Get a sound copy, or save it as plain text")
    return [[_Line(*line) for line in page] for page in json.loads(done.stdout)]


def _line_height(pages: list[list[_Line]]) -> float:
    steps = (round(above.height - below.height) for page in pages for above, below in pairwise(page))
    counts = Counter(step for step in steps if step > 0)
    # The smallest of the usual steps, since dialogue has more gaps between paragraphs than within them.
    most = max(counts.values(), default=0)
    return min((step for step, count in counts.items() if 5 * count >= most), default=12)


def _edge_lines(page: list[_Line], line_height: float) -> dict[_Line, bool]:
    """The top and the bottom lines, and whether each stands apart from the rest."""
    found: dict[_Line, bool] = {}
    for edge in (max, min) if page else ():
        height = edge(line.height for line in page)
        near = [line for line in page if abs(line.height - height) < _GAP * line_height]
        level = [line for line in near if abs(line.height - height) < line_height / 2]
        found |= dict.fromkeys(level, len(level) == len(near))
    return found


def _without_furniture(pages: list[list[_Line]], line_height: float) -> list[list[_Line]]:
    def pattern(line: _Line) -> tuple[str, int]:
        return _NUMBER.sub("0", line.text), round(line.height / 2)

    edges = [_edge_lines(page, line_height) for page in pages]
    counts = Counter(pattern(line) for lines in edges for line in lines)

    def is_furniture(line: _Line, apart: bool) -> bool:
        # A chapter's running head is on few of a book's pages, so it is known by its gap as well.
        often = min(4, len(pages) / 3) if apart else 0.75 * len(pages)
        numbered = _BROWSER_STAMP.fullmatch(line.text) or (apart and _PAGE_NUMBER.fullmatch(line.text))
        return bool(numbered) or counts[pattern(line)] >= max(2, often)

    return [
        [line for line in page if not (line in edge and is_furniture(line, edge[line]))]
        for page, edge in zip(pages, edges, strict=True)
    ]


def _with_drop_capitals(page: list[_Line], line_height: float, words: Counter[str]) -> Iterator[_Line]:
    """A large initial stands lower than its line, and to the left of it."""
    initial = None
    for line, following in zip_longest(page, page[1:]):
        is_capital = len(line.text) == 1 and line.text.isupper()
        if is_capital and following and following.height - line.height > line_height / 3 and following.left > line.left:
            initial = line
        elif initial:
            # It is a word itself, as in «В доме», if what follows it stands alone elsewhere.
            first = "".join(_WORD.findall(line.text.lower())[:1])
            is_word = initial.text in _ONE_LETTER_WORDS and words[first] > 1 and not words[initial.text.lower() + first]
            yield line._replace(text=initial.text + " " * is_word + line.text)
            initial = None
        else:
            yield line


def _first_word_width(line: _Line) -> float:
    """With a space, and with room for wide letters."""
    return 1.3 * (len(line.text.split()[0]) + 1) * (line.right - line.left) / len(line.text)


def _with_breaks(pages: list[list[_Line]], line_height: float) -> Iterator[str]:
    """The lines, with an empty one between paragraphs."""
    previous, room = None, 0.0
    for page in filter(None, pages):
        left, right = min(line.left for line in page), max(line.right for line in page)
        # In dialogue most lines are indented, so the median alone would miss the margin.
        margin = min(median(line.left for line in page), left + line_height / 2)
        for line in page:
            if previous is not None:
                gap = line is not page[0] and previous.height - line.height > _GAP * line_height
                set_off = line.left - margin > _INDENT * line_height or _first_word_width(line) < room
                if gap or (set_off and previous.text.endswith(_PARAGRAPH_ENDS)):
                    yield ""
            yield line.text
            previous, room = line, right - line.right


def pdf_text(data: bytes, source: object) -> Reading:
    printed = _pages(data, source)
    line_height = _line_height(printed)
    pages = _without_furniture(printed, line_height)
    left_out = frozenset([Omitted.FURNITURE] if pages != printed else [])
    words = Counter(word for page in pages for line in page for word in _WORD.findall(line.text.lower()))
    pages = [list(_with_drop_capitals(page, line_height, words)) for page in pages]
    blank = sum(not page for page in pages)
    if blank >= 0.8 * len(pages):
        cause = "the PDF has no text layer" + ("" if blank == len(pages) else " on most pages") + ", as in a scan"
        raise InputError(source, cause, "Run it through OCR first")
    if blank > 0.2 * len(pages):
        notices.warning("%s: %d of its %d pages have no text layer.", source, blank, len(pages))
    lines = "\n".join(_with_breaks(pages, line_height)).translate(_LIGATURES)
    text = join_broken_words(lines, typeset=True).encode("utf-8", "replace").decode("utf-8")
    return Reading("\n\n".join(" ".join(paragraph.split()) for paragraph in text.split("\n\n")), left_out)
