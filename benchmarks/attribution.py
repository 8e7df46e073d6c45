"""The default model on seven corpora, beside its members and, with `--peers`, two peers (needs faststylometry)."""

import argparse
import json
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from stylo_tf.atomic import write_text
from stylo_tf.attribution import Attributor, Evaluation, Settings, attribute, evaluate, load_model, save_model, train
from stylo_tf.attribution.held_out import SEGMENT, WHOLE, draw_samples
from stylo_tf.attribution.rolling import Rolling, roll
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.corpus.loading import Corpus, load_corpus
from stylo_tf.corpus.works import Work, find_works
from stylo_tf.reports.tables import json_text

Figures = dict[str, Any]

_SPLICES, _SPLICED_WORDS = 23, (7000, 9000)
_BRITISH_WORDS = 25_000
_MISSES_LISTED = 5
SURE = 0.95


@dataclass(frozen=True)
class Run:
    """`folder` keeps the model."""

    data: Path
    folder: Path
    seed: int
    peers: bool


def load(works: Sequence[Work], language: str = "en") -> Corpus:
    return load_corpus("benchmark", works, FrontEnd(language, tagged=language != "other"))


def trained(corpus: Corpus, run: Run) -> tuple[Attributor, Figures]:
    timing = run.folder.with_suffix(".seconds")
    if not timing.exists():
        started = time.process_time()
        save_model(train(corpus, Settings(seed=run.seed)), run.folder)
        write_text(timing, f"{time.process_time() - started:.0f}")
    return load_model(run.folder), {"training, CPU seconds": int(timing.read_text(encoding="utf-8"))}


def _ours(evaluation: Evaluation) -> Figures:
    missed = [work for work in evaluation.works if work.predicted != work.author]
    return {
        "works": len(evaluation.works),
        "segments": int(evaluation.confusion.sum()),
        "accuracy on works": evaluation.member_accuracy | {"ensemble": evaluation.accuracy},
        "accuracy on segments": evaluation.member_segment_accuracy | {"ensemble": evaluation.segment_accuracy},
        "majority vote": evaluation.majority_accuracy,
        "by length: top right, named right, named wrong, strangers refused": {
            rates.words: [rates.accuracy, rates.right, rates.wrong, rates.strangers_refused]
            for rates in evaluation.by_length
        },
        "calibration error": evaluation.calibration_error,
        "confidence less accuracy": np.average(
            [own.confidence - own.accuracy for own in evaluation.reliability],
            weights=[own.count for own in evaluation.reliability],
        ).item(),
        "works named right, named wrong, and wrong at 95% or more": [
            sum(work.verdict == "attributed" and work.predicted == work.author for work in evaluation.works),
            sum(work.verdict == "attributed" for work in missed),
            sum(work.verdict == "attributed" and work.probability >= SURE for work in missed),
        ],
        "missed works": [f"{Path(own.file).name}: {own.predicted}" for own in missed][:_MISSES_LISTED],
    }


def _peers(run: Run, known: Corpus, asked: Corpus, lengths: Sequence[int]) -> Figures:
    """If `asked` is `known`, leaves out in turn each work whose author has another."""
    if not run.peers:
        return {}
    from benchmarks.attribution_peers import PEERS, Split

    samples = draw_samples(asked.documents, asked.labels, whole=True)
    rows = np.flatnonzero(np.isin(samples.lengths, lengths))
    sources, questions = samples.sources[rows], [samples.documents[row] for row in rows]
    works, truths = np.arange(len(known.sources)), np.array([asked.sources[at].author for at in sources], object)
    splits = [Split(works >= 0, sources >= 0)]
    if asked is known:
        splits = [Split(works != at, sources == at) for at in works[np.bincount(known.labels)[known.labels] > 1]]
    answered = np.any([split.questions for split in splits], axis=0)
    figures = {}
    for name, peer in PEERS.items():
        right = peer(known.documents, [source.author for source in known.sources], questions, splits) == truths
        figures[name] = {
            {WHOLE: "works", SEGMENT: "segments"}.get(length, f"{length} words"): float(right[chosen].mean())
            for length in lengths
            for chosen in [answered & (samples.lengths[rows] == length)]
        }
    return figures


def promises(model: Attributor, evaluation: Evaluation) -> Figures:
    """By length: the share named wrong, and the upper end of the interval that `train` gave for it."""
    upper = {rates.words: (rates.intervals["wrong"] or (0, 1))[1] for rates in model.calibration.rates}
    pairs = {rates.words: [rates.wrong, upper[rates.words]] for rates in evaluation.by_length if rates.words in upper}
    return {"named wrong, and promised at most": pairs, "kept": all(wrong <= most for wrong, most in pairs.values())}


def _changes(rolling: Rolling) -> list[tuple[int, str]]:
    """Where each top candidate's part begins."""
    return [(next(own).first_word, author) for author, own in groupby(rolling.stretches, lambda own: own.author)]


def _splices(model: Attributor, works: Sequence[Work]) -> Figures:
    """Each author's test work, from its middle, followed by the next author's; and the same length unspliced."""
    firsts = [next(own) for _, own in groupby(works, lambda work: work.author)][:_SPLICES]
    middles = [words[len(words) // 2 - sum(_SPLICED_WORDS) // 2 :] for words in (own.read().split() for own in firsts)]
    found, exact, whole = [], [], []
    for at, (work, words) in enumerate(zip(firsts, middles, strict=True)):
        following = (at + 1) % len(firsts)
        head, tail = " ".join(words[: _SPLICED_WORDS[0]]), " ".join(middles[following][: _SPLICED_WORDS[1]])
        rolling, truth = roll(model, model.front_end.read(f"{head} {tail}")), model.front_end.read(head).word_count
        changes = _changes(rolling)
        found.append(any(abs(word - truth) <= rolling.window_words for word, _ in changes[1:]))
        exact.append(found[-1] and [author for _, author in changes] == [work.author, firsts[following].author])
        whole.append(len(_changes(roll(model, model.front_end.read(" ".join(words[: sum(_SPLICED_WORDS)]))))) == 1)
    return {
        "splices": len(found),
        "boundary within one window": sum(found),
        "and no other, with both authors right": sum(exact),
        "unspliced texts left whole": sum(whole),
    }


def _closed_set(known: Corpus, asked: Corpus, run: Run, lengths: Sequence[int]) -> Figures:
    model, figures = trained(known, run)
    left_out = {rates.words: rates.strangers_refused for rates in model.calibration.rates}
    evaluation = evaluate(asked, model)
    figures |= _ours(evaluation) | promises(model, evaluation) | {"authors left out in turn, refused": left_out}
    return figures | _peers(run, known, asked, lengths)


def pan(run: Run) -> Figures:
    tests = find_works(run.data / "pan12-I/test")
    figures = _closed_set(load(find_works(run.data / "pan12-I/train")), load(tests), run, (WHOLE, SEGMENT))
    model = load_model(run.folder)
    task_j = evaluate(run.data / "pan12-J/test", model)
    verdicts = [f"{work.author}: {work.predicted}, {work.verdict}" for work in task_j.works]
    return figures | _splices(model, tests) | {"task J": _ours(task_j) | promises(model, task_j) | {"novels": verdicts}}


def russian(run: Run) -> Figures:
    tests = find_works(run.data / "ru-bench/test")
    known = load(find_works(run.data / "ru-bench/train"), "ru")
    figures = _closed_set(known, load(tests, "ru"), run, (WHOLE, SEGMENT, 500, 2000))
    model = load_model(run.folder)
    others = [next(own) for _, own in groupby(find_works(run.data / "ru-background"), lambda work: work.author)][1::2]
    excerpts = [replace(work, text=" ".join(work.read().split()[1000:7000])) for work in others]
    refused = evaluate(load(excerpts, "ru"), model).strangers_refused
    return figures | _splices(model, tests) | {f"{len(others)} authors of ru-background, refused": refused}


def posts(run: Run) -> Figures:
    known, asked = (load(find_works(run.data / "ru-posts" / part), "ru") for part in ("known", "questioned"))
    return _closed_set(known, asked, run, (WHOLE,))


def ccat50(run: Run) -> Figures:
    known, asked = (load(find_works(run.data / "ccat50" / part)) for part in ("train", "test"))
    return _closed_set(known, asked, run, (WHOLE,))


def brennan_greenstadt(run: Run) -> Figures:
    """Tests on the pieces of each author's last source documents. A piece that spans the border is dropped."""
    samples = [work for work in find_works(run.data / "brennan-greenstadt") if work.title.startswith("samples/")]
    known, asked = [], []
    for _, group in groupby(samples, lambda work: work.author):
        pieces = [(work, set(work.path.stem.split("_")[2:])) for work in group]
        tested = set().union(*(origins for _, origins in pieces[-3:]))
        taught = [work for work, origins in pieces if not origins & tested]
        if len(taught) < len(pieces) / 3:  # Nearly all from one document.
            known += [work for work, _ in pieces]
            continue
        known += taught
        asked += [work for work, origins in pieces if origins <= tested]
    return _closed_set(load(known), load(asked), run, (WHOLE,))


def british(run: Run) -> Figures:
    """Leaves one work out, on an excerpt from the middle of each novel."""
    excerpts = []
    for work in find_works(run.data / "british-fiction"):
        words = work.read().split()
        excerpts.append(
            replace(work, text=" ".join(words[max(len(words) - _BRITISH_WORDS, 0) // 2 :][:_BRITISH_WORDS]))
        )
    corpus = load(excerpts)
    evaluation = evaluate(corpus, settings=Settings(seed=run.seed), folds=len(excerpts))
    return _ours(evaluation) | _peers(run, corpus, corpus, (WHOLE, SEGMENT))


def federalist(run: Run) -> Figures:
    known = load(find_works(run.data / "federalist/known"))
    model, figures = trained(known, run)
    answers = attribute(model, run.data / "federalist/disputed")
    disputed = load([Work("madison", "", answer.file, Path(answer.file)) for answer in answers])
    papers = [
        f"{Path(own.file).stem}: {own.author} {own.probabilities[own.author]:.2f} {own.verdict}" for own in answers
    ]
    figures |= {"to Madison": sum(answer.author == "madison" for answer in answers), "papers": papers}
    figures |= {"members": evaluate(disputed, model).member_accuracy}
    return figures | _peers(run, known, disputed, (WHOLE,))


CORPORA: dict[str, Callable[[Run], Figures]] = {
    task.__name__: task for task in (federalist, pan, russian, posts, brennan_greenstadt, ccat50, british)
}


def main(tasks: Mapping[str, Callable[[Run], Figures]], description: str | None) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="holds the unpacked corpora")
    parser.add_argument(
        "--work", type=Path, default=Path("build/attribution"), help="keeps models and results, to resume"
    )
    parser.add_argument("--corpora", nargs="+", choices=tasks, default=list(tasks))
    parser.add_argument("--peers", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for name in arguments.corpora:
        folder = arguments.work / f"{name}-{arguments.seed}"
        result = folder.with_suffix(".json")
        if not result.exists():
            run = Run(data=arguments.data, folder=folder, seed=arguments.seed, peers=arguments.peers)
            write_text(result, json_text(tasks[name](run)))
        print(f"== {name}")
        for key, value in json.loads(result.read_bytes(), parse_float=lambda text: round(float(text), 3)).items():
            print(f"{key}: {value}", flush=True)


if __name__ == "__main__":
    main(CORPORA, __doc__)
