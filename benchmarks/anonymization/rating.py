"""Blind rating of rewritten paragraphs: `sheet` writes the pairs to rate and their key; `score` reads the ratings.

A rating file has a line `id meaning natural` for each pair, with 1 for yes and 0 for no. The key holds no text of the
corpora.
"""

import argparse
import csv
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from benchmarks.anonymization.safety import rewrite_samples
from benchmarks.anonymization.samples import SPLITS, load_split
from stylo_tf.atomic import write_text
from stylo_tf.reports.tables import csv_table, text_table
from stylo_tf.text.tokens import split_forms

_SHORTEST_PARAGRAPH = 12
_QUESTION = """\
Each item is a paragraph (A) and an edited version (B). For each, write a line `id meaning natural`, with 1 or 0.
meaning: B says what A says: the same facts, claims, doubts and sources. Tone, emphasis and fillers may differ.
natural: a native speaker could have written B, and nothing that differs from A is awkward or ungrammatical.

"""


@dataclass(frozen=True)
class Pair:
    kind: str
    before: str
    after: str


def _pairs(original: str, rewritten: str) -> Iterator[Pair]:
    """A paragraph counts as changed if its tokens differ, and not merely its typography."""
    lines = {line: set(split_forms(line.lower())) for line in rewritten.splitlines()}
    for before in original.splitlines():
        if len(before.split()) >= _SHORTEST_PARAGRAPH:
            # Lines are paired by their words, since one of smileys alone may have gone.
            words = set(split_forms(before.lower()))
            after = min(lines, key=lambda line: len(words ^ lines[line]) / len(words | lines[line]))
            same = split_forms(before.lower()) == split_forms(after.lower())
            yield Pair("unchanged" if same else "changed", before, after)


def _broken(pair: Pair, chance: random.Random, donors: Sequence[str]) -> Pair:
    """Puts a long word from another paragraph in place of one of this one's."""
    word = max(re.findall("[а-я]+", pair.after), key=len, default="")
    return replace(pair, kind="broken", after=pair.after.replace(word, chance.choice(donors), 1))


def write_pairs(pairs: Sequence[Pair], sheet: Path, key: Path) -> None:
    items = (f"{at}\nA: {pair.before}\nB: {pair.after}\n" for at, pair in enumerate(pairs))
    write_text(sheet, _QUESTION + "".join(items))
    write_text(key, csv_table(("id", "kind"), ((at, pair.kind) for at, pair in enumerate(pairs))))


def write_sheet(arguments: argparse.Namespace) -> None:
    chance, split = random.Random(arguments.seed), load_split(arguments.data, arguments.split)
    rewritten = rewrite_samples(split, arguments.setting, arguments.work and arguments.work / arguments.split)
    every = [
        pair for sample, text in zip(split.questioned, rewritten, strict=True) for pair in _pairs(sample.text, text)
    ]
    changed, unchanged = ([pair for pair in every if pair.kind == kind] for kind in ("changed", "unchanged"))
    controls = arguments.paragraphs // 20
    drawn = chance.sample(changed, arguments.paragraphs + controls)
    donors = re.findall(r"\b[а-я]{6,}\b", " ".join(pair.before for pair in every))
    broken = (_broken(pair, chance, donors) for pair in drawn[:controls])
    pairs = [*drawn[controls:], *broken, *chance.sample(unchanged, min(controls, len(unchanged)))]
    chance.shuffle(pairs)
    write_pairs(pairs, arguments.sheet, arguments.key)
    print(f"{len(changed)} of {len(every)} paragraphs were changed")


def score(arguments: argparse.Namespace) -> None:
    key = list(csv.DictReader(arguments.key.read_text(encoding="utf-8").splitlines()))
    tables = [np.loadtxt(path, int) for path in arguments.ratings]
    if any(table[:, 0].tolist() != list(range(len(key))) for table in tables):
        raise SystemExit("Every rating file needs one line for each pair, in order.")
    ratings, groups = np.array([table[:, 1:] for table in tables]), defaultdict(list)
    for at, row in enumerate(key):
        groups[row["kind"]].append(at)

    def shares(places: list[int], column: int) -> str:
        return " / ".join(f"{100 * share:.1f}" for share in ratings[:, places, column].mean(axis=1))

    rows = [[kind, len(places), shares(places, 0), shares(places, 1)] for kind, places in groups.items()]
    print(text_table(["% by rater", "pairs", "meaning kept", "natural"], rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    sheet, scoring = commands.add_parser("sheet"), commands.add_parser("score")
    sheet.set_defaults(run=write_sheet)
    scoring.set_defaults(run=score)
    for flag in ("--data", "--sheet", "--key"):
        sheet.add_argument(flag, type=Path, required=True)
    sheet.add_argument("--work", type=Path, help="as for the benchmark of safety")
    sheet.add_argument("--split", choices=SPLITS, default="posts")
    sheet.add_argument("--setting", default="own")
    sheet.add_argument("--paragraphs", type=int, default=200)
    sheet.add_argument("--seed", type=int, default=0)
    scoring.add_argument("key", type=Path)
    scoring.add_argument("ratings", type=Path, nargs="+")
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
