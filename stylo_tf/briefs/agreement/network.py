"""The agreement model in NumPy: one GRU reads the items that are still to come, and another the words so far."""

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from stylo_tf.briefs.agreement.features import TRAITS
from stylo_tf.models.rewriter.inference import Floats

_SHIPPED = Path(__file__).parents[2] / "data" / "briefs" / "agreement.npz"


class AgreementNetwork:
    """Its outcomes are the function words and the cells of paradigms."""

    def __init__(self, path: Path) -> None:
        with np.load(path, allow_pickle=False) as arrays:
            self._lemmas = {lemma: number for number, lemma in enumerate(arrays["lemma_names"].tolist())}
            self.outcomes = {name: number for number, name in enumerate(arrays["outcome_names"].tolist())}
            self._weights = {name: arrays[name].astype(np.float32) for name in arrays if "/" in name}

    def dense(self, layer: str, *parts: Floats) -> Floats:
        return np.concatenate(parts, -1) @ self._weights[f"{layer}/kernel"] + self._weights[f"{layer}/bias"]

    def recur(self, layer: str, state: Floats | None, *parts: Floats) -> Floats:
        """One step of a Keras GRU."""
        recurrent_kernel, biases = self._weights[f"{layer}/recurrent_kernel"], self._weights[f"{layer}/bias"]
        state = np.zeros(len(recurrent_kernel), np.float32) if state is None else state
        given = (np.concatenate(parts) @ self._weights[f"{layer}/kernel"] + biases[0]).reshape(3, -1)
        carried = (state @ recurrent_kernel + biases[1]).reshape(3, -1)
        update, reset = 0.5 + 0.5 * np.tanh((given[:2] + carried[:2]) / 2)
        return update * state + (1 - update) * np.tanh(given[2] + reset * carried[2])

    def multi_hot(self, outcomes: frozenset[str]) -> Floats:
        flags = np.zeros(len(self.outcomes), np.float32)
        flags[[self.outcomes[name] for name in outcomes if name in self.outcomes]] = 1
        return flags

    def start(self, items: Sequence[tuple[str, frozenset[str]]]) -> "Prefix":
        """`items` are the lemmas with their traits, up to the final stop."""
        lemmas = self._weights["lemmas/embeddings"][[self._lemmas.get(lemma, 0) for lemma, _ in items]]
        traits = np.array([[name in traits for name in TRAITS] for _, traits in items], np.float32)
        encoded, ahead = [], None
        for item in np.tanh(self.dense("item", lemmas, traits))[::-1]:
            ahead = self.recur("ahead", ahead, item)
            encoded.append((item, ahead))
        return Prefix(self, encoded[::-1], None, self.multi_hot(frozenset()))


class Prefix:
    """The beginning of a sentence. Most are never continued, so it computes nothing until it is asked."""

    def __init__(
        self, network: AgreementNetwork, items: list[tuple[Floats, Floats]], earlier: Floats | None, last: Floats
    ) -> None:
        self._network, self._items, self._earlier, self._last = network, items, earlier, last

    @cached_property
    def _state(self) -> Floats:
        word = np.tanh(self._network.dense("word", self._last))
        return self._network.recur("state", self._earlier, *self._items[0], word)

    @cached_property
    def probabilities(self) -> Floats:
        """Of each outcome, for the next word."""
        hidden = np.maximum(self._network.dense("hidden", self._state, self._items[0][0]), 0)
        logits = self._network.dense("outcomes", hidden)
        odds = np.exp(logits - logits.max())
        return odds / odds.sum()

    def followed_by(self, outcomes: Floats, is_item: bool) -> "Prefix":
        return Prefix(self._network, self._items[is_item:], self._state, outcomes)


@cache
def shipped_agreement() -> AgreementNetwork:
    return AgreementNetwork(_SHIPPED)
