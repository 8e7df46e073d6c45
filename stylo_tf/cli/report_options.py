"""The flags with which the analyst's commands save reports, figures and tables, and the saving."""

import argparse
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from stylo_tf.cli import options


def add_report_options(parser: argparse.ArgumentParser) -> None:
    options.add_output_options(parser)
    parser.add_argument("--figures", metavar="DIR", help="also save the figures, as SVG")
    parser.add_argument("--tables", metavar="DIR", help="also save the tables, as CSV")


def check_reports(arguments: argparse.Namespace, inputs: Iterable[str | None] = ()) -> bool:
    """Whether any file is asked for. Raises InputError if one would replace something else."""
    from stylo_tf.outputs import require_folder

    options.protect_from_report(arguments.report, inputs, arguments.overwrite)
    for folder in filter(None, (arguments.figures, arguments.tables)):
        require_folder(folder)
    return bool(arguments.report or arguments.figures or arguments.tables)


def write_reports(
    arguments: argparse.Namespace,
    figures: Callable[[], dict[str, str]],
    html: Callable[[dict[str, str]], str],
    tables: Callable[[], Mapping[str, Any]],
    beside_tables: Mapping[str, str] | None = None,
) -> None:
    """`beside_tables` are files of other kinds, by name."""
    from stylo_tf.outputs import write_files, write_private

    drawn = figures() if arguments.report or arguments.figures else {}
    if arguments.report:
        write_private(arguments.report, html(drawn))
    if arguments.figures:
        write_files(
            arguments.figures, {f"{name}.svg": svg for name, svg in drawn.items()}, overwrite=arguments.overwrite
        )
    if arguments.tables:
        files = {f"{name}.csv": table.csv() for name, table in tables().items()}
        write_files(arguments.tables, {**files, **(beside_tables or {})}, overwrite=arguments.overwrite)
