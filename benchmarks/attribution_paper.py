"""Table 2 and the three studies of Jafariakinabad et al. (2020) on PAN 2012 task I, with the paper's recipe.

As in the paper, validation is on a random tenth of the training novels' segments. Nothing is chosen by it.
"""

import argparse
import json
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from benchmarks.attribution import load
from stylo_tf.atomic import write_text
from stylo_tf.attribution.answers import majority_vote
from stylo_tf.attribution.architectures import make_member
from stylo_tf.attribution.settings import Settings
from stylo_tf.corpus.loading import Corpus
from stylo_tf.corpus.works import find_works
from stylo_tf.models.recipes import RECIPES, NetworkShape
from stylo_tf.reports.tables import text_table

# Validation and test segments in percent, and novels of 14.
PUBLISHED = {
    "word_svm": "90.71, 58.35, 11",
    "pos_svm": "89.60, 69.66, 13",
    "cnn_lstm": "93.22, 78.76, 14",
    "lstm_lstm": "95.00, 74.40, 14",
    "lexical_cnn_lstm": "98.88, 64.12, 11",
    "lexical_lstm_lstm": "96.83, 63.92, 12",
}
# The paper gives no sizes. These are small, so that 30 epochs take minutes.
_SHAPE = NetworkShape(filters=48, pos_units=16, sentence_units=24, attention_units=24)


@dataclass(frozen=True)
class Run:
    architecture: str
    fields: tuple[int, ...] = (3, 5)
    depth: int = 1
    sentences: int = 100
    tags: int = 30
    share: float = 1.0
    recipe: str = "paper"

    def __str__(self) -> str:
        changed = [f"{key}={value}" for key, value in vars(self).items() if value != getattr(Run, key, value)]
        return " ".join([self.architecture, *changed])


STUDIES = {
    "default": [Run("cnn_lstm", recipe="default")],
    "table": [Run(name) for name in PUBLISHED],
    "fields": [Run("cnn_lstm", (field,), depth) for depth in (1, 2, 3) for field in (2, 3, 4, 5)],
    "lengths": [Run("lstm_lstm", sentences=count, tags=tags) for tags in (10, 20, 30) for count in (20, 50, 100)],
    "share": [Run(name, share=share) for name in PUBLISHED if "lstm" in name for share in (0.1, 0.3, 0.5, 1.0)],
}
# What runs along each study's plot, that axis's label, and the name of a run's line.
_PLOTS: dict[str, tuple[Callable[[Run], float], str, str]] = {
    "fields": (lambda run: run.fields[0], "Receptive field", "Layers: {depth}"),
    "lengths": (lambda run: run.sentences, "Sentences in a segment", "{tags} tags a sentence"),
    "share": (lambda run: run.share, "Share of each training novel", "{architecture}"),
}


def _settings(run: Run, seed: int, arguments: argparse.Namespace) -> Settings:
    if run.recipe == "default":
        return Settings(run.architecture, seed)
    return Settings(
        run.architecture,
        seed,
        keep_pronouns=True,
        word_vectors=arguments.word_vectors if run.architecture.startswith("lexical") else None,
        shape=replace(_SHAPE, receptive_fields=run.fields, depth=run.depth),
        recipe=replace(
            RECIPES["paper"],
            sentences=run.sentences,
            tags=run.tags,
            epochs=arguments.epochs,
            learning_rate=arguments.learning_rate,
        ),
    )


def _measure(run: Run, settings: Settings, known: Corpus, asked: Corpus) -> list[float]:
    """Validation and test accuracy on segments, novels right by majority, and CPU seconds."""
    started, member = time.process_time(), make_member(run.architecture, settings, "en")
    if "svm" in run.architecture:
        member.set_params(segment_words=None, least_squares=False, features=20_000)
    validation = np.nan
    if run.recipe == "default":
        member.fit(known.documents, known.labels)
    else:
        parts = [document.segments(run.sentences) for document in known.documents]
        parts = [own[: max(round(run.share * len(own)), 1)] for own in parts]
        segments = np.array([segment for own in parts for segment in own], object)
        labels = np.repeat(known.labels, list(map(len, parts)))
        held = np.random.default_rng(settings.seed).permutation(len(labels)) < len(labels) / 10
        validation = member.fit(segments[~held], labels[~held]).score(segments[held], labels[held])
    scores = [member.predict_proba(document.segments(run.sentences)) for document in asked.documents]
    test = np.concatenate([own.argmax(axis=1) == label for own, label in zip(scores, asked.labels, strict=True)]).mean()
    novels = sum(majority_vote(own)[0][0] == label for own, label in zip(scores, asked.labels, strict=True))
    return [100 * float(validation), 100 * float(test), int(novels), time.process_time() - started]


def _means(arguments: argparse.Namespace, run: Run, known: Corpus, asked: Corpus) -> list[float]:
    """Of `_measure`, over the seeds."""
    vectors, results = arguments.word_vectors.name if arguments.word_vectors else "none", []
    size = f"authors={arguments.authors} epochs={arguments.epochs:g} rate={arguments.learning_rate:g}"
    for seed in range(arguments.seeds):
        kept = arguments.work / f"{run} {size} vectors={vectors} seed={seed}.json"
        if not kept.exists():
            write_text(kept, json.dumps(_measure(run, _settings(run, seed, arguments), known, asked)))
        results.append(json.loads(kept.read_bytes()))
    return np.mean(results, axis=0).tolist()


def _first_authors(folder: Path, count: int) -> Corpus:
    works = find_works(folder)
    authors = sorted({work.author for work in works})[:count]
    return load([work for work in works if work.author in authors])


def _plot(accuracies: dict[str, dict[Run, float]], path: Path) -> None:
    figure = Figure(figsize=(4 * len(accuracies), 3.4), layout="constrained")
    for axes, (study, found) in zip(
        figure.subplots(1, len(accuracies), squeeze=False)[0], accuracies.items(), strict=True
    ):
        along, label, line = _PLOTS[study]
        names = {run: line.format(**vars(run)) for run in found}
        for name, runs in groupby(found, names.get):
            axes.plot(*zip(*((along(run), found[run]) for run in runs), strict=True), "o-", label=name)
        axes.set(xlabel=label, xticks=sorted(set(map(along, found))), ylabel="Test segments right, %", ylim=(0, 100))
        axes.legend(fontsize="small")
    figure.savefig(path, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds pan12-I/")
    parser.add_argument("--work", type=Path, default=Path("build/attribution-paper"), help="keeps results, to resume")
    parser.add_argument("--studies", nargs="+", choices=STUDIES, default=list(STUDIES))
    parser.add_argument("--architectures", nargs="+", choices=PUBLISHED, default=list(PUBLISHED))
    parser.add_argument("--seeds", type=int, default=1, help="the paper averages 10")
    parser.add_argument("--epochs", type=float, default=30)
    parser.add_argument("--word_vectors", type=Path, help="GloVe-format; without it, words start at random")
    parser.add_argument("--learning_rate", type=float, default=RECIPES["paper"].learning_rate)
    parser.add_argument("--authors", type=int, default=14, help="keep only the first so many")
    parser.add_argument("--figure", type=Path, help="gets the three studies' plots")
    arguments = parser.parse_args()
    known, asked = (_first_authors(arguments.data / "pan12-I" / part, arguments.authors) for part in ("train", "test"))
    accuracies = {}
    for study in arguments.studies:
        runs = [run for run in STUDIES[study] if run.architecture in arguments.architectures]
        means = {run: _means(arguments, run, known, asked) for run in runs}
        rows = ([str(run), *(f"{value:.1f}" for value in means[run]), PUBLISHED.get(str(run), "")] for run in runs)
        header = (study, "Validation %", "Test %", "Novels", "CPU seconds", "The paper's")
        print(text_table(header, rows), end="\n\n", flush=True)
        if study in _PLOTS:
            accuracies[study] = {run: test for run, (_, test, *_) in means.items()}
    if arguments.figure and accuracies:
        _plot(accuracies, arguments.figure)


if __name__ == "__main__":
    main()
