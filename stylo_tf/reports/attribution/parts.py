"""What the attribution reports share: wording, tables, and writing their files."""

import base64
import codecs
from collections.abc import Mapping, Sequence
from dataclasses import astuple, fields
from pathlib import Path
from typing import Any

from stylo_tf.atomic import write_text
from stylo_tf.attribution.calibration import ErrorRates
from stylo_tf.attribution.members.specs import MEMBERS
from stylo_tf.errors import InputError
from stylo_tf.progress import notices
from stylo_tf.reports.pages import render_page
from stylo_tf.reports.tables import Table

MEMBER_NAMES = {name: spec.title for name, spec in MEMBERS.items()}


def records_table(kind: type, records: Sequence[Any]) -> Table:
    """A column for each field of a dataclass."""
    return Table([field.name for field in fields(kind)], list(map(astuple, records)))


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def probability(value: float) -> str:
    """Never 0% or 100%: no test on held-out works can vouch for those."""
    return ">99%" if value > 0.99 else "<1%" if value < 0.01 else f"{value:.0%}"


def rates_table(rates: Sequence[ErrorRates]) -> Table:
    header = ("Words", "Passages", "Top candidate right", "Named right", "Named wrong", "Refused", "Strangers refused")
    shares = [(own.accuracy, own.right, own.wrong, own.refused, own.strangers_refused) for own in rates]
    return Table(
        header, [(f"{own.words:,}", own.passages, *map(percent, row)) for own, row in zip(rates, shares, strict=True)]
    )


def warning_lines(warnings: Sequence[str]) -> str:
    return "\n".join(f"Warning: {warning}" for warning in warnings)


def warn_beside_csv(warnings: Sequence[str]) -> None:
    """On standard error, for a table that has no place for them."""
    if warnings:
        notices.warning("%s", warning_lines(warnings))


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"


def _encodable(text: str) -> str:
    """A file's name may hold bytes that are no letters."""
    return text.encode("utf-8", "backslashreplace").decode("utf-8")


def page(template: str, title: str, figures: Mapping[str, str], **values: object) -> str:
    """Figures go in as images, where nothing in them can run or clash with the page."""
    images = {
        name: "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode() for name, svg in figures.items()
    }
    helpers = {"percent": percent, "probability": probability, "member_names": MEMBER_NAMES}
    return _encodable(render_page(template, title=title, images=images, **helpers, **values))  # type: ignore[arg-type]


def write_figures(folder: str | Path, figures: Mapping[str, str]) -> None:
    for name, svg in figures.items():
        write_text(Path(folder) / f"{name}.svg", svg)


def _holds_another_table(path: Path, table: Table) -> bool:
    """By the first heading, since the others may be authors or words."""
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        start = stream.read(100).removeprefix(codecs.BOM_UTF8)
    return bool(start) and not start.startswith(f"{table.header[0]},".encode())


def write_tables(folder: str | Path, tables: Mapping[str, Table]) -> None:
    files = {Path(folder) / f"{name}.csv": table for name, table in tables.items()}
    # A corpus, too, may be named works.csv or sentences.csv.
    for path, table in files.items():
        if _holds_another_table(path, table):
            raise InputError(path, "it exists, and is not a table of this report", "Give --tables another folder")
    for path, table in files.items():
        write_text(path, _encodable(table.csv()))
