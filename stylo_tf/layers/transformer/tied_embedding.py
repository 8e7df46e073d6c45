"""One table for reading ids and for predicting them."""

from typing import Any

import keras
from keras import ops


@keras.saving.register_keras_serializable(package="stylo_tf")
class TiedEmbedding(keras.layers.Layer):
    """Embeds ids, scaled by the root of the width, or with `reverse=True` turns states into float32 logits.

    Id 0 is padding, and gives zeros. In reverse, the states' mask is kept.

    Args:
        vocabulary_size: The number of ids.
        hidden_size: The width of a row.
        mask_zero: Whether id 0 is masked. Turn it off where 0 also starts a decoder's input.

    Shapes:
        `(batch, length)` to `(batch, length, hidden_size)`; in reverse, that to `(batch, length, vocabulary_size)`.

    Example:
        >>> embedding = TiedEmbedding(vocabulary_size=100, hidden_size=8)
        >>> tuple(embedding(embedding(keras.ops.array([[5, 7, 0]])), reverse=True).shape)
        (1, 3, 100)
    """

    def __init__(self, vocabulary_size: int, hidden_size: int, mask_zero: bool = True, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.vocabulary_size = vocabulary_size
        self.hidden_size = hidden_size
        self.mask_zero = mask_zero

    def build(self, inputs_shape: tuple) -> None:
        initializer = keras.initializers.RandomNormal(stddev=self.hidden_size**-0.5)
        self.table = self.add_weight(
            shape=(self.vocabulary_size, self.hidden_size), initializer=initializer, name="table"
        )

    def call(self, inputs: Any, reverse: bool = False) -> Any:
        if reverse:
            rows = ops.einsum("nh,vh->nv", ops.reshape(inputs, (-1, self.hidden_size)), self.table)
            return ops.cast(ops.reshape(rows, (*ops.shape(inputs)[:-1], self.vocabulary_size)), "float32")
        present = ops.cast(ops.not_equal(inputs, 0), self.compute_dtype)[..., None]
        return ops.take(self.table, ops.cast(inputs, "int32"), axis=0) * present * self.hidden_size**0.5

    def compute_mask(self, inputs: Any, previous_mask: Any = None) -> Any:
        are_states = len(inputs.shape) > 2 and keras.backend.is_float_dtype(inputs.dtype)
        if are_states or not self.mask_zero:
            return previous_mask
        present = ops.not_equal(inputs, 0)
        return present if previous_mask is None else ops.logical_and(present, previous_mask)

    def compute_output_spec(self, inputs: Any, reverse: bool = False) -> keras.KerasTensor:
        if reverse:
            return keras.KerasTensor((*inputs.shape[:-1], self.vocabulary_size), "float32")
        return keras.KerasTensor((*inputs.shape, self.hidden_size), self.compute_dtype)

    def get_config(self) -> dict[str, Any]:
        names = ("vocabulary_size", "hidden_size", "mask_zero")
        return {**super().get_config(), **{name: getattr(self, name) for name in names}}

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> "TiedEmbedding":
        # A file without the setting holds a layer that was trained unmasked.
        return cls(**{"mask_zero": False} | config)
