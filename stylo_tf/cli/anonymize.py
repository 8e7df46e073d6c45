"""Rewrite Russian text so that its author is harder to name."""

import argparse
import sys

from stylo_tf.cli import draft_options, options, writer_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="+", help="files, folders, or - for standard input")
    parser.add_argument("--output", metavar="FILE_OR_DIR", help="default, for one text: standard output")
    parser.add_argument(
        "--draft",
        metavar="PATH",
        action="append",
        default=[],
        help="a rewrite made by any means, or a folder of them under the inputs' names; may be repeated",
    )
    draft_options.add_model_options(parser)
    parser.add_argument("--llm_drafts", metavar="N", type=int, default=2, help="of each paragraph; default: 2")
    parser.add_argument(
        "--strength",
        choices=("light", "standard", "strong"),
        default="standard",
        help="light mends only typing and spelling; default: standard",
    )
    parser.add_argument(
        "--method",
        choices=("guided", "paper"),
        default="guided",
        help="paper smooths frequencies, for research; default: guided",
    )
    parser.add_argument(
        "--rewriter",
        metavar="DIR",
        help="a trained rewriter, `shipped` or `none`; by default the shipped one serves `strong` and `paper`",
    )
    parser.add_argument("--seed", type=options.seed, help="repeats the choices that are left to chance")
    writer_options.add_knowledge_options(parser)
    writer_options.add_russian_options(parser)
    options.add_output_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from stylo_tf.anonymization.anonymizer import Anonymizer, Rewrite
    from stylo_tf.anonymization.drafts.retelling import ModelDrafts
    from stylo_tf.cli.writer_files import Job, plan_jobs
    from stylo_tf.ledger import each_readable
    from stylo_tf.outputs import write_private
    from stylo_tf.progress import notices
    from stylo_tf.reports.writer import audits, pages
    from stylo_tf.reports.writer import rewrites as reports

    model = draft_options.local_model(arguments)
    asked = [ModelDrafts(model, count=arguments.llm_drafts, seed=arguments.seed)] if model else []
    jobs = plan_jobs(arguments.paths, arguments.output, arguments.overwrite, arguments.draft)
    texts = [path for job in jobs for path in (job.source, job.output, *(draft.name for draft in job.drafts))]
    options.protect_from_report(arguments.report, texts, arguments.overwrite)
    under_study = [text for job in jobs for text in (job.text, *(draft.text for draft in job.drafts))]
    anonymizer = Anonymizer(under_study=under_study, reader=model, **writer_options.anonymizer_options(arguments))
    if model:
        notices.info("Drafts by %s at %s", model.model, model.url)

    def rewrite_one(job: Job) -> Rewrite:
        if job.left_out:
            notices.warning("%s", reports.left_out_line(job.source, job.left_out, anonymizer.say))
        settings = {name: getattr(arguments, name) for name in ("strength", "method", "seed")}
        return anonymizer.rewrite(job.text, drafts=[*job.drafts, *asked], source=job.source, **settings)

    rewrites = {}
    for job, rewrite in each_readable(jobs, rewrite_one):
        rewrites[job.source] = rewrite
        if job.output:
            write_private(job.output, rewrite.text)
    if arguments.report:
        write_private(arguments.report, pages.review_page(rewrites))
    if jobs[0].output or arguments.format != "text":
        sys.stdout.write(reports.REWRITE_FORMATS[arguments.format](rewrites))
    else:
        sys.stdout.write(rewrite.text)
        sys.stdout.flush()
        # Standard error often ends up in a log, so only a terminal is shown the text.
        quote = sys.stderr.isatty()
        notices.info("\n%s", reports.summary(rewrite, quote=quote))
        to_check = reports.paragraphs_to_check(rewrite, quote=quote)
        # The summary has said the verdict, unless it was silenced.
        warnings = audits.other_warnings(rewrite.audit.warnings, rewrite.audit.verdict.after)
        said = audits.warning_lines(rewrite.audit.warnings if arguments.quiet else warnings)
        notices.warning("%s", "\n".join(filter(None, [to_check, said])))
