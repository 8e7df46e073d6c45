import random
from functools import partial
from pathlib import Path

import pytest

from stylo_tf.anonymization.engine.pipeline import Engine
from stylo_tf.anonymization.engine.statistics.background import load_background
from stylo_tf.anonymization.ru import DATED_BACKGROUND, RUSSIAN
from stylo_tf.text.morphology import load_morphology
from tests.support.edits import offered_texts


@pytest.fixture(scope="session")
def engine():
    return Engine(RUSSIAN, load_background(DATED_BACKGROUND), load_morphology())


@pytest.fixture(scope="session")
def post():
    return (Path(__file__).parents[2] / "examples" / "post.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def offers(engine):
    return partial(offered_texts, engine.morphology)


# Four made-up writers who tell the same things, each with their own pet words.
HABITS = {
    "anna": ("только", "очень", "потому что", "вдруг", "опять", "огромный"),
    "boris": ("лишь", "весьма", "так как", "внезапно", "снова", "громадный"),
    "vera": ("лишь", "крайне", "потому что", "неожиданно", "вновь", "громадный"),
    "gleb": ("только", "весьма", "так как", "неожиданно", "снова", "большой"),
}
TEMPLATES = [
    "{who} пришел {0} вечером, {2} долго работал {where}.",
    "{who} был {1} доволен и {4} заговорил о погоде.",
    "{who} {3} увидел {5} дом и остановился {where}.",
    "{who} {4} вернулся домой, {2} забыл ключи {where}.",
    "Дорога была {1} длинная, и мы отдыхали {0} ночью.",
]


@pytest.fixture(scope="session")
def write_as():
    def write_as(author, sentences, seed):
        pick = random.Random(f"{author}{seed}").choice
        people, places = ["Сосед", "Брат", "Учитель", "Старик", "Отец"], ["в саду", "на почте", "у реки", "в городе"]
        return " ".join(
            pick(TEMPLATES).format(*HABITS[author], who=pick(people), where=pick(places)) for _ in range(sentences)
        )

    return write_as


@pytest.fixture(scope="session")
def suspects(tmp_path_factory, write_as):
    root = tmp_path_factory.mktemp("suspects")
    for author in HABITS:
        (root / author).mkdir()
        for work in range(2):
            (root / author / f"{work}.txt").write_text(write_as(author, 90, work), encoding="utf-8")
    return root


@pytest.fixture
def post_file(tmp_path, post):
    path = tmp_path / "пост.txt"
    path.write_text(post, encoding="utf-8")
    return path
