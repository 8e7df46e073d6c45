"""A quicker twin of the network, for training on a CPU under TensorFlow. It calls NumPy, so it is never stored."""

from collections.abc import Callable
from typing import Any

import keras
import tensorflow as tf

from stylo_tf.layers import CnnPosEncoder, PosEmbedding, SentenceEncoder
from stylo_tf.models.folded import strongest_windows, table_gradient

# A longer window would take too long to trace.
_MOST_UNROLLED_STEPS = 8


@tf.custom_gradient
def _strongest(table: Any, sentences: Any) -> Any:
    responses, positions = tf.numpy_function(strongest_windows, [table, sentences], [tf.float32, tf.int32], False)

    def backward(upstream: Any) -> Any:
        gradient = tf.numpy_function(table_gradient, [table, sentences, positions, upstream], tf.float32, False)
        return tf.ensure_shape(gradient, table.shape), None

    return tf.ensure_shape(responses, (None, table.shape[-1])), backward


class FoldedEncoder(keras.layers.Layer):
    """Gives what `encoder(embedding(tags))` gives, and the same gradients. Both must be built."""

    def __init__(self, embedding: PosEmbedding, encoder: CnnPosEncoder) -> None:
        super().__init__()
        self.embedding = embedding
        self.encoder = encoder

    def call(self, tags: Any) -> Any:
        vectors = tf.pad(self.embedding.table[1:], ((1, 0), (0, 0)))
        sentences = tf.reshape(tags, (-1, tf.shape(tags)[2]))
        pooled = [
            tf.nn.relu(_strongest(tf.matmul(vectors, kernel), sentences) + bias)
            for kernel, bias in zip(self.encoder.kernels, self.encoder.biases, strict=True)
        ]
        return tf.reshape(tf.concat(pooled, axis=1), (*keras.ops.shape(tags)[:2], self.encoder.output_width))

    def compute_mask(self, tags: Any, previous_mask: Any = None) -> Any:
        return keras.ops.any(keras.ops.not_equal(tags, 0), axis=-1)

    def compute_output_shape(self, input_shape: Any) -> tuple[int | None, ...]:
        return (*input_shape[:-1], self.encoder.output_width)


def _unrolled_lstm(lstm: keras.layers.LSTM, sentences: Any, present: list[Any]) -> Any:
    """`sentences` is `(time * batch, width)`. `present` has `(batch, 1)` flags for each step."""
    cell, steps = lstm.cell, range(len(present))
    projected = tf.split(tf.nn.bias_add(tf.matmul(sentences, cell.kernel), cell.bias), len(steps))
    outputs, state, memory = {}, None, None
    for step in reversed(steps) if lstm.go_backwards else steps:
        gates = projected[step] if state is None else projected[step] + tf.matmul(state, cell.recurrent_kernel)
        enter, keep, candidate, leave = tf.split(gates, 4, axis=1)
        entering = tf.sigmoid(enter) * tf.tanh(candidate)
        updated = (entering if memory is None else tf.sigmoid(keep) * memory + entering) * present[step]
        outputs[step] = tf.sigmoid(leave) * tf.tanh(updated)
        if state is None:
            state, memory = outputs[step], updated
        else:
            # A masked step gives zeros, and hands on what it was given.
            state, memory = outputs[step] + state * (1 - present[step]), updated + memory * (1 - present[step])
    return tf.stack([outputs[step] for step in steps], axis=1)


class UnrolledSentenceEncoder(keras.layers.Layer):
    """Gives what `encoder` gives, with one product for all the inputs and no loop."""

    def __init__(self, encoder: SentenceEncoder) -> None:
        super().__init__()
        self.encoder = encoder
        self.supports_masking = True

    def call(self, inputs: Any, mask: Any = None) -> Any:
        if inputs.shape[1] is None or inputs.shape[1] > _MOST_UNROLLED_STEPS:
            return self.encoder(inputs, mask=mask)
        sentences = tf.reshape(tf.transpose(inputs, (1, 0, 2)), (-1, inputs.shape[2]))
        present = tf.split(tf.cast(mask, tf.float32), inputs.shape[1], axis=1)
        directions = self.encoder.forward_lstm, self.encoder.backward_lstm
        return tf.concat([_unrolled_lstm(lstm, sentences, present) for lstm in directions], axis=2)

    def compute_output_shape(self, input_shape: Any) -> tuple[int | None, ...]:
        return self.encoder.compute_output_shape(input_shape)


def folded_twin(model: keras.Model) -> keras.Model:
    """An attributor that shares all of `model`'s variables, in their order."""
    tags = keras.Input((None, None), dtype="int32")
    embedding, encoder, dropout, sentence_encoder, attention, classifier = model.layers[1:]
    sentences = dropout(FoldedEncoder(embedding, encoder)(tags))
    return keras.Model(tags, classifier(attention(UnrolledSentenceEncoder(sentence_encoder)(sentences))))


def graph_step(model: keras.Model) -> Callable[..., Any]:
    """`train_on_batch` at a given rate, as one graph. It is traced for each shape, so a window's length is known."""

    def step(tags: Any, targets: Any, rate: Any) -> Any:
        model.optimizer.learning_rate = rate
        model.reset_metrics()
        return model.train_step((tags, targets))["loss"]

    return tf.function(step, autograph=False)
