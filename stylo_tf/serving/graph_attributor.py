"""A whole attributor as a graph. Each text of a batch is answered alone."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
import tensorflow as tf

from stylo_tf.attribution.calibration import Calibration
from stylo_tf.attribution.familiarity import LEAST_FAMILIARITY, WORDS_TO_JUDGE_BY
from stylo_tf.attribution.model import Attributor
from stylo_tf.serving.graph_calibration import GraphMeasures, judge
from stylo_tf.serving.graph_documents import GraphDocument, GraphFrontEnd
from stylo_tf.serving.graph_members import graph_member
from stylo_tf.serving.graph_surroundings import GraphSurroundings
from stylo_tf.serving.graph_tables import numbers_of, place_table

# In Python such a text is an error. A server answers many texts at once, and one must not fail the others.
WRONG_LANGUAGE, BAD_REQUEST = "wrong_language", "bad_request"

Answer = dict[str, tf.Tensor]


def _measure(
    members: Sequence[tf.Module],
    surroundings: GraphSurroundings | None,
    document: GraphDocument,
    calibration: Calibration,
) -> GraphMeasures:
    """As `model.measure`. A piece at a time, so that a novel needs little more memory than a chapter."""
    shape, cuts = np.shape(calibration.offsets), document.cuts(calibration.piece_words)

    def of_piece(at: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        piece = document.part(cuts[at], cuts[at + 1])
        scores = tf.cond(
            piece.word_count > 0,
            lambda: tf.stack([member(piece) for member in members]),
            lambda: tf.zeros(shape, tf.float64),
        )
        place = [surroundings.nearness(piece), surroundings.distance(piece)] if surroundings else np.zeros(2)
        return tf.ensure_shape(scores, shape), tf.stack(place)

    specs = tf.TensorSpec(shape, tf.float64), tf.TensorSpec([2], tf.float64)
    by_piece = tf.map_fn(of_piece, tf.range(tf.size(cuts) - 1), fn_output_signature=specs, parallel_iterations=1)
    borders = tf.gather(document.word_bounds, cuts)
    words = tf.cast(tf.maximum(borders[1:] - borders[:-1], 1), tf.float64)
    scores, place = (tf.tensordot(words / tf.reduce_sum(words), values, 1) for values in by_piece)
    return GraphMeasures(scores=scores, words=document.word_count, nearness=place[0], distance=place[1])


def _as_whole(delta: tf.Module, document: GraphDocument, by_pieces: GraphMeasures) -> GraphMeasures:
    """As `Attributor.as_wholes`."""
    whole = delta(document)[None]
    scale = tf.math.reduce_std(by_pieces.scores) / tf.maximum(tf.math.reduce_std(whole), 1e-12)
    return by_pieces._replace(scores=whole * scale)


class GraphAttributor(tf.Module):
    """Of the `signatures`, "serving_default" runs the model on text, and "tags" its network alone."""

    def __init__(self, model: Attributor, signatures: Iterable[str]) -> None:
        super().__init__()
        self._authors, self._signatures = model.authors, tuple(signatures)
        self._calibration, self._network_calibration = model.calibration, model.network_calibration
        self._members = [graph_member(member) for member in model.members.values()]
        self._is_lone_delta = model.lone_delta is not None
        self._front_end = GraphFrontEnd(model.front_end) if "serving_default" in self._signatures else None
        self._surroundings = GraphSurroundings(model.surroundings) if model.surroundings else None
        self._common_words = place_table(model.common_words)
        self._least_common_share = LEAST_FAMILIARITY * model.common_share
        if "tags" in self._signatures:
            assert model.network is not None
            self._network = self._members[list(model.members.values()).index(model.network)]
            self._tag_numbers = place_table(model.network.names_)

    def _answer(self, calibration: Calibration, measures: GraphMeasures, refusal: tf.Tensor) -> Answer:
        """`refusal` is the verdict on a text that cannot be judged, and otherwise empty."""
        judgement, refused = judge(calibration, measures), refusal != ""
        return {
            "author": tf.where(refused, "", tf.gather(self._authors, judgement.winner)),
            "probabilities": tf.where(refused, 1 / len(self._authors), tf.cast(judgement.probabilities, tf.float32)),
            "labels": tf.constant(self._authors),
            "verdict": tf.where(refused, refusal, judgement.verdict),
            "words": measures.words,
        }

    def _for_each(self, answer: Callable[[Any], Answer], rows: Any) -> Answer:
        specs = {
            "author": tf.TensorSpec([], tf.string),
            "probabilities": tf.TensorSpec([len(self._authors)], tf.float32),
            "labels": tf.TensorSpec([len(self._authors)], tf.string),
            "verdict": tf.TensorSpec([], tf.string),
            "words": tf.TensorSpec([], tf.int32),
        }
        return tf.map_fn(answer, rows, fn_output_signature=specs, parallel_iterations=1)

    def _is_unfamiliar(self, document: GraphDocument) -> tf.Tensor:
        """As `Attributor.require_familiar`."""
        common = tf.math.count_nonzero(self._common_words.lookup(document.lower_case), dtype=tf.int32)
        return (document.word_count >= WORDS_TO_JUDGE_BY) & (common / document.word_count < self._least_common_share)

    def _from_text(self, text: tf.Tensor) -> Answer:
        def answer(one: tf.Tensor) -> Answer:
            assert self._front_end is not None
            document, foreign = self._front_end.read(one)
            measures = _measure(self._members, self._surroundings, document, self._calibration)
            if self._is_lone_delta:
                measures = _as_whole(self._members[0], document, measures)
            refusal = tf.where(foreign | self._is_unfamiliar(document), WRONG_LANGUAGE, "")
            return self._answer(self._calibration, measures, refusal)

        return self._for_each(answer, text)

    def _from_tags(self, tags: tf.Tensor, words: tf.Tensor) -> Answer:
        def answer(row: tuple[tf.Tensor, tf.Tensor]) -> Answer:
            assert self._network_calibration is not None
            sentences, counts = tf.strings.split(row[0]), row[1]
            names, lengths = sentences.values, tf.cast(sentences.row_lengths(), tf.int32)
            numbers = numbers_of(self._tag_numbers, names)
            sound = tf.reduce_all(numbers > 0) & tf.reduce_all((counts >= 0) & (counts <= lengths))
            bounds, word_bounds = (
                tf.pad(tf.cumsum(tf.boolean_mask(sizes, lengths > 0)), [[1, 0]])
                for sizes in (lengths, tf.where(sound, counts, 0))
            )
            document = GraphDocument(
                forms=names, lower_case=names, tags=numbers, bounds=bounds, word_bounds=word_bounds
            )
            measures = _measure([self._network], None, document, self._network_calibration)
            return self._answer(self._network_calibration, measures, tf.where(sound, "", BAD_REQUEST))

        # Where the two differ in width, only a row that needs the missing columns is refused.
        width = tf.maximum(tf.shape(tags)[1], tf.shape(words)[1])
        tags = tf.pad(tags, [[0, 0], [0, width - tf.shape(tags)[1]]], constant_values="")
        missing = tf.where(tags[:, tf.shape(words)[1] :] == "", 0, -1)
        return self._for_each(answer, (tags, tf.concat([words, missing], axis=1)))

    def signatures(self) -> dict[str, Any]:
        text = [tf.TensorSpec([None], tf.string, "text")]
        tags = [tf.TensorSpec([None, None], tf.string, "tags"), tf.TensorSpec([None, None], tf.int32, "words")]
        functions = {
            "serving_default": tf.function(self._from_text, input_signature=text, autograph=False),
            "tags": tf.function(self._from_tags, input_signature=tags, autograph=False),
        }
        return {name: functions[name].get_concrete_function() for name in self._signatures}
