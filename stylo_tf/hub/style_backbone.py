"""A text's windows as one style vector."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import keras
from keras import ops

from stylo_tf.models.attributor import build_style_encoder
from stylo_tf.models.presets import load_preset
from stylo_tf.models.recipes import NetworkShape
from stylo_tf.models.weights import assign_weights


@keras.saving.register_keras_serializable(package="stylo_tf")
class StyleBackbone(keras.layers.Layer):
    """Encodes each window, and takes the mean by their numbers of sentences, as `embed` does.

    Tag 0 is padding, and so is what a Keras mask hides. A text that is all padding gives zeros.

    Args:
        tag_count: How many tags there are, padding aside.
        shape: The encoder's sizes.

    Shapes: `(batch, windows, sentences, tags)` to `(batch, 2 * shape.sentence_units)`.

    >>> StyleBackbone.from_preset("style_en")(keras.ops.ones((2, 3, 4, 40), "int32")).shape[-1]
    96
    """

    def __init__(self, tag_count: int, shape: NetworkShape | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.tag_count = tag_count
        self.shape = shape or NetworkShape()
        self.output_width = 2 * self.shape.sentence_units
        self.encoder = build_style_encoder(tag_count, self.shape)
        self.encoder.trainable = self.trainable
        self.built = True

    @classmethod
    def from_preset(cls, preset: str | Path, load_weights: bool = True, **kwargs: Any) -> "StyleBackbone":
        """`preset` is "style_en", "style_ru" or a folder."""
        stored = load_preset(preset)
        backbone = cls(len(stored.tag_names), stored.shape, **kwargs)
        if load_weights:
            assign_weights(backbone.encoder, stored.encoder_weights)
        return backbone

    def call(self, windows: Any, mask: Any = None, training: bool | None = None) -> Any:
        if mask is not None:
            spare_axes = (None,) * (len(windows.shape) - len(mask.shape))
            windows = windows * ops.cast(mask, windows.dtype)[(..., *spare_axes)]
        _, count, sentences, tags = ops.shape(windows)
        vectors = self.encoder(ops.reshape(windows, (-1, sentences, tags)), training=training)
        vectors = ops.reshape(vectors, (-1, count, self.output_width))
        sizes = ops.sum(ops.cast(ops.any(windows > 0, axis=-1), "float32"), axis=-1, keepdims=True)
        shares = sizes / ops.maximum(ops.sum(sizes, axis=1, keepdims=True), 1.0)
        return ops.sum(vectors * ops.cast(shares, vectors.dtype), axis=1)

    def compute_mask(self, windows: Any, previous_mask: Any = None) -> None:
        return None

    def compute_output_shape(self, input_shape: Any) -> tuple[int | None, ...]:
        return input_shape[0], self.output_width

    def get_config(self) -> dict[str, Any]:
        return super().get_config() | {"tag_count": self.tag_count, "shape": asdict(self.shape)}

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> "StyleBackbone":
        sizes = config["shape"] | {"receptive_fields": tuple(config["shape"]["receptive_fields"])}
        arguments: dict[str, Any] = config | {"shape": NetworkShape(**sizes)}
        return cls(**arguments)
