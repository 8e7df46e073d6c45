"""The same checks for every public layer, on this process's backend. The last test repeats them on the other one."""

import os
import subprocess
import sys
from typing import NamedTuple

import keras
import numpy as np
import pytest

from stylo_tf import layers

WIDTH, LENGTHS = 4, np.array([5, 2, 0])


class Case(NamedTuple):
    """`mask` names the argument that takes it. A layer without one reads ids, of which 0 is padding."""

    kind: str
    arguments: dict
    mask: str | None = "mask"

    def layer(self, **options):
        keras.utils.set_random_seed(0)
        return getattr(layers, self.kind)(**self.arguments, **options)

    def batch(self, length=5, rows=3):
        """Longer batches add padding, with values in it that must not matter."""
        present = np.arange(length) < LENGTHS[:rows, None]
        values = np.random.default_rng(0).normal(size=(3, 9, WIDTH))[:rows, :length].astype("f")
        if self.mask is None:
            return [(np.arange(1, length + 1) * present).astype("int32")]
        return [np.where(present[..., None], values, 10.0 * length).astype("f"), present]

    def apply(self, layer, batch):
        return layer(batch[0], **({self.mask: batch[1]} if self.mask else {}))

    def inputs(self):
        return [keras.Input((None, *own.shape[2:]), dtype=own.dtype.name) for own in self.batch()]

    def model(self, **options):
        inputs = self.inputs()
        return keras.Model(inputs, self.apply(self.layer(**options), inputs))


CASES = [
    Case("PosEmbedding", {"tag_count": 9, "width": 3}, None),
    Case("CnnPosEncoder", {"filters": 3, "receptive_fields": (2, 3), "depth": 2}),
    Case("LstmPosEncoder", {"units": 3}),
    Case("SentenceEncoder", {"units": 3}),
    Case("ContextAttention", {"units": 3}),
    Case("TiedEmbedding", {"vocabulary_size": 10, "hidden_size": 6}, None),
    Case("TransitionBlock", {"filter_size": 6, "num_heads": 2}, "padding_mask"),
    Case("UniversalTransformer", {"filter_size": 6, "num_heads": 2, "max_steps": 2}, "padding_mask"),
]
every_layer = pytest.mark.parametrize("case", CASES, ids=lambda case: case.kind)


def numbers(values):
    return keras.ops.convert_to_numpy(keras.ops.cast(values, "float32"))


def unpadded(outputs):
    """Of the first two rows, which are not empty."""
    values = numbers(outputs)[:2]
    return values[np.arange(values.shape[1]) < LENGTHS[:2, None]] if values.ndim == 3 else values


def test_every_public_layer_has_a_case():
    assert {case.kind for case in CASES} == set(layers.__all__)


@every_layer
def test_config_round_trip(case):
    layer = case.layer(name="own", dtype="mixed_bfloat16")
    again = keras.saving.deserialize_keras_object(keras.saving.serialize_keras_object(layer))
    assert (type(again), again.get_config()) == (type(layer), layer.get_config())
    assert {name: getattr(again, name) for name in case.arguments} == case.arguments


@every_layer
def test_padding_changes_nothing(case):
    layer = case.layer()
    plain, padded = (case.apply(layer, case.batch(length)) for length in (5, 9))
    np.testing.assert_allclose(unpadded(padded), unpadded(plain), atol=1e-5)
    assert np.isfinite(numbers(padded)).all()
    assert unpadded(plain).std() > 1e-3


@pytest.mark.filterwarnings("error:.*mask")
@pytest.mark.parametrize("embedding", ["PosEmbedding", "TiedEmbedding"])
@pytest.mark.parametrize("kind", ["TransitionBlock", "UniversalTransformer"])
def test_keras_masks_pass_through_an_encoder_and_a_decoder(embedding, kind):
    case = next(case for case in CASES if case.kind == kind)
    ids = keras.Input((None,), dtype="int32")
    embedded = getattr(layers, embedding)(9, WIDTH)(ids)
    decoded = case.layer()(embedded, case.layer()(embedded))
    model = keras.Model(ids, layers.ContextAttention(3)(decoded))
    plain, padded = (numbers(model(np.array([[3, 1, 4] + [0] * count]))) for count in (0, 5))
    np.testing.assert_allclose(padded, plain, atol=1e-5)


def test_the_data_format_of_images_changes_nothing():
    case = CASES[1]
    layer, before = case.layer(), keras.config.image_data_format()
    expected = numbers(case.apply(layer, case.batch()))
    keras.config.set_image_data_format("channels_first")
    try:
        np.testing.assert_array_equal(numbers(case.apply(layer, case.batch())), expected)
    finally:
        keras.config.set_image_data_format(before)


@pytest.mark.slow
@every_layer
def test_dynamic_shapes(case):
    model = case.model()
    call = model
    if keras.backend.backend() == "tensorflow":
        import tensorflow as tf

        specs = [tf.TensorSpec(own.shape, own.dtype) for own in model.inputs]
        call = tf.function(model, input_signature=[specs], autograph=False)
    small, large = call(case.batch(5, rows=2)), call(case.batch(9))
    assert (len(large.shape), large.shape[-1]) == (len(model.output_shape), model.output_shape[-1])
    np.testing.assert_allclose(unpadded(small), unpadded(large), atol=1e-5)


@pytest.mark.slow
@every_layer
@pytest.mark.parametrize("dtype", ["bfloat16", "float16"])
def test_mixed_precision(case, dtype):
    full, mixed = case.layer(), case.layer(dtype=f"mixed_{dtype}")
    expected, _ = (case.apply(layer, case.batch()) for layer in (full, mixed))
    mixed.set_weights(full.get_weights())
    found = case.apply(mixed, case.batch())
    assert keras.backend.standardize_dtype(found.dtype) == dtype
    assert {weight.dtype for weight in mixed.weights} == {"float32"}
    assert np.isfinite(numbers(found)).all()
    np.testing.assert_allclose(unpadded(found), unpadded(expected), atol=0.1)


@pytest.mark.slow
@every_layer
def test_a_training_step_under_xla(case):
    model, batch = case.model(), case.batch()
    outputs, before = numbers(model(batch)), model.get_weights()
    expected_loss = 1 + sum(map(float, model.losses))
    model.compile(keras.optimizers.SGD(1e-3), "mse", jit_compile=True)
    assert model.jit_compile
    assert model.train_on_batch(batch, outputs + 1) == pytest.approx(expected_loss, abs=1e-3)
    changes = np.concatenate([(new - old).ravel() for new, old in zip(model.get_weights(), before, strict=True)])
    assert np.isfinite(changes).all() and changes.any()


@pytest.mark.slow
def test_reload_in_a_new_process(tmp_path):
    for case in CASES:
        model = case.model()
        model.save(tmp_path / f"{case.kind}.keras")
        np.savez(tmp_path / case.kind, numbers(model(case.batch())), *case.batch())
    script = """
import pathlib, keras, numpy as np, stylo_tf.layers
for path in pathlib.Path().glob("*.keras"):
    expected, *batch = np.load(path.with_suffix(".npz")).values()
    np.testing.assert_allclose(keras.saving.load_model(path)(batch), expected, atol=1e-5)
    print(path.stem)
"""
    reloaded = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, stdout=subprocess.PIPE, check=True)
    assert set(reloaded.stdout.decode().split()) == set(layers.__all__)


@pytest.mark.slow
def test_on_the_other_backend():
    other = {"tensorflow": "jax", "jax": "tensorflow"}[keras.backend.backend()]
    pytest.importorskip(other)
    command = [sys.executable, "-m", "pytest", "-q", "--tb=short", __file__, "-k", "not other_backend"]
    subprocess.run(command, env=os.environ | {"KERAS_BACKEND": other}, check=True)
