"""The rewriter's byte-pair vocabulary in core TensorFlow ops, so that a server needs no SentencePiece kernel."""

import numpy as np
import sentencepiece
import tensorflow as tf

from stylo_tf.models.rewriter.vocabulary import END, NO_STYLE, Vocabulary
from stylo_tf.serving.graph_tables import number_table, numbers_of

_WORD_START = "▁"


class GraphVocabulary(tf.Module):
    """As `Vocabulary`. A piece's id is also its rank among the merges."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        model = sentencepiece.SentencePieceProcessor(model_proto=vocabulary.model)
        pieces, spellings = {}, [b""] * len(vocabulary)
        for number in range(len(vocabulary)):
            piece = model.id_to_piece(number)
            if model.is_byte(number):
                spellings[number] = bytes([int(piece[1:-1], 16)])
            elif not model.is_control(number) and not model.is_unknown(number):
                pieces[piece], spellings[number] = number, piece.replace(_WORD_START, " ").encode()
        for word, number in vocabulary.special_ids.items():
            spellings[number] = f" {word} ".encode()
        self._spellings = np.array(spellings, object)
        self._no_piece, self._first_byte = len(vocabulary), model.piece_to_id("<0x00>")
        self._pieces = number_table(pieces, self._no_piece)
        self._specials = number_table(vocabulary.special_ids, -1)
        styles = {"": NO_STYLE} | {style: vocabulary.inputs([], style)[0] for style in vocabulary.styles}
        self._styles = number_table(styles, NO_STYLE)

    def _merged(self, symbols: tf.Tensor) -> tf.Tensor:
        def ranks(symbols: tf.Tensor) -> tf.Tensor:
            return numbers_of(self._pieces, symbols[:-1] + symbols[1:])

        def merge_best(symbols: tf.Tensor) -> tuple[tf.Tensor]:
            at = tf.argmin(ranks(symbols), output_type=tf.int32)
            return (tf.concat([symbols[:at], [symbols[at] + symbols[at + 1]], symbols[at + 2 :]], 0),)

        def can_merge(symbols: tf.Tensor) -> tf.Tensor:
            return tf.reduce_any(ranks(symbols) < self._no_piece)

        return tf.while_loop(can_merge, merge_best, (symbols,), (tf.TensorShape([None]),))[0]

    def _spell(self, word: tf.Tensor) -> tf.Tensor:
        # A mask is spelled by the control character whose piece it borrows.
        special = numbers_of(self._specials, word)
        control = tf.strings.unicode_encode([tf.maximum(special - self._first_byte, 0)], "UTF-8")
        return self._merged(tf.strings.unicode_split(tf.where(special < 0, _WORD_START + word, control), "UTF-8"))

    def inputs(self, brief: tf.Tensor, style: tf.Tensor) -> tf.Tensor:
        """The encoder's ids for one string of words."""
        words = tf.strings.split(tf.strings.unicode_transcode(brief, "UTF-8", "UTF-8"))

        def add_word(at: tf.Tensor, symbols: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
            return at + 1, tf.concat([symbols, self._spell(words[at])], 0)

        start, shapes = (0, tf.zeros([0], tf.string)), (tf.TensorShape([]), tf.TensorShape([None]))
        _, symbols = tf.while_loop(lambda at, _: at < tf.size(words), add_word, start, shapes)
        parts = tf.strings.bytes_split(symbols)
        owners = parts.value_rowids()
        whole = tf.gather(numbers_of(self._pieces, symbols), owners)
        by_byte = self._first_byte + tf.cast(tf.io.decode_raw(tf.strings.reduce_join(symbols), tf.uint8), tf.int32)
        unknown, first = whole == self._no_piece, owners != tf.concat([[-1], owners], 0)[:-1]
        ids = tf.boolean_mask(tf.where(unknown, by_byte, whole), unknown | first)
        return tf.concat([[numbers_of(self._styles, style)], ids, [END]], 0)

    def text(self, ids: tf.Tensor) -> tf.Tensor:
        """For each row of ids, its words with spaces between them."""
        joined = tf.strings.reduce_join(tf.gather(self._spellings, ids), axis=1)
        readable = tf.strings.unicode_transcode(joined, "UTF-8", "UTF-8")
        return tf.strings.reduce_join(tf.strings.split(readable), axis=1, separator=" ")
