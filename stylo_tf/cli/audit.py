"""Say how safe, sound and sensible a rewrite is, before and after."""

import argparse
import sys

from stylo_tf.cli import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("original", metavar="ORIGINAL")
    parser.add_argument("rewritten", metavar="REWRITTEN", help="by `anonymize`, by hand, or both")
    options.add_knowledge_options(parser)
    options.add_russian_options(parser, dictionaries=False)
    options.add_output_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from stylo_tf.anonymization.anonymizer import Anonymizer
    from stylo_tf.anonymization.files import read_input
    from stylo_tf.atomic import write_text
    from stylo_tf.reports import anonymization as reports

    sources = (arguments.original, arguments.rewritten)
    options.protect_from_report(arguments.report, sources)
    original, rewritten = map(read_input, sources)
    anonymizer = Anonymizer(under_study=[original, rewritten], **options.anonymizer_options(arguments))
    audit = anonymizer.audit(original, rewritten, sources=sources)
    if arguments.report:
        write_text(arguments.report, reports.audit_page(audit))
    sys.stdout.write(reports.AUDIT_FORMATS[arguments.format](audit))
