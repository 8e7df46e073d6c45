"""Blind rating of rewritten sentences: `sheet` writes the pairs to rate and their key; `score` reads the ratings.

A rating file has a line `id meaning grammar` for each pair, with 1 for kept or correct and 0 for not. The key holds
no text of the corpora, only what is needed to draw the same pairs again.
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
from sklearn.metrics import cohen_kappa_score

from benchmarks.anonymization.rewriting import Rewriting, Setting
from benchmarks.anonymization.samples import load_split, take_samples
from stylo_tf.anonymization.engine.changes import Change
from stylo_tf.anonymization.engine.edits import apply_patches
from stylo_tf.anonymization.ru.syntax.layout import paragraph_starts
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.atomic import write_text
from stylo_tf.reports.tables import csv_table, text_table
from stylo_tf.text.tokens import split_forms
from stylo_tf.text.typography import is_word

_SENTENCES_A_TEXT = 60


@dataclass(frozen=True)
class Pair:
    kind: str
    period: str
    families: str
    before: str
    after: str


def _words(text: str) -> list[str]:
    return [form.lower() for form in split_forms(text) if is_word(form)]


def _pairs(parsed: ParsedText, changes: Sequence[Change], period: str) -> Iterator[Pair]:
    """Each sentence, or run of sentences that one edit ties together, before and after."""
    tokens = parsed.tokens
    firsts = np.union1d(tokens.sentence_bounds[:-1], np.flatnonzero(paragraph_starts(tokens)))
    spans = [(change.replacements[0].start, change.replacements[-1].end) for change in changes]
    cuts = [at for at in tokens.starts[firsts].tolist() if not any(start < at < end for start, end in spans)]
    for start, end in zip(cuts, [*cuts[1:], len(parsed.text)], strict=True):
        inside = [change for change, span in zip(changes, spans, strict=True) if start <= span[0] < end]
        after = apply_patches(parsed.text, [one for change in inside for one in change.replacements], start, end)
        before = parsed.text[start:end]
        families = "+".join(sorted({change.family for change in inside} - {"habit"}))
        kind = "changed" if _words(before) != _words(after) else "unchanged" if not families else "marks"
        yield Pair(kind, period, families, " ".join(before.split()), " ".join(after.split()))


def _broken(pair: Pair, chance: random.Random, donors: Sequence[str]) -> Pair | None:
    """Puts a long word from another sentence in place of one of this one's."""
    words = re.findall(r"\b[а-я]{6,}\b", pair.after)
    return (
        replace(pair, kind="broken", after=pair.after.replace(chance.choice(words), chance.choice(donors), 1))
        if words
        else None
    )


def _modern_texts(data: Path, split: str, chance: random.Random) -> list[str]:
    """Sentences of UD Taiga and GSD, a treebank to a text, since no running modern prose is at hand."""
    texts = []
    for path in sorted((data / "ru-grammar").glob(f"ud_*/*-{split}.conllu")):
        lines = path.read_text(encoding="utf-8").splitlines()
        sentences = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
        texts += [
            "\n\n".join(sentences[at : at + _SENTENCES_A_TEXT]) for at in range(0, len(sentences), _SENTENCES_A_TEXT)
        ]
    return chance.sample(texts, len(texts))


def write_sheet(arguments: argparse.Namespace) -> None:
    chance, split = random.Random(arguments.seed), load_split(arguments.data, arguments.split)
    rewriting = Rewriting(split.known, 2000, arguments.neural)
    samples = chance.sample(take_samples(split.questioned, 2000, 1), arguments.texts)
    jobs = [(one.text, one.author, ("suspects", "own", "text")[at % 3], "old") for at, one in enumerate(samples)]
    jobs += [
        (text, "", "text", "modern")
        for text in _modern_texts(arguments.data, arguments.split, chance)[: 2 * arguments.texts]
    ]
    pools = defaultdict(list)
    for number, (text, author, knowledge, period) in enumerate(jobs):
        [(parsed, changes)] = rewriting.changes(text, author, [Setting(knowledge, arguments.strength)], number)
        for pair in _pairs(parsed, changes, period):
            if pair.kind != "changed" or arguments.family in ("", *pair.families.split("+")):
                pools[pair.kind, period].append(pair)
    pairs = []
    for period in ("old", "modern"):
        changed, spare = (
            pools["changed", period],
            [pair for pair in pools["unchanged", period] if len(pair.before) > 40],
        )
        pairs += chance.sample(changed, min(arguments.sentences // 2, len(changed)))
        controls = chance.sample(spare, arguments.sentences // 10)
        donors = re.findall(r"\b[а-я]{6,}\b", " ".join(pair.before for pair in spare))
        pairs += [*controls[::2], *filter(None, (_broken(pair, chance, donors) for pair in controls[1::2]))]
    chance.shuffle(pairs)
    write_text(arguments.sheet, "".join(f"{at}\nA: {pair.before}\nB: {pair.after}\n" for at, pair in enumerate(pairs)))
    rows = ((at, pair.kind, pair.period, pair.families) for at, pair in enumerate(pairs))
    write_text(arguments.key, csv_table(("id", "kind", "period", "families"), rows))


def score(arguments: argparse.Namespace) -> None:
    key = list(csv.DictReader(arguments.key.read_text(encoding="utf-8").splitlines()))
    tables = [np.loadtxt(path, int) for path in arguments.ratings]
    if any(table[:, 0].tolist() != list(range(len(key))) for table in tables):
        raise SystemExit("Every rating file needs one line for each pair, in order.")
    ratings = np.array([table[:, 1:] for table in tables])
    groups = defaultdict(list)
    for at, row in enumerate(key):
        names = [row["period"], *row["families"].split("+")] if row["kind"] == "changed" else []
        for name in (row["kind"], *names):
            groups[name].append(at)
    rows = [
        [
            name,
            len(at),
            *(" / ".join(f"{100 * share:.1f}" for share in ratings[:, at, column].mean(axis=1)) for column in (0, 1)),
        ]
        for name, at in sorted(groups.items(), key=lambda item: -len(item[1]))
    ]
    print(text_table(["% by rater", "pairs", "meaning kept", "grammatical"], rows))
    for column, name in enumerate(("meaning", "grammar")):
        first, second = ratings[:2, groups["changed"], column]
        agreement, kappa = (first == second).mean(), cohen_kappa_score(first, second)
        print(f"{name}, changed pairs: agreement {agreement:.1%}, kappa {kappa:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    sheet, scoring = commands.add_parser("sheet"), commands.add_parser("score")
    sheet.set_defaults(run=write_sheet)
    scoring.set_defaults(run=score)
    for flag in ("--data", "--sheet", "--key"):
        sheet.add_argument(flag, type=Path, required=True)
    sheet.add_argument("--split", choices=("dev", "test"), default="test")
    sheet.add_argument("--strength", default="standard")
    sheet.add_argument("--neural", action="store_true", help="with the rewriter")
    sheet.add_argument("--family", default="", help="only sentences with an edit of this family")
    for flag, default in (("--sentences", 300), ("--texts", 12), ("--seed", 0)):
        sheet.add_argument(flag, type=int, default=default)
    scoring.add_argument("key", type=Path)
    scoring.add_argument("ratings", type=Path, nargs=2)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
