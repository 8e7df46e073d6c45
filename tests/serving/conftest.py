import pytest

from stylo_tf.attribution import Settings, save_model, train
from stylo_tf.models import NetworkShape, Recipe
from tests.attribution.conftest import write_corpus

SHAPE = NetworkShape(embedding_width=8, filters=12, pos_units=6, sentence_units=8, attention_units=6)
RECIPE = Recipe(steps=(40, 40), batch_size=16, learning_rate=0.03, tags=12)


@pytest.fixture(scope="session")
def small_model(tmp_path_factory):
    def make(corpus=None, architecture="cnn_lstm", recipe=RECIPE, topic_blind=False, **options):
        folder = tmp_path_factory.mktemp("served")
        corpus = corpus or write_corpus(folder / "corpus", ("ann", "bob", "Чехов"), range(2), words=600, **options)
        settings = Settings(architecture, shape=SHAPE, recipe=recipe, topic_blind=topic_blind)
        save_model(train(corpus, settings), folder / "model")
        return folder / "model"

    return make
