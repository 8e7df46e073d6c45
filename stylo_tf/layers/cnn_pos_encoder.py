"""A sentence as its strongest tag n-grams."""

from collections.abc import Sequence
from typing import Any

import keras
from keras import ops

from stylo_tf.layers._checks import require_positive
from stylo_tf.layers.pos_encoder import PosEncoder

# Below any activation, and within the range of float16.
_NEVER_THE_MAXIMUM = -1e4


def _convolve(sentences: Any, kernel: Any) -> Any:
    # Left out, the format would be the user's setting for images.
    return ops.conv(sentences, kernel, padding="same", data_format="channels_last")


@keras.saving.register_keras_serializable(package="stylo_tf")
class CnnPosEncoder(PosEncoder):
    """Convolutions of several widths in parallel, with ReLU and the maximum over each sentence.

    A window is centred on each unmasked tag and sees zeros beyond the sentence, so padding never changes an output.
    A sentence with no unmasked tag gives zeros, and is masked.

    Args:
        filters: Filters for each receptive field.
        receptive_fields: The widths of the windows, in tags.
        depth: Convolutions stacked for each receptive field.
        length_groups: If not 0, sentences are sorted by length into this many groups, each cut to its longest.
            The output is the same for about half the work, but shapes depend on the data, which XLA and JAX refuse.

    Shapes: `(..., tags, width)` to `(..., filters * len(receptive_fields))`.

    >>> CnnPosEncoder(filters=8)(keras.ops.ones((2, 10, 30, 16))).shape[-1]
    16
    """

    def __init__(
        self,
        filters: int = 128,
        receptive_fields: Sequence[int] = (3, 5),
        depth: int = 1,
        length_groups: int = 0,
        **kwargs: Any,
    ) -> None:
        super().__init__(length_groups, **kwargs)
        require_positive(filters=filters, depth=depth, receptive_fields=min(receptive_fields, default=0))
        self.filters = filters
        self.receptive_fields = tuple(receptive_fields)
        self.depth = depth
        self.output_width = filters * len(self.receptive_fields)

    def build(self, input_shape: Any) -> None:
        self.kernels, self.biases = [], []
        for branch, field in enumerate(self.receptive_fields):
            for level in range(self.depth):
                shape = (field, self.filters if level else input_shape[-1], self.filters)
                self.kernels.append(self.add_weight(shape, "glorot_uniform", name=f"kernel_{branch}_{level}"))
                self.biases.append(self.add_weight((self.filters,), "zeros", name=f"bias_{branch}_{level}"))

    def encode(self, sentences: Any, mask: Any) -> Any:
        present = ops.cast(mask, sentences.dtype)[..., None]
        sentences = sentences * present
        pooled = []
        for first in range(0, len(self.kernels), self.depth):
            hidden, last = sentences, first + self.depth - 1
            for level in range(first, last):
                hidden = ops.relu(_convolve(hidden, self.kernels[level]) + self.biases[level]) * present
            responses = _convolve(hidden, self.kernels[last]) + (1 - present) * _NEVER_THE_MAXIMUM
            # Bias and ReLU commute with the maximum, and cost less after it.
            pooled.append(ops.relu(ops.max(responses, axis=1) + self.biases[last]))
        return ops.concatenate(pooled, axis=-1)

    def get_config(self) -> dict[str, Any]:
        sizes = {"filters": self.filters, "receptive_fields": self.receptive_fields, "depth": self.depth}
        return super().get_config() | sizes
