"""Sentences in the context of their neighbours."""

from typing import Any

import keras

from stylo_tf.layers._checks import require_positive


@keras.saving.register_keras_serializable(package="stylo_tf")
class SentenceEncoder(keras.layers.Layer):
    """A bidirectional LSTM. Masked steps are skipped, give zeros and stay masked.

    It never uses cuDNN, which fails on a row of padding and does not serve on a CPU.

    Args:
        units: The size of the state in each direction.

    Shapes: `(batch, sentences, width)` to `(batch, sentences, 2 * units)`.

    >>> SentenceEncoder(units=8)(keras.ops.ones((2, 10, 32))).shape[-1]
    16
    """

    def __init__(self, units: int = 48, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        require_positive(units=units)
        self.units = units
        self.supports_masking = True
        self.forward_lstm, self.backward_lstm = self._lstm("forward"), self._lstm("backward")

    def _lstm(self, direction: str) -> keras.layers.LSTM:
        lstm = keras.layers.LSTM(
            self.units,
            return_sequences=True,
            go_backwards=direction == "backward",
            zero_output_for_mask=True,
            use_cudnn=False,
            dtype=self.dtype_policy,
            name=direction,
        )
        # Some versions of Keras honour the mask and yet warn that they do not.
        lstm.supports_masking = True
        return lstm

    def build(self, input_shape: Any) -> None:
        self.forward_lstm.build(input_shape)
        self.backward_lstm.build(input_shape)

    def call(self, inputs: Any, mask: Any = None) -> Any:
        backward = keras.ops.flip(self.backward_lstm(inputs, mask=mask), axis=1)
        return keras.ops.concatenate([self.forward_lstm(inputs, mask=mask), backward], axis=-1)

    def compute_output_shape(self, input_shape: Any) -> tuple[int | None, ...]:
        return (*input_shape[:-1], 2 * self.units)

    def get_config(self) -> dict[str, Any]:
        return super().get_config() | {"units": self.units}
