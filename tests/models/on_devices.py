"""Trains both models on two logical CPU devices and on one: `python on_devices.py FOLDER`. Devices are set once."""

import sys
from pathlib import Path

import numpy as np

from stylo_tf.models import NetworkShape, Recipe, rewriter
from stylo_tf.models.distribution import Hardware, placement, using
from stylo_tf.models.rewriter.batches import Example
from stylo_tf.models.rewriter.store import StoredRewriter
from stylo_tf.models.rewriter.vocabulary import Vocabulary

SHAPE = NetworkShape(embedding_width=4, filters=4, sentence_units=4, attention_units=4, dropout=0.0)
ARCHITECTURE = rewriter.Architecture(hidden_size=8, filter_size=8, num_heads=2, act_max_steps=1)


def attributor_weights(steps=6, shape=SHAPE, stop=None):
    from stylo_tf.models.training import train_attributor

    random = np.random.default_rng(0)
    batches = ((random.integers(0, 6, (8, 2, 5), "int32"), random.integers(0, 3, 8)) for _ in range(stop or steps))
    sizes = {"tag_count": 5, "author_count": 3, "shape": shape}
    return train_attributor(batches, steps, **sizes, recipe=Recipe(), seed=0, start={})


def rewriter_weights(folder):
    """Lengths differ, and a batch has five rows, so that the devices' shares of the pieces are unequal."""
    random = np.random.default_rng(0)
    weights = {name: random.normal(0, 0.3, size).astype("f") for name, size in ARCHITECTURE.weight_shapes().items()}
    examples = [Example([3, 400 + at, 1, 1], [500 + at] * (at % 4) + [1]) for at in range(20)]
    positions = 5 * (16 if placement().static_shapes else 4)
    recipe = rewriter.Recipe(steps=4, batch_positions=positions, learning_rate=0.02, warmup_steps=0, dropout=0.0)
    rewriter.train(StoredRewriter(ARCHITECTURE, Vocabulary.shipped(), weights), examples, examples, folder, recipe)
    return {name: values - weights[name] for name, values in rewriter.load_rewriter(folder).weights.items()}


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    with using(Hardware("cpu", cpu_devices=2)) as place:
        assert place.replicas == 2
        np.savez(folder / "two", **attributor_weights(), **rewriter_weights(folder / "rewriter on two"))
    np.savez(folder / "one", **attributor_weights(), **rewriter_weights(folder / "rewriter on one"))
