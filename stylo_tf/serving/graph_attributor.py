"""An attribution network with its windows, its calibration and its verdict, as a graph."""

from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow as tf

from stylo_tf.attribution.calibration import DOUBT_AT_THE_THRESHOLD, LEAST_PROBABILITY, Calibration, Verdict
from stylo_tf.attribution.members.networks import Network
from stylo_tf.attribution.model import Attributor
from stylo_tf.serving.graph_tables import number_table, numbers_of
from stylo_tf.serving.graph_tagger import GraphTagger, is_foreign
from stylo_tf.serving.graph_text import is_word, tokenize_in_graph

# In Python such a text is an error. A server answers many texts at once, and one must not fail the others.
WRONG_LANGUAGE, BAD_REQUEST = "wrong_language", "bad_request"
_SENTENCES_PER_BLOCK = 1000

Answers = dict[str, tf.Tensor]


def _piece_cuts(word_bounds: tf.Tensor, piece_words: int) -> tf.Tensor:
    """As `Document.cuts`."""
    sentences, bounds = tf.size(word_bounds) - 1, tf.cast(word_bounds, tf.float64)
    parts = tf.maximum(tf.round(bounds[-1] / piece_words), 1)
    inner = tf.searchsorted(bounds, tf.range(1, parts, dtype=tf.float64) * bounds[-1] / parts)
    return tf.concat([[0], tf.unique(tf.boolean_mask(inner, inner < sentences)).y, [sentences]], 0)


def _windows(cuts: tf.Tensor, sentences: int) -> tuple[tf.Tensor, tf.Tensor]:
    """The sentence borders of all pieces' windows, as `Network` cuts them, and each window's piece."""
    sizes = cuts[1:] - cuts[:-1]
    counts = tf.maximum(tf.cast(tf.round(sizes / sentences), tf.int32), 1)
    places = tf.ragged.range(counts)
    pieces = places.value_rowids()
    firsts = tf.gather(cuts, pieces) + places.values * tf.gather(sizes, pieces) // tf.gather(counts, pieces)
    return tf.concat([firsts, cuts[-1:]], 0), pieces


def _by_length(lengths: tuple[int, ...], values: Any, words: tf.Tensor) -> tf.Tensor:
    """As `member.by_length`, for one column."""
    knots, values = np.log(lengths), np.ravel(values).astype(np.float64)
    place = tf.math.log(tf.cast(tf.maximum(words, 1), tf.float64))[:, None]
    passed = tf.clip_by_value((place - knots[:-1]) / np.diff(knots), 0, 1)
    return values[0] + tf.reduce_sum(passed * np.diff(values), axis=1)


def _under_the_ceiling(found: tf.Tensor, lead: tf.Tensor, ceiling: tf.Tensor) -> tf.Tensor:
    """As `Calibration.probabilities`."""
    ceilings = tf.minimum(1 - DOUBT_AT_THE_THRESHOLD / tf.maximum(lead, 1), ceiling)
    even = 1 / found.shape[1]
    kept = tf.minimum((ceilings - even) / tf.maximum(tf.reduce_max(found, axis=1) - even, 1e-12), 1)
    return even + (found - even) * kept[:, None]


class GraphAttributor(tf.Module):
    def __init__(self, model: Attributor, network: Network, calibration: Calibration) -> None:
        super().__init__()
        keras_model = network.keras_model()
        # Only the variables are tracked, so that the SavedModel holds nothing of Keras.
        self._variables = [variable.value for variable in keras_model.weights]
        self._logits = lambda tags: keras_model(tags, training=False)
        self._authors, self._recipe, self._calibration = model.authors, network.recipe, calibration
        self._tag_numbers = number_table({tag: number for number, tag in enumerate(network.names_, start=1)}, 0)
        english = model.front_end.language == "en"
        self._tagger = GraphTagger(str(model.front_end.analyser_name)) if english else None

    def _window_scores(self, sentences: tf.RaggedTensor, borders: tf.Tensor) -> tf.Tensor:
        """A block at a time, so that a novel needs no more memory than a chapter."""
        rows = sentences.to_tensor(shape=(None, self._recipe.tags))
        per_block = max(_SENTENCES_PER_BLOCK // self._recipe.sentences, 1)

        def score_block(scores: tf.Tensor) -> tuple[tf.Tensor]:
            own = borders[tf.shape(scores)[0] :][: per_block + 1]
            windows = tf.RaggedTensor.from_row_splits(rows[own[0] : own[-1]], own - own[0], validate=False)
            return (tf.concat([scores, tf.nn.log_softmax(self._logits(windows.to_tensor()))], 0),)

        none, shape = tf.zeros((0, len(self._authors))), tf.TensorShape([None, len(self._authors)])
        count = tf.size(borders) - 1
        return tf.while_loop(lambda scores: tf.shape(scores)[0] < count, score_block, (none,), (shape,))[0]

    @tf.function(
        input_signature=[tf.TensorSpec([None], tf.int32)] * 3,
        autograph=False,
    )
    def _scores(self, tags: tf.Tensor, bounds: tf.Tensor, word_bounds: tf.Tensor) -> tf.Tensor:
        """As `Attributor.measure`, for one text whose tags count from 1."""

        def score() -> tf.Tensor:
            cuts = _piece_cuts(word_bounds, self._calibration.piece_words)
            borders, pieces = _windows(cuts, self._recipe.sentences)
            sentences = tf.RaggedTensor.from_row_splits(tags, bounds, validate=False)
            by_piece = tf.math.segment_mean(self._window_scores(sentences, borders), pieces)
            words = tf.cast(tf.gather(word_bounds, cuts[1:]) - tf.gather(word_bounds, cuts[:-1]), tf.float32)
            return tf.reduce_sum(by_piece * words[:, None], axis=0) / tf.reduce_sum(tf.maximum(words, 1))

        return tf.cond(word_bounds[-1] > 0, score, lambda: tf.zeros(len(self._authors)))

    def _answers(self, read: Callable[[Any], tuple[tf.Tensor, ...]], texts: Any) -> Answers:
        """`read` gives one text's scores, its number of words, and the verdict that refuses it, or ""."""
        calibration, count = self._calibration, len(self._authors)
        specs = tf.TensorSpec([count], tf.float32), tf.TensorSpec([], tf.int32), tf.TensorSpec([], tf.string)
        scores, words, refusal = tf.map_fn(read, texts, fn_output_signature=specs, parallel_iterations=1)
        scores = tf.cast(scores, tf.float64) - np.array(calibration.offsets[0])
        weights = _by_length(calibration.lengths, calibration.weights, words)
        logits = (scores - tf.reduce_mean(scores, axis=1, keepdims=True)) * weights[:, None]
        best = tf.math.top_k(logits, 2)
        distinctness = best.values[:, 0] - best.values[:, 1] / 2
        lead = distinctness / _by_length(calibration.lengths, calibration.thresholds, words)
        lead /= tf.gather(np.array(calibration.pulls), best.indices[:, 0])
        probabilities = _under_the_ceiling(
            tf.nn.softmax(logits), lead, tf.gather(calibration.ceilings, best.indices[:, 0])
        )
        refused = (lead < 1) | (tf.reduce_max(probabilities, axis=1) < LEAST_PROBABILITY)
        verdict = tf.where(refused, Verdict.NONE_OF_THESE.value, Verdict.ATTRIBUTED.value)
        verdict = tf.where(words < calibration.fewest_words, Verdict.TOO_SHORT.value, verdict)
        authors, refused = tf.constant(list(self._authors)), refusal != ""
        return {
            "author": tf.where(refused, "", tf.gather(authors, best.indices[:, 0])),
            "probabilities": tf.where(refused[:, None], 1 / count, tf.cast(probabilities, tf.float32)),
            "labels": tf.tile(authors[None], [tf.size(words), 1]),
            "verdict": tf.where(refused, refusal, verdict),
            "words": words,
        }

    def _from_text(self, text: tf.Tensor) -> Answers:
        def read(one: tf.Tensor) -> tuple[tf.Tensor, ...]:
            assert self._tagger is not None
            tokens = tokenize_in_graph(one)
            words = tf.cast(tf.gather(is_word(tokens.vocabulary), tokens.ids), tf.int32)
            word_bounds = tf.gather(tf.pad(tf.cumsum(words), [[1, 0]]), tokens.sentence_bounds)
            scores = self._scores(self._tagger(tokens) + 1, tokens.sentence_bounds, word_bounds)
            return scores, word_bounds[-1], tf.where(is_foreign(tokens), WRONG_LANGUAGE, "")

        return self._answers(read, text)

    def _from_tags(self, tags: tf.Tensor, words: tf.Tensor) -> Answers:
        def read(row: tuple[tf.Tensor, tf.Tensor]) -> tuple[tf.Tensor, ...]:
            sentences, counts = tf.strings.split(row[0]), row[1]
            lengths = tf.cast(sentences.row_lengths(), tf.int32)
            numbers = numbers_of(self._tag_numbers, sentences.values)
            sound = tf.reduce_all(numbers > 0) & tf.reduce_all((counts >= 0) & (counts <= lengths))
            bounds, word_bounds = (
                tf.pad(tf.cumsum(tf.boolean_mask(sizes, lengths > 0)), [[1, 0]])
                for sizes in (lengths, tf.where(sound, counts, 0))
            )
            return self._scores(numbers, bounds, word_bounds), word_bounds[-1], tf.where(sound, "", BAD_REQUEST)

        # Where the two differ in width, only a row that needs the missing columns is refused.
        width = tf.maximum(tf.shape(tags)[1], tf.shape(words)[1])
        tags = tf.pad(tags, [[0, 0], [0, width - tf.shape(tags)[1]]], constant_values="")
        missing = tf.where(tags[:, tf.shape(words)[1] :] == "", 0, -1)
        return self._answers(read, (tags, tf.concat([words, missing], axis=1)))

    def signatures(self) -> dict[str, Any]:
        specs = tf.TensorSpec([None, None], tf.string, "tags"), tf.TensorSpec([None, None], tf.int32, "words")
        default = from_tags = tf.function(self._from_tags, autograph=False).get_concrete_function(*specs)
        if self._tagger is not None:
            text = tf.TensorSpec([None], tf.string, "text")
            default = tf.function(self._from_text, autograph=False).get_concrete_function(text)
        return {tf.saved_model.DEFAULT_SERVING_SIGNATURE_DEF_KEY: default, "tags": from_tags}
