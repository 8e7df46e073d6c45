"""Corpora in one file: CSV, a spreadsheet or JSON Lines, with an author and a text column."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from stylo_tf.errors import InputError
from stylo_tf.text.formats import limits
from stylo_tf.text.formats.archives import Archive
from stylo_tf.text.reading import SPREADSHEET_SUFFIXES, TABLE_SUFFIXES, decode, export_in

# The first of each that a table has is the one used.
_AUTHOR_NAMES = ("author", "автор", "author name", "имя автора", "writer", "author id", "authorid")
_TEXT_NAMES = ("text", "текст", "content", "body")
_TITLE_NAMES = ("title", "название", "work", "произведение")
_SEPARATORS = ",;\t|"
_LINES_ABOVE_HEADER = 50
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_NAME_COLUMNS = "Name them “author” and “text”"


class Row(NamedTuple):
    place: str
    author: str
    text: str
    title: str


def _plain_name(heading: str) -> str:
    return " ".join(re.sub("[_:*-]", " ", heading).lower().split())


def _columns(headings: Iterable[str], source: str) -> tuple[int, int, int | None] | None:
    """Where the author, the text and the title are, if these are the headings."""
    names = [_plain_name(heading[:100]) for heading in headings]
    author, text, title = (
        next((name for name in wanted if name in names), None) for wanted in (_AUTHOR_NAMES, _TEXT_NAMES, _TITLE_NAMES)
    )
    if author is None or text is None:
        return None
    for name in (author, text):
        if names.count(name) > 1:
            raise InputError(source, f"two columns are named “{name}”", "Rename one")
    return names.index(author), names.index(text), None if title is None else names.index(title)


def _lines(content: str) -> Iterator[str]:
    return (line[0] for line in _LINE.finditer(content))


def _header(content: str, path: Path) -> tuple[int, str, list[str], tuple[int, int, int | None]]:
    """The header's line number, separator, headings and columns."""
    for number, line in enumerate(islice(_lines(content), _LINES_ABOVE_HEADER), start=1):
        for separator in _SEPARATORS:
            headings = next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True), [])
            if columns := _columns(headings, f"{path}, line {number}"):
                return number, separator, headings, columns
    raise InputError(path, "the table has no header with an author and a text column", _NAME_COLUMNS)


def _is_unquoted(lines: Iterable[str], width: int) -> bool:
    """Whether each tab-separated line is a whole row, though some cell's opening quote does not close in it."""
    unclosed = False
    for line in filter(str.strip, lines):
        cells = line.split("\t")
        if len(cells) != width:
            return False
        unclosed = unclosed or any(cell.startswith('"') and cell.count('"') % 2 for cell in cells)
    return unclosed


def _delimited_rows(content: str, path: Path) -> list[Row]:
    header_line, separator, headings, (author, text, title) = _header(content, path)
    width = max(index for index, heading in enumerate(headings) if heading.strip()) + 1

    def parse(**quoting: Any) -> list[Row]:
        reader = csv.reader(islice(_lines(content), header_line, None), delimiter=separator, **quoting)
        rows, line = [], header_line + 1
        try:
            for cells in reader:
                if any(cell.strip() for cell in cells[width:]):
                    cause = "the row has more cells than the header"
                    raise InputError(
                        f"{path}, line {line}", cause, f"Put quotes around a text that holds {separator!r}"
                    )
                if cells != headings:
                    cells += [""] * (width - len(cells))
                    rows.append(Row(f"line {line}", cells[author], cells[text], "" if title is None else cells[title]))
                line = header_line + reader.line_num + 1
        except csv.Error as error:
            cure = 'Put quotes around the cell, and write "" for each quote inside it'
            raise InputError(f"{path}, line {line}", "a cell's quotes do not pair up", cure) from error
        return rows

    earlier_limit = csv.field_size_limit(limits.MAX_TABLE_BYTES)
    try:
        if separator == "\t" and _is_unquoted(islice(_lines(content), header_line, None), len(headings)):
            return parse(quoting=csv.QUOTE_NONE)
        return parse(strict=True, skipinitialspace=True)
    except InputError as error:
        # Tab-separated files are as often written with no quoting at all.
        if separator == "\t" and isinstance(error.__cause__, csv.Error):
            return parse(quoting=csv.QUOTE_NONE)
        raise
    finally:
        csv.field_size_limit(earlier_limit)


def _sheets(data: bytes, path: Path) -> Iterator[tuple[str, list[list[str]]]]:
    import python_calamine

    if data.startswith(b"PK"):
        archive = Archive(data, path, limits.MAX_TABLE_BYTES)
        archive.reserve(archive.members)
    try:
        book = python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            # A spreadsheet keeps the author 7 as 7.0.
            yield (
                name,
                [[cell if isinstance(cell, str) else str(cell).removesuffix(".0") for cell in row] for row in rows],
            )
    except python_calamine.CalamineError as error:
        raise InputError(path, "the spreadsheet is damaged, or needs a password", "Save it as CSV") from error


def _spreadsheet_rows(data: bytes, path: Path) -> list[Row]:
    """Those of every sheet that has the columns."""
    rows, any_columns = [], False
    for name, sheet in _sheets(data, path):
        headers = ((at, _columns(cells, f"{path}, {name}")) for at, cells in enumerate(sheet[:_LINES_ABOVE_HEADER]))
        header, columns = next(((at, columns) for at, columns in headers if columns), (0, None))
        if columns:
            (author, text, title), any_columns = columns, True
            rows += [
                Row(f"{name}, row {number}", cells[author], cells[text], "" if title is None else cells[title])
                for number, cells in enumerate(sheet[header + 1 :], start=header + 2)
                if cells != sheet[header]
            ]
    if not any_columns:
        raise InputError(path, "no sheet has a header with an author and a text column", _NAME_COLUMNS)
    return rows


def parse_json(content: str, source: object) -> Any:
    try:
        return json.loads(content, strict=False)
    except RecursionError as error:
        raise InputError(source, "its JSON is nested too deeply", "Flatten it") from error
    except ValueError as error:
        raise InputError(
            source, f"this is not valid JSON ({getattr(error, 'msg', 'a number is too long')})", "Mend it"
        ) from error


def _cell(value: object, source: str) -> str:
    if isinstance(value, list | dict | bool):
        raise InputError(
            source, "an author, text or title is neither a string nor a number", "Give one string for each"
        )
    # JSON can spell half of a surrogate pair, which no output could hold.
    return "" if value is None else str(value).encode("utf-8", "replace").decode("utf-8")


def _json_records(content: str, path: Path) -> Iterator[tuple[str, Any]]:
    if content.lstrip().startswith("["):
        yield from ((f"record {number}", record) for number, record in enumerate(parse_json(content, path), start=1))
        return
    for number, line in enumerate(_lines(content), start=1):
        # Files that were joined end to end keep their byte-order marks.
        if line := line.lstrip("\ufeff").strip():
            yield f"line {number}", parse_json(line, f"{path}, line {number}")


def _json_rows(content: str, path: Path) -> list[Row]:
    rows, any_columns = [], False
    for place, record in _json_records(content, path):
        source = f"{path}, {place}"
        if not isinstance(record, dict):
            raise InputError(source, "this is not a JSON object", 'Write {"author": …, "text": …} on each line')
        any_columns = any_columns or _columns(record, source) is not None
        values = {_plain_name(key): value for key, value in record.items()}
        author, text, title = (
            _cell(next((values[name] for name in wanted if name in values), None), source)
            for wanted in (_AUTHOR_NAMES, _TEXT_NAMES, _TITLE_NAMES)
        )
        rows.append(Row(place, author, text, title))
    if not any_columns:
        raise InputError(path, "no line has an author and a text field", _NAME_COLUMNS)
    return rows


def read_rows(path: Path) -> list[Row]:
    """Every row but the header and the empty ones. A row's author, text or title may be blank."""
    data = limits.read_bytes(path, limits.MAX_TABLE_BYTES)
    if path.suffix.lower() in SPREADSHEET_SUFFIXES:
        rows = _spreadsheet_rows(data, path)
    elif path.suffix.lower() not in TABLE_SUFFIXES and (export := export_in(data, path)):
        raise InputError(
            path, f"this {export.kind} is not a corpus", "Save each person's texts in a folder of their own"
        )
    elif path.suffix.lower() in (".jsonl", ".ndjson", ".json"):
        rows = _json_rows(decode(data, path), path)
    else:
        rows = _delimited_rows(decode(data, path), path)
    return [row for row in rows if row.author.strip() or row.text.strip()]
