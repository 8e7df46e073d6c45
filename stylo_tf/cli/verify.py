"""Weigh whether a known author wrote a text, as a likelihood ratio."""

import argparse
import sys
from functools import partial
from pathlib import Path

from stylo_tf.cli.analysis_options import add_reading_options
from stylo_tf.cli.report_options import add_report_options, check_reports, write_reports
from stylo_tf.errors import InputError

_OPTIONS = ("calibration", "topic_blind", "function_words", "language", "analyser", "seed")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="a questioned text, or a folder or table of them")
    cases = parser.add_mutually_exclusive_group(required=True)
    cases.add_argument("--known", metavar="DIR", help="texts by the one author in question")
    cases.add_argument("--pairs", metavar="FILE.csv", help="a batch: paths in the columns known and questioned")
    add("--reference", required=True, metavar="DIR", help="a corpus of other people's comparable texts")
    add("--calibration", metavar="DIR", help="a corpus to run the trials in; default: the reference")
    add("--pool", action="store_true", help="weigh the questioned texts together, as one person's")
    add_reading_options(parser)
    add_report_options(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.pairs and arguments.paths:
        raise InputError(
            arguments.paths[0], "--pairs names the questioned texts", "Give --known for a text of your own"
        )
    if arguments.known and not arguments.paths:
        raise InputError("verify", "no questioned text is given", "Name a file or a folder")
    from stylo_tf.attribution.verification import verify, verify_pairs
    from stylo_tf.reports.verification import case as report

    check_reports(arguments, [*arguments.paths, arguments.known, arguments.pairs])
    chosen = {name: getattr(arguments, name) for name in _OPTIONS}
    if arguments.pairs:
        result = verify_pairs(arguments.pairs, arguments.reference, **chosen)
    else:
        questioned = list(map(Path, arguments.paths))
        result = verify(Path(arguments.known), arguments.reference, questioned, pool=arguments.pool, **chosen)
    if arguments.format == "csv":
        sys.stdout.write(report.result_table(result).csv())
    else:
        sys.stdout.write(report.as_json(result) if arguments.format == "json" else report.as_text(result))
    write_reports(
        arguments, partial(report.figures, result), partial(report.as_html, result), partial(report.tables, result)
    )
