"""Weigh whether a known author wrote a text, as a likelihood ratio."""

import argparse
import sys
from functools import partial

from stylo_tf.cli.attribute import add_report_options, check_reports, write_reports
from stylo_tf.cli.train import add_reading_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the questioned text")
    parser.add_argument("--known", required=True, metavar="DIR", help="texts by the one author in question")
    parser.add_argument("--reference", required=True, metavar="DIR", help="a corpus of other people's comparable texts")
    add_reading_options(parser)
    add_report_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from stylo_tf.attribution import verify
    from stylo_tf.reports.attribution import verification as report
    from stylo_tf.reports.tables import json_text

    check_reports(arguments)
    chosen = {name: getattr(arguments, name) for name in ("topic_blind", "language", "analyser", "seed")}
    result = verify(arguments.known, arguments.reference, arguments.file, **chosen)
    if arguments.format == "csv":
        sys.stdout.write(report.result_table(result).csv())
    else:
        sys.stdout.write(json_text(result) if arguments.format == "json" else report.as_text(result))
    write_reports(
        arguments, partial(report.figures, result), partial(report.as_html, result), partial(report.tables, result)
    )
