"""Flags that say how texts are read and attributed."""

import argparse
from pathlib import Path
from typing import Any

from stylo_tf.attribution.settings import ARCHITECTURES, Settings
from stylo_tf.cli import options

CORPUS_HELP = "<author>/<work> or <author>_<work> files, a PAN problem, a CSV or JSON Lines table, or a masked file"


def add_analyser_option(parser: argparse.ArgumentParser) -> None:
    help = "English: aptagger (default) or nltk; Russian: pymorphy3 (default) or pymorphy2"
    parser.add_argument("--analyser", metavar="NAME", help=help)


def add_language_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--topic_blind", action="store_true", help="use no content words")
    parser.add_argument("--function_words", metavar="FILE", help="the words that --topic_blind keeps; implies it")
    parser.add_argument("--language", choices=("en", "ru", "other"), help="default: detected; other uses no tagger")


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=options.seed, default=0, metavar="N", help="default: 0")
    add_language_options(parser)
    add_analyser_option(parser)


def _add_excluded_words_option(parser: argparse.ArgumentParser) -> None:
    help = "words to leave out, or @FILE for a file of them"
    parser.add_argument("--exclude_words", default="", metavar="WORD,WORD", help=help)


def add_word_options(parser: argparse.ArgumentParser) -> None:
    _add_excluded_words_option(parser)
    add_language_options(parser)


def _excluded_words(arguments: argparse.Namespace) -> Path | list[str] | None:
    """As `read_word_list` takes them."""
    words = arguments.exclude_words
    return Path(words[1:]) if words.startswith("@") else [words] if words else None


def word_options(arguments: argparse.Namespace) -> dict[str, Any]:
    chosen = {name: getattr(arguments, name) for name in ("topic_blind", "function_words", "language")}
    return chosen | {"excluded_words": _excluded_words(arguments)}


def add_settings(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--architecture", choices=ARCHITECTURES, default=ARCHITECTURES[0], metavar="NAME", help=", ".join(ARCHITECTURES)
    )
    add_reading_options(parser)
    add("--frequent_words", type=int, metavar="N", help="how many frequent words to count (Delta's default: 1000)")
    add("--culling", type=float, default=0.0, metavar="PERCENT", help="Delta keeps words that this share of works use")
    _add_excluded_words_option(parser)
    add("--keep_pronouns", action="store_true", help="count personal pronouns, which mostly tell who narrates")
    add("--segment_words", type=int, metavar="N", help="length of training segments (SVMs: 500, Delta: 2000)")
    add("--word_vectors", metavar="FILE", help="GloVe-format vectors, for the lexical architectures")


def settings_from(arguments: argparse.Namespace) -> Settings:
    from stylo_tf.corpus.function_words import read_word_list

    words = _excluded_words(arguments)
    chosen = {name: value for name, value in vars(arguments).items() if name in Settings.__dataclass_fields__}
    return Settings(**chosen, excluded_words=read_word_list(words) if words else ())


def add_closed_set_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--closed_set", action="store_true", help="the writer is a candidate: always name the top one")
