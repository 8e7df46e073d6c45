"""The default model against every attribution target, beside its members and two peers. Needs faststylometry."""

import argparse
import json
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.attribution_peers import PEERS, Split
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


def _load(works: Sequence[Work], language: str = "en") -> Corpus:
    return load_corpus("benchmark", works, FrontEnd(language))


def _model(corpus: Corpus, folder: Path, seed: int) -> tuple[Attributor, Figures]:
    timing = folder.with_suffix(".seconds")
    if not timing.exists():
        started = time.process_time()
        save_model(train(corpus, Settings(seed=seed)), folder)
        write_text(timing, f"{time.process_time() - started:.0f}")
    return load_model(folder), {"training, CPU seconds": int(timing.read_text(encoding="utf-8"))}


def _ours(evaluation: Evaluation) -> Figures:
    missed = [work for work in evaluation.works if work.predicted != work.author]
    return {
        "works": len(evaluation.works),
        "segments": int(evaluation.confusion.sum()),
        "accuracy on works": evaluation.member_accuracy | {"ensemble": evaluation.accuracy},
        "accuracy on segments": evaluation.member_segment_accuracy | {"ensemble": evaluation.segment_accuracy},
        "majority vote": evaluation.majority_accuracy,
        "by length": [asdict(rates) for rates in evaluation.by_length],
        "calibration error": evaluation.calibration_error,
        "confidence less accuracy": np.average(
            [own.confidence - own.accuracy for own in evaluation.reliability],
            weights=[own.count for own in evaluation.reliability],
        ).item(),
        "missed works": [f"{Path(own.file).name}: {own.predicted}" for own in missed][:_MISSES_LISTED],
    }


def _peers(known: Corpus, asked: Corpus, lengths: Sequence[int]) -> Figures:
    """If `asked` is `known`, leaves out in turn each work whose author has another."""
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


def _closed_set(known: Corpus, asked: Corpus, folder: Path, seed: int, lengths: Sequence[int]) -> Figures:
    model, figures = _model(known, folder, seed)
    left_out = {rates.words: rates.strangers_refused for rates in model.calibration.rates}
    figures |= _ours(evaluate(asked, model)) | {"authors left out in turn, refused": left_out}
    return figures | _peers(known, asked, lengths)


def pan(data: Path, folder: Path, seed: int) -> Figures:
    tests = find_works(data / "pan12-I/test")
    figures = _closed_set(_load(find_works(data / "pan12-I/train")), _load(tests), folder, seed, (WHOLE, SEGMENT))
    model = load_model(folder)
    task_j = evaluate(data / "pan12-J/test", model)
    verdicts = [f"{work.author}: {work.predicted}, {work.verdict}" for work in task_j.works]
    return figures | _splices(model, tests) | {"task J": _ours(task_j) | {"novels": verdicts}}


def russian(data: Path, folder: Path, seed: int) -> Figures:
    tests = find_works(data / "ru-bench/test")
    known = _load(find_works(data / "ru-bench/train"), "ru")
    figures = _closed_set(known, _load(tests, "ru"), folder, seed, (WHOLE, SEGMENT, 500, 2000))
    model = load_model(folder)
    others = [next(own) for _, own in groupby(find_works(data / "ru-background"), lambda work: work.author)][1::2]
    excerpts = [replace(work, text=" ".join(work.read().split()[1000:7000])) for work in others]
    refused = evaluate(_load(excerpts, "ru"), model).strangers_refused
    return figures | _splices(model, tests) | {f"{len(others)} authors of ru-background, refused": refused}


def ccat50(data: Path, folder: Path, seed: int) -> Figures:
    known, asked = (_load(find_works(data / "ccat50" / part)) for part in ("train", "test"))
    return _closed_set(known, asked, folder, seed, (WHOLE,))


def brennan_greenstadt(data: Path, folder: Path, seed: int) -> Figures:
    """Tests on the pieces of each author's last source documents. A piece that spans the border is dropped."""
    samples = [work for work in find_works(data / "brennan-greenstadt") if work.title.startswith("samples/")]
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
    return _closed_set(_load(known), _load(asked), folder, seed, (WHOLE,))


def british(data: Path, folder: Path, seed: int) -> Figures:
    """Leaves one work out, on an excerpt from the middle of each novel."""
    excerpts = []
    for work in find_works(data / "british-fiction"):
        words = work.read().split()
        excerpts.append(
            replace(work, text=" ".join(words[max(len(words) - _BRITISH_WORDS, 0) // 2 :][:_BRITISH_WORDS]))
        )
    corpus = _load(excerpts)
    evaluation = evaluate(corpus, settings=Settings(seed=seed), folds=len(excerpts))
    return _ours(evaluation) | _peers(corpus, corpus, (WHOLE, SEGMENT))


def federalist(data: Path, folder: Path, seed: int) -> Figures:
    known = _load(find_works(data / "federalist/known"))
    model, figures = _model(known, folder, seed)
    answers = attribute(model, data / "federalist/disputed")
    disputed = _load([Work("madison", "", answer.file, Path(answer.file)) for answer in answers])
    papers = [
        f"{Path(own.file).stem}: {own.author} {own.probabilities[own.author]:.2f} {own.verdict}" for own in answers
    ]
    figures |= {"to Madison": sum(answer.author == "madison" for answer in answers), "papers": papers}
    figures |= {"members": evaluate(disputed, model).member_accuracy}
    return figures | _peers(known, disputed, (WHOLE,))


CORPORA: dict[str, Callable[[Path, Path, int], Figures]] = {
    task.__name__: task for task in (federalist, pan, russian, brennan_greenstadt, ccat50, british)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds the unpacked corpora")
    parser.add_argument(
        "--work", type=Path, default=Path("build/attribution"), help="keeps models and results, to resume"
    )
    parser.add_argument("--corpora", nargs="+", choices=CORPORA, default=list(CORPORA))
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for name in arguments.corpora:
        folder = arguments.work / f"{name}-{arguments.seed}"
        result = folder.with_suffix(".json")
        if not result.exists():
            write_text(result, json_text(CORPORA[name](arguments.data, folder, arguments.seed)))
        print(f"== {name}")
        for key, value in json.loads(result.read_bytes(), parse_float=lambda text: round(float(text), 3)).items():
            print(f"{key}: {value}", flush=True)


if __name__ == "__main__":
    main()
