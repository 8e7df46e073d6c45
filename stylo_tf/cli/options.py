"""Flags that several subcommands share."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from stylo_tf.errors import InputError


def add_overwrite_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--overwrite", action="store_true", help="let a result replace an existing file")


def add_output_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=("text", "json", "csv"), default="text", help="default: text")
    parser.add_argument("--report", metavar="FILE.html", help="also write one offline HTML page")
    add_overwrite_option(parser)


def seed(value: str) -> int:
    """An argparse type."""
    if not 0 <= int(value) < 2**32:
        raise argparse.ArgumentTypeError(f"{value} is not between 0 and {2**32 - 1}")
    return int(value)


def protect_from_report(report: str | None, paths: Iterable[str | Path | None] = (), overwrite: bool = False) -> None:
    """Raises InputError if the report would replace one of `paths` or, unasked, any file but an earlier report."""
    from stylo_tf.corpus.listing import is_report
    from stylo_tf.outputs import require_replaceable

    if not report:
        return
    if Path(report).resolve() in {Path(other).resolve() for other in paths if other}:
        raise InputError(report, "the report would overwrite a text", "Give --report another name")
    require_replaceable(report, overwrite=overwrite, ours=is_report)
