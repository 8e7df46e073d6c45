"""Trains the attribution network on a stream of batches."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import keras
import numpy as np
from numpy.typing import NDArray

from stylo_tf.models.attributor import build_attributor
from stylo_tf.models.checkpoints import resumed
from stylo_tf.models.distribution import Placement, placement, train_on_batch
from stylo_tf.models.folded import folds
from stylo_tf.models.randomness import keeping_random_state
from stylo_tf.models.recipes import NetworkShape, Recipe
from stylo_tf.models.weights import assign_weights, weights_of
from stylo_tf.progress import progress

Batch = tuple[NDArray[np.int32], NDArray[np.int32]]
# Takes tags, one-hot labels and the learning rate. Returns the loss.
Step = Callable[[Any, Any, Any], Any]
Weights = dict[str, NDArray[np.float32]]

_LENGTH_GROUPS = {"cnn": 4, "lstm": 2}
_WARM_UP_SHARE = 0.05
_ONE_RUN_AT_A_TIME = threading.Lock()


def learning_rates(recipe: Recipe, steps: int) -> NDArray[np.float64]:
    if not recipe.cosine_decay:
        return np.full(steps, recipe.learning_rate)
    done = (np.arange(steps) + 0.5) / steps
    return recipe.learning_rate * np.minimum(done / _WARM_UP_SHARE, (1 + np.cos(np.pi * done)) / 2)


def _make_gradients_dense(optimizer: keras.Optimizer) -> None:
    """TensorFlow gives an embedding a slice of gradient for each use of a row, and Keras squares the slices one by one.

    Adam's steps would then differ from those on JAX, and from those of the folded network.
    """
    import tensorflow as tf

    update = optimizer.update_step
    optimizer.update_step = lambda gradient, *rest: update(tf.convert_to_tensor(gradient), *rest)


def compile_attributor(model: keras.Model, recipe: Recipe) -> None:
    """Sets the recipe's loss, on one-hot labels, and its optimizer."""
    if recipe.l2:
        for variable in model.trainable_weights:
            if "kernel" in variable.name:
                variable.regularizer = keras.regularizers.L2(recipe.l2)
    kind = {"adamw": keras.optimizers.AdamW, "nadam": keras.optimizers.Nadam}[recipe.optimizer]
    optimizer = kind(recipe.learning_rate, weight_decay=recipe.weight_decay)
    if keras.backend.backend() == "tensorflow":
        _make_gradients_dense(optimizer)
    loss = keras.losses.CategoricalCrossentropy(from_logits=True, label_smoothing=recipe.label_smoothing)
    model.compile(optimizer, loss, jit_compile=keras.backend.backend() == "jax")
    model.optimizer.build(model.trainable_variables)


def _keras_step(model: keras.Model, tags: Any, targets: Any, rate: Any) -> float:
    model.optimizer.learning_rate = rate
    return train_on_batch(model, tags, targets)


@lru_cache(maxsize=1)
def _compiled(
    tag_count: int, author_count: int, shape: NetworkShape, recipe: Recipe, place: Placement
) -> tuple[keras.Model, Step, list[Any]]:
    """A model, its step and its optimizer's first state. Folds share them, since tracing outlasts a short run."""
    # Only TensorFlow's graphs allow the shapes that cutting padding away needs.
    groups = 0 if place.static_shapes else _LENGTH_GROUPS.get(shape.encoder, 0)
    model = build_attributor(tag_count, author_count, shape, length_groups=groups)
    step: Step = partial(_keras_step, model)
    if place.calls_numpy and folds(shape, tag_count):
        from stylo_tf.models.folded_layer import folded_twin, graph_step

        model = folded_twin(model)
        step = graph_step(model)
    compile_attributor(model, recipe)
    return model, step, [np.array(variable.numpy()) for variable in model.optimizer.variables]


def _copy_variables(source: keras.Model, target: keras.Model) -> None:
    for variable, value in zip(target.variables, source.variables, strict=True):
        variable.assign(value)


def train_attributor(
    batches: Iterator[Batch],
    steps: int,
    *,
    tag_count: int,
    author_count: int,
    shape: NetworkShape,
    recipe: Recipe,
    seed: int,
    start: Weights,
) -> Weights:
    """Takes `steps` batches of tags and authors' numbers. Weights that `start` does not give start at random."""
    with _ONE_RUN_AT_A_TIME, keeping_random_state():
        any_length = replace(recipe, epochs=0, steps=(0, 0))
        model, take_step, optimizer_state = _compiled(tag_count, author_count, shape, any_length, placement())
        keras.utils.set_random_seed(seed)
        fresh = build_attributor(tag_count, author_count, shape)
        assign_weights(fresh, start)
        _copy_variables(fresh, model)
        model.optimizer.set_weights(optimizer_state)

        one_hot = np.eye(author_count, dtype=np.float32)
        with resumed(model, steps) as (done, report):
            for step, rate in enumerate(progress(learning_rates(recipe, steps), "Training the network"), start=1):
                tags, authors = next(batches)
                if step > done:
                    report(step, float(take_step(tags, one_hot[authors], np.asarray(rate, np.float32))))
        _copy_variables(model, fresh)
        return weights_of(fresh)
