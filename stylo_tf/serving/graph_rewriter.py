"""The rewriter as a graph: from the words of a brief, by greedy decoding, to the words of a text."""

from typing import Any

import tensorflow as tf

from stylo_tf.models.rewriter.builder import keras_model
from stylo_tf.models.rewriter.store import StoredRewriter
from stylo_tf.models.rewriter.vocabulary import END
from stylo_tf.serving.graph_pieces import GraphVocabulary

# Decoding takes time in the square of the length, so one request must not be able to hold a server for minutes.
LONGEST_BRIEF_BYTES = 1000
_EXTRA_PIECES = 50


class GraphRewriter(tf.Module):
    """Runs the Keras model's own layers. They keep no cache, so each step decodes the unfinished rows' whole prefix."""

    def __init__(self, rewriter: StoredRewriter) -> None:
        super().__init__()
        model = keras_model(rewriter)
        self._variables = [variable.value for variable in model.weights]
        self._layer = lambda name: model.get_layer(name)
        self._vocabulary = GraphVocabulary(rewriter.vocabulary)

    def _greedy(self, inputs: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        embedding, encoder, decoder = map(self._layer, ("embedding", "encoder", "decoder"))
        present = inputs > 0
        memory = encoder(embedding(inputs), padding_mask=present)
        limits = tf.reduce_sum(tf.cast(present, tf.int32), axis=1) + _EXTRA_PIECES

        def extend(pieces: tf.Tensor, totals: tf.Tensor, live: tf.Tensor) -> tuple[tf.Tensor, ...]:
            seen = tf.gather(present, live)
            states = decoder(embedding(tf.gather(pieces, live)), tf.gather(memory, live), memory_padding_mask=seen)
            scores = tf.nn.log_softmax(embedding(states[:, -1:], reverse=True)[:, 0])
            chosen = tf.argmax(scores, 1, tf.int32)
            going = (chosen != END) & (tf.shape(pieces)[1] < tf.gather(limits, live))
            return (
                tf.concat([pieces, tf.scatter_nd(live[:, None], chosen, tf.shape(totals))[:, None]], 1),
                tf.tensor_scatter_nd_add(totals, live[:, None], tf.reduce_max(scores, axis=1)),
                tf.boolean_mask(live, going),
            )

        start = tf.zeros_like(limits)[:, None], tf.zeros_like(limits, tf.float32), tf.range(tf.size(limits))
        shapes = tf.TensorShape([None, None]), tf.TensorShape([None]), tf.TensorShape([None])
        return tf.while_loop(lambda *state: tf.size(state[2]) > 0, extend, start, shapes)[:2]

    def _in_style(self, brief: tf.Tensor, style: tf.Tensor) -> dict[str, tf.Tensor]:
        short = tf.reduce_all(tf.strings.length(brief) <= LONGEST_BRIEF_BYTES)
        checks = [
            tf.Assert(short, [f"A brief is a sentence or two, of at most {LONGEST_BRIEF_BYTES} bytes"]),
            tf.Assert(tf.size(brief) == tf.size(style), ["`brief` and `style` differ in length"]),
        ]
        with tf.control_dependencies(checks):
            rows = tf.identity(brief), tf.identity(style)
        spec = tf.RaggedTensorSpec([None], tf.int32, ragged_rank=0)
        inputs = tf.map_fn(lambda row: self._vocabulary.inputs(*row), rows, fn_output_signature=spec)
        pieces, log_probability = self._greedy(inputs.to_tensor())
        return {
            "text": self._vocabulary.text(pieces),
            "log_probability": log_probability,
            "finished": tf.reduce_any(pieces == END, axis=1),
        }

    def signatures(self) -> dict[str, Any]:
        brief, style = (tf.TensorSpec([None], tf.string, name) for name in ("brief", "style"))
        in_style = tf.function(self._in_style, autograph=False).get_concrete_function(brief, style)
        plain = tf.function(lambda brief: in_style(brief, tf.zeros_like(brief)), autograph=False)
        return {tf.saved_model.DEFAULT_SERVING_SIGNATURE_DEF_KEY: plain.get_concrete_function(brief), "style": in_style}
