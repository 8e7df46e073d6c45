"""How often attackers still name the writer, through the public `Anonymizer`."""

import argparse
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path

from benchmarks.anonymization.attack import Attack, Outcome, outcome_table
from benchmarks.anonymization.samples import SPLITS, Split, load_split
from stylo_tf.anonymization import Anonymizer
from stylo_tf.atomic import write_text


@contextmanager
def known_folder(split: Split) -> Iterator[Path]:
    """The known texts, as a user would hold them: a folder for each author."""
    with tempfile.TemporaryDirectory() as folder:
        for author, texts in split.known.items():
            Path(folder, author).mkdir()
            for number, text in enumerate(texts):
                Path(folder, author, f"{number}.txt").write_text(text, encoding="utf-8")
        yield Path(folder)


def anonymizer_for(knowledge: str, known: Path, author: str, rewriter: str | None = None) -> Anonymizer:
    """`knowledge` is "text", "own" or "suspects"."""
    if knowledge == "suspects":
        return Anonymizer(suspects=known, author=author, rewriter=rewriter)
    return Anonymizer(own=known / author if knowledge == "own" else None, rewriter=rewriter)


def rewrite_samples(split: Split, setting: str, folder: Path | None = None) -> list[str]:
    """`setting` is `knowledge[/strength[/method[/rewriter]]]`. Rewrites are kept in `folder`, so that a run resumes."""
    given = setting.split("/")
    knowledge, strength, method, rewriter = (*given, *("", "standard", "guided", "")[len(given) :])
    texts: list[str] = []
    with known_folder(split) as known:
        for author, samples in groupby(split.questioned, lambda sample: sample.author):
            anonymizer = None
            for sample in samples:
                if (path := folder and folder / setting.replace("/", "-") / sample.key) and path.exists():
                    texts.append(path.read_text(encoding="utf-8"))
                    continue
                anonymizer = anonymizer or anonymizer_for(knowledge, known, author, rewriter or None)
                texts.append(
                    anonymizer.prepare(sample.text).revise(strength=strength, method=method, seed=len(texts)).text
                )
                if path:
                    write_text(path, texts[-1])
    return texts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--work", type=Path, help="keeps the rewrites; empty it when the code changes")
    parser.add_argument("--split", choices=SPLITS, nargs="+", default=["posts"], help="several are pooled")
    parser.add_argument(
        "--settings", nargs="*", default=["text", "own"], help="such as own/strong or text/standard/paper"
    )
    parser.add_argument("--per_work", type=int, default=5, choices=(1, 3, 5), help="samples of each work of fiction")
    arguments = parser.parse_args()
    outcomes: dict[str, list[Outcome]] = {setting: [] for setting in ("original", *arguments.settings)}
    for name in arguments.split:
        split = load_split(arguments.data, name, arguments.per_work)
        print(f"{name}: {len(split.questioned)} samples of {split.words} words by {len(split.known)} authors")
        attack = Attack(split)
        outcomes["original"].append(attack([sample.text for sample in split.questioned]))
        for setting in arguments.settings:
            outcomes[setting].append(attack(rewrite_samples(split, setting, arguments.work and arguments.work / name)))
    print(outcome_table({setting: Outcome.pooled(found) for setting, found in outcomes.items()}))


if __name__ == "__main__":
    main()
