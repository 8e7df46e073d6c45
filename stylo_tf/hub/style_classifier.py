"""A classifier that fits and predicts on strings."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from stylo_tf.errors import InputError
from stylo_tf.hub.style_backbone import StyleBackbone
from stylo_tf.hub.style_preprocessor import StylePreprocessor
from stylo_tf.models.presets import HEAD, load_preset, save_preset
from stylo_tf.models.weights import weights_of
from stylo_tf.serving.runtime import require_tensorflow_backend

_LEARNING_RATE = 0.002


@keras.saving.register_keras_serializable(package="stylo_tf")
class StyleClassifier(keras.Model):
    """A `StyleBackbone` under a dense layer. Unlike an attributor, it is not calibrated and refuses no stranger.

    `fit`, `evaluate` and `predict` take strings, a batched `tf.data.Dataset` of them, or windows. Labels count from 0.
    Calling the model takes windows.

    Args:
        backbone: Turns windows into a vector.
        preprocessor: Turns strings into windows.
        num_classes: How many labels there are.
        activation: None for logits, or "softmax".

    >>> StyleClassifier.from_preset("style_en", num_classes=3).predict(["It was late."], verbose=0).shape
    (1, 3)
    """

    def __init__(
        self,
        backbone: StyleBackbone,
        preprocessor: StylePreprocessor,
        num_classes: int,
        activation: str | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        if num_classes < 2:
            raise ValueError(f"`num_classes` must be at least 2. Received: num_classes={num_classes}")
        if activation not in (None, "softmax"):
            raise ValueError(f"`activation` must be None or 'softmax'. Received: activation={activation!r}")
        self.backbone = backbone
        # Hidden from Keras, which would take it for a part of the model and turn XLA off.
        self._preprocessor = lambda: preprocessor
        self.num_classes = num_classes
        self.activation = activation
        self.head = keras.layers.Dense(num_classes, activation, dtype="float32", name="classifier")
        self.head.build((None, backbone.output_width))
        self.built = True

    @property
    def preprocessor(self) -> StylePreprocessor:
        return self._preprocessor()

    @classmethod
    def from_preset(
        cls,
        preset: str | Path,
        num_classes: int | None = None,
        *,
        load_weights: bool = True,
        preprocessor: StylePreprocessor | None = None,
        **kwargs: Any,
    ) -> "StyleClassifier":
        """A compiled model. With `num_classes` its head is new; without, it is the one that `save_to_preset` kept."""
        stored = load_preset(preset)
        if num_classes is not None:
            settings: dict[str, Any] = {"num_classes": num_classes}
        elif stored.task:
            settings = {name: stored.task[name] for name in ("num_classes", "activation")}
        else:
            raise InputError(preset, "this preset holds an encoder, and no classifier", "Give num_classes")
        backbone = StyleBackbone.from_preset(preset, load_weights)
        model = cls(backbone, preprocessor or StylePreprocessor.from_preset(preset), **settings | kwargs)
        if load_weights and num_classes is None:
            for variable in model.head.weights:
                variable.assign(stored.weights[HEAD + variable.name])
        loss = keras.losses.SparseCategoricalCrossentropy(from_logits=model.activation is None)
        model.compile(keras.optimizers.Adam(_LEARNING_RATE), loss, metrics=["sparse_categorical_accuracy"])
        return model

    def save_to_preset(self, folder: str | Path) -> None:
        """For any `from_preset`, `load_preset` and `embed`."""
        weights = weights_of(self.backbone.encoder)
        weights |= {HEAD + variable.name: np.array(variable.numpy()) for variable in self.head.weights}
        task = {"num_classes": self.num_classes, "activation": self.activation, "windows": self.preprocessor.windows}
        save_preset(replace(self.preprocessor.reading, shape=self.backbone.shape, weights=weights, task=task), folder)

    def call(self, windows: Any, training: bool | None = None) -> Any:
        return self.head(self.backbone(windows, training=training))

    def compute_output_shape(self, input_shape: Any) -> tuple[int | None, ...]:
        return input_shape[0], self.num_classes

    def _prepared(self, x: Any, *labels_and_weights: Any) -> tuple[Any, ...]:
        """Strings in memory are tagged once, whatever the number of epochs."""
        if isinstance(x, tf.data.Dataset):
            x = x.map(self.preprocessor) if tf.nest.flatten(x.element_spec)[0].dtype == tf.string else x
        elif isinstance(x, str | bytes):
            raise TypeError("Expected a list of texts. Received one text.")
        elif isinstance(x, list | tuple) or (hasattr(x, "__array__") and len(x.shape) < 3):
            windows = self.preprocessor(x if tf.is_tensor(x) else np.asarray(x, object))
            x = windows[:, : max(windows.any(axis=(0, 2, 3)).sum(), 1)]
        return x, *(np.asarray(values) if isinstance(values, list) else values for values in labels_and_weights)

    def fit(self, x: Any = None, y: Any = None, *args: Any, **kwargs: Any) -> Any:
        if (held_out := kwargs.get("validation_data")) is not None:
            is_split = isinstance(held_out, list | tuple)
            kwargs["validation_data"] = self._prepared(*held_out) if is_split else self._prepared(held_out)[0]
        return super().fit(*self._prepared(x, y), *args, **kwargs)

    def evaluate(self, x: Any = None, y: Any = None, *args: Any, **kwargs: Any) -> Any:
        return super().evaluate(*self._prepared(x, y), *args, **kwargs)

    def predict(self, x: Any, *args: Any, **kwargs: Any) -> Any:
        return super().predict(*self._prepared(x), *args, **kwargs)

    def train_on_batch(self, x: Any, y: Any = None, *args: Any, **kwargs: Any) -> Any:
        return super().train_on_batch(*self._prepared(x, y), *args, **kwargs)

    def test_on_batch(self, x: Any, y: Any = None, *args: Any, **kwargs: Any) -> Any:
        return super().test_on_batch(*self._prepared(x, y), *args, **kwargs)

    def predict_on_batch(self, x: Any) -> Any:
        return super().predict_on_batch(*self._prepared(x))

    def export(self, filepath: str | Path, *args: Any, takes_text: bool = True, **kwargs: Any) -> None:
        """Writes a model from `text` to `scores` and `readable`, which is False for an empty or a foreign text.

        Without `takes_text` it takes the preprocessor's `windows`, so that no word reaches the server.
        """
        if takes_text:
            require_tensorflow_backend()
            inputs = keras.Input((), dtype="string", name="text")
            # On a server, one text must not fail the others.
            windows = StylePreprocessor.from_config(self.preprocessor.get_config() | {"strict": False})(inputs)
        else:
            reading = self.preprocessor.reading
            inputs = windows = keras.Input((None, reading.sentences, reading.tags), dtype="int32", name="windows")
        outputs = {"scores": self.head(self.backbone(windows)), "readable": keras.ops.any(windows > 0, axis=(1, 2, 3))}
        keras.Model(inputs, outputs).export(filepath, *args, **kwargs)

    def get_config(self) -> dict[str, Any]:
        parts = {
            name: keras.saving.serialize_keras_object(getattr(self, name)) for name in ("backbone", "preprocessor")
        }
        settings = {name: getattr(self, name) for name in ("name", "trainable", "num_classes", "activation")}
        return parts | settings

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> "StyleClassifier":
        parts = {name: keras.saving.deserialize_keras_object(config[name]) for name in ("backbone", "preprocessor")}
        return cls(**config | parts)
