"""`verify` on cases whose authors its calibration never saw."""

import argparse
import csv
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np

from stylo_tf.attribution import Verification, verify, verify_pairs
from stylo_tf.attribution.metrics import equal_error_rate
from stylo_tf.attribution.verification.ratios import cost, least_cost
from stylo_tf.corpus.works import Work, find_works

_EXCERPTS_PER_WORK = 3


def _excerpts(work: Work, words: int, number: int = 1) -> list[str]:
    whole = work.read().split()
    starts = (max(len(whole) - words, 0) * place // (number + 1) for place in range(1, number + 1))
    return [" ".join(whole[start : start + words]) for start in starts]


def _by_author(folder: Path) -> dict[str, list[Work]]:
    return {author: list(works) for author, works in groupby(find_works(folder), lambda work: work.author)}


def _report(name: str, cases: Sequence[Verification], truth: Sequence[bool]) -> None:
    same, ratios = np.array(truth), np.array([case.log_likelihood_ratio for case in cases])
    print(
        f"{name}: {same.sum()} + {(~same).sum()} cases, Cllr {cost(ratios, same):.3f}, Cllr-min "
        f"{least_cost(ratios, same):.3f}, EER {equal_error_rate(ratios[same], ratios[~same]):.1%}; the trials "
        f"expected Cllr {np.mean([case.cllr for case in cases]):.3f}"
    )
    print(
        f"  Support of 1 or more: {(ratios[same] >= 1).sum() + (ratios[~same] <= -1).sum()} right, "
        f"{(ratios[~same] >= 1).sum()} for an innocent author, {(ratios[same] <= -1).sum()} against the true one; "
        f"the highest for an innocent author is {ratios[~same].max():+.2f}"
    )
    for at, method in enumerate(cases[0].methods):
        alone = np.array([case.methods[at].log_likelihood_ratio for case in cases])
        print(f"  {method.name} alone: Cllr {cost(alone, same):.3f}")


def ru_bench(data: Path) -> None:
    """2,000 words against 4,000. Each excerpt is tried against its author, and against one other in turn."""
    background = [(author, works) for author, works in _by_author(data / "ru-background").items() if len(works) > 1]
    reference = {author: [_excerpts(work, 4000)[0] for work in works[:2]] for author, works in background[:24]}
    known = [[_excerpts(work, 2000)[0] for work in works[:2]] for works in _by_author(data / "ru-bench/train").values()]
    pairs = []
    for author, works in enumerate(_by_author(data / "ru-bench/test").values()):
        texts = [text for work in works for text in _excerpts(work, 2000, _EXCERPTS_PER_WORK)]
        for shift, text in enumerate(texts, start=1):
            pairs += [(known[author], text), (known[(author + shift) % len(known)], text)]
    _report("ru-bench", verify_pairs(pairs, reference), [True, False] * (len(pairs) // 2))


def enron(data: Path) -> None:
    """Half of the authors are the reference for the others' cases, and then the reverse."""
    mails: dict[str, defaultdict[str, list[str]]] = {"known": defaultdict(list), "unknown": defaultdict(list)}
    with (data / "studies/enron/enron_big.csv").open(encoding="utf-8", newline="") as stream:
        for row in csv.DictReader(stream):
            mails[row["texttype"]][row["author"]].append(row["text"])
    known, unknown = mails.values()
    cases: list[Verification] = []
    authors, truth = sorted(known), []
    for tried, others in ((authors[::2], authors[1::2]), (authors[1::2], authors[::2])):
        claims = [(tried[(at + shift) % len(tried)], writer) for at, writer in enumerate(tried) for shift in range(4)]
        claims = [(claimed, writer) for claimed, writer in claims if unknown[writer]]
        reference = {author: known[author] + unknown[author] for author in others}
        # The content words are letters already, which a tagger would only confuse.
        pairs = [(known[claimed], unknown[writer]) for claimed, writer in claims]
        cases += verify_pairs(pairs, reference, language="other")
        truth += [claimed == writer for claimed, writer in claims]
    _report("Enron", cases, truth)


def disguised(data: Path) -> None:
    """The first 12 authors' obfuscated essays against each of the 12, with the other authors as the reference."""
    everything = _by_author(data / "brennan-greenstadt")
    plain = {
        author: [work.path for work in works if work.title.startswith("samples/")]
        for author, works in everything.items()
    }
    tried = sorted(plain, key=lambda author: (len(author), author))[:12]
    essays = {author: [work.path for work in everything[author] if "obfuscation" in work.title] for author in tried}
    claims = [(claimed, writer) for claimed in tried for writer in tried if essays[writer]]
    reference = {author: paths for author, paths in plain.items() if author not in tried}
    cases = verify_pairs([(plain[claimed], essays[writer]) for claimed, writer in claims], reference)
    _report("Disguised", cases, [claimed == writer for claimed, writer in claims])


def caesar(data: Path) -> None:
    for case in verify(*(data / "studies/latin" / part for part in ("known", "reference", "questioned"))):
        print(f"{Path(case.file).stem}: score {case.score:.2f}, ratio {case.log_likelihood_ratio:+.2f}")


def main() -> None:
    tasks = {task.__name__: task for task in (ru_bench, enron, disguised, caesar)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds the corpora")
    parser.add_argument("--only", choices=tasks, action="append", help="default: all")
    arguments = parser.parse_args()
    for name in arguments.only or tasks:
        tasks[name](arguments.data)


if __name__ == "__main__":
    main()
