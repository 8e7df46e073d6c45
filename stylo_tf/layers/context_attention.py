"""A document as the weighted sum of its sentences."""

from typing import Any

import keras
from keras import ops

from stylo_tf.layers._checks import require_positive


@keras.saving.register_keras_serializable(package="stylo_tf")
class ContextAttention(keras.layers.Layer):
    """Weighs each step by how well `tanh(W h + b)` matches a learned context vector, and sums.

    Masked steps get no weight. A row with no unmasked step gives zeros.

    Args:
        units: The size of the context vector.
        return_weights: Whether to return `(sum, weights)`.

    Shapes: `(batch, steps, width)` to `(batch, width)`; the weights are `(batch, steps)`.

    >>> ContextAttention(units=8)(keras.ops.ones((2, 10, 32))).shape[-1]
    32
    """

    def __init__(self, units: int = 48, return_weights: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        require_positive(units=units)
        self.units = units
        self.return_weights = return_weights

    def build(self, input_shape: Any) -> None:
        self.kernel = self.add_weight((input_shape[-1], self.units), "glorot_uniform", name="kernel")
        self.bias = self.add_weight((self.units,), "zeros", name="bias")
        self.context = self.add_weight((self.units,), "random_normal", name="context")

    def call(self, inputs: Any, mask: Any = None) -> Any:
        present = ops.ones_like(inputs[..., 0], "bool") if mask is None else ops.cast(mask, "bool")
        matches = ops.sum(ops.tanh(ops.matmul(inputs, self.kernel) + self.bias) * self.context, axis=-1)
        weights = ops.softmax(ops.where(present, ops.cast(matches, "float32"), -1e9), axis=-1)
        weights = ops.cast(ops.where(present, weights, 0.0), inputs.dtype)
        total = ops.sum(inputs * weights[..., None], axis=-2)
        return (total, weights) if self.return_weights else total

    def compute_mask(self, inputs: Any, previous_mask: Any = None) -> None:
        return None

    def compute_output_shape(self, input_shape: Any) -> Any:
        total = (*input_shape[:-2], input_shape[-1])
        return (total, tuple(input_shape[:-1])) if self.return_weights else total

    def get_config(self) -> dict[str, Any]:
        return super().get_config() | {"units": self.units, "return_weights": self.return_weights}
