"""Properties of the network, for any sentences: padding, batching and folding change no output."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import tensorflow as tf
from hypothesis import given, settings
from hypothesis import strategies as st

from stylo_tf.models.folded import strongest_responses, strongest_windows
from stylo_tf.models.folded_layer import folded_twin
from stylo_tf.models.inference import run_network
from stylo_tf.models.weights import weights_of
from tests.attribution.test_network import SHAPES, SMALL, random_model

windows = st.lists(st.lists(st.integers(1, 9), min_size=1, max_size=9), min_size=1, max_size=4)
batches = st.lists(windows, min_size=1, max_size=4)
EVEN_FIELDS = replace(SMALL, receptive_fields=(1, 2, 4))


def padded(batch, extra=0):
    longest = max(len(sentence) for window in batch for sentence in window)
    tags = np.zeros((len(batch) + extra, max(map(len, batch)) + extra, longest + extra), np.int32)
    for row, window in enumerate(batch):
        for column, sentence in enumerate(window):
            tags[row, column, : len(sentence)] = sentence
    return tags


@cache
def traced(shape):
    model = random_model(shape)
    return weights_of(model), tf.function(model, input_signature=[tf.TensorSpec([None] * 3, tf.int32)], autograph=False)


@pytest.mark.parametrize("shape", [*SHAPES, EVEN_FIELDS])
@settings(max_examples=25)
@given(batch=batches, extra=st.integers(0, 3))
def test_padding_and_batching_change_no_output(shape, batch, extra):
    weights, model = traced(shape)
    alone = np.concatenate([model(padded([window])) for window in batch])
    np.testing.assert_allclose(model(padded(batch, extra))[: len(batch)], alone, atol=1e-5)
    sentences = [sentence for window in batch for sentence in window]
    lengths, sizes = np.array(list(map(len, sentences))), np.array(list(map(len, batch)))
    np.testing.assert_allclose(
        run_network(weights, shape, np.concatenate(sentences), lengths, sizes)[0], alone, atol=1e-5
    )


@pytest.mark.parametrize(("shape", "sentences"), [(SMALL, 3), (EVEN_FIELDS, 3), (SMALL, 9)])
def test_the_folded_twin_has_the_same_outputs_and_gradients(shape, sentences):
    # Padding falls anywhere, and fills a sentence, the end of a window and a window.
    tags = np.random.default_rng(0).integers(0, 10, (4, sentences, 8), np.int32)
    tags[0, 1] = tags[2, 2:] = tags[3] = tags[1, :, 2:] = 0
    model, results = random_model(shape), []
    for network in (model, folded_twin(model)):
        with tf.GradientTape() as tape:
            logits = network(tags)
            loss = tf.reduce_sum(logits**2)
        results.append([logits, *map(tf.convert_to_tensor, tape.gradient(loss, network.trainable_weights))])
    for plain, folded in zip(*results, strict=True):
        assert np.abs(plain).max() > 1e-3
        np.testing.assert_allclose(folded, plain, atol=1e-4)


@pytest.mark.parametrize("scale", [0, 1e-6, 1, 1e6])
def test_integers_keep_the_responses_at_any_scale_and_past_one_block(scale):
    random = np.random.default_rng(0)
    table = np.pad(random.normal(0, scale, (5, 9, 3)), ((0, 0), (1, 0), (0, 0))).astype(np.float32)
    sentences = random.integers(1, 10, (1100, 250)) * (np.arange(250) < random.integers(0, 251, (1100, 1)))
    responses, positions = strongest_windows(table, sentences)
    np.testing.assert_allclose(responses, strongest_responses(table, sentences), atol=1e-4 * scale)
    assert np.take_along_axis(sentences, positions, axis=1)[sentences.any(axis=1)].all()


def test_a_tag_that_the_network_lacks_is_an_error():
    with pytest.raises(ValueError, match="knows 9 tags"):
        strongest_responses(np.zeros((3, 10, 2), np.float32), np.array([[1, 10]]))
