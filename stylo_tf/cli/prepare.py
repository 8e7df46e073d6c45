"""Write a masked corpus: tags and function words, with no content words."""

import argparse

from stylo_tf.cli import options
from stylo_tf.cli.analysis_options import CORPUS_HELP, add_analyser_option


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--corpus", required=True, metavar="DIR", help=CORPUS_HELP)
    parser.add_argument("--output", required=True, metavar="FILE", help="such as NAME.masked, or NAME.masked.gz")
    parser.add_argument("--unlabelled", action="store_true", help="the corpus is a file or folder of questioned texts")
    add_analyser_option(parser)
    options.add_overwrite_option(parser)


def run(arguments: argparse.Namespace) -> None:
    from stylo_tf.attribution import prepare

    chosen = {name: getattr(arguments, name) for name in ("analyser", "unlabelled", "overwrite")}
    works = prepare(arguments.corpus, arguments.output, **chosen)
    print(f"Wrote {len(works):,} masked works, {sum(work.words for work in works):,} words, to {arguments.output}.")
    print("Names of authors and files are kept, and so is each writer's style.")
