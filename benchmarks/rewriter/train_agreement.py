"""Rebuilds the shipped agreement model, in about 25 minutes on one core.

KERAS_BACKEND=jax python -m benchmarks.rewriter.train_agreement --data=DIR --output=stylo_tf/data/briefs/agreement.npz
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks.rewriter import split
from stylo_tf.briefs.agreement.features import TRAITS, UNINFLECTED, Features
from stylo_tf.briefs.compressed import INNER_MARKS, Compressor, Item
from stylo_tf.briefs.plain import model_word
from stylo_tf.briefs.word_lists import FUNCTION_WORDS, PRONOUN_LEMMAS
from stylo_tf.text.morphology import load_morphology
from stylo_tf.text.tokens import split_forms

_REPEATS = {"tatoeba": 3, "wikinews": 5, "old": 1}
_MOST_STEPS = 36
_KEYWORDS_SHARE, _HINTED_SHARE = 0.07, 0.5
_LEMMAS, _LEAST_COUNT = 16_000, 40
_LEMMA_WIDTH, _ITEM_WIDTH, _AHEAD_WIDTH, _WORD_WIDTH, _STATE_WIDTH = 64, 128, 128, 48, 224
# XLA compiles each length anew.
_LENGTHS, _BATCH_ROWS = np.array([8, 12, 16, 23, _MOST_STEPS]), 1152
_UPDATES, _WARMUP, _RATE = 11_000, 80, 0.004


@dataclass(frozen=True)
class Steps:
    """A row for each token: the next item, the outcomes that the token may be, and whether it is that item.

    The first two are numbers in `items` and `outcomes`. `sentences` are spans of rows.
    """

    rows: NDArray[np.int32]
    sentences: list[tuple[int, int]]
    items: list[tuple[str, frozenset[str]]]
    outcomes: list[frozenset[str]]


def _steps(forms: list[str], kind: str, compressor: Compressor, features: Features) -> Iterator[tuple[Any, ...]]:
    brief = compressor.compress(forms, kind)
    items = iter([*brief.items, end := Item("?" if brief.question else ".", spelling="\n")])
    item = next(items)
    while forms and forms[-1] in INNER_MARKS:
        forms = forms[:-1]
    for form in [*forms, end.spelling]:
        word = model_word(form)
        if form == item.spelling:
            yield features.of(item, kind), features.cells(word, item.word), True
            item = next(items, end)
        elif (
            word in FUNCTION_WORDS
            or word in INNER_MARKS
            or compressor.morphology.parse(word)[0].lemma in PRONOUN_LEMMAS
        ):
            yield features.of(item, kind), frozenset({word}), False


def read_steps(data: Path) -> Steps:
    analyser, chance = load_morphology(), random.Random(0)
    morphology: Any = SimpleNamespace(parse=cache(analyser.parse), paradigm=analyser.paradigm)
    compressor, features = Compressor(morphology), Features(morphology)
    items: dict[Any, int] = defaultdict(count().__next__)
    outcomes: dict[Any, int] = defaultdict(count().__next__)
    rows: list[tuple[int, int, bool]] = []
    sentences, banned = [], split.held_out_lines(data)
    for source, repeats in _REPEATS.items():
        for work in split.works(data, source, "training"):
            lines = [line for line in work.read().splitlines() if line.strip() and line not in banned]
            for text in split.sentences(["\n\n".join(lines)], 3, 26):
                kind = "keywords" if chance.random() < _KEYWORDS_SHARE else "hinted"
                steps = list(_steps(split_forms(text), kind, compressor, features))
                if len(steps) <= _MOST_STEPS:
                    sentences += [(len(rows), len(rows) + len(steps))] * repeats
                    rows += [(items[item], outcomes[outcome], is_item) for item, outcome, is_item in steps]
    return Steps(rows=np.array(rows, np.int32), sentences=sentences, items=list(items), outcomes=list(outcomes))


def _multi_hot(sets: Sequence[frozenset[str]], names: Sequence[str]) -> NDArray[np.float32]:
    return np.array([[name in members for name in names] for members in sets], np.float32)


def _model(lemma_count: int, outcome_count: int) -> Any:
    import keras
    from keras import layers, ops

    lemmas, is_item = keras.Input((None,), dtype="int32"), keras.Input((None,), dtype="bool")
    traits, previous = keras.Input((None, len(TRAITS))), keras.Input((None, outcome_count))
    embedded = layers.Embedding(lemma_count, _LEMMA_WIDTH, name="lemmas")(lemmas)
    item = layers.Dense(_ITEM_WIDTH, "tanh", name="item")(ops.concatenate([embedded, traits], -1))
    # At a function word the mask holds the state of the item that follows.
    ahead = ops.flip(
        layers.GRU(_AHEAD_WIDTH, return_sequences=True, name="ahead")(ops.flip(item, 1), mask=ops.flip(is_item, 1)), 1
    )
    word = layers.Dense(_WORD_WIDTH, "tanh", name="word")(previous)
    state = layers.GRU(_STATE_WIDTH, return_sequences=True, name="state")(ops.concatenate([item, ahead, word], -1))
    hidden = layers.Dense(_STATE_WIDTH, "relu", name="hidden")(ops.concatenate([state, item], -1))
    return keras.Model([lemmas, traits, is_item, previous], layers.Dense(outcome_count, name="outcomes")(hidden))


def _loss(possible: Any, logits: Any) -> Any:
    """A form that fills several cells may be any of them."""
    from keras import ops

    present = ops.max(possible, axis=-1)
    likelihood = ops.sum(ops.softmax(logits) * possible, axis=-1)
    return -ops.sum(ops.log(likelihood + 1e-12) * present) / ops.sum(present)


def _batches(steps: Steps, chance: np.random.Generator) -> list[NDArray[np.intp]]:
    """Numbers of rows, with -1 for padding."""
    spans, batches = chance.permutation(np.array(steps.sentences)), []
    lengths = _LENGTHS[np.searchsorted(_LENGTHS, spans[:, 1] - spans[:, 0])]
    for length in np.unique(lengths):
        chosen, size = spans[lengths == length], _BATCH_ROWS // length
        rows = chosen[:, :1] + np.arange(length)
        rows[rows >= chosen[:, 1:]] = -1
        batches += list(rows[: len(rows) // size * size].reshape(-1, size, length))
    return [batches[place] for place in chance.permutation(len(batches))]


def _rates() -> Iterator[float]:
    return (_RATE * min((step + 1) / _WARMUP, 2 * (1 - step / _UPDATES), 1) for step in range(_UPDATES))


def train(steps: Steps, output: Path) -> None:
    import keras

    print(f"{len(steps.rows):,} tokens", flush=True)
    lemma_counts, outcome_counts = Counter[str](), Counter[str]()
    for (lemma, _), times in zip(steps.items, np.bincount(steps.rows[:, 0]).tolist(), strict=True):
        lemma_counts[lemma] += times
    for outcome, times in zip(steps.outcomes, np.bincount(steps.rows[:, 1]).tolist(), strict=True):
        outcome_counts.update(dict.fromkeys(outcome, times))
    lemmas = ["", *(lemma for lemma, _ in lemma_counts.most_common(_LEMMAS))]
    outcomes = sorted({UNINFLECTED} | {name for name, times in outcome_counts.items() if times >= _LEAST_COUNT})
    numbers = {lemma: number for number, lemma in enumerate(lemmas)}
    lemma_of = np.array([numbers.get(lemma, 0) for lemma, _ in steps.items])
    traits_of, possible_of = (
        _multi_hot([traits for _, traits in steps.items], TRAITS),
        _multi_hot(steps.outcomes, outcomes),
    )
    hints, hinted, unhinted = [name[0] == "+" for name in TRAITS], TRAITS.index("hinted"), TRAITS.index("lemmas")

    keras.utils.set_random_seed(0)
    chance, model = np.random.default_rng(0), _model(len(lemmas), len(outcomes))
    batches = (batch for _ in count() for batch in _batches(steps, chance))
    model.compile(keras.optimizers.AdamW(weight_decay=0.02, beta_2=0.99, global_clipnorm=1.0), _loss)
    for number, (rate, batch) in enumerate(zip(_rates(), batches, strict=False)):
        model.optimizer.learning_rate = rate
        items, outcome, is_item = np.moveaxis(steps.rows[batch], -1, 0)
        traits, possible = traits_of[items], possible_of[outcome] * (batch >= 0)[..., None]
        bare = (chance.random(len(batch)) > _HINTED_SHARE) & (traits[:, 0, hinted] > 0)
        traits[bare] *= np.logical_not(hints)
        traits[bare, :, hinted], traits[bare, :, unhinted] = 0, 1
        previous = np.pad(possible, [(0, 0), (1, 0), (0, 0)])[:, :-1]
        loss = model.train_on_batch([lemma_of[items], traits, (is_item > 0) & (batch >= 0), previous], possible)
        if number % 200 == 0:
            print(f"Step {number} of {_UPDATES}: loss {float(loss):.3f}", flush=True)
            model.reset_metrics()
    arrays = {
        f"{layer.name}/{weight.name}": weight.numpy().astype(np.float16)
        for layer in model.layers
        for weight in layer.weights
    }
    np.savez_compressed(output, lemma_names=lemmas, outcome_names=outcomes, **arrays)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--output", type=Path, required=True)
    arguments = parser.parse_args()
    train(read_steps(arguments.data), arguments.output)
