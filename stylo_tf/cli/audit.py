"""Say whether a rewrite still points at its writer, and whether it says the same."""

import argparse
import sys

from stylo_tf.cli import draft_options, options, writer_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("original", metavar="ORIGINAL")
    parser.add_argument("rewritten", metavar="REWRITTEN", help="by `anonymize`, by hand, or both")
    writer_options.add_knowledge_options(parser)
    draft_options.add_model_options(parser)
    writer_options.add_russian_options(parser, dictionaries=False)
    options.add_output_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from stylo_tf.anonymization.anonymizer import Anonymizer
    from stylo_tf.cli.writer_files import read_input
    from stylo_tf.outputs import write_private
    from stylo_tf.reports.writer import audits, pages

    sources = (arguments.original, arguments.rewritten)
    options.protect_from_report(arguments.report, sources, arguments.overwrite)
    original, rewritten = map(read_input, sources)
    anonymizer = Anonymizer(
        under_study=[original, rewritten],
        reader=draft_options.local_model(arguments),
        **writer_options.anonymizer_options(arguments),
    )
    audit = anonymizer.audit(original, rewritten, sources=sources)
    if arguments.report:
        write_private(arguments.report, pages.audit_page(audit, rewritten))
    sys.stdout.write(audits.AUDIT_FORMATS[arguments.format](audit))
