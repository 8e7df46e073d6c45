"""Strings as windows of tags."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import keras
import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

from stylo_tf.errors import InputError
from stylo_tf.hub.graph_windows import GraphWindows
from stylo_tf.layers._checks import require_positive
from stylo_tf.models.presets import Preset, load_preset
from stylo_tf.models.recipes import NetworkShape


@keras.saving.register_keras_serializable(package="stylo_tf")
class StylePreprocessor(keras.layers.Layer):
    """Tags texts, and cuts them into the windows that a `StyleBackbone` reads. Labels and weights pass through.

    It runs on strings, in `tf.data` on any backend, and inside a model on TensorFlow. In a graph it uses only stock
    ops, so it can be exported.

    Args:
        language, analyser, tag_names, sentences, tags: As in a `Preset`.
        windows: Windows for each text. A shorter text is padded with 0, and a longer one is sampled evenly.
        strict: Whether a text with no words, or in another language, is an error that gives its number, counted
            from 1. If not, it becomes padding.

    Shapes: `(batch,)` or `(batch, 1)` to `(batch, windows, sentences, tags)`. One string gives no batch axis.

    >>> StylePreprocessor.from_preset("style_en", windows=2)(["It was late."]).shape
    (1, 2, 4, 40)
    """

    def __init__(
        self,
        language: str,
        analyser: str,
        tag_names: Sequence[str],
        sentences: int,
        tags: int,
        windows: int = 32,
        strict: bool = True,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        require_positive(sentences=sentences, tags=tags, windows=windows)
        self.reading = Preset(language, analyser, tuple(tag_names), sentences, tags, NetworkShape(), weights={})
        self.windows = windows
        self.strict = strict
        self._graph = GraphWindows(language, analyser, self._text_shape, strict)
        # As Keras's own layers for text have them.
        self._convert_input_args = False
        self._allow_non_tensor_positional_args = True
        self.supports_jit = False
        self.built = True

    @classmethod
    def from_preset(cls, preset: str | Path, **kwargs: Any) -> "StylePreprocessor":
        """`preset` is "style_en", "style_ru" or a folder."""
        stored = load_preset(preset)
        settings = ({"windows": stored.task["windows"]} if stored.task else {}) | kwargs
        return cls(stored.language, stored.analyser, stored.tag_names, stored.sentences, stored.tags, **settings)

    @property
    def _text_shape(self) -> tuple[int, int, int]:
        return self.windows, self.reading.sentences, self.reading.tags

    def _in_python(self, texts: NDArray[Any]) -> NDArray[np.int32]:
        batch = np.zeros((len(texts), *self._text_shape), np.int32)
        for row, text in enumerate(texts):
            try:
                windows = self.reading.windows(text, f"text {row + 1}")
            except InputError:
                if self.strict:
                    raise
                continue
            kept = min(len(windows), self.windows)
            batch[row, :kept] = windows[np.arange(kept) * len(windows) // kept]
        return batch

    def __call__(self, x: Any, *args: Any, **kwargs: Any) -> Any:
        # Keras would turn an InputError into a RuntimeError, with every text of the batch in its message.
        if keras.backend.is_keras_tensor(x) or tf.is_symbolic_tensor(x):
            return super().__call__(x, *args, **kwargs)
        return self.call(x, *args, **kwargs)

    def call(self, x: Any, y: Any = None, sample_weight: Any = None) -> Any:
        if tf.is_symbolic_tensor(x):
            texts, windows = x, self._graph(tf.reshape(x, [-1]))
        else:
            texts = np.asarray(x.numpy() if tf.is_tensor(x) else x, object)
            windows = self._in_python(texts.ravel())
        if tuple(texts.shape[1:]) not in ((), (1,)):
            raise ValueError(f"Expected one string for each text. Received: shape={texts.shape}")
        return keras.utils.pack_x_y_sample_weight(windows if len(texts.shape) else windows[0], y, sample_weight)

    def compute_output_spec(self, x: Any, y: Any = None, sample_weight: Any = None) -> Any:
        windows = keras.KerasTensor((*x.shape[:1], *self._text_shape), "int32")
        return keras.utils.pack_x_y_sample_weight(windows, y, sample_weight)

    def get_config(self) -> dict[str, Any]:
        names = ("language", "analyser", "tag_names", "sentences", "tags")
        reading = {name: getattr(self.reading, name) for name in names}
        return super().get_config() | reading | {"windows": self.windows, "strict": self.strict}
