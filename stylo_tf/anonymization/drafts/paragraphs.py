"""The paragraphs of a text that can be written anew, without the marks that give it its structure."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.anonymization.ru.syntax.protection import verbatim_spans

_MARK = re.compile(r"(?:(?:#{1,6}|[-*+•—–](?: \[[ xX]\])?|\d{1,3}(?:\.\d{1,3})*[.)]|[^\W\d]\))[ \t\u00a0]+)*")
_LINE = re.compile(r"[^\r\n\u2028\u2029]+")
_CELL = re.compile(r"(?:\\\||[^|\r\n])+")
_WRAP = re.compile(r"[ \t]*[\r\n\u2028\u2029]\s*")
_LETTER = re.compile(r"[^\W\d_]")
_MOST_WRAPPED_WORDS, _SHORTEST_WRAPPED_LINE = 25, 45


class Paragraph(NamedTuple):
    """`text` is what stands at `start:end`, on one line."""

    start: int
    end: int
    text: str


def one_line(text: str) -> str:
    return _WRAP.sub(" ", text.strip())


def without_mark(text: str) -> str:
    return _MARK.sub("", text.strip(), count=1)


def _blocks(parsed: ParsedText) -> Iterator[tuple[int, int]]:
    """Runs of wrapped lines, and the cells of tables. Code, block quotations and rules lie outside them all."""
    text, opening = parsed.text, parsed.tokens.starts[parsed.opens_paragraph]
    spanning = np.zeros(len(text) + 1, bool)
    for start, end in verbatim_spans(text):
        spanning[start:end] = "\n" in text[start:end]
    block: tuple[int, int] | None = None
    # Where some line is a whole paragraph, or this one is short, a break was typed on purpose, and stays.
    may_wrap, wraps = all(len(line.split()) <= _MOST_WRAPPED_WORDS for line in _LINE.findall(text)), False
    for line in _LINE.finditer(text):
        start, end = line.start() + len(line[0]) - len(line[0].lstrip()), line.start() + len(line[0].rstrip())
        is_row = line[0].lstrip().startswith("|") or line[0].count(" | ") > 1
        is_prose = start < end and not is_row and not parsed.verbatim[start:end].all()
        runs_on = wraps and is_prose and not np.diff(np.searchsorted(opening, [line.start(), start + 1]))[0]
        wraps = may_wrap and len(line[0]) >= _SHORTEST_WRAPPED_LINE
        if block and (runs_on or (is_prose and spanning[block[1]])):
            block = (block[0], end)
            continue
        if block:
            yield block
        block = (start, end) if is_prose else None
        if is_row and not spanning[start]:
            yield from (cell.span() for cell in _CELL.finditer(text, start, end))
    if block:
        yield block


def find_paragraphs(parsed: ParsedText, *, with_quoted: bool = False) -> list[Paragraph]:
    """Those with words of the writer's own, or `with_quoted` all that have words."""
    text, paragraphs = parsed.text, []
    for start, end in _blocks(parsed):
        block = text[start:end].rstrip()
        start, end = start + len(block) - len(without_mark(block)), start + len(block)
        letters = [letter.start() for letter in _LETTER.finditer(text, start, end)]
        if letters and (with_quoted or not (parsed.verbatim[letters] | parsed.quoted[letters]).all()):
            paragraphs.append(Paragraph(start, end, one_line(text[start:end])))
    return paragraphs


def sentence_spans(parsed: ParsedText, start: int, end: int) -> list[tuple[int, int]]:
    """Cuts `start:end` between sentences, but never inside a quotation."""
    tokens = parsed.tokens
    first, last = np.searchsorted(parsed.sentence_bounds, np.searchsorted(tokens.starts, [start, end]))
    cuts = tokens.starts[parsed.sentence_bounds[first:last]].tolist()
    inner = (cut for cut in cuts if cut > start and parsed.text[cut - 1].isspace() and not parsed.frozen[cut - 1])
    return list(pairwise([start, *inner, end]))
