"""Do the pretrained style encoders help on authors whom they never saw? With --train, rebuilds them first.

python -m benchmarks.presets --data DIR [--train]
"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from stylo_tf.attribution import SyntacticNetwork
from stylo_tf.corpus.documents import Document
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.corpus.works import Work, find_works
from stylo_tf.models.backend import import_keras
from stylo_tf.models.presets import SHIPPED, Preset, load_preset, save_preset
from stylo_tf.text.language import has_old_spelling

# The language, the corpora to learn from, how many characters of each work, and the corpus of unseen authors.
PLANS = {
    "style_en": ("en", ("british-fiction", "federalist/known"), 600_000, "pan12-I"),
    "style_ru": ("ru", ("ru-background",), 120_000, "ru-bench"),
}
PROBE_CHARACTERS, PASSAGE_WORDS, UNTRAINED_SEEDS = 40_000, 1000, 3


def middle(work: Work, characters: int) -> str:
    text = work.read()
    return text[max(len(text) - characters, 0) // 2 :][:characters]


def pretrain(name: str, works: list[Work]) -> None:
    language, _, characters, _ = PLANS[name]
    front_end = FrontEnd(language)
    texts = [(text, work.author) for work in works if not has_old_spelling(text := middle(work, characters))]
    network = SyntacticNetwork().fit([front_end.read(text) for text, _ in texts], [author for _, author in texts])
    weights = {key: value for key, value in network.weights_.items() if not key.startswith("classifier/")}
    reading = str(front_end.analyser_name), tuple(network.names_), network.recipe.sentences, network.recipe.tags
    save_preset(Preset(language, *reading, network.shape, weights), SHIPPED / name, "float16")
    print(f"{name}: trained on {len(texts)} works by {len(network.classes_)} authors", flush=True)


def passages(corpus: Path, language: str, seen: set[str]) -> tuple[list[Document], list[str]]:
    front_end = FrontEnd(language)
    rows = [
        (passage, work.author)
        for work in find_works(corpus)
        if work.author not in seen
        for passage in front_end.read(middle(work, PROBE_CHARACTERS)).split(PASSAGE_WORDS)
    ]
    return [passage for passage, _ in rows], [author for _, author in rows]


def probe(name: str, corpus: Path, seen: set[str]) -> None:
    preset, keras = load_preset(name), import_keras()
    (known, authors), (unknown, truth) = (passages(corpus / part, preset.language, seen) for part in ("train", "test"))

    def accuracy(pretrained: bool, seed: int) -> float:
        keras.utils.set_random_seed(seed)
        vectors = preset.embed([*known, *unknown], preset.encoder(pretrained))
        classifier = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
        return 100 * classifier.fit(vectors[: len(known)], authors).score(vectors[len(known) :], truth)

    untrained = np.round([accuracy(False, seed) for seed in range(UNTRAINED_SEEDS)], 1)
    print(f"{name}: {len(set(authors))} unseen authors, {len(unknown)} passages of other works of {corpus.name}")
    print(f"  pretrained {accuracy(True, 0):.1f}%, untrained {untrained.mean():.1f}% {untrained.tolist()}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--train", action="store_true")
    parser.add_argument("--preset", choices=PLANS, action="append")
    arguments = parser.parse_args()
    for name in arguments.preset or PLANS:
        _, corpora, _, unseen = PLANS[name]
        works = [work for corpus in corpora for work in find_works(arguments.data / corpus)]
        if arguments.train:
            pretrain(name, works)
        probe(name, arguments.data / unseen, {work.author for work in works})


if __name__ == "__main__":
    main()
