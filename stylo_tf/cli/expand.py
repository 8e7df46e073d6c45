"""Write a Russian sentence for each line of a file of briefs."""

import argparse

from stylo_tf.cli import options

_EPILOG = (
    "A brief is lemmas in order, such as: он жить+прош маленький город. The hints are +прош +наст +буд +повел +инф "
    "+прич +страд +деепр +сравн +ед +мн. A word that is already inflected stays as it is."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EPILOG
    parser.add_argument("file", metavar="FILE", help="a brief on each line")
    parser.add_argument(
        "--kind",
        choices=("lemmas", "keywords", "summary"),
        default="lemmas",
        help="keywords may also gain pronouns; a summary is decoded without constraints; default: lemmas",
    )
    parser.add_argument("--style", metavar="AUTHOR", help="an author whom the rewriter was trained on, such as Gorky")
    parser.add_argument("--temperature", type=float, default=0.0, metavar="T", help="above 0, sample; default: 0")
    parser.add_argument("--seed", type=options.seed, default=0, metavar="N", help="default: 0")
    parser.add_argument("--rewriter", metavar="DIR", help="a trained rewriter; default: the shipped one")


def run(arguments: argparse.Namespace) -> None:
    from stylo_tf.briefs.expansion import expand
    from stylo_tf.text.reading import read_editable

    texts = expand(
        read_editable(arguments.file),
        kind=arguments.kind,
        style=arguments.style,
        temperature=arguments.temperature,
        seed=arguments.seed,
        rewriter=None if arguments.rewriter == "shipped" else arguments.rewriter,
        source=arguments.file,
    )
    print(*texts, sep="\n")
