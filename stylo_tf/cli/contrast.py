"""List the words that two groups of texts prefer and avoid, by Zeta."""

import argparse
import sys
from functools import partial
from pathlib import Path

from stylo_tf.cli.analysis_options import add_word_options, word_options
from stylo_tf.cli.report_options import add_report_options, check_reports, write_reports
from stylo_tf.exploration.choices import ZETAS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("a", type=Path, metavar="A", help="a text, a folder or table of texts, or play.xml#SPEAKER,SPEAKER")
    add("b", type=Path, metavar="B", help="the other group")
    add("--questioned", type=Path, action="append", metavar="PATH", help="texts to place by the same words")
    add("--zeta", choices=ZETAS, default="craig", help="which one ranks the words; default: craig")
    add("--segment_words", type=int, metavar="N", help="default: 2000, or fewer so that each group has ten segments")
    add("--markers", type=int, default=100, metavar="N", help="the length of each list; default: 100")
    add_word_options(parser)
    add_report_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from stylo_tf.exploration import contrast
    from stylo_tf.reports.exploration import contrast as report
    from stylo_tf.reports.tables import json_text, warn_beside_csv

    check_reports(arguments, [arguments.a, arguments.b, *(arguments.questioned or ()), arguments.function_words])
    chosen = {name: getattr(arguments, name) for name in ("questioned", "zeta", "segment_words", "markers")}
    result = contrast(arguments.a, arguments.b, **chosen, **word_options(arguments))
    if arguments.format == "csv":
        sys.stdout.write(report.marker_table(result).csv())
        warn_beside_csv(result.warnings)
    else:
        sys.stdout.write(json_text(result) if arguments.format == "json" else report.as_text(result))
    parts = partial(report.figures, result), partial(report.as_html, result), partial(report.tables, result)
    write_reports(arguments, *parts, report.word_lists(result))
