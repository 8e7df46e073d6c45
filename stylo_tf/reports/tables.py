"""Rows as aligned text or CSV, and results as JSON."""

import csv
import dataclasses
import io
import json
from collections.abc import Iterable, Sequence
from typing import Any

from stylo_tf.progress import notices
from stylo_tf.terminal import visible

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def text_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """The first column is aligned left, the others right."""
    cells = [[visible(str(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ("  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip() for row in cells)
    return "\n".join(lines)


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


def csv_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerows([map(_inert, row) for row in (header, *rows)])
    return stream.getvalue()


@dataclasses.dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    title: str = ""

    def text(self) -> str:
        return "\n".join(filter(None, (self.title, text_table(self.header, self.rows))))

    def csv(self) -> str:
        return csv_table(self.header, self.rows)


def _plain(value: Any) -> Any:
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return value.tolist() if hasattr(value, "tolist") else str(value)


def json_text(result: object) -> str:
    """Dataclasses become objects, and arrays lists."""
    return json.dumps(result, default=_plain, ensure_ascii=False, indent=2, allow_nan=False) + "\n"


def records_table(kind: type, records: Sequence[Any]) -> Table:
    """A column for each field of a dataclass."""
    return Table([field.name for field in dataclasses.fields(kind)], list(map(dataclasses.astuple, records)))


def matrix_table(corner: str, rows: Sequence[str], columns: Sequence[str], values: Any) -> Table:
    """An array with the names of its rows and columns. `corner` heads the names of the rows."""
    return Table((corner, *columns), [(name, *row) for name, row in zip(rows, values.tolist(), strict=True)])


def warning_lines(warnings: Sequence[str]) -> str:
    return "\n".join(f"Warning: {warning}" for warning in warnings)


def warn_beside_csv(warnings: Sequence[str]) -> None:
    """On standard error, for a table that has no place for them."""
    if warnings:
        notices.warning("%s", warning_lines(warnings))


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"
