"""The look-up table of tags."""

from typing import Any

import keras

from stylo_tf.layers._checks import require_positive


@keras.saving.register_keras_serializable(package="stylo_tf")
class PosEmbedding(keras.layers.Layer):
    """Turns tags into trainable vectors. Tags count from 1; 0 is padding, and is masked.

    Args:
        tag_count: How many tags there are, padding aside.
        width: The size of a tag's vector.

    Shapes: `(...)` of integers to `(..., width)`.

    >>> PosEmbedding(tag_count=47, width=16)(keras.ops.ones((2, 10, 30), "int32")).shape[-1]
    16
    """

    def __init__(self, tag_count: int, width: int = 16, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        require_positive(tag_count=tag_count, width=width)
        self.tag_count = tag_count
        self.width = width

    def build(self, input_shape: Any) -> None:
        initializer = keras.initializers.RandomNormal(stddev=0.5)
        self.table = self.add_weight((self.tag_count + 1, self.width), initializer, name="table")

    def call(self, tags: Any) -> Any:
        return keras.ops.take(self.table, keras.ops.cast(tags, "int32"), axis=0)

    def compute_mask(self, tags: Any, previous_mask: Any = None) -> Any:
        present = keras.ops.not_equal(tags, 0)
        return present if previous_mask is None else keras.ops.logical_and(present, previous_mask)

    def compute_output_shape(self, input_shape: Any) -> tuple[int | None, ...]:
        return (*input_shape, self.width)

    def get_config(self) -> dict[str, Any]:
        return super().get_config() | {"tag_count": self.tag_count, "width": self.width}
