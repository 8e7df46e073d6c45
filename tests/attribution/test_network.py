import doctest
import importlib
import os
import subprocess
import sys
from dataclasses import replace

import keras
import numpy as np
import pytest

from stylo_tf import layers
from stylo_tf.attribution import LexicalNetwork, SyntacticNetwork
from stylo_tf.attribution.members.windows import count_steps, training_batches
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.errors import InputError
from stylo_tf.models import NetworkShape, Recipe, build_attributor
from stylo_tf.models.inference import run_network
from stylo_tf.models.recipes import RECIPES
from stylo_tf.models.weights import assign_weights, weights_of

SMALL = NetworkShape(embedding_width=5, filters=4, pos_units=3, sentence_units=4, attention_units=3)
SHAPES = [SMALL, replace(SMALL, encoder="lstm"), replace(SMALL, receptive_fields=(1, 2, 4), depth=2)]
LENGTHS = np.array([[6, 1, 3], [2, 5, 0]])


def padded_tags():
    return np.random.default_rng(0).integers(1, 10, (2, 3, 6)) * (np.arange(6) < LENGTHS[..., None])


def random_model(shape, **options):
    """With biases too, since zero biases would hide padding that leaks in."""
    model, random = build_attributor(9, 3, shape, **options), np.random.default_rng(1)
    assign_weights(model, {name: random.normal(0, 0.6, own.shape) for name, own in weights_of(model).items()})
    return model


@pytest.mark.parametrize("shape", SHAPES)
def test_padding_grouping_and_numpy_all_give_the_same_logits(shape):
    model, tags = random_model(shape), padded_tags()
    expected = np.array(model(tags))
    np.testing.assert_allclose(model(np.pad(tags, ((0, 1), (0, 2), (0, 4))))[:2], expected, atol=1e-5)
    np.testing.assert_allclose(model(tags[1:, :2, :5]), expected[1:], atol=1e-5)
    if keras.backend.backend() == "tensorflow":
        np.testing.assert_allclose(random_model(shape, length_groups=7)(tags), expected, atol=1e-5)
    logits, attention = run_network(weights_of(model), shape, tags[tags > 0], LENGTHS[LENGTHS > 0], np.array([3, 2]))
    np.testing.assert_allclose(logits, expected, atol=1e-5)
    np.testing.assert_allclose([attention[:3].sum(), attention[3:].sum()], 1, atol=1e-5)


@pytest.mark.parametrize("shape", SHAPES[:2])
def test_a_row_of_padding_gives_zeros_and_finite_gradients(shape):
    model, tags = random_model(shape), np.pad(padded_tags(), ((0, 1), (0, 0), (0, 0)))
    np.testing.assert_allclose(model(tags)[-1], weights_of(model)["classifier/bias"], atol=1e-6)
    model.compile("sgd", "mse", run_eagerly=True)
    model.train_on_batch(tags, np.ones((3, 3)))
    assert all(np.isfinite(values).all() for values in weights_of(model).values())


@pytest.mark.parametrize(
    "name", ["PosEmbedding", "CnnPosEncoder", "LstmPosEncoder", "SentenceEncoder", "ContextAttention"]
)
def test_the_example_in_a_layers_docstring_runs(name):
    result = doctest.testmod(importlib.import_module(getattr(layers, name).__module__))
    assert result.attempted and not result.failed


def test_a_bad_size_is_named():
    with pytest.raises(ValueError, match="filters=0"):
        layers.CnnPosEncoder(filters=0)


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["tensorflow", "jax"])
def test_a_saved_network_reloads_in_a_new_process(backend, tmp_path):
    pytest.importorskip(backend)
    model = random_model(SHAPES[1])
    model.save(tmp_path / "network.keras")
    np.save(tmp_path / "tags.npy", padded_tags())
    script = "import stylo_tf.layers, keras, numpy as n; n.save('out', keras.saving.load_model('network.keras')(n.load('tags.npy')))"  # noqa: E501
    subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=os.environ | {"KERAS_BACKEND": backend}, check=True
    )
    np.testing.assert_allclose(np.load(tmp_path / "out.npy"), model(padded_tags()), atol=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("backend", "flags"), [("tensorflow", ["--architecture=lstm_lstm", "--recipe=paper"]), ("jax", ["--filters=8"])]
)
def test_the_trainer_learns_without_start_up_noise(backend, flags, corpus, unseen, tmp_path):
    pytest.importorskip(backend)
    command = [sys.executable, "-m", "trainers.attributor", f"--corpus={corpus}", f"--test_corpus={unseen}", *flags]
    command += [
        f"--model={tmp_path / 'model'}",
        "--sentences=10",
        "--batch_size=8",
        "--epochs=8",
        "--learning_rate=0.02",
    ]
    environment = {key: value for key, value in os.environ.items() if key != "TF_CPP_MIN_LOG_LEVEL"}
    done = subprocess.run(command, env=environment | {"KERAS_BACKEND": backend}, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    assert "right for 4 of 4" in done.stdout
    announced, *others = (line for line in done.stderr.lower().splitlines() if line.startswith("training on"))
    assert backend in announced and not others
    assert not any(
        noise in done.stderr.lower().replace(announced, "") for noise in ("cuda", "tensorflow", "absl", ".cc:")
    )


def test_the_same_seed_gives_the_same_weights_whatever_ran_before(prose, small_network):
    texts, authors = [prose(author) for author in "abcd"], list("abcd")
    first, other, again = (SyntacticNetwork(**small_network, seed=seed).fit(texts, authors) for seed in (1, 2, 1))
    for name, values in first.weights_.items():
        np.testing.assert_array_equal(values, again.weights_[name])
    assert not np.allclose(first.weights_["classifier/kernel"], other.weights_["classifier/kernel"])
    assert list(first.predict([prose(author, 1) for author in authors])) == authors


def test_the_keras_model_is_the_network_that_scores(ensemble, prose):
    network, document = ensemble.network, ensemble.front_end.read(prose("ann", 9)).part(0, 4)
    tags = np.zeros((1, 4, network.recipe.tags), int)
    for row in range(4):
        own = document.part(row, row + 1).tags[: network.recipe.tags] + 1
        tags[0, row, : len(own)] = own
    expected = keras.ops.log_softmax(network.keras_model()(tags))
    np.testing.assert_allclose(network.author_scores([document]), expected, atol=1e-4)


def test_batches_balance_authors_or_cover_each_segment_once(prose):
    documents = [FrontEnd("en").read(prose("a", words=words)) for words in (4000, 400)]
    labels, segments = np.arange(2), [document.sentence_count // 10 for document in documents]

    def first_authors(recipe):
        batch, authors = next(
            training_batches(documents, labels, lambda at, span: documents[at].tags[span] + 1, recipe, 0)
        )
        assert batch.shape == (recipe.batch_size, 10, recipe.tags) and batch[:, :, 0].all()
        return np.bincount(authors).tolist()

    assert first_authors(Recipe(sentences=10, batch_size=20)) == [10, 10]
    paper = replace(RECIPES["paper"], sentences=10, batch_size=sum(segments))
    assert first_authors(paper) == segments
    assert count_steps(documents, paper) == 30


def test_the_lexical_twin_starts_from_a_glove_file(prose, tmp_path):
    vectors = tmp_path / "vectors.txt"
    vectors.write_text("3 3\nthe 1 2 3\n. . . 0 0 0\nGarden -1 0.5 0\n", encoding="utf-8")
    frozen = Recipe(steps=(1, 1), batch_size=2, learning_rate=0.0)
    network = LexicalNetwork(SMALL, frozen, word_vectors=vectors).fit([prose("a"), prose("b")], ["a", "b"])
    np.testing.assert_allclose(network.weights_["embedding/table"][network.names_.index("garden") + 1], [-1, 0.5, 0])
    assert network.predict_proba([prose("a", 1)]).shape == (1, 2)
    for content, cause in (("the 1 2\nof 1 x\n", "line 2"), ("zzz 1 2\n", "no word")):
        vectors.write_text(content, encoding="utf-8")
        with pytest.raises(InputError, match=cause):
            network.fit([prose("a"), prose("b")], ["a", "b"])
