import itertools

import numpy as np
import pytest

from stylo_tf.models.rewriter import Architecture
from stylo_tf.models.rewriter.store import StoredRewriter
from stylo_tf.models.rewriter.vocabulary import END, Vocabulary

# Model-written.
SUBJECTS = ["Сосед", "Старый учитель", "Мой брат", "Доктор"]
DEEDS = ["быстро закрыл окно", "вчера принес нам книгу", "долго смотрел на реку", "не нашел письма"]
ENDINGS = [".", ", однако никто этого не заметил.", ", и в доме стало тихо!"]


@pytest.fixture(scope="session")
def untrained():
    """Random weights, under which positions halt at different steps and outputs end at different lengths."""
    architecture = Architecture(hidden_size=16, filter_size=24, num_heads=2, act_max_steps=3)
    chance = np.random.default_rng(0)
    weights = {
        name: (chance.normal(size=shape) * (0.1 if "halting" in name else 0.3) + name.endswith("scale")).astype("f")
        for name, shape in architecture.weight_shapes().items()
    }
    weights["embedding"][END] *= 3
    return StoredRewriter(architecture, Vocabulary.shipped().with_styles(["Anna", "Boris"]), weights)


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    root = tmp_path_factory.mktemp("russian") / "corpus"
    for author, subject in zip(["Anna", "Anna", "Boris", "Vera"], SUBJECTS, strict=True):
        (root / author).mkdir(parents=True, exist_ok=True)
        text = " ".join(f"{subject} {deed}{ending}" for deed, ending in itertools.product(DEEDS, ENDINGS))
        (root / author / f"{len(subject)}.txt").write_text(text, encoding="utf-8")
    return root
