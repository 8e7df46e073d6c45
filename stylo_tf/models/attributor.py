"""The syntactic network of Jafariakinabad et al. (2020)."""

import keras

from stylo_tf.layers import CnnPosEncoder, ContextAttention, LstmPosEncoder, PosEmbedding, SentenceEncoder
from stylo_tf.models.recipes import NetworkShape


def _pos_encoder(shape: NetworkShape, length_groups: int) -> keras.layers.Layer:
    if shape.encoder == "cnn":
        return CnnPosEncoder(shape.filters, shape.receptive_fields, shape.depth, length_groups, name="pos_encoder")
    if shape.encoder == "lstm":
        return LstmPosEncoder(shape.pos_units, length_groups, name="pos_encoder")
    raise ValueError(f"`encoder` must be 'cnn' or 'lstm'. Received: encoder={shape.encoder!r}")


def build_style_encoder(tag_count: int, shape: NetworkShape | None = None, *, length_groups: int = 0) -> keras.Model:
    """Tags `(batch, sentences, tags)`, counted from 1 and padded with 0, to one vector a document.

    For the lexical twin, give word numbers in place of tags. `length_groups` is as in `CnnPosEncoder`.
    """
    shape = shape or NetworkShape()
    tags = keras.Input((None, None), dtype="int32", name="tags")
    embedded = PosEmbedding(tag_count, shape.embedding_width, name="embedding")(tags)
    sentences = keras.layers.Dropout(shape.dropout)(_pos_encoder(shape, length_groups)(embedded))
    in_context = SentenceEncoder(shape.sentence_units, name="sentence_encoder")(sentences)
    return keras.Model(tags, ContextAttention(shape.attention_units, name="attention")(in_context), name="style")


def build_attributor(
    tag_count: int, author_count: int, shape: NetworkShape | None = None, *, length_groups: int = 0
) -> keras.Model:
    """The style encoder with a classifier on top. It returns logits, `(batch, author_count)`."""
    encoder = build_style_encoder(tag_count, shape, length_groups=length_groups)
    logits = keras.layers.Dense(author_count, dtype="float32", name="classifier")(encoder.output)
    return keras.Model(encoder.input, logits, name="attributor")
