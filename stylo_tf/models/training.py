"""Trains the attribution network on a stream of batches."""

from collections.abc import Iterator
from typing import Any

import keras
import numpy as np
from numpy.typing import NDArray

from stylo_tf.models.recipes import Recipe
from stylo_tf.progress import progress

Batch = tuple[NDArray[np.int32], NDArray[np.int32]]

_LENGTH_GROUPS = {"cnn": 4, "lstm": 3}
_WARM_UP_SHARE = 0.05


def fastest_length_groups(encoder: str) -> int:
    """Cutting padding away pays on a CPU, and only TensorFlow's graphs allow it."""
    return _LENGTH_GROUPS[encoder] if keras.backend.backend() == "tensorflow" else 0


def _optimizer(recipe: Recipe, steps: int) -> keras.optimizers.Optimizer:
    rate: Any = recipe.learning_rate
    if recipe.cosine_decay:
        warm_up = int(steps * _WARM_UP_SHARE) + 1
        rate = keras.optimizers.schedules.CosineDecay(
            0.0, max(steps - warm_up, 1), warmup_target=rate, warmup_steps=warm_up
        )
    kind = {"adamw": keras.optimizers.AdamW, "nadam": keras.optimizers.Nadam}[recipe.optimizer]
    return kind(rate, weight_decay=recipe.weight_decay)


def compile_attributor(model: keras.Model, recipe: Recipe, steps: int) -> None:
    """Sets loss and optimizer for a run of `steps` steps, on one-hot labels."""
    if recipe.l2:
        for variable in model.trainable_weights:
            if "kernel" in variable.name:
                variable.regularizer = keras.regularizers.L2(recipe.l2)
    loss = keras.losses.CategoricalCrossentropy(from_logits=True, label_smoothing=recipe.label_smoothing)
    model.compile(_optimizer(recipe, steps), loss, jit_compile=keras.backend.backend() == "jax")


def train_attributor(model: keras.Model, batches: Iterator[Batch], recipe: Recipe, steps: int) -> None:
    """Takes `steps` batches of tags and authors' numbers."""
    compile_attributor(model, recipe, steps)
    one_hot = np.eye(model.output_shape[-1], dtype=np.float32)
    for _ in progress(range(steps), "Training the network"):
        tags, authors = next(batches)
        model.train_on_batch(tags, one_hot[authors])
