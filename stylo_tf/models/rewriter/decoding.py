"""Batched, cached decoding: greedy, sampled and by beam search. Inputs are ids, as `Vocabulary.inputs` gives them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stylo_tf.models.rewriter.batches import by_length
from stylo_tf.models.rewriter.inference import CachedDecoder, Floats, Network
from stylo_tf.models.rewriter.vocabulary import END

Inputs = Sequence[Sequence[int]]
_ROWS = 128


@dataclass(frozen=True)
class Hypothesis:
    """`pieces` close with the end id, unless the length limit cut them off."""

    pieces: tuple[int, ...]
    log_probability: float

    def followed_by(self, piece: int, log_probability: float) -> "Hypothesis":
        return Hypothesis((*self.pieces, piece), self.log_probability + log_probability)

    def ended(self, limit: int) -> bool:
        return self.pieces[-1] == END or len(self.pieces) >= limit


_EMPTY = Hypothesis((), 0.0)


def _draw(
    network: Network, inputs: Inputs, count: int, extra_pieces: int, choose: Callable[[Floats], NDArray[np.intp]]
) -> list[list[Hypothesis]]:
    decoder, found = CachedDecoder(network, inputs), [[] for _ in inputs]  # type: ignore[var-annotated]
    live = [(row, _EMPTY) for row in range(len(inputs)) for _ in range(count)]
    while True:
        pieces = choose(decoder.log_probabilities[[row for row, _ in live]]).tolist()
        # Samples that are still equal share a row.
        branches: dict[tuple[int, int], int] = {}
        earlier, live = live, []
        for (row, hypothesis), piece in zip(earlier, pieces, strict=True):
            longer = hypothesis.followed_by(piece, float(decoder.log_probabilities[row, piece]))
            source = decoder.sources[row]
            if longer.ended(len(inputs[source]) + extra_pieces):
                found[source].append(longer)
            else:
                live.append((branches.setdefault((row, piece), len(branches)), longer))
        if not live:
            return found
        decoder.extend(*zip(*branches, strict=True))


def greedy(network: Network, inputs: Inputs, extra_pieces: int = 50) -> list[Hypothesis]:
    """An output is at most `extra_pieces` longer than its input."""

    def decode(batch: Inputs) -> list[Hypothesis]:
        return [only for (only,) in _draw(network, batch, 1, extra_pieces, lambda scores: scores.argmax(axis=1))]

    return by_length(inputs, len, _ROWS, decode)


def sample(
    network: Network, inputs: Inputs, count: int, temperature: float = 1.0, seed: int = 0, extra_pieces: int = 50
) -> list[list[Hypothesis]]:
    """`count` independent samples for each input. Their log-probabilities are the model's, at temperature 1."""
    if count < 1 or temperature <= 0:
        raise ValueError(f"`count` and `temperature` must be positive. Received: {count} and {temperature}")
    chance = np.random.default_rng(seed)

    def choose(scores: Floats) -> NDArray[np.intp]:
        cumulative = np.exp((scores - scores.max(axis=1, keepdims=True)) / temperature).cumsum(axis=1)
        return (cumulative < chance.random((len(scores), 1)) * cumulative[:, -1:]).sum(axis=1)

    return by_length(inputs, len, _ROWS // count, lambda batch: _draw(network, batch, count, extra_pieces, choose))


def _beams(network: Network, inputs: Inputs, width: int, alpha: float, extra_pieces: int) -> list[list[Hypothesis]]:
    def merit(hypothesis: Hypothesis, length: int = 0) -> float:
        return hypothesis.log_probability / ((5 + (length or len(hypothesis.pieces))) / 6) ** alpha

    decoder, found = CachedDecoder(network, inputs), [[] for _ in inputs]  # type: ignore[var-annotated]
    live = [_EMPTY] * len(inputs)
    while True:
        scores = decoder.log_probabilities
        offers: dict[int, list[tuple[int, Hypothesis]]] = {}
        # One more than the width, since one of them may be the end.
        for row, pieces in enumerate(np.argpartition(-scores, width, axis=1)[:, : width + 1].tolist()):
            longer = [(row, live[row].followed_by(piece, float(scores[row, piece]))) for piece in pieces]
            offers.setdefault(decoder.sources[row], []).extend(longer)
        kept: list[tuple[int, Hypothesis]] = []
        for source, offered in offers.items():
            limit = len(inputs[source]) + extra_pieces
            offered = sorted(offered, key=lambda offer: -offer[1].log_probability)[: 2 * width]
            ended = [hypothesis for _, hypothesis in offered if hypothesis.ended(limit)]
            best = found[source] = sorted(found[source] + ended, key=merit, reverse=True)[:width]
            # A hypothesis goes on while it could still come first.
            bar = merit(best[0]) if best else -np.inf
            kept += [offer for offer in offered if not offer[1].ended(limit) and merit(offer[1], limit) > bar][:width]
        if not kept:
            return found
        live = [hypothesis for _, hypothesis in kept]
        decoder.extend([row for row, _ in kept], [hypothesis.pieces[-1] for hypothesis in live])


def beam_search(
    network: Network, inputs: Inputs, width: int = 4, alpha: float = 0.6, extra_pieces: int = 50
) -> list[list[Hypothesis]]:
    """Up to `width` hypotheses for each input, the best first under tensor2tensor's length penalty `alpha`."""
    if width < 1:
        raise ValueError(f"`width` must be positive. Received: {width}")
    return by_length(inputs, len, _ROWS // width, lambda batch: _beams(network, batch, width, alpha, extra_pieces))
