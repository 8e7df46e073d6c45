"""Cluster and map texts that need no labels."""

import argparse
import sys
from functools import partial
from pathlib import Path

from stylo_tf.cli.analysis_options import add_analyser_option, add_word_options, word_options
from stylo_tf.cli.report_options import add_report_options, check_reports, write_reports
from stylo_tf.exploration.choices import DISTANCES, FEATURES, LINKAGES

_OPTIONS = (
    "distance features ngrams frequent_words culling word_list drop_pronouns sweep culling_sweep consensus linkage "
    "clusters sample_words by_speaker analyser"
)
_MOST_STEPS = 1000


def steps(value: str) -> list[int]:
    """An argparse type: FIRST:LAST:STEP, or a list."""
    if ":" not in value:
        return list(map(int, value.split(",")))
    first, last, step = map(int, value.split(":"))
    if step < 1 or not 0 < len(range(first, last + 1, step)) <= _MOST_STEPS:
        raise argparse.ArgumentTypeError(f"{value} must rise in 1 to {_MOST_STEPS} steps, as 100:1000:100 does")
    return list(range(first, last + 1, step))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="texts, folders or a table of them, or one table of frequencies")
    add("--distance", choices=DISTANCES, default="cosine", help="default: cosine Delta")
    add("--features", choices=FEATURES, default="words", help="default: words")
    add("--ngrams", type=int, metavar="N", help="default: 1 for words, 3 for characters, 2 for tags")
    add("--frequent_words", type=int, metavar="N", help="how many features to use; default: 1000, or the whole list")
    add("--culling", type=float, default=0.0, metavar="PERCENT", help="keep features that this share of texts have")
    add("--word_list", metavar="FILE", help="the words to use, in place of the most frequent")
    add("--drop_pronouns", action="store_true", help="leave out English and Russian personal pronouns")
    add("--sweep", type=steps, metavar="FIRST:LAST:STEP", help="the consensus tree's numbers of features")
    add("--culling_sweep", type=steps, metavar="FIRST:LAST:STEP", help="and its cullings; default: 0:40:20")
    add("--consensus", type=float, default=0.5, metavar="SHARE", help="of trees that a group needs; default: over 0.5")
    add("--linkage", choices=LINKAGES, default="ward", help="default: ward")
    add("--clusters", type=int, metavar="N", help="default: as many as are most distinct")
    add("--sample_words", type=int, metavar="N", help="cut each text into samples of about this length")
    add("--by_speaker", action="store_true", help="take each speaker of a TEI play for a text")
    add_word_options(parser)
    add_analyser_option(parser)
    add_report_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from stylo_tf.exploration import explore
    from stylo_tf.reports.exploration import survey as report
    from stylo_tf.reports.tables import json_text, warn_beside_csv

    check_reports(arguments, [*arguments.paths, arguments.word_list, arguments.function_words])
    chosen = {name: getattr(arguments, name) for name in _OPTIONS.split()}
    result = explore(list(map(Path, arguments.paths)), **chosen, **word_options(arguments))
    if arguments.format == "csv":
        sys.stdout.write(report.placement_table(result).csv())
        warn_beside_csv(result.warnings)
    else:
        sys.stdout.write(json_text(result) if arguments.format == "json" else report.as_text(result))
    parts = partial(report.figures, result), partial(report.as_html, result), partial(report.tables, result)
    write_reports(arguments, *parts, report.newick_files(result))
