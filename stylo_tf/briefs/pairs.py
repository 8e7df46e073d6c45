"""Reads a user's own summaries and texts."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from stylo_tf.briefs.compressed import Compressor
from stylo_tf.briefs.plain import model_words
from stylo_tf.briefs.typed import SUMMARY, brief_words
from stylo_tf.corpus.tables import parse_json
from stylo_tf.errors import InputError
from stylo_tf.text.formats import limits
from stylo_tf.text.morphology import load_morphology
from stylo_tf.text.reading import decode

_COLUMNS = ("summary", "text", "author", "kind")
_Lines = list[tuple[str, str]]


@dataclass(frozen=True)
class Pair:
    brief: list[str]
    text: list[str]
    author: str | None = None


def _cells(line: str) -> list[str]:
    try:
        return next(csv.reader([line], "excel-tab", strict=True))
    except csv.Error:
        # Quotation marks that do not enclose a cell are the text's own.
        return line.split("\t")


def _table_records(lines: _Lines) -> Iterator[tuple[str, object]]:
    headings = [cell.strip().lower() for cell in _cells(lines[0][1])]
    has_header = {"summary", "text"} <= set(headings)
    columns = headings if has_header else _COLUMNS
    for place, line in lines[has_header:]:
        cells = _cells(line)
        yield place, None if any(cells[len(columns) :]) else dict(zip(columns, cells, strict=False))


def _pair(record: object, place: str, compressor: Compressor) -> Pair | None:
    if not isinstance(record, dict):
        return None
    fields = [record.get(name) or "" for name in _COLUMNS]
    if not all(isinstance(field, str) for field in fields):
        return None
    # JSON can spell half of a surrogate pair, which has no pieces.
    summary, text, author, kind = (field.encode("utf-8", "replace").decode("utf-8") for field in fields)
    if not model_words(summary) or not model_words(text):
        return None
    brief = brief_words(summary, compressor, kind.strip() or SUMMARY, place)
    return Pair(brief, model_words(text), author.strip() or None)


def read_pairs(path: str | Path) -> list[Pair]:
    """Reads lines of summary, text, author and kind, with tabs and perhaps a header, or as JSON Lines."""
    content = decode(limits.read_bytes(Path(path), limits.MAX_TABLE_BYTES), path)
    numbered = enumerate(content.replace("\r\n", "\n").replace("\r", "\n").split("\n"), start=1)
    lines = [(f"{path}, line {number}", line) for number, line in numbered if line.strip()]
    if not lines:
        raise InputError(path, "the file is empty", "Give a file with a summary and a text on each line")
    as_json, pairs = lines[0][1].lstrip().startswith("{"), []
    records = ((place, parse_json(line, place)) for place, line in lines) if as_json else _table_records(lines)
    compressor = Compressor(load_morphology())
    for place, record in records:
        if not (pair := _pair(record, place, compressor)):
            shape = '{"summary": "…", "text": "…"}' if as_json else "a summary, a tab and a text"
            raise InputError(place, "this is not a summary with its text", f"Write each line as {shape}")
        pairs.append(pair)
    return pairs
