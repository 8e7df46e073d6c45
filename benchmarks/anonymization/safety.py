"""How often attackers still name the writer. Rewrites and trained attackers are kept in `--work`, so a run resumes."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

import joblib
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, softmax

from benchmarks.anonymization.attackers import ATTACKERS, Attacker, Scores
from benchmarks.anonymization.rewriting import Rewriting, Setting, parse_setting
from benchmarks.anonymization.samples import Sample, Split, load_split, take_samples
from stylo_tf.anonymization.engine.changes import apply_changes
from stylo_tf.anonymization.review.checks import check_soundness
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.atomic import write_text
from stylo_tf.reports.tables import text_table

Labels = NDArray[np.int64]
_TRAINING_WORDS = 2000


def rewrite_samples(
    samples: Sequence[Sample], settings: Sequence[Setting], split: Split, folder: Path, words: int, neural: bool
) -> dict[Setting, list[dict]]:
    """For each setting and sample: the text, the number of edits, and the guarded things that were lost."""
    rewriting, results = Rewriting(split.known, words, neural), []
    for number, sample in enumerate(samples):
        path = folder / f"{sample.key}{'-neural' * neural}.json"
        stored = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
        if missing := [setting for setting in settings if str(setting) not in stored]:
            for setting, (parsed, changes) in zip(
                missing, rewriting.changes(sample.text, sample.author, missing, number), strict=True
            ):
                text = apply_changes(sample.text, changes)
                checks = check_soundness(parsed, ParsedText(text, rewriting.engine.morphology))
                lost = [f"{check.name}: {item}" for check in checks for item in check.differences]
                stored[str(setting)] = {
                    "text": text,
                    "edits": sum(one.family != "habit" for one in changes),
                    "lost": lost,
                }
            write_text(path, json.dumps(stored, ensure_ascii=False))
        results.append(stored)
    return {setting: [stored[str(setting)] for stored in results] for setting in settings}


def labels_of(samples: Sequence[Sample], split: Split) -> Labels:
    return np.array([list(split.known).index(sample.author) for sample in samples])


def trained(name: str, texts: Sequence[str], labels: Labels, path: Path) -> Attacker:
    if not path.exists():
        attacker = ATTACKERS[name]()
        attacker.fit(texts, labels)
        path.parent.mkdir(parents=True, exist_ok=True)
        joblib.dump(attacker, path)
    return joblib.load(path)


def sharpness(scores: Scores, labels: Labels) -> float:
    """The softmax scale that fits the attacker's record on the originals. Platt's soft targets keep it finite."""
    doubt = 1 / (len(labels) + 2)
    targets = np.eye(scores.shape[1])[labels] * (1 - doubt) + doubt / scores.shape[1]
    spread = scores.std(axis=1).mean()
    best = minimize_scalar(
        lambda scale: -(targets * log_softmax(scores * scale / spread, axis=1)).sum(), bounds=(0, 50)
    )
    return best.x / spread


def with_interval(hits: NDArray[np.floating], labels: Labels) -> str:
    """A percentage, and its 95% bootstrap interval over authors."""
    by_author = np.array([hits[labels == author].mean() for author in np.unique(labels)])
    low, high = np.quantile(
        np.random.default_rng(0).choice(by_author, (2000, len(by_author))).mean(axis=1), [0.025, 0.975]
    )
    return f"{100 * hits.mean():.0f} ({100 * low:.0f}–{100 * high:.0f})"


def table_row(name: str, scores: dict[str, Scores], scales: dict[str, float], labels: Labels) -> list[object]:
    ranks = np.array([(one > one[np.arange(len(labels)), labels, None]).sum(axis=1) for one in scores.values()])
    confident = np.array([softmax(one * scales[key], axis=1).max(axis=1) > 0.9 for key, one in scores.items()])
    pinned = (confident & (ranks > 0)).mean(axis=1).max()
    hits = ranks == 0
    return [
        name,
        *(with_interval(row, labels) for row in (*hits, hits.mean(axis=0))),
        f"{100 * (ranks < 3).mean():.0f}",
        f"{100 * pinned:.1f}",
    ]


def add_common_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, required=True, help="holds ru-bench/ and ru-background/")
    parser.add_argument("--work", type=Path, required=True, help="a scratch folder; empty it when the code changes")
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--attackers", nargs="+", default=list(ATTACKERS), choices=list(ATTACKERS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_common_arguments(parser)
    parser.add_argument(
        "--settings", nargs="*", type=parse_setting, default=list(map(Setting, ("suspects", "own", "text")))
    )
    parser.add_argument("--words", type=int, default=2000)
    parser.add_argument("--per_work", type=int, default=5, choices=(1, 3, 5), help="fewer are a subset of more")
    parser.add_argument("--neural", action="store_true", help="with the rewriter")
    arguments = parser.parse_args()
    split, work = load_split(arguments.data, arguments.split), arguments.work / arguments.split
    known = take_samples(split.known, _TRAINING_WORDS)
    texts, authors = [sample.text for sample in known], labels_of(known, split)
    attackers = {name: trained(name, texts, authors, work / f"{name}.joblib") for name in arguments.attackers}
    samples = take_samples(split.questioned, arguments.words, arguments.per_work)
    labels = labels_of(samples, split)
    rewrites = rewrite_samples(samples, arguments.settings, split, work / "rewrites", arguments.words, arguments.neural)

    def scored(texts: list[str]) -> dict[str, Scores]:
        return {name: attacker.author_scores(texts) for name, attacker in attackers.items()}

    originals = scored([sample.text for sample in samples])
    scales = {name: sharpness(scores, labels) for name, scores in originals.items()}
    rows = [[*table_row("original", originals, scales, labels), 0, 0]]
    for setting, results in rewrites.items():
        row = table_row(str(setting), scored([result["text"] for result in results]), scales, labels)
        edits = 1000 * np.mean([result["edits"] for result in results]) / arguments.words
        rows.append([*row, round(edits), sum(len(result["lost"]) for result in results)])
    print(f"{len(samples)} samples of {arguments.words} words by {len(split.known)} authors; accuracy in %")
    print(text_table(["", *attackers, "mean", "top 3", "pinned", "edits/1000", "lost"], rows))


if __name__ == "__main__":
    main()
