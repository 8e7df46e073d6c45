"""The rewriter's forward pass in NumPy, with a key-value cache.

It gives the Keras model's logits, starts in a fraction of a second, and takes batches of any shape at no cost.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stylo_tf.models.rewriter.architecture import ATTENTIONS
from stylo_tf.models.rewriter.batches import padded
from stylo_tf.models.rewriter.store import StoredRewriter

Floats = NDArray[np.float32]
# Takes the step's number and the new positions' keys and values; gives all that those positions may attend to.
History = Callable[[int, Floats], Floats]

NORM_EPSILON, HALTING_THRESHOLD, UNSEEN = 1e-6, 0.99, -1e9


def attention_bias(visible: NDArray[np.bool_]) -> Floats:
    """From `(batch, queries or 1, keys)` flags."""
    return np.where(visible, np.float32(0), np.float32(UNSEEN))[:, None]


@dataclass(frozen=True, eq=False)
class Memory:
    """Encoded briefs, as the keys and values that every decoder step attends to."""

    keys_and_values: Floats
    bias: Floats

    def rows(self, sources: NDArray[np.intp]) -> "Memory":
        return Memory(self.keys_and_values[sources], self.bias[sources])


def _dense(states: Floats, kernel: Floats) -> Floats:
    return (states.reshape(-1, states.shape[-1]) @ kernel).reshape(*states.shape[:-1], -1)


class Stack:
    def __init__(self, rewriter: StoredRewriter, name: str) -> None:
        self.heads, self.width = rewriter.architecture.num_heads, rewriter.architecture.hidden_size
        prefix = f"{name}/"
        weights = {key.removeprefix(prefix): value for key, value in rewriter.weights.items() if key.startswith(prefix)}
        for attention in ATTENTIONS[name]:
            weights[f"{attention}/q"] = weights[f"{attention}/q"] * (self.width // self.heads) ** -0.5
            weights[f"{attention}/kv"] = np.hstack([weights[f"{attention}/k"], weights[f"{attention}/v"]])
        self.weights = weights
        self.steps = weights["steps"].reshape(-1, self.width) * self.width**0.5
        half = self.width // 2
        self.rates = np.exp(np.arange(half) * -np.log(10_000) / max(half - 1, 1)).astype(np.float32)

    def _norm(self, states: Floats, name: str) -> Floats:
        centred = states - states.mean(axis=-1, keepdims=True)
        centred *= (np.vecdot(centred, centred)[..., None] / self.width + NORM_EPSILON) ** -0.5
        centred *= self.weights[f"{name}/scale"]
        centred += self.weights[f"{name}/bias"]
        return centred

    def _attend(self, normed: Floats, name: str, keys_and_values: Floats, bias: Floats | None) -> Floats:
        batch, length, _ = normed.shape
        queries = _dense(normed, self.weights[f"{name}/q"]).reshape(batch, length, self.heads, -1)
        split = keys_and_values.reshape(batch, -1, 2, *queries.shape[2:])
        keys, values = split.transpose(2, 0, 3, 1, 4)
        odds = queries.swapaxes(1, 2) @ keys.swapaxes(2, 3)
        if bias is not None:
            odds += bias
        odds -= odds.max(axis=-1, keepdims=True)
        # Smaller odds would be subnormal numbers, on which a CPU is very slow.
        np.exp(np.maximum(odds, -50, out=odds), out=odds)
        odds /= odds.sum(axis=-1, keepdims=True)
        return _dense((odds @ values).swapaxes(1, 2).reshape(normed.shape), self.weights[f"{name}/output_transform"])

    def _feed_forward(self, states: Floats) -> Floats:
        inner = _dense(self._norm(states, "ffn"), self.weights["ffn/conv1/kernel"])
        inner += self.weights["ffn/conv1/bias"]
        return (
            _dense(np.maximum(inner, 0, out=inner), self.weights["ffn/conv2/kernel"]) + self.weights["ffn/conv2/bias"]
        )

    def __call__(
        self,
        states: Floats,
        positions: ArrayLike,
        bias: Floats | None,
        memory: Memory | None = None,
        history: History = lambda step, new: new,
    ) -> Floats:
        angles = np.asarray(positions, np.float32)[..., None] * self.rates
        signal = np.concatenate([np.sin(angles), np.cos(angles)], axis=-1)
        output, unspent = np.zeros_like(states), np.ones_like(states[..., :1])
        for step, step_signal in enumerate(self.steps):
            states = states + (signal + step_signal)
            halting = _dense(states, self.weights["halting/kernel"]) + self.weights["halting/bias"]
            probability = 0.5 + 0.5 * np.tanh(halting / 2)
            weight = np.where(1 - unspent + probability > HALTING_THRESHOLD, unspent, probability)
            unspent -= weight
            normed = self._norm(states, "self_attention")
            seen = history(step, _dense(normed, self.weights["self_attention/kv"]))
            states += self._attend(normed, "self_attention", seen, bias)
            if memory:
                normed = self._norm(states, "encdec_attention")
                states += self._attend(normed, "encdec_attention", memory.keys_and_values, memory.bias)
            states += self._feed_forward(states)
            output += weight * (states - output)
        return self._norm(output, "output")


class Network:
    def __init__(self, rewriter: StoredRewriter) -> None:
        self.architecture, self.vocabulary = rewriter.architecture, rewriter.vocabulary
        self._table = rewriter.weights["embedding"]
        self._encoder, self.decoder = Stack(rewriter, "encoder"), Stack(rewriter, "decoder")

    def embed(self, ids: NDArray[np.integer]) -> Floats:
        return self._table[ids] * (ids > 0)[..., None] * self.architecture.hidden_size**0.5

    def encode(self, inputs: Sequence[Sequence[int]]) -> Memory:
        ids = padded(inputs)
        bias = attention_bias((ids > 0)[:, None])
        states = self._encoder(self.embed(ids), np.arange(ids.shape[1]), bias)
        return Memory(_dense(states, self.decoder.weights["encdec_attention/kv"]), bias)

    def logits(self, states: Floats) -> Floats:
        return _dense(states, self._table.T)

    def log_probabilities(self, states: Floats) -> Floats:
        logits = self.logits(states)
        logits -= logits.max(axis=-1, keepdims=True)
        logits -= np.log(np.exp(logits).sum(axis=-1, keepdims=True))
        return logits


class CachedDecoder:
    """Extends hypotheses a piece at a time. One that branches shares its past with its siblings.

    `log_probabilities` has a row for each live hypothesis, at first one for each brief; `sources` says whose it is.
    """

    def __init__(self, network: Network, inputs: Sequence[Sequence[int]]) -> None:
        self._network, self._memory = network, network.encode(inputs)
        size = network.architecture
        self._cache = np.empty((size.act_max_steps, 64 * len(inputs), 2 * size.hidden_size), np.float32)
        self._used = 0
        self._ancestors = np.empty((len(inputs), 0), np.intp)
        self.sources = np.arange(len(inputs))
        self.extend(self.sources, np.zeros_like(self.sources))

    def extend(self, rows: ArrayLike, pieces: ArrayLike) -> None:
        """Makes the live hypotheses those of `rows`, each followed by its piece. A row may be named many times."""
        rows = np.asarray(rows)
        slots = np.arange(self._used, self._used + len(rows))
        self._used += len(rows)
        if self._used > self._cache.shape[1]:
            self._cache = np.pad(self._cache, [(0, 0), (0, self._used), (0, 0)])
        position = self._ancestors.shape[1]
        self.sources, self._ancestors = self.sources[rows], np.column_stack([self._ancestors[rows], slots])

        def history(step: int, new: Floats) -> Floats:
            self._cache[step, slots] = new[:, 0]
            return self._cache[step].take(self._ancestors, axis=0)

        embedded = self._network.embed(np.asarray(pieces)[:, None])
        states = self._network.decoder(embedded, position, None, self._memory.rows(self.sources), history)
        self.log_probabilities = self._network.log_probabilities(states[:, 0])
