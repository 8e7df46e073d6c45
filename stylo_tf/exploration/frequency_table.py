"""Frequencies of features in texts, and the reading of such a table: R stylo's, ours, or a data frame."""

import csv
import io
import os
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from stylo_tf.errors import InputError
from stylo_tf.exploration.counting import Matrix
from stylo_tf.exploration.texts import Label, distinct, group_in_name
from stylo_tf.progress import notices
from stylo_tf.text.formats import limits
from stylo_tf.text.reading import decode

_SUFFIXES = (".csv", ".tsv", ".txt", ".tab")
_SEPARATORS = "\t; ,"
_OUR_FIRST_HEADINGS = ("text", "work")
_LEAST_ORDER = 0.8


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
    return name[1:] if name.startswith(("'=", "'+", "'-", "'@")) else name


def _unevenness(means: Matrix) -> float:
    return float(means.std() / max(means.mean(), 1e-300))


def _oriented(
    rows: Sequence[str], columns: Sequence[str], values: Matrix, source: object, by_row: bool
) -> FrequencyTable:
    """Unless known to be `by_row`, the features lie along the side whose means differ more, as Zipf's law has them."""
    if not by_row and _unevenness(values.mean(axis=1)) > _unevenness(values.mean(axis=0)):
        rows, columns, values = columns, rows, values.T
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


def _separator(content: str) -> str | None:
    """The one by which the second row is a name and numbers."""
    for separator in _SEPARATORS:
        try:
            rows = list(islice((row for row in _cells(content, separator) if any(row)), 2))
        except csv.Error:
            continue
        cells = [cell for cell in rows[1][1:] if cell] if len(rows) == 2 else []
        if len(cells) > 1 and np.isfinite(list(map(_number, cells))).mean() > 0.6:
            return separator
    return None


def _read_file(path: Path) -> FrequencyTable | None:
    content = decode(limits.read_bytes(path, limits.MAX_TABLE_BYTES), path)
    if (separator := _separator(content)) is None:
        return None
    reader, lines = _cells(content, separator), []
    try:
        for cells in reader:
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                lines.append((reader.line_num, cells))
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}", "a cell's quotes do not pair up", "Mend the row") from error
    (_, header), *rows = lines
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
    if names == columns:
        raise InputError(path, "this is a table of distances", "Give a table of frequencies, or the texts")
    return _oriented(names, columns, values, path, by_row=width == len(header) and header[0] in _OUR_FIRST_HEADINGS)


def _read_frame(frame: Any) -> FrequencyTable | None:
    numeric = [dtype.kind in "iuf" for dtype in frame.dtypes]
    if len(numeric) < 3 or not all(numeric[1:]) or frame.empty:
        return None
    if not numeric[0] and any(len(str(cell)) > 255 for cell in frame.iloc[:, 0]):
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
