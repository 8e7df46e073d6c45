"""A text as windows of tags, in core TensorFlow ops."""

import tensorflow as tf

from stylo_tf.serving.graph_documents import graph_tagger
from stylo_tf.serving.graph_language import is_foreign
from stylo_tf.serving.graph_text import is_word, tokenize_in_graph
from stylo_tf.text.language import LANGUAGE_NAMES


class GraphWindows(tf.Module):
    """As `StylePreprocessor` reads in Python. `shape` is `(windows, sentences, tags)`."""

    def __init__(self, language: str, analyser: str, shape: tuple[int, int, int], strict: bool) -> None:
        super().__init__()
        self._language, self._analyser = language, analyser
        self._shape, self._strict = tf.TensorShape(shape), strict

    def _read(self, text: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        """The windows, and what is wrong with the text, if anything."""
        most, sentences, tags = self._shape
        # Not made before a graph is traced, since the Russian one takes seconds. An export finds its tables here.
        self._tagger = graph_tagger(self._language, self._analyser)
        tokens = tokenize_in_graph(text)
        rows = tf.RaggedTensor.from_row_splits(self._tagger(tokens) + 1, tokens.sentence_bounds, validate=False)
        rows = rows.to_tensor(shape=(None, tags))
        windows = tf.reshape(tf.pad(rows, [[0, -tf.shape(rows)[0] % sentences], [0, 0]]), (-1, sentences, tags))
        fault = tf.where(is_foreign(tokens, self._language), f"it is not {LANGUAGE_NAMES[self._language]}", "")
        fault = tf.where(tf.reduce_any(is_word(tokens.vocabulary)), fault, "it has no words")
        count = tf.shape(windows)[0]
        kept = tf.where(fault == "", tf.minimum(count, most), 0)
        chosen = tf.gather(windows, tf.range(kept) * count // tf.maximum(kept, 1))
        return tf.ensure_shape(tf.pad(chosen, [[0, most - kept], [0, 0], [0, 0]]), self._shape), fault

    @tf.function(input_signature=[tf.TensorSpec([None], tf.string)], autograph=False)
    def __call__(self, texts: tf.Tensor) -> tf.Tensor:
        specs = tf.TensorSpec(self._shape, tf.int32), tf.TensorSpec([], tf.string)
        windows, faults = tf.map_fn(self._read, texts, fn_output_signature=specs, parallel_iterations=1)
        if not self._strict:
            return windows
        bad = tf.where(faults != "")[:, 0]
        messages = "text " + tf.as_string(bad + 1) + " of the batch: " + tf.gather(faults, bad)
        with tf.control_dependencies([tf.Assert(tf.size(bad) == 0, [messages])]):
            return tf.identity(windows)
