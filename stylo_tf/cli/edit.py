"""Rewrite and check a Russian text on a page in your browser, on this machine only."""

import argparse

from stylo_tf.cli import draft_options, writer_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", help="a text to start with; you can also paste one")
    parser.add_argument("--no_browser", action="store_true", help="only print the page's address")
    parser.add_argument("--port", type=int, default=0, help="default: any free one")
    draft_options.add_model_options(parser)
    writer_options.add_knowledge_options(parser)
    writer_options.add_russian_options(parser, dictionaries=False)


def run(arguments: argparse.Namespace) -> None:
    from stylo_tf.cli.writer_files import read_with_omissions
    from stylo_tf.editor import edit

    names = ("llm", "llm_model", "llm_timeout", "send_text_off_machine", "port")
    options = writer_options.anonymizer_options(arguments)
    if options["language"] == "en" and not arguments.language:
        # The browser may know better: many Russian writers have an English system.
        options["language"] = None
    edit(
        read_with_omissions(arguments.file) if arguments.file else "",
        source=arguments.file,
        browser=not arguments.no_browser,
        **{name: getattr(arguments, name) for name in names},
        **options,
    )
