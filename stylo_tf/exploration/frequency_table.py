"""Frequencies of features in texts, and the reading of such a table: R stylo's, ours, or a data frame."""

import csv
import io
import os
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import numpy as np

from stylo_tf.errors import InputError
from stylo_tf.exploration.counting import Matrix
from stylo_tf.exploration.texts import Label, distinct, group_in_name
from stylo_tf.progress import notices
from stylo_tf.text.formats import limits
from stylo_tf.text.reading import decode
from stylo_tf.text.typography import normalized

_SUFFIXES = (".csv", ".tsv", ".txt", ".tab")
_SEPARATORS = "\t; ,"
_OUR_FIRST_HEADINGS = ("text", "work")
_LEAST_ORDER, _ROWS_SEARCHED, _LONGEST_NAME = 0.8, 10, 255


@dataclass(frozen=True, eq=False)
class FrequencyTable:
    """`values` has a row for each label and a column for each feature, the most frequent first."""

    labels: Sequence[Label]
    features: Sequence[str]
    values: Matrix


def _number(cell: str) -> float:
    """NaN unless it is a frequency."""
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        return np.nan
    return value if 0 <= value < np.inf else np.nan


def _unescaped(name: str) -> str:
    """Our tables, like spreadsheets, put an apostrophe before a name that would start a formula."""
    return normalized("NFC", name[1:] if name.startswith(("'=", "'+", "'-", "'@")) else name)


def _unevenness(means: Matrix) -> float:
    return float(means.std() / max(means.mean(), 1e-300))


def _oriented(
    rows: Sequence[str], columns: Sequence[str], values: Matrix, source: object, by_row: bool
) -> FrequencyTable:
    """Unless known to be `by_row`, the features lie along the side whose means differ more, as Zipf's law has them."""
    if not by_row and _unevenness(values.mean(axis=1)) > _unevenness(values.mean(axis=0)):
        rows, columns, values = columns, rows, values.T
    if len(rows) > 2 and np.allclose(values[-1], values[:-1].sum(axis=0), rtol=1e-3):
        notices.warning("%s: “%s” is the sum of the other texts, and is left out.", source, rows[-1])
        rows, values = rows[:-1], values[:-1]
    if not all(rows):
        raise InputError(source, "a text has no name", "Name every row and column")
    if empty := [name for name, row in zip(rows, values, strict=True) if not row.any()]:
        raise InputError(source, f"every frequency of {empty[0]} is 0", "Remove that text")
    counted = bool((values == values.round()).all())
    if counted:
        values = values / values.sum(axis=1, keepdims=True)
    notices.info(
        "%s: %s of %d features in %d texts.", source, "counts" if counted else "frequencies", *values.shape[::-1]
    )
    # stylo ranks by counts, which are gone. Its order is kept unless the table is plainly in another.
    order = np.argsort(-values.mean(axis=0), kind="stable")
    if len(order) < 2 or np.corrcoef(order, np.arange(len(order)))[0, 1] >= _LEAST_ORDER:
        order = np.arange(len(order))
    labels = [Label(name, name.partition("/")[0] if "/" in name else group_in_name(name)) for name in rows]
    return FrequencyTable(distinct(labels), [columns[at] for at in order], values[:, order])


def _cells(content: str, separator: str) -> Any:
    return csv.reader(io.StringIO(content, newline=None), delimiter=separator, skipinitialspace=True)


def _is_numeric(row: Sequence[str]) -> bool:
    """Whether it is a name and, for the most part, numbers."""
    cells = [cell for cell in row[1:] if cell]
    return (
        len(cells) > 1 and max(map(len, row)) <= _LONGEST_NAME and np.isfinite(list(map(_number, cells))).mean() > 0.6
    )


def _layout(content: str) -> tuple[str, int] | None:
    """The separator, and how many rows with something in them stand above the header."""
    for separator in _SEPARATORS:
        try:
            rows = list(islice((row for row in _cells(content, separator) if any(map(str.strip, row))), _ROWS_SEARCHED))
        except csv.Error:
            continue
        for above, (first, second) in enumerate(pairwise(rows[1:])):
            if _is_numeric(first) and _is_numeric(second) and len(rows[above]) >= len(first) - 1:
                return separator, above
    return None


def _read_file(path: Path) -> FrequencyTable | None:
    content = decode(limits.read_bytes(path, limits.MAX_TABLE_BYTES), path)
    if (layout := _layout(content)) is None:
        return None
    separator, above = layout
    reader, lines = _cells(content, separator), []
    try:
        for cells in reader:
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                lines.append((reader.line_num, cells))
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}", "a cell's quotes do not pair up", "Mend the row") from error
    (_, header), *rows = lines[above:]
    # R leaves out the heading of the names' column.
    width = len(header) + (len(rows[0][1]) == len(header) + 1)
    values = np.zeros((len(rows), width - 1))
    for at, (line, cells) in enumerate(rows):
        if len(cells) != width:
            cause = f"the row has {len(cells)} cells, and should have {width}"
            raise InputError(f"{path}, line {line}", cause, "Give a name, and a number under each heading")
        values[at] = list(map(_number, cells[1:]))
        if (bad := np.flatnonzero(np.isnan(values[at]))).size:
            cause = f"“{cells[1 + bad[0]][:40]}” is not a frequency"
            raise InputError(f"{path}, line {line}", cause, "Write a number, or 0 for none")
    names = [_unescaped(cells[0].strip()) for _, cells in rows]
    columns = [_unescaped(cell.strip()) for cell in header[1 - width :]]
    if len(set(columns)) == 1:
        raise InputError(f"{path}, line {lines[above][0]}", "its headings are all the same", "Keep one row of names")
    if all("." in name and np.isfinite(_number(name)) for name in names):
        raise InputError(path, "its first column holds frequencies", "Put each row's name there")
    if names == columns:
        raise InputError(path, "this is a table of distances", "Give a table of frequencies, or the texts")
    return _oriented(names, columns, values, path, by_row=width == len(header) and header[0] in _OUR_FIRST_HEADINGS)


def _read_frame(frame: Any) -> FrequencyTable | None:
    numeric = [dtype.kind in "iuf" for dtype in frame.dtypes]
    if len(numeric) < 3 or not all(numeric[1:]) or frame.empty:
        return None
    if not numeric[0] and any(len(str(cell)) > _LONGEST_NAME for cell in frame.iloc[:, 0]):
        return None
    names, frame = (frame.index, frame) if numeric[0] else (frame.iloc[:, 0], frame.iloc[:, 1:])
    values = frame.to_numpy(float)
    if not (np.isfinite(values) & (values >= 0)).all():
        raise InputError("the data frame", "a frequency is missing or negative", "Fill gaps in with 0")
    return _oriented(list(map(str, names)), list(map(str, frame.columns)), values, "the data frame", by_row=False)


def find_table(given: Any) -> FrequencyTable | None:
    """None if what is given is no table of frequencies."""
    if hasattr(given, "columns") and hasattr(given, "dtypes"):
        return _read_frame(given)
    path = given[0] if isinstance(given, list | tuple) and len(given) == 1 else given
    if isinstance(path, str | os.PathLike) and os.path.isfile(path) and Path(path).suffix.lower() in _SUFFIXES:
        return _read_file(Path(path))
    return None
