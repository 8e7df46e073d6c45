"""Rebuild the corpus averages that `profile` and `anonymize` compare a text with."""

import argparse
from pathlib import Path

from stylo_tf.cli import options
from stylo_tf.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--corpus", metavar="DIR", required=True, help="Russian texts by several authors")
    parser.add_argument("--output", metavar="FILE", required=True, help="to be given as --background=FILE")
    parser.add_argument("--exclude_authors", metavar="NAME,…", default="", help="authors to leave out")
    options.add_overwrite_option(parser)


def _is_background(path: Path) -> bool:
    from stylo_tf.anonymization.engine.statistics.background import load_background

    try:
        load_background(path)
    except InputError:
        return False
    return True


def run(arguments: argparse.Namespace) -> None:
    from stylo_tf.anonymization.backgrounds import build_background
    from stylo_tf.outputs import require_replaceable

    require_replaceable(arguments.output, overwrite=arguments.overwrite, ours=_is_background)
    excluded = [name for name in arguments.exclude_authors.split(",") if name]
    build_background(arguments.corpus, arguments.output, exclude_authors=excluded)
