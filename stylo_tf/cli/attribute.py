"""Rank a model's candidate authors for each text."""

import argparse
import sys
from pathlib import Path

from stylo_tf.cli.analysis_options import add_closed_set_option
from stylo_tf.cli.report_options import add_report_options, check_reports, write_reports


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
