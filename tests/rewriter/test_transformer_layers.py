import doctest
import importlib
import os
import subprocess
import sys

import keras
import numpy as np
import pytest

from stylo_tf.layers.transformer import TiedEmbedding, TransitionBlock, UniversalTransformer
from stylo_tf.models.rewriter import Network, keras_model
from stylo_tf.models.rewriter.builder import weights_of
from stylo_tf.models.rewriter.inference import CachedDecoder

BATCH = {"inputs": np.array([[3, 500, 900, 1], [4, 700, 1, 0]]), "targets": np.array([[900, 500, 1], [700, 1, 0]])}
STATES = np.random.default_rng(0).normal(size=(2, 5, 8)).astype("f")


@pytest.fixture(scope="module")
def model(untrained):
    return keras_model(untrained)


@pytest.mark.parametrize("name", ["tied_embedding", "transition_block", "universal_transformer"])
def test_docstring_examples_run(name):
    outcome = doctest.testmod(importlib.import_module(f"stylo_tf.layers.transformer.{name}"))
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize(
    "layer", [TiedEmbedding(9, 4), TransitionBlock(6, 2, True, 0.1), UniversalTransformer(6, 2, 3, True, 0.1, 0.5)]
)
def test_config_round_trip(layer):
    assert type(layer).from_config(layer.get_config()).get_config() == layer.get_config()


def test_bad_sizes_name_the_argument():
    with pytest.raises(ValueError, match="num_heads"):
        TransitionBlock(6, num_heads=3)(STATES)
    with pytest.raises(ValueError, match="max_steps"):
        UniversalTransformer(6, 2, max_steps=0)


@pytest.mark.parametrize(("bias", "cost"), [(9.0, 1 + 1), (0.0, 2 + 0.5), (-9.0, 3)])
def test_ponder_cost_is_steps_plus_remainder(bias, cost):
    layer = UniversalTransformer(6, 2, max_steps=3, ponder_weight=1.0)
    layer.build(STATES.shape)
    layer.halting_bias.assign([bias])
    layer(STATES)
    assert float(layer.losses[0]) == pytest.approx(cost)


def test_padding_changes_neither_logits_nor_ponder_cost(model):
    logits, cost = np.asarray(model(BATCH)), float(sum(model.losses))
    wider = {name: np.pad(ids, [(0, 1), (0, 3)]) for name, ids in BATCH.items()}
    padded = np.asarray(model(wider))
    np.testing.assert_allclose(padded[:2, :3], logits, atol=1e-4)
    assert float(sum(model.losses)) == pytest.approx(cost)
    assert np.isfinite(padded).all()


def test_cached_numpy_decoder_gives_the_keras_probabilities(model, untrained):
    expected = np.asarray(keras.ops.log_softmax(model(BATCH)))
    decoder = CachedDecoder(Network(untrained), [[3, 500, 900, 1], [4, 700, 1]])
    for position in range(3):
        present = BATCH["targets"][:, position] > 0
        np.testing.assert_allclose(decoder.log_probabilities[present], expected[present, position], atol=1e-4)
        decoder.extend([0, 1], BATCH["targets"][:, position])


def test_weights_come_out_as_they_went_in(model, untrained):
    assert model.count_params() == sum(weight.size for weight in untrained.weights.values())
    for name, weight in weights_of(model, untrained.architecture).items():
        np.testing.assert_array_equal(weight, untrained.weights[name])


def test_mixed_precision_keeps_float32_logits(model, untrained):
    logits = np.asarray(keras_model(untrained, dtype="mixed_bfloat16")(BATCH))
    assert logits.dtype == np.float32
    assert 0.98 < np.corrcoef(logits.ravel(), np.asarray(model(BATCH)).ravel())[0, 1] < 1 - 1e-7


@pytest.mark.slow
def test_saved_model_loads_in_another_process_on_jax(model, tmp_path):
    pytest.importorskip("jax")
    model.save(tmp_path / "model.keras")
    np.savez(tmp_path / "batch.npz", **BATCH)
    script = (
        "import sys; sys.modules['tensorflow'] = None; import keras, numpy, stylo_tf.layers.transformer;"
        "numpy.save('logits', keras.saving.load_model('model.keras')(dict(numpy.load('batch.npz'))))"
    )
    environment = os.environ | {"KERAS_BACKEND": "jax", "JAX_PLATFORMS": "cpu", "NO_GCE_CHECK": "true"}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)
    np.testing.assert_allclose(np.load(tmp_path / "logits.npy"), model(BATCH), atol=1e-4)
