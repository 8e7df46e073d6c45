"""Generated authors: each has their own odds for the same sentence frames and words."""

import zlib

import numpy as np
import pytest

from stylo_tf.attribution import Settings, save_model, train
from stylo_tf.models import NetworkShape, Recipe

LANGUAGES = {
    "en": (
        [
            "The {n} {v} the {n} of the {n}.",
            "It was a {a} {n}, and he {v} it.",
            "However, they had not {v} any {n} upon the {n}.",
            "Why should we have {v} that {a} {n}?",
            "“I {v} my {n},” she said, “but you did not.”",
            "While the {n} {v} a {n}, there was no {n}; so it is.",
            "By this {n} (which is very {a}) all were {v}!",
            "Although his {n} is {a}, {a} and {a}, nobody {v} it with a {n}.",
            "Perhaps there are some {a} things in a {n}: one can never tell.",
            "You would always be {a} if only they {v} her from the {n}.",
        ],
        {
            "n": "garden window letter river doctor village horse table candle market",
            "v": "watched opened painted carried followed visited cleaned moved",
            "a": "old green heavy narrow quiet strange",
        },
    ),
    "ru": (
        [
            "Он {v} {n}, и это было {a}.",
            "Однако {n} был уже там, где никто не {v} его.",
            "Почему же ты так {a} {v} этот {n}?",
            "— Я {v} {n}, — сказал он, — а вы нет.",
            "Когда брат {v} {n}, мы только молчали; вот и все.",
            "Если бы не {n} (очень старый), то все было бы {a}!",
        ],
        {"n": "дом стол сад мост поезд город", "v": "видел строил искал нашел забыл", "a": "тихо быстро странно легко"},
    ),
    "de": (
        [
            "Der {n} ist nicht {a}, und wir {v} ihn.",
            "Warum {v} sie den {n} auf dem {n}?",
            "Ich weiß, dass ein {n} sehr {a} ist; aber das genügt nicht.",
            "Doch mit dem {n} sind sie immer {a} gewesen!",
        ],
        {"n": "Garten Brief Fluss Tisch Markt", "v": "sehen suchen finden malen", "a": "alt grün schwer still"},
    ),
}


def prose(author, work=0, words=1200, language="en"):
    frames, fillers = LANGUAGES[language]
    habits, random = (np.random.default_rng([zlib.crc32(author.encode()), *more]) for more in ([], [work + 1]))
    odds = habits.dirichlet(np.full(len(frames), 0.9))
    tastes = {kind: habits.dirichlet(np.full(len(own.split()), 4)) for kind, own in fillers.items()}
    sentences = []
    while words > 0:
        first, *rest = frames[random.choice(len(frames), p=odds)].split("{")
        filled = [random.choice(fillers[part[0]].split(), p=tastes[part[0]]) + part[2:] for part in rest]
        sentences.append(first + "".join(filled))
        words -= len(sentences[-1].split())
    return " ".join(sentences)


def write_corpus(folder, authors=("ann", "bob", "cy", "di"), works=range(3), **options):
    for author in authors:
        (folder / author).mkdir(parents=True, exist_ok=True)
        for work in works:
            (folder / author / f"{work}.txt").write_text(prose(author, work, **options), encoding="utf-8")
    return folder


@pytest.fixture(name="prose", scope="session")
def prose_fixture():
    return prose


@pytest.fixture(name="write_corpus", scope="session")
def write_corpus_fixture():
    return write_corpus


@pytest.fixture(scope="session")
def small_network():
    shape = NetworkShape(embedding_width=8, filters=12, pos_units=6, sentence_units=8, attention_units=6)
    return {"shape": shape, "recipe": Recipe(steps=(60, 60), batch_size=16, learning_rate=0.03, tags=20)}


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("corpus"))


@pytest.fixture(scope="session")
def unseen(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("unseen"), works=[7])


@pytest.fixture(scope="session")
def ensemble(corpus, small_network):
    return train(corpus, Settings(**small_network))


@pytest.fixture(scope="session")
def stored(ensemble, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored") / "model"
    save_model(ensemble, folder)
    return folder
