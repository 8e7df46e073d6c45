"""Trains a rewriter on the TensorFlow or the JAX backend, with checkpoints that a later run resumes."""

import math
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

import keras
import numpy as np
from keras import ops
from tensorboard.summary import Writer

from stylo_tf.errors import InputError
from stylo_tf.models.checkpoints import Checkpoint, open_log
from stylo_tf.models.distribution import evenly_divisible, placement, predict_on_batch, train_on_batch
from stylo_tf.models.randomness import keeping_random_state
from stylo_tf.models.rewriter.architecture import Architecture
from stylo_tf.models.rewriter.batches import Example, endless, one_pass
from stylo_tf.models.rewriter.builder import build_universal_transformer, keras_model, weights_of
from stylo_tf.models.rewriter.recipe import Recipe
from stylo_tf.models.rewriter.store import WEIGHTS_FILE, StoredRewriter, save_rewriter
from stylo_tf.models.rewriter.vocabulary import Vocabulary
from stylo_tf.progress import notices

CHECKPOINT_FILE = "checkpoint.npz"
_LOG_FOLDER = "tensorboard"
_STEPS_PER_LOG = 20


@dataclass(frozen=True)
class HeldOut:
    """Both in nats. `kl_divergence` runs from the held-out pieces' frequencies to the model's mean prediction."""

    cross_entropy: float
    kl_divergence: float


@dataclass(frozen=True)
class TrainingResult:
    steps: int
    target_pieces: int
    finished: bool
    held_out: HeldOut


def _cross_entropy(targets: Any, logits: Any) -> Any:
    present = ops.cast(ops.not_equal(targets, 0), "float32")
    losses = ops.sparse_categorical_crossentropy(targets, logits, from_logits=True)
    return ops.sum(losses * present) / ops.maximum(ops.sum(present), 1.0)


def _static_shapes(model: keras.Model) -> bool:
    return placement().static_shapes or bool(model.jit_compile)


def evaluate(model: keras.Model, examples: Sequence[Example], batch_positions: int = 2048) -> HeldOut:
    size = model.output_shape[-1]
    loss, counts, predicted = 0.0, np.zeros(size), np.zeros(size)
    for batch in one_pass(examples, batch_positions, _static_shapes(model)):
        present = batch["targets"] > 0
        targets, logits = batch["targets"][present], predict_on_batch(model, batch)[present]
        logits -= logits.max(axis=1, keepdims=True)
        odds = np.exp(logits)
        totals = odds.sum(axis=1)
        loss += float((np.log(totals) - logits[np.arange(len(targets)), targets]).sum())
        counts += np.bincount(targets, minlength=size)
        predicted += (1 / totals) @ odds
    seen, total = counts > 0, float(counts.sum())
    divergence = counts[seen] @ np.log(counts[seen] / np.maximum(predicted[seen], 1e-30))
    return HeldOut(loss / total, float(divergence) / total)


@keeping_random_state()
def untrained(architecture: Architecture, vocabulary: Vocabulary, seed: int = 0) -> StoredRewriter:
    keras.utils.set_random_seed(seed)
    return StoredRewriter(architecture, vocabulary, weights_of(build_universal_transformer(architecture), architecture))


def _compiled(start: StoredRewriter, recipe: Recipe) -> keras.Model:
    keras.utils.set_random_seed(recipe.seed)
    model = keras_model(start, recipe.dropout, recipe.precision)
    optimizer = keras.optimizers.AdamW(weight_decay=recipe.weight_decay, beta_2=0.98, global_clipnorm=1.0)
    optimizer.exclude_from_weight_decay(var_names=["bias", "gamma", "beta"])
    if recipe.precision == "mixed_float16":
        optimizer = keras.optimizers.LossScaleOptimizer(optimizer)
    model.compile(optimizer, _cross_entropy, jit_compile=placement().jit_compile, auto_scale_loss=False)
    model.optimizer.build(model.trainable_variables)
    return model


@keeping_random_state()
def train(
    start: StoredRewriter, examples: Sequence[Example], held_out: Sequence[Example], folder: str | Path, recipe: Recipe
) -> TrainingResult:
    """Trains from `start`, or from the checkpoint in `folder`. Each checkpoint leaves a usable rewriter there."""
    if not examples or not held_out:
        raise ValueError(f"`examples` and `held_out` must not be empty. Received: {len(examples)} and {len(held_out)}")
    deadline = time.monotonic() + (math.inf if recipe.minutes is None else 60 * recipe.minutes)
    folder = Path(folder)
    if (folder / WEIGHTS_FILE).exists() and not (folder / CHECKPOINT_FILE).exists():
        raise InputError(folder, "it holds a rewriter, and no checkpoint to resume", "Choose another --output_dir")
    model = _compiled(start, recipe)
    checkpoint = Checkpoint(folder / CHECKPOINT_FILE, [*model.weights, *model.optimizer.variables])
    step, pieces = checkpoint.restore() or (0, 0)
    batches = islice(endless(examples, recipe.batch_positions, _static_shapes(model), recipe.seed), step, None)

    def measure(log: Writer) -> HeldOut:
        scores = evaluate(model, held_out, min(recipe.batch_positions, 4096))
        for name, value in asdict(scores).items():
            log.add_scalar(f"held_out/{name}", value, step)
        notices.info("Step %d: held-out cross-entropy %.4f, KL divergence %.4f", step, *asdict(scores).values())
        return scores

    def publish(log: Writer) -> HeldOut:
        scores = measure(log)
        record = {**asdict(recipe), "steps_done": step, "target_pieces": pieces, "held_out": asdict(scores)}
        save_rewriter(replace(start, weights=weights_of(model, start.architecture), training=record), folder)
        log.flush()
        return scores

    with closing(open_log(folder / _LOG_FOLDER)) as log:
        # A run that was killed right after a checkpoint has left an older rewriter beside it.
        scores, out_of_time = publish(log) if step else measure(log), False
        while step < recipe.steps and not out_of_time:
            batch = evenly_divisible(next(batches))
            model.optimizer.learning_rate = recipe.rate_at(step)
            model.reset_metrics()
            loss = train_on_batch(model, batch, batch["targets"], np.count_nonzero(batch["targets"], axis=1))
            if not math.isfinite(loss):
                raise InputError(folder, f"training diverged at step {step + 1}", "Lower --learning_rate")
            step, pieces = step + 1, pieces + int(np.count_nonzero(batch["targets"]))
            if step % _STEPS_PER_LOG == 0:
                log.add_scalar("train/loss", loss, step)
                log.add_scalar("train/learning_rate", recipe.rate_at(step - 1), step)
                notices.info("Step %d of %d: loss %.4f", step, recipe.steps, loss)
            out_of_time = time.monotonic() > deadline
            if step % recipe.checkpoint_steps == 0 or step == recipe.steps or out_of_time:
                checkpoint.write(step, pieces)
                scores = publish(log)
    return TrainingResult(step, pieces, step >= recipe.steps, scores)
