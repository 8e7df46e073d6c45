"""Rebuild the corpus averages that `profile` and `anonymize` compare a text with."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--corpus", metavar="DIR", required=True, help="Russian texts by several authors")
    parser.add_argument("--output", metavar="FILE", required=True, help="to be given as --background=FILE")
    parser.add_argument("--exclude_authors", metavar="NAME,…", default="", help="authors to leave out")


def run(arguments: argparse.Namespace) -> None:
    from stylo_tf.anonymization.statistics.building import build_background

    excluded = [name for name in arguments.exclude_authors.split(",") if name]
    build_background(arguments.corpus, arguments.output, exclude_authors=excluded)
