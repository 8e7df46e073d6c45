"""The members in core TensorFlow ops. Each gives `author_scores` for one piece of a text, which has words."""

import numpy as np
import tensorflow as tf

from stylo_tf.attribution.members.base import Member
from stylo_tf.attribution.members.delta import Delta
from stylo_tf.attribution.members.networks import LexicalNetwork, Network, SyntacticNetwork
from stylo_tf.attribution.members.ngrams import NgramCode
from stylo_tf.attribution.members.svms import RUNS, CharSvm, NgramSvm, PosSvm, RhythmSvm, SyntaxSvm, WordSvm
from stylo_tf.corpus.documents import MASK
from stylo_tf.serving.graph_documents import GraphDocument
from stylo_tf.serving.graph_tables import by_length, find, numbers_of, place_table, stored
from stylo_tf.serving.graph_text import true_positions


def _rows(values: tf.Tensor, borders: tf.Tensor) -> tf.RaggedTensor:
    return tf.RaggedTensor.from_row_splits(values, borders, validate=False)


class _Svm(tf.Module):
    def __init__(self, member: NgramSvm) -> None:
        super().__init__()
        self._code, self._segment_words = NgramCode(member.orders), member.segment_words
        self._keys, self._weights = stored(member.keys_, np.int64), stored(member.coef_, np.float32)
        self._idf = None if member.least_squares else stored(member.idf_, np.float32)
        self._intercepts = np.asarray(member.intercept_, np.float64)

    def _symbols(self, piece: GraphDocument, borders: tf.Tensor) -> tf.RaggedTensor:
        """A row for each segment. `borders` count tokens."""
        raise NotImplementedError

    def _counts(self, segments: tf.RaggedTensor) -> tf.Tensor:
        """`(segments, features)`."""
        keys = symbols = tf.cast(segments.values, tf.int64)
        owners, width, cells = tf.cast(segments.value_rowids(), tf.int32), self._keys.shape[0], []
        for order in range(1, self._code.longest + 1):
            if order > 1:
                keys = keys[:-1] * 2**self._code.bits + symbols[order - 1 :]
            if order >= self._code.shortest:
                known, columns = find(self._keys.read_value(), keys)
                firsts, lasts = owners[: tf.size(keys)], owners[order - 1 :]
                cells.append(tf.gather(firsts * width + columns, true_positions(known & (firsts == lasts))))
        size = segments.nrows(tf.int32) * width
        return tf.reshape(tf.math.bincount(tf.concat(cells, 0), minlength=size, dtype=tf.float32), (-1, width))

    def __call__(self, piece: GraphDocument) -> tf.Tensor:
        borders = tf.gather(piece.bounds, piece.cuts(self._segment_words))
        counts = self._counts(self._symbols(piece, borders))
        if self._idf is None:
            vectors = tf.sqrt(counts)
        else:
            vectors = tf.sign(counts) * (1 + tf.math.log(tf.maximum(counts, 1))) * self._idf
        shares = tf.cast((borders[1:] - borders[:-1]) / borders[-1], tf.float32)
        mean = shares[None] @ tf.math.l2_normalize(vectors, axis=1)
        return tf.cast((mean @ self._weights)[0], tf.float64) + self._intercepts


class _CharSvm(_Svm):
    def __init__(self, member: CharSvm) -> None:
        super().__init__(member)
        self._excluded, self._unknown = place_table(sorted(member.excluded())), len(member.names_)
        self._alphabet = np.array([ord(name) for name in member.names_[:-1]], np.int64)

    def _symbols(self, piece: GraphDocument, borders: tf.Tensor) -> tf.RaggedTensor:
        forms = tf.where(self._excluded.lookup(piece.lower_case) > 0, MASK, piece.forms)
        texts = " " + tf.strings.reduce_join(_rows(forms, borders), axis=1, separator=" ") + " "
        characters = tf.strings.unicode_decode(texts, "UTF-8")
        known, places = find(self._alphabet, characters.values)
        return characters.with_values(tf.where(known, places + 1, self._unknown))


class _PosSvm(_Svm):
    def _symbols(self, piece: GraphDocument, borders: tf.Tensor) -> tf.RaggedTensor:
        return _rows(piece.tags, borders)


class _SvmOnForms(_Svm):
    def __init__(self, member: NgramSvm) -> None:
        super().__init__(member)
        self._names = place_table(member.names_)

    def _places(self, piece: GraphDocument) -> tf.Tensor:
        return numbers_of(self._names, piece.lower_case)


class _WordSvm(_SvmOnForms):
    def _symbols(self, piece: GraphDocument, borders: tf.Tensor) -> tf.RaggedTensor:
        return _rows(tf.maximum(self._places(piece), 1), borders)


class _SyntaxSvm(_SvmOnForms):
    def _symbols(self, piece: GraphDocument, borders: tf.Tensor) -> tf.RaggedTensor:
        places = self._places(piece)
        return _rows(tf.where(places > 0, places, piece.tags), borders)


class _RhythmSvm(_SvmOnForms):
    def _symbols(self, piece: GraphDocument, borders: tf.Tensor) -> tf.RaggedTensor:
        marks = self._places(piece)
        opens = tf.math.bincount(borders[:-1], minlength=borders[-1]) > 0
        starts = true_positions(opens | (marks > 0) | tf.pad(marks[:-1] > 0, [[1, 0]]))
        runs = tf.searchsorted(list(RUNS), tf.concat([starts[1:], borders[-1:]], 0) - starts, side="right")
        marks = tf.gather(marks, starts)
        return _rows(tf.where(marks > 0, marks, runs), tf.searchsorted(starts, borders))


class _Delta(tf.Module):
    def __init__(self, member: Delta) -> None:
        super().__init__()
        self._words, self._profiles = place_table(member.words_), stored(member.profiles_, np.float64)
        self._mean, self._deviation, self._metric = member.mean_, member.deviation_, member.metric
        self._lengths, self._offsets = member.lengths_, member.offsets_

    def __call__(self, piece: GraphDocument) -> tf.Tensor:
        z_scores = (piece.frequencies(self._words, len(self._mean)) - self._mean) / self._deviation
        if self._metric == "burrows":
            distances = tf.reduce_mean(tf.abs(self._profiles - z_scores), axis=1)
        else:
            cosines = tf.linalg.matvec(tf.math.l2_normalize(self._profiles, axis=1), tf.math.l2_normalize(z_scores))
            distances = tf.maximum(1 - cosines, 0)
        return by_length(self._lengths, self._offsets, piece.word_count) - distances


class _Network(tf.Module):
    def __init__(self, member: Network) -> None:
        super().__init__()
        keras_model = member.keras_model()
        # Only the variables are tracked, so that the SavedModel holds nothing of Keras.
        self._variables = [variable.value for variable in keras_model.weights]
        self._logits = lambda inputs: keras_model(inputs, training=False)
        self._recipe = member.recipe
        self._words = None if member.reads_tags else place_table(member.names_, missing=1)

    @tf.function(input_signature=[tf.TensorSpec([None], tf.int32)] * 2, autograph=False)
    def _scores(self, inputs: tf.Tensor, bounds: tf.Tensor) -> tf.Tensor:
        sentences = tf.size(bounds) - 1
        count = tf.maximum(tf.cast(tf.round(sentences / self._recipe.sentences), tf.int32), 1)
        width = tf.minimum(tf.reduce_max(bounds[1:] - bounds[:-1]), self._recipe.tags)
        rows = _rows(inputs, bounds).to_tensor(shape=tf.stack([sentences, width]))
        windows = _rows(rows, tf.range(count + 1) * sentences // count).to_tensor()
        return tf.cast(tf.reduce_mean(tf.nn.log_softmax(self._logits(windows)), axis=0), tf.float64)

    def __call__(self, piece: GraphDocument) -> tf.Tensor:
        inputs = piece.tags if self._words is None else numbers_of(self._words, piece.lower_case)
        return self._scores(inputs, piece.bounds)


_GRAPH_CLASSES: dict[type[Member], type[tf.Module]] = {
    CharSvm: _CharSvm,
    Delta: _Delta,
    LexicalNetwork: _Network,
    PosSvm: _PosSvm,
    RhythmSvm: _RhythmSvm,
    SyntacticNetwork: _Network,
    SyntaxSvm: _SyntaxSvm,
    WordSvm: _WordSvm,
}


def graph_member(member: Member) -> tf.Module:
    return _GRAPH_CLASSES[type(member)](member)
