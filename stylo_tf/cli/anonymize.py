"""Rewrite Russian text so that its author is harder to name."""

import argparse
import sys

from stylo_tf.cli import options, writer_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="+", help="files, folders, or - for standard input")
    parser.add_argument("--output", metavar="FILE_OR_DIR", help="default, for one text: standard output")
    parser.add_argument("--strength", choices=("light", "standard", "strong"), default="standard")
    parser.add_argument("--method", choices=("guided", "paper"), default="guided")
    parser.add_argument(
        "--rewriter",
        metavar="DIR",
        help="a trained rewriter, `shipped` or `none`; by default the shipped one serves `strong` and `paper`",
    )
    parser.add_argument("--seed", type=options.seed, help="for a repeatable result; by default every run differs")
    writer_options.add_knowledge_options(parser)
    writer_options.add_russian_options(parser)
    options.add_output_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from stylo_tf.anonymization.anonymizer import Anonymizer, require_russian
    from stylo_tf.atomic import write_text
    from stylo_tf.cli.writer_files import plan_jobs
    from stylo_tf.progress import notices
    from stylo_tf.reports.writer import audits, pages
    from stylo_tf.reports.writer import rewrites as reports

    jobs = plan_jobs(arguments.paths, arguments.output, arguments.overwrite)
    options.protect_from_report(arguments.report, [path for job in jobs for path in (job.source, job.output)])
    for job in jobs:
        require_russian(job.text, job.source)
    anonymizer = Anonymizer(under_study=[job.text for job in jobs], **writer_options.anonymizer_options(arguments))
    rewrites = {}
    for job in jobs:
        rewrite = anonymizer.rewrite(
            job.text, strength=arguments.strength, method=arguments.method, seed=arguments.seed
        )
        rewrites[job.source] = rewrite
        if job.output:
            write_text(job.output, rewrite.text)
    if arguments.report:
        write_text(arguments.report, pages.review_page(rewrites))
    if jobs[0].output or arguments.format != "text":
        sys.stdout.write(reports.REWRITE_FORMATS[arguments.format](rewrites))
    else:
        sys.stdout.write(rewrite.text)
        sys.stdout.flush()
        notices.info("\n%s", reports.summary(rewrite, quote=sys.stderr.isatty()))
        notices.warning("%s", audits.warning_lines(rewrite.audit.warnings))
