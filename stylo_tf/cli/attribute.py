"""Rank a model's candidate authors for each text."""

import argparse
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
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


def add_closed_set_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--closed_set", action="store_true", help="the writer is a candidate: always name the top one")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a text, a folder of texts, or a masked file")
    parser.add_argument("--model", required=True, metavar="DIR", help="what `train` wrote")
    parser.add_argument("--vote", action="store_true", help="add the majority vote of 100-sentence segments")
    parser.add_argument("--window_words", type=int, metavar="N", help="attribute along the text, with this window")
    add_closed_set_option(parser)
    add_report_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from stylo_tf.attribution import attribute, load_model
    from stylo_tf.reports.attribution import answers as report
    from stylo_tf.reports.tables import json_text

    evidence = check_reports(arguments) or arguments.window_words is not None
    model = load_model(arguments.model)
    answers = attribute(
        model,
        list(map(Path, arguments.paths)),
        closed_set=arguments.closed_set,
        vote=arguments.vote,
        evidence=evidence,
        window_words=arguments.window_words,
    )
    if arguments.format == "text":
        sys.stdout.write(report.as_text(answers))
    else:
        sys.stdout.write(json_text(answers) if arguments.format == "json" else report.ranking_table(answers).csv())
    write_reports(
        arguments,
        lambda: report.figures(answers),
        lambda drawn: report.as_html(answers, model, drawn, arguments.closed_set),
        lambda: report.tables(answers),
    )
