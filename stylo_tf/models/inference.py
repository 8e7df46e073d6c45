"""The trained attribution network in NumPy, so that attributing a text does not wait for TensorFlow to load.

Sentences come packed, one after another, so no work goes into padding. The tests hold this equal to the Keras model.
"""

from collections.abc import Iterator, Mapping

import numpy as np
from scipy import sparse

from stylo_tf.models.folded import Floats, Integers, folds, strongest_responses
from stylo_tf.models.recipes import NetworkShape

Weights = Mapping[str, Floats]


def _starts(lengths: Integers) -> Integers:
    return np.cumsum(lengths) - lengths


def _lstm(steps: list[Floats], weights: Weights, name: str) -> Iterator[Floats]:
    """Each step is `(sequences, width)`, and gives `(units, sequences)`. Sequences join and leave as the last rows.

    With units for rows, each gate lies together in memory, which NumPy's arithmetic needs for its speed.
    """
    kernel, recurrent, bias = (weights[f"{name}/lstm_cell/{part}"] for part in ("kernel", "recurrent_kernel", "bias"))
    # A sigmoid is 0.5 + 0.5 * tanh(0.5 * x), so with the three gates' weights halved, one tanh serves all four parts.
    units = len(recurrent)
    halves = np.repeat(np.array([0.5, 0.5, 1, 0.5], np.float32), units)
    kernel, recurrent, bias = (kernel * halves).T, (recurrent * halves).T, (bias * halves)[:, None]
    state = cell = np.zeros((units, 0), np.float32)
    for inputs in steps:
        going_on = slice(min(len(inputs), state.shape[1]))
        gates = kernel @ inputs.T
        gates += bias
        gates[:, going_on] += recurrent @ state[:, going_on]
        enter, keep, candidate, leave = np.tanh(gates, out=gates).reshape(4, units, -1)
        for gate in (enter, keep, leave):
            gate *= 0.5
            gate += 0.5
        enter *= candidate
        enter[:, going_on] += keep[:, going_on] * cell[:, going_on]
        cell, state = enter, leave * np.tanh(enter)
        yield state


def _bidirectional(inputs: Floats, lengths: Integers, weights: Weights, name: str) -> Floats:
    # Longest first, so that the sequences still running are always the first rows.
    firsts = _starts(lengths)[np.argsort(-lengths, kind="stable")]
    rows = [firsts[: (lengths > step).sum()] + step for step in range(int(lengths.max()))]
    steps = [inputs.take(own, axis=0) for own in rows]
    outputs = np.empty((len(inputs), 2, len(weights[f"{name}/forward/lstm_cell/recurrent_kernel"])), np.float32)
    for side, (way, order) in enumerate((("forward", 1), ("backward", -1))):
        for own, state in zip(rows[::order], _lstm(steps[::order], weights, f"{name}/{way}"), strict=True):
            outputs[own, side] = state.T
    return outputs.reshape(len(inputs), -1)


def _convolve(sentences: Floats, kernel: Floats) -> Floats:
    """`(tags, sentences, width)` to `(tags, sentences, filters)`, with zeros beyond both ends."""
    field, length = len(kernel), len(sentences)
    padded = np.zeros((length + field - 1, *sentences.shape[1:]), np.float32)
    padded[(field - 1) // 2 :][:length] = sentences
    windows = np.concatenate([padded[shift : shift + length] for shift in range(field)], axis=2)
    flat = windows.reshape(-1, windows.shape[2]) @ kernel.reshape(-1, kernel.shape[2])
    return flat.reshape(length, -1, kernel.shape[2])


def _cnn(embedded: Floats, lengths: Integers, weights: Weights, shape: NetworkShape) -> Floats:
    encoded = np.empty((len(lengths), len(shape.receptive_fields), shape.filters), np.float32)
    starts = _starts(lengths)
    for length in np.unique(lengths):
        rows = np.flatnonzero(lengths == length)
        sentences = embedded[np.arange(length)[:, None] + starts[rows]]
        for branch in range(len(shape.receptive_fields)):
            hidden = sentences
            for level in range(shape.depth):
                hidden = _convolve(hidden, weights[f"pos_encoder/kernel_{branch}_{level}"])
                if level == shape.depth - 1:
                    hidden = hidden.max(axis=0)
                hidden = np.maximum(hidden + weights[f"pos_encoder/bias_{branch}_{level}"], 0)
            encoded[rows, branch] = hidden
    return encoded.reshape(len(lengths), -1)


def _folded_cnn(tags: Integers, lengths: Integers, weights: Weights, shape: NetworkShape) -> Floats:
    sentences = np.zeros((len(lengths), lengths.max()), np.uint8)
    sentences[np.arange(lengths.max()) < lengths[:, None]] = tags
    vectors = np.pad(weights["embedding/table"][1:], ((1, 0), (0, 0)))
    encoded = np.empty((len(lengths), len(shape.receptive_fields), shape.filters), np.float32)
    for branch in range(len(shape.receptive_fields)):
        responses = strongest_responses(vectors @ weights[f"pos_encoder/kernel_{branch}_0"], sentences)
        np.add(responses, weights[f"pos_encoder/bias_{branch}_0"], out=encoded[:, branch])
    # Against a row of zeros NumPy uses vector instructions, and against one zero it does not.
    return np.maximum(encoded, np.zeros_like(encoded[0]), out=encoded).reshape(len(lengths), -1)


def run_network(
    weights: Weights, shape: NetworkShape, tags: Integers, sentence_lengths: Integers, window_lengths: Integers
) -> tuple[Floats, Floats]:
    """Logits for each window of sentences, and each sentence's attention within its window. No length may be 0."""
    table = weights["embedding/table"]
    if folds(shape, len(table) - 1):
        sentences = _folded_cnn(tags, sentence_lengths, weights, shape)
    elif shape.encoder == "cnn":
        sentences = _cnn(table[tags], sentence_lengths, weights, shape)
    else:
        steps = _bidirectional(table[tags], sentence_lengths, weights, "pos_encoder/lstm")
        sentences = np.add.reduceat(steps, _starts(sentence_lengths))
    hidden = _bidirectional(sentences, window_lengths, weights, "sentence_encoder")
    matches = np.tanh(hidden @ weights["attention/kernel"] + weights["attention/bias"]) @ weights["attention/context"]
    starts = _starts(window_lengths)
    attention = np.exp(matches - np.repeat(np.maximum.reduceat(matches, starts), window_lengths))
    attention /= np.repeat(np.add.reduceat(attention, starts), window_lengths)
    pooling = sparse.csr_array((attention, np.arange(len(hidden)), np.append(starts, len(hidden))))
    return pooling @ hidden @ weights["classifier/kernel"] + weights["classifier/bias"], attention
