"""A sentence as its overall pattern of tags."""

from typing import Any

import keras

from stylo_tf.layers.pos_encoder import PosEncoder
from stylo_tf.layers.sentence_encoder import SentenceEncoder


@keras.saving.register_keras_serializable(package="stylo_tf")
class LstmPosEncoder(PosEncoder):
    """A bidirectional LSTM over each sentence, with its outputs summed.

    Masked tags are skipped. A sentence with no unmasked tag gives zeros, and is masked.

    Args:
        units: The size of the state in each direction.
        length_groups: As in `CnnPosEncoder`.

    Shapes: `(..., tags, width)` to `(..., 2 * units)`.

    >>> LstmPosEncoder(units=8)(keras.ops.ones((2, 10, 30, 16))).shape[-1]
    16
    """

    def __init__(self, units: int = 32, length_groups: int = 0, **kwargs: Any) -> None:
        super().__init__(length_groups, **kwargs)
        self.units = units
        self.output_width = 2 * units
        self.lstm = SentenceEncoder(units, dtype=self.dtype_policy, name="lstm")

    def build(self, input_shape: Any) -> None:
        self.lstm.build((None, None, input_shape[-1]))

    def encode(self, sentences: Any, mask: Any) -> Any:
        return keras.ops.sum(self.lstm(sentences, mask=mask), axis=1)

    def get_config(self) -> dict[str, Any]:
        return super().get_config() | {"units": self.units}
