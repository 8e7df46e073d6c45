"""Flags that several subcommands share."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from stylo_tf.errors import InputError


def add_overwrite_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--overwrite", action="store_true", help="let a result replace an existing file")


def add_output_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=("text", "json", "csv"), default="text", help="default: text")
    parser.add_argument("--report", metavar="FILE.html", help="also write one offline HTML page")
    add_overwrite_option(parser)


def seed(value: str) -> int:
    """An argparse type."""
    if not 0 <= int(value) < 2**32:
        raise argparse.ArgumentTypeError(f"{value} is not between 0 and {2**32 - 1}")
    return int(value)


def add_russian_options(parser: argparse.ArgumentParser, dictionaries: bool = True) -> None:
    parser.add_argument("--language", choices=("en", "ru"), default="en", help="of advice and reports; default: en")
    parser.add_argument("--background", metavar="FILE", help="corpus averages from `stylo-tf background`")
    parser.add_argument("--morphology", choices=("pymorphy3", "pymorphy2"), help="default: pymorphy3")
    if dictionaries:
        parser.add_argument("--synonyms", metavar="FILE", help="Abramov's dictionary; unvetted, so read the result")
        parser.add_argument("--frequencies", metavar="FILE", help="Sharov's dictionary, for the paper's method")


def add_knowledge_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--own", metavar="DIR", help="the writer's other texts")
    parser.add_argument("--suspects", metavar="DIR", help="texts by everybody who might be suspected, by author")
    parser.add_argument("--author", metavar="NAME", help="which of the suspects the writer is")
    parser.add_argument(
        "--keep",
        metavar="WORD,…",
        type=lambda value: [word.strip() for word in value.split(",") if word.strip()],
        action="extend",
        default=[],
        help="words and phrases that must stay, in any of their forms",
    )


def anonymizer_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """The flags above that this command has, as keyword arguments."""
    names = (
        "language",
        "background",
        "morphology",
        "synonyms",
        "frequencies",
        "own",
        "suspects",
        "author",
        "keep",
        "rewriter",
    )
    return {name: getattr(arguments, name) for name in names if name in arguments}


def protect_from_report(report: str | None, paths: Iterable[str | Path | None] = (), overwrite: bool = False) -> None:
    """Raises InputError if the report would replace one of `paths` or, unasked, any file but an earlier report."""
    from stylo_tf.corpus.listing import is_report
    from stylo_tf.outputs import require_replaceable

    if not report:
        return
    if Path(report).resolve() in {Path(other).resolve() for other in paths if other}:
        raise InputError(report, "the report would overwrite a text", "Give --report another name")
    require_replaceable(report, overwrite=overwrite, ours=is_report)
