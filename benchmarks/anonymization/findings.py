"""How well the findings and the verdict serve a writer."""

import argparse
import json
import random
import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.anonymization.attack import Attack, mean_hits
from benchmarks.anonymization.safety import known_folder, rewrite_samples
from benchmarks.anonymization.samples import SPLITS, Split, cut, load_split
from stylo_tf.anonymization import Anonymizer, Finding
from stylo_tf.anonymization.anonymizer import Plan
from stylo_tf.anonymization.findings.finding import Echo
from stylo_tf.anonymization.review.verdict import SHORTEST_TO_TELL, assess
from stylo_tf.atomic import write_text
from stylo_tf.reports.tables import text_table

GIVEAWAYS = Path(__file__).parent / "giveaways.jsonl"
_TOP, _STRANGERS = 10, 3
_RATED, _CONTROLS = 120, 20
_QUESTION = """Each item is from a post whose writer wants to stay anonymous. A tool marked the words in [[ ]].
Would it be worth the writer's while to look at them, because they say something of who the writer is, or tie the post
to the writer's other texts? Answer `N useful` or `N idle`, an item a line.
"""


def _planted_posts() -> Iterator[tuple[dict[str, Any], Sequence[Finding]]]:
    for post in map(json.loads, GIVEAWAYS.read_text(encoding="utf-8").splitlines()):
        own = {f"other text {number}": text for number, text in enumerate(post["own"], start=1)}
        yield post, Anonymizer(own=own or None).prepare(post["text"]).check(post["text"]).findings


def _is_found(planted: str, text: str, findings: Sequence[Finding], kind: str) -> bool:
    """A finding must overlap the words. A gendered verb inside a statement does not count as that statement."""
    spans = [span for finding in findings if finding.kind != "gender" or "gender" in kind for span in finding.spans]
    places = re.finditer(re.escape(planted), text, re.IGNORECASE)
    return any(start < place.end() and place.start() < end for place in places for start, end in spans)


def planted(_: argparse.Namespace) -> None:
    """The share of planted giveaways that are found."""
    total, found, counts = Counter[str](), Counter[str](), []
    for post, findings in _planted_posts():
        counts.append(len(findings))
        for item in post["planted"]:
            is_found = _is_found(item["text"], post["text"], findings, item["kind"])
            total.update([item["kind"], "all"])
            found.update([item["kind"], "all"] * is_found)
    rows = [(kind, count, found[kind], f"{found[kind] / count:.0%}") for kind, count in total.most_common()]
    print(text_table(["kind", "planted", "found", ""], rows), f"{np.mean(counts):.1f} findings a post", sep="\n")


def _item(text: str, start: int, end: int, echo: Echo | None) -> str:
    passage = " ".join(f"…{text[max(start - 90, 0) : start]}[[{text[start:end]}]]{text[end : end + 60]}…".split())
    return passage + (f"\n    Another text by the writer has: {echo.line}" if echo else "")


def sheet(arguments: argparse.Namespace) -> None:
    """Writes a sample of the findings, mixed with unmarked words as controls, and its key."""
    chance, items, controls = random.Random(0), [], []
    for post, findings in _planted_posts():
        text = post["text"]
        items += [(found.kind, _item(text, *found.spans[0], found.echo)) for found in findings]
        marked = {place for finding in findings for span in finding.spans for place in range(*span)}
        words = [word for word in re.finditer(r"\w{5,}", text) if word.start() not in marked]
        controls.append(("control", _item(text, *chance.choice(words).span(), None)))
    chosen = chance.sample(items, _RATED) + chance.sample(controls, _CONTROLS)
    chance.shuffle(chosen)
    numbered = list(enumerate(chosen, start=1))
    write_text(arguments.sheet, "\n".join([_QUESTION, *(f"{number}. {item}" for number, (_, item) in numbered)]) + "\n")
    write_text(arguments.key, "".join(f"{number} {kind}\n" for number, (kind, _) in numbered))


def idle(arguments: argparse.Namespace) -> None:
    """Scores a rater's answers."""
    kinds = dict(map(str.split, arguments.key.read_text(encoding="utf-8").splitlines()))
    answers = re.findall(r"^(\d+)\W+(useful|idle)", arguments.answers.read_text(encoding="utf-8"), re.MULTILINE)
    rated, called_idle = Counter[str](), Counter[str]()
    for number, answer in answers:
        names = [kinds[number], *["all findings"] * (kinds[number] != "control")]
        rated.update(names)
        called_idle.update(names * (answer == "idle"))
    rows = [(kind, count, called_idle[kind], f"{called_idle[kind] / count:.0%}") for kind, count in rated.most_common()]
    print(text_table(["kind", "rated", "idle", ""], rows))


def _versions(split: Split, name: str, arguments: argparse.Namespace) -> dict[str, list[str]]:
    versions = {"original": [sample.text for sample in split.questioned]}
    for setting in arguments.settings:
        versions[setting] = rewrite_samples(split, setting, arguments.work and arguments.work / name)
    if folder := arguments.drafts:
        versions["drafts"] = [(folder / sample.key).read_text(encoding="utf-8") for sample in split.questioned]
    return versions


def _plans(split: Split, knowledge: str) -> Iterator[tuple[str, Plan]]:
    """For each author, a plan that checks any text as theirs."""
    with known_folder(split) as known:
        for author in split.known:
            options: dict[str, Any] = {"own": known / author}
            anonymizer = Anonymizer(**options if knowledge == "own" else {"suspects": known, "author": author})
            yield author, anonymizer.prepare(next(found.text for found in split.questioned if found.author == author))


def _without_top_findings(text: str, plan: Plan) -> str:
    findings = plan.check(text).findings[:_TOP]
    removed = {place for finding in findings for span in finding.spans for place in range(*span)}
    return "".join(character for place, character in enumerate(text) if place not in removed)


def removal(arguments: argparse.Namespace) -> None:
    """Unaware attackers' mean accuracy, before and after the words of the top ten findings are cut."""
    for name in arguments.split:
        split = load_split(arguments.data, name)
        attack, (label, texts) = Attack(split), _versions(split, name, arguments).popitem()
        cleaned = list(texts)
        for author, plan in _plans(split, arguments.knowledge):
            for at in (at for at, sample in enumerate(split.questioned) if sample.author == author):
                cleaned[at] = _without_top_findings(texts[at], plan)
        before, after = (100 * mean_hits(attack.unaware(version)).mean() for version in (texts, cleaned))
        words = np.mean(
            [
                len(re.findall(r"\w+", old)) - len(re.findall(r"\w+", new))
                for old, new in zip(texts, cleaned, strict=True)
            ]
        )
        print(f"{name}, {label}: {before:.1f}% before and {after:.1f}% after, with {words:.0f} words cut from a text")


def _status(plan: Plan, text: str) -> str:
    """Findings are left out, to save time: they never make a verdict "points"."""
    assessment = assess(plan.reviewer.evidence(plan.parsed.revised(text)), (), plan.anonymizer.say)
    return "points" if assessment.points else "leans" if assessment.warnings else "no_sign"


def verdict(arguments: argparse.Namespace) -> None:
    """Each text is judged as its writer's, and as three strangers'."""
    counts: dict[str, Counter[tuple[str, str]]] = {}
    for name in arguments.split:
        split = load_split(arguments.data, name)
        attack, versions, authors = Attack(split), _versions(split, name, arguments), list(split.known)
        versions[f"first {SHORTEST_TO_TELL} words"] = [cut(text, SHORTEST_TO_TELL)[0] for text in versions["original"]]
        caught = {label: mean_hits(attack.unaware(texts)) >= 0.5 for label, texts in versions.items()}
        for author, plan in _plans(split, arguments.knowledge):
            rivals = [other for other in authors if other != author]
            for at, sample in enumerate(split.questioned):
                is_stranger = sample.author != author and (at - rivals.index(sample.author)) % len(rivals) < _STRANGERS
                for label, texts in versions.items() if is_stranger or sample.author == author else ():
                    group = "strangers'" if is_stranger else "caught" if caught[label][at] else "not caught"
                    counts.setdefault(label, Counter())[group, _status(plan, texts[at])] += 1
    rows = []
    for label, counted in counts.items():
        for group in ("caught", "not caught", "strangers'"):
            sizes = [counted[group, status] for status in ("points", "leans", "no_sign")]
            rows.append((f"{label}: {group}", sum(sizes), *(f"{size / max(sum(sizes), 1):.0%}" for size in sizes)))
    print(text_table(["", "texts", "points", "leans", "no sign"], rows))


def speed(arguments: argparse.Namespace) -> None:
    """CPU time of a check after one more sentence is typed into 500 words, and of natasha's parse of them."""
    from stylo_tf.anonymization.ru.syntax.neural import guess_syntax

    split, checks, parses = load_split(arguments.data, arguments.split[0]), [], []
    for author, plan in _plans(split, arguments.knowledge):
        text = cut("\n".join(sample.text for sample in split.questioned if sample.author == author), 500)[0]
        plan.check(text)
        started = time.process_time()
        plan.check(f"{text} Вчера я снова думала об этом.")
        checks.append(time.process_time() - started)
        guess_syntax(plan.parsed.revised(text).tokens.sentences())
        parses.append(time.process_time() - started - checks[-1])
    ratio = np.median(checks) / np.median(parses)
    print(f"A check: median {np.median(checks):.2f} s, longest {max(checks):.2f} s; {ratio:.1f} times natasha's parse")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    for run in (planted, sheet, idle, removal, verdict, speed):
        command = commands.add_parser(run.__name__, help=run.__doc__)
        command.set_defaults(run=run)
        for name in {"sheet": ["sheet", "key"], "idle": ["answers", "key"]}.get(run.__name__, []):
            command.add_argument(name, type=Path)
        if run in (removal, verdict, speed):
            command.add_argument("--data", type=Path, required=True)
            command.add_argument("--split", choices=SPLITS, nargs="+", default=["posts"])
            command.add_argument("--knowledge", choices=("own", "suspects"), default="own")
            command.add_argument("--settings", nargs="*", default=[], help="rewrites, as for safety.py")
            command.add_argument("--work", type=Path, help="keeps the rewrites")
            command.add_argument("--drafts", type=Path, help="a folder of rewrites, named as the samples")
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
