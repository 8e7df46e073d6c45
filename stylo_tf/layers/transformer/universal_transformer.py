"""Recurrence in depth, with adaptive computation time."""

import math
from typing import Any

import keras
from keras import ops

from stylo_tf.layers.transformer.transition_block import NORM_EPSILON, TransitionBlock, first_mask

HALTING_THRESHOLD = 0.99
# The halting unit reads a state with no norm. Held at a larger scale, its kernel learns more slowly under Adam, and
# does not saturate in the first steps of training.
HALTING_KERNEL_SCALE = 1 / 64


def _position_signal(length: Any, width: int) -> Any:
    rates = ops.exp(ops.arange(width // 2, dtype="float32") * (-math.log(10_000) / max(width // 2 - 1, 1)))
    angles = ops.cast(ops.arange(length), "float32")[:, None] * rates
    return ops.concatenate([ops.sin(angles), ops.cos(angles)], axis=-1)


@keras.saving.register_keras_serializable(package="stylo_tf")
class UniversalTransformer(keras.layers.Layer):
    """An encoder, or given `memory` and `causal=True` a decoder (Dehghani et al., 2019).

    One `TransitionBlock` runs `max_steps` times, and each position learns after which step its output stays as it is.
    Positions that are False in `padding_mask` reach neither the other positions nor the ponder cost. It and
    `memory_padding_mask` default to their tensors' Keras masks, and the output keeps that of the inputs.

    Args:
        filter_size: The width of the block's inner dense layer.
        num_heads: The number of attention heads.
        max_steps: The limit of the recurrence.
        causal: Whether a position sees only itself and earlier ones.
        dropout: The rate on the inputs and on each sublayer's output.
        ponder_weight: The weight of the mean number of steps, which is added to the losses.

    Shapes:
        `(batch, length, width)` in and out, for an even width. `memory` is `(batch, memory_length, width)`.

    Example:
        >>> tuple(UniversalTransformer(filter_size=16, num_heads=2, max_steps=3)(keras.ops.ones((1, 5, 8))).shape)
        (1, 5, 8)
    """

    def __init__(
        self,
        filter_size: int,
        num_heads: int,
        max_steps: int,
        causal: bool = False,
        dropout: float = 0.0,
        ponder_weight: float = 0.001,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        if max_steps < 1:
            raise ValueError(f"`max_steps` must be at least 1. Received: {max_steps}")
        self.filter_size = filter_size
        self.num_heads = num_heads
        self.max_steps = max_steps
        self.causal = causal
        self.supports_masking = True
        self.dropout = dropout
        self.ponder_weight = ponder_weight

    def build(self, inputs_shape: tuple, memory_shape: tuple | None = None) -> None:
        width = inputs_shape[-1]
        if width % 2:
            raise ValueError(f"The inputs' width must be even. Received: {width}")
        self.step_embedding = self.add_weight(
            shape=(self.max_steps, width),
            initializer=keras.initializers.RandomNormal(stddev=width**-0.5),
            name="step_embedding",
        )
        self.halting_kernel = self.add_weight(shape=(width, 1), initializer="zeros", autocast=False, name="halting")
        self.halting_bias = self.add_weight(
            shape=(1,), initializer=keras.initializers.Constant(-1), autocast=False, name="halting_bias"
        )
        self.block = TransitionBlock(
            self.filter_size, self.num_heads, self.causal, self.dropout, dtype=self.dtype_policy, name="block"
        )
        self.block.build(inputs_shape, memory_shape)
        self.norm = keras.layers.LayerNormalization(epsilon=NORM_EPSILON, dtype=self.dtype_policy, name="norm")
        self.norm.build(inputs_shape)
        self.drop = keras.layers.Dropout(self.dropout, dtype=self.dtype_policy, name="drop")

    def _halting_probability(self, state: Any) -> Any:
        logit = ops.matmul(ops.cast(state, "float32"), self.halting_kernel) * HALTING_KERNEL_SCALE
        return ops.sigmoid(logit + self.halting_bias)

    def call(
        self,
        inputs: Any,
        memory: Any = None,
        padding_mask: Any = None,
        memory_padding_mask: Any = None,
        training: bool | None = None,
        mask: Any = None,
        inputs_mask: Any = None,
        memory_mask: Any = None,
    ) -> Any:
        padding_mask = first_mask(padding_mask, mask, inputs_mask)
        memory_padding_mask = first_mask(memory_padding_mask, memory_mask)
        width = inputs.shape[-1]
        signal = ops.cast(_position_signal(ops.shape(inputs)[1], width), self.compute_dtype)
        state = self.drop(inputs, training=training)
        output = ops.zeros_like(state)
        # Halting is decided in float32, whatever the precision: bfloat16 cannot tell 0.99 from its neighbours.
        halted_mass = ponder = ops.zeros_like(state[..., :1], dtype="float32")
        for step in range(self.max_steps):
            state = state + signal + self.step_embedding[step] * width**0.5
            probability = self._halting_probability(state)
            running = ops.cast(halted_mass < 1, "float32")
            halts = running * ops.cast(halted_mass + probability > HALTING_THRESHOLD, "float32")
            remainder = halts * (1 - halted_mass)
            weight = (running - halts) * probability + remainder
            halted_mass = ops.where(halts > 0, 1.0, halted_mass + weight)
            ponder = ponder + running + remainder
            state = self.block(
                state, memory, padding_mask=padding_mask, memory_padding_mask=memory_padding_mask, training=training
            )
            output = output + ops.cast(weight, self.compute_dtype) * (state - output)
        counted = ops.ones_like(ponder) if padding_mask is None else ops.cast(padding_mask, "float32")[..., None]
        self.add_loss(self.ponder_weight * ops.sum(ponder * counted) / ops.maximum(ops.sum(counted), 1.0))
        return self.norm(output)

    def compute_output_shape(self, inputs_shape: tuple) -> tuple:
        return inputs_shape

    def get_config(self) -> dict[str, Any]:
        names = ("filter_size", "num_heads", "max_steps", "causal", "dropout", "ponder_weight")
        return {**super().get_config(), **{name: getattr(self, name) for name in names}}
