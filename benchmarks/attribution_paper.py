"""Table 2 and the three studies of Jafariakinabad et al. (2020) on PAN 2012 task I, with the paper's recipe.

As in the paper, validation is on a random tenth of the training novels' segments. Nothing is chosen by it.
"""

import argparse
import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from stylo_tf.atomic import write_text
from stylo_tf.attribution.answers import majority_vote
from stylo_tf.attribution.architectures import make_member
from stylo_tf.attribution.settings import Settings
from stylo_tf.attribution.training import read_corpus
from stylo_tf.corpus.loading import Corpus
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
    "share": [
        Run(name, share=share) for name in PUBLISHED if "lstm" in name for share in (0.1, 0.2, 0.3, 0.5, 0.7, 1.0)
    ],
}


def _settings(run: Run, seed: int, epochs: float, word_vectors: Path | None) -> Settings:
    if run.recipe == "default":
        return Settings(run.architecture, seed)
    return Settings(
        run.architecture,
        seed,
        keep_pronouns=True,
        word_vectors=word_vectors if run.architecture.startswith("lexical") else None,
        shape=replace(_SHAPE, receptive_fields=run.fields, depth=run.depth),
        recipe=replace(RECIPES["paper"], sentences=run.sentences, tags=run.tags, epochs=epochs),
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


def _rows(arguments: argparse.Namespace, runs: list[Run], known: Corpus, asked: Corpus) -> Iterator[list[str]]:
    for run in runs:
        results = []
        for seed in range(arguments.seeds):
            vectors = arguments.word_vectors.name if arguments.word_vectors else "none"
            kept = arguments.work / f"{run} epochs={arguments.epochs:g} vectors={vectors} seed={seed}.json"
            if not kept.exists():
                settings = _settings(run, seed, arguments.epochs, arguments.word_vectors)
                write_text(kept, json.dumps(_measure(run, settings, known, asked)))
            results.append(json.loads(kept.read_bytes()))
        yield [str(run), *(f"{value:.1f}" for value in np.mean(results, axis=0)), PUBLISHED.get(str(run), "")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds pan12-I/")
    parser.add_argument("--work", type=Path, default=Path("build/attribution-paper"), help="keeps results, to resume")
    parser.add_argument("--studies", nargs="+", choices=STUDIES, default=list(STUDIES))
    parser.add_argument("--architectures", nargs="+", choices=PUBLISHED, default=list(PUBLISHED))
    parser.add_argument("--seeds", type=int, default=1, help="the paper averages 10")
    parser.add_argument("--epochs", type=float, default=30)
    parser.add_argument("--word_vectors", type=Path, help="GloVe-format; without it, words start at random")
    arguments = parser.parse_args()
    known, asked = (read_corpus(arguments.data / "pan12-I" / part, Settings()) for part in ("train", "test"))
    for study in arguments.studies:
        header = (study, "Validation %", "Test %", "Novels", "CPU seconds", "The paper's")
        runs = [run for run in STUDIES[study] if run.architecture in arguments.architectures]
        print(text_table(header, _rows(arguments, runs, known, asked)), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
