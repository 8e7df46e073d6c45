"""The function that a Universal Transformer applies again and again."""

from typing import Any

import keras

NORM_EPSILON = 1e-6


def first_mask(*masks: Any) -> Any:
    """Keras passes its mask as `mask` to a call with one tensor, and as `<argument>_mask` to a call with several."""
    return next((mask for mask in masks if mask is not None), None)


@keras.saving.register_keras_serializable(package="stylo_tf")
class TransitionBlock(keras.layers.Layer):
    """Self-attention, attention to a memory if there is one, and dense-ReLU-dense: each pre-norm, with a residual.

    Positions that are False in `padding_mask` or `memory_padding_mask` are never attended to. Each defaults to
    its tensor's Keras mask, and the output keeps that of the inputs.

    Args:
        filter_size: The width of the inner dense layer.
        num_heads: The number of attention heads. It must divide the inputs' width.
        causal: Whether a position sees only itself and earlier ones.
        dropout: The rate on each sublayer's output.

    Shapes:
        `(batch, length, width)` in and out. `memory` is `(batch, memory_length, width)`; masks lack the last axis.

    Example:
        >>> tuple(TransitionBlock(filter_size=16, num_heads=2)(keras.ops.ones((1, 3, 8))).shape)
        (1, 3, 8)
    """

    def __init__(
        self, filter_size: int, num_heads: int, causal: bool = False, dropout: float = 0.0, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.filter_size = filter_size
        self.num_heads = num_heads
        self.causal = causal
        self.supports_masking = True
        self.dropout = dropout

    def _norm(self, name: str, shape: tuple) -> keras.layers.Layer:
        norm = keras.layers.LayerNormalization(epsilon=NORM_EPSILON, dtype=self.dtype_policy, name=name)
        norm.build(shape)
        return norm

    def _attention(self, name: str, shape: tuple, memory_shape: tuple) -> keras.layers.Layer:
        attention = keras.layers.MultiHeadAttention(
            self.num_heads, shape[-1] // self.num_heads, use_bias=False, dtype=self.dtype_policy, name=name
        )
        attention.build(shape, memory_shape)
        return attention

    def build(self, inputs_shape: tuple, memory_shape: tuple | None = None) -> None:
        width = inputs_shape[-1]
        if width % self.num_heads:
            raise ValueError(f"`num_heads` must divide the inputs' width, {width}. Received: {self.num_heads}")
        self.self_attention_norm = self._norm("self_attention_norm", inputs_shape)
        self.self_attention = self._attention("self_attention", inputs_shape, inputs_shape)
        if memory_shape is not None:
            self.memory_attention_norm = self._norm("memory_attention_norm", inputs_shape)
            self.memory_attention = self._attention("memory_attention", inputs_shape, memory_shape)
        self.feed_forward_norm = self._norm("feed_forward_norm", inputs_shape)
        self.expand = keras.layers.Dense(self.filter_size, "relu", dtype=self.dtype_policy, name="expand")
        self.expand.build(inputs_shape)
        self.contract = keras.layers.Dense(width, dtype=self.dtype_policy, name="contract")
        self.contract.build((*inputs_shape[:-1], self.filter_size))
        self.drop = keras.layers.Dropout(self.dropout, dtype=self.dtype_policy, name="drop")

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
        normed = self.self_attention_norm(inputs)
        attended = self.self_attention(normed, normed, value_mask=padding_mask, use_causal_mask=self.causal)
        state = inputs + self.drop(attended, training=training)
        if memory is not None:
            attended = self.memory_attention(self.memory_attention_norm(state), memory, value_mask=memory_padding_mask)
            state = state + self.drop(attended, training=training)
        return state + self.drop(self.contract(self.expand(self.feed_forward_norm(state))), training=training)

    def compute_output_shape(self, inputs_shape: tuple) -> tuple:
        return inputs_shape

    def get_config(self) -> dict[str, Any]:
        own = {name: getattr(self, name) for name in ("filter_size", "num_heads", "causal", "dropout")}
        return {**super().get_config(), **own}
