"""The rewriter's forward pass in core TensorFlow ops, a position at a time. `rewriter.inference` is its NumPy twin."""

from collections.abc import Callable

import numpy as np
import tensorflow as tf

from stylo_tf.models.rewriter.inference import HALTING_THRESHOLD, NORM_EPSILON, UNSEEN, Stack

History = Callable[[int, tf.Tensor], tf.Tensor]


class GraphStack(tf.Module):
    """An encoder or a decoder."""

    def __init__(self, stack: Stack) -> None:
        super().__init__()
        # Keys and values are made by one kernel, `kv`.
        used = {name: weight for name, weight in stack.weights.items() if not name.endswith(("/k", "/v"))}
        self._weights = {name: tf.Variable(weight, trainable=False) for name, weight in used.items()}
        self._heads, self._width, self._steps, self._rates = stack.heads, stack.width, stack.steps, stack.rates

    def dense(self, states: tf.Tensor, name: str) -> tf.Tensor:
        kernel = self._weights[name]
        rows = tf.reshape(states, [-1, kernel.shape[0]]) @ kernel
        return tf.reshape(rows, [tf.shape(states)[0], tf.shape(states)[1], kernel.shape[1]])

    def _norm(self, states: tf.Tensor, name: str) -> tf.Tensor:
        mean, variance = tf.nn.moments(states, -1, keepdims=True)
        normed = (states - mean) * tf.math.rsqrt(variance + NORM_EPSILON)
        return normed * self._weights[f"{name}/scale"] + self._weights[f"{name}/bias"]

    def _by_head(self, states: tf.Tensor) -> tf.Tensor:
        shape = [tf.shape(states)[0], tf.shape(states)[1], self._heads, self._width // self._heads]
        return tf.transpose(tf.reshape(states, shape), [0, 2, 1, 3])

    def _attend(self, normed: tf.Tensor, name: str, keys_and_values: tf.Tensor, present: tf.Tensor | None) -> tf.Tensor:
        keys, values = map(self._by_head, tf.split(keys_and_values, 2, -1))
        logits = tf.matmul(self._by_head(self.dense(normed, f"{name}/q")), keys, transpose_b=True)
        if present is not None:
            logits = tf.where(present[:, None, None], logits, np.float32(UNSEEN))
        mixed = tf.reshape(tf.transpose(tf.nn.softmax(logits) @ values, [0, 2, 1, 3]), tf.shape(normed))
        return self.dense(mixed, f"{name}/output_transform")

    def run(
        self,
        states: tf.Tensor,
        positions: tf.Tensor,
        present: tf.Tensor,
        memory: tf.Tensor | None = None,
        history: History = lambda step, new: new,
    ) -> tf.Tensor:
        """`present` marks the brief's pieces. A decoder gets their keys and values as `memory`."""
        angles = tf.cast(positions, tf.float32)[:, None] * self._rates
        signal = tf.concat([tf.sin(angles), tf.cos(angles)], -1)
        output, unspent = tf.zeros_like(states), tf.ones_like(states[..., :1])
        for step, step_signal in enumerate(self._steps):
            states += signal + step_signal
            probability = tf.sigmoid(self.dense(states, "halting/kernel") + self._weights["halting/bias"])
            weight = tf.where(1 - unspent + probability > HALTING_THRESHOLD, unspent, probability)
            unspent -= weight
            normed = self._norm(states, "self_attention")
            seen = history(step, self.dense(normed, "self_attention/kv"))
            states += self._attend(normed, "self_attention", seen, present if memory is None else None)
            if memory is not None:
                states += self._attend(self._norm(states, "encdec_attention"), "encdec_attention", memory, present)
            inner = self.dense(self._norm(states, "ffn"), "ffn/conv1/kernel") + self._weights["ffn/conv1/bias"]
            states += self.dense(tf.nn.relu(inner), "ffn/conv2/kernel") + self._weights["ffn/conv2/bias"]
            output += weight * (states - output)
        return self._norm(output, "output")
