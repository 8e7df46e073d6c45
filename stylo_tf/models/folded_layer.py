"""`folded` as a layer, for training on a CPU under TensorFlow. It calls NumPy, so it is never stored or exported."""

from typing import Any

import keras
import tensorflow as tf

from stylo_tf.layers import CnnPosEncoder, PosEmbedding
from stylo_tf.models.folded import strongest_windows, table_gradient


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
        return tf.reshape(tf.concat(pooled, axis=1), (*tf.unstack(tf.shape(tags))[:2], self.encoder.output_width))

    def compute_mask(self, tags: Any, previous_mask: Any = None) -> Any:
        return keras.ops.any(keras.ops.not_equal(tags, 0), axis=-1)

    def compute_output_shape(self, input_shape: Any) -> tuple[int | None, ...]:
        return (*input_shape[:-1], self.encoder.output_width)


def folded_twin(model: keras.Model) -> keras.Model:
    """An attributor that shares all of `model`'s variables, in their order."""
    tags = keras.Input((None, None), dtype="int32")
    embedding, encoder, *rest = model.layers[1:]
    hidden = FoldedEncoder(embedding, encoder)(tags)
    for layer in rest:
        hidden = layer(hidden)
    return keras.Model(tags, hidden)
