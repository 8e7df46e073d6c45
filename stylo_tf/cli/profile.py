"""Show what gives a Russian text away."""

import argparse
import sys

from stylo_tf.cli import draft_options, options, writer_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a Russian text, or - for standard input")
    parser.add_argument("--top", type=int, default=10, metavar="N", help="rows in each table; default: 10")
    writer_options.add_knowledge_options(parser, keep=False)
    draft_options.add_model_options(parser)
    writer_options.add_russian_options(parser)
    options.add_output_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from stylo_tf.anonymization.profiling import profile
    from stylo_tf.cli.writer_files import read_input
    from stylo_tf.outputs import write_private
    from stylo_tf.reports.writer import profile as reports

    options.protect_from_report(arguments.report, [arguments.file], arguments.overwrite)
    text = read_input(arguments.file)
    result = profile(
        text,
        top=arguments.top,
        source=arguments.file,
        reader=draft_options.local_model(arguments),
        **writer_options.anonymizer_options(arguments),
    )
    if arguments.report:
        write_private(arguments.report, reports.profile_page(result, text))
    sys.stdout.write(reports.PROFILE_FORMATS[arguments.format](result))
