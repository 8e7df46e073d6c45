"""Score a model on labelled works, or cross-validate by work."""

import argparse
import sys
from functools import partial

from stylo_tf.cli.analysis_options import CORPUS_HELP, add_closed_set_option, add_settings, settings_from
from stylo_tf.cli.report_options import add_report_options, check_reports, write_reports


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--corpus", required=True, metavar="DIR", help=CORPUS_HELP)
    parser.add_argument("--model", metavar="DIR", help="what `train` wrote; without it, cross-validate")
    parser.add_argument("--folds", type=int, metavar="N", help="default: 2 to 5; the number of works leaves one out")
    add_closed_set_option(parser)
    add_settings(parser)
    add_report_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from stylo_tf.attribution import evaluate
    from stylo_tf.reports.attribution import evaluation as report
    from stylo_tf.reports.tables import warn_beside_csv

    settings, with_map = settings_from(arguments), check_reports(arguments)
    result = evaluate(
        arguments.corpus,
        arguments.model,
        settings,
        folds=arguments.folds,
        with_map=with_map,
        closed_set=arguments.closed_set,
    )
    if arguments.format == "csv":
        sys.stdout.write(report.works_table(result).csv())
        warn_beside_csv(result.warnings)
    else:
        sys.stdout.write(report.as_json(result) if arguments.format == "json" else report.as_text(result))
    write_reports(
        arguments, partial(report.figures, result), partial(report.as_html, result), partial(report.tables, result)
    )
