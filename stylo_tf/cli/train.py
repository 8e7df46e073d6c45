"""Learn the styles of a corpus's authors."""

import argparse
import sys

from stylo_tf.cli.analysis_options import CORPUS_HELP, add_settings, settings_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--corpus", required=True, metavar="DIR", help=CORPUS_HELP)
    parser.add_argument("--model", required=True, metavar="OUT", help="the folder to write")
    parser.add_argument("--reference", metavar="DIR", help="a corpus by other people, who are tried as strangers")
    add_settings(parser)
    parser.add_argument("--format", choices=("text", "json", "csv"), default="text", help="default: text")


def run(arguments: argparse.Namespace) -> None:
    from stylo_tf.attribution.storage import require_replaceable, save_model
    from stylo_tf.attribution.training import train
    from stylo_tf.reports.attribution import training as report
    from stylo_tf.reports.tables import warn_beside_csv

    require_replaceable(arguments.model)
    model = train(arguments.corpus, settings_from(arguments), reference=arguments.reference)
    save_model(model, arguments.model)
    sys.stdout.write({"text": report.as_text, "json": report.as_json, "csv": report.as_csv}[arguments.format](model))
    if arguments.format == "csv":
        warn_beside_csv(model.cautions())
