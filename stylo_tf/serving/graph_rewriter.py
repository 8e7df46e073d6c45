"""The rewriter as a graph: from the words of a brief, by greedy decoding, to the words of a text."""

from typing import Any, NamedTuple

import tensorflow as tf

from stylo_tf.models.rewriter.inference import Stack
from stylo_tf.models.rewriter.store import StoredRewriter
from stylo_tf.models.rewriter.vocabulary import END
from stylo_tf.serving.graph_pieces import GraphVocabulary
from stylo_tf.serving.graph_transformer import GraphStack

# One request must not be able to hold a server for minutes.
LONGEST_BRIEF_BYTES = 1000
_PIECES_PER_INPUT, _EXTRA_PIECES = 3, 50


class _Decoding(NamedTuple):
    """`pieces` and `totals` have every row; the rest only the `live` ones. `caches` has a tensor for each step."""

    pieces: tf.Tensor
    totals: tf.Tensor
    live: tf.Tensor
    caches: tuple[tf.Tensor, ...]


class GraphRewriter(tf.Module):
    """Keeps the keys and values of the pieces so far, and drops a row from the work once it has ended."""

    def __init__(self, rewriter: StoredRewriter) -> None:
        super().__init__()
        self._size = rewriter.architecture
        self._table = tf.Variable(rewriter.weights["embedding"], trainable=False)
        self._encoder, self._decoder = (GraphStack(Stack(rewriter, name)) for name in ("encoder", "decoder"))
        self._vocabulary = GraphVocabulary(rewriter.vocabulary)

    def _embed(self, ids: tf.Tensor) -> tf.Tensor:
        return tf.gather(self._table, ids) * tf.cast(ids > 0, tf.float32)[..., None] * self._size.hidden_size**0.5

    def _greedy(self, inputs: tf.Tensor, wanted: tf.Tensor) -> _Decoding:
        present = inputs > 0
        encoded = self._encoder.run(self._embed(inputs), tf.range(tf.shape(inputs)[1]), present)
        memory = self._decoder.dense(encoded, "encdec_attention/kv")
        limits = _PIECES_PER_INPUT * tf.reduce_sum(tf.cast(present, tf.int32), axis=1) + _EXTRA_PIECES

        def extend(state: _Decoding) -> tuple[_Decoding]:
            pieces, totals, live, caches = state.pieces, state.totals, state.live, list(state.caches)

            def history(step: int, new: tf.Tensor) -> tf.Tensor:
                caches[step] = tf.concat([caches[step], new], 1)
                return caches[step]

            last, length = self._embed(tf.gather(pieces[:, -1:], live)), tf.shape(pieces)[1]
            states = self._decoder.run(last, [length - 1], tf.gather(present, live), tf.gather(memory, live), history)
            scores = tf.nn.log_softmax(tf.matmul(states[:, 0], self._table, transpose_b=True))
            chosen = tf.argmax(scores, 1, tf.int32)
            going = tf.where((chosen != END) & (length < tf.gather(limits, live)))[:, 0]
            longer = _Decoding(
                pieces=tf.concat([pieces, tf.scatter_nd(live[:, None], chosen, tf.shape(totals))[:, None]], 1),
                totals=tf.tensor_scatter_nd_add(totals, live[:, None], tf.reduce_max(scores, axis=1)),
                live=tf.gather(live, going),
                caches=tuple(tf.gather(cache, going) for cache in caches),
            )
            return (longer,)

        live = tf.cast(tf.where(wanted)[:, 0], tf.int32)
        caches = (tf.zeros([tf.size(live), 0, 2 * self._size.hidden_size]),) * self._size.act_max_steps
        start = _Decoding(tf.zeros_like(limits)[:, None], tf.zeros_like(limits, tf.float32), live, caches)
        shapes = tf.nest.map_structure(lambda tensor: tf.TensorShape([None] * tensor.shape.rank), start)
        return tf.while_loop(lambda state: tf.size(state.live) > 0, extend, (start,), (shapes,))[0]

    def _in_style(self, brief: tf.Tensor, style: tf.Tensor) -> dict[str, tf.Tensor]:
        too_long, blank = tf.strings.length(brief) > LONGEST_BRIEF_BYTES, tf.strings.strip(brief) == ""
        with tf.control_dependencies(
            [tf.Assert(tf.size(brief) == tf.size(style), ["`brief` and `style` differ in length"])]
        ):
            rows = tf.where(too_long, "", brief), tf.identity(style)
        spec = tf.RaggedTensorSpec([None], tf.int32, ragged_rank=0)
        inputs = tf.map_fn(lambda row: self._vocabulary.inputs(*row), rows, fn_output_signature=spec)
        found = self._greedy(inputs.to_tensor(), ~too_long & ~blank)
        return {
            "text": self._vocabulary.text(found.pieces),
            "log_probability": found.totals,
            "finished": tf.reduce_any(found.pieces == END, axis=1),
            "error": tf.where(
                too_long, f"a brief has at most {LONGEST_BRIEF_BYTES} bytes", tf.where(blank, "the brief is empty", "")
            ),
        }

    def signatures(self) -> dict[str, Any]:
        brief, style = (tf.TensorSpec([None], tf.string, name) for name in ("brief", "style"))
        in_style = tf.function(self._in_style, autograph=False).get_concrete_function(brief, style)
        plain = tf.function(lambda brief: in_style(brief, tf.zeros_like(brief)), autograph=False)
        return {tf.saved_model.DEFAULT_SERVING_SIGNATURE_DEF_KEY: plain.get_concrete_function(brief), "style": in_style}
