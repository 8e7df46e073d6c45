"""What the two POS encoders share: sentences folded into the batch, and padding cut away."""

from itertools import pairwise
from typing import Any

import keras
from keras import ops


class PosEncoder(keras.layers.Layer):
    """Maps `(..., tags, width)` to `(..., output_width)`. Subclasses encode a flat batch of sentences."""

    output_width: int

    def __init__(self, length_groups: int = 0, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if length_groups < 0:
            raise ValueError(f"`length_groups` must not be negative. Received: length_groups={length_groups}")
        self.length_groups = length_groups

    def encode(self, sentences: Any, mask: Any) -> Any:
        """`(sentences, tags, width)` to `(sentences, output_width)`, with zeros for a sentence of padding."""
        raise NotImplementedError

    def _encode_by_length(self, sentences: Any, mask: Any) -> Any:
        count = ops.shape(mask)[0]
        positions = ops.arange(1, ops.shape(mask)[1] + 1, dtype="int32")
        lengths = ops.max(ops.cast(mask, "int32") * positions, axis=1)
        order = ops.argsort(lengths)
        borders = [count * group // self.length_groups for group in range(self.length_groups + 1)]
        encoded = []
        for first, last in pairwise(borders):
            # With fewer sentences than groups a group would be empty, so it encodes one more and drops it.
            rows = order[first : ops.maximum(last, first + 1)]
            longest = ops.maximum(ops.max(ops.take(lengths, rows)), 1)
            group = (ops.take(values, rows, axis=0)[:, :longest] for values in (sentences, mask))
            encoded.append(self.encode(*group)[: last - first])
        return ops.take(ops.concatenate(encoded), ops.argsort(order), axis=0)

    def call(self, inputs: Any, mask: Any = None) -> Any:
        *outer, tags, width = ops.shape(inputs)
        sentences = ops.reshape(inputs, (-1, tags, width))
        mask = ops.ones_like(sentences[..., 0], "bool") if mask is None else ops.reshape(mask, (-1, tags))
        encode = self._encode_by_length if self.length_groups else self.encode
        return ops.reshape(encode(sentences, ops.cast(mask, "bool")), (*outer, self.output_width))

    def compute_mask(self, inputs: Any, previous_mask: Any = None) -> Any:
        return None if previous_mask is None else ops.any(previous_mask, axis=-1)

    def compute_output_shape(self, input_shape: Any) -> tuple[int | None, ...]:
        return (*input_shape[:-2], self.output_width)

    def get_config(self) -> dict[str, Any]:
        return super().get_config() | {"length_groups": self.length_groups}
