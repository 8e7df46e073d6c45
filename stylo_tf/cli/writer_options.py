"""Flags that the writer's commands share."""

import argparse
from typing import Any

from stylo_tf.cli.language import locale_is_russian


def add_russian_options(parser: argparse.ArgumentParser, dictionaries: bool = True) -> None:
    parser.add_argument(
        "--language",
        choices=("en", "ru"),
        help="of advice, reports, errors and help; default: ru under a Russian locale",
    )
    parser.add_argument("--background", metavar="FILE", help="corpus averages from `stylo-tf background`")
    parser.add_argument("--morphology", choices=("pymorphy3", "pymorphy2"), help="default: pymorphy3")
    if dictionaries:
        parser.add_argument("--synonyms", metavar="FILE", help="Abramov's dictionary; unvetted, so read the result")
        parser.add_argument("--frequencies", metavar="FILE", help="Sharov's dictionary, for the paper's method")


def add_knowledge_options(parser: argparse.ArgumentParser, keep: bool = True) -> None:
    parser.add_argument(
        "--own", metavar="PATH", help="the writer's other texts: a file, a folder, a ZIP, mail or an exported chat"
    )
    parser.add_argument("--sender", metavar="NAME", help="whose letters and messages in --own are the writer's")
    parser.add_argument("--suspects", metavar="DIR", help="texts by everybody who might be suspected, by author")
    parser.add_argument("--author", metavar="NAME", help="which of the suspects the writer is")
    if keep:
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
        "background",
        "morphology",
        "synonyms",
        "frequencies",
        "own",
        "sender",
        "suspects",
        "author",
        "keep",
        "rewriter",
    )
    options = {name: getattr(arguments, name) for name in names if name in arguments}
    # What a program reads does not change with the locale.
    by_locale = "ru" if getattr(arguments, "format", "text") == "text" and locale_is_russian() else "en"
    return options | {"language": arguments.language or by_locale}
