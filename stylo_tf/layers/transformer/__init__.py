"""The Universal Transformer's layers. They compute what tensor2tensor's do."""

from stylo_tf.layers.transformer.tied_embedding import TiedEmbedding
from stylo_tf.layers.transformer.transition_block import TransitionBlock
from stylo_tf.layers.transformer.universal_transformer import UniversalTransformer

__all__ = ["TiedEmbedding", "TransitionBlock", "UniversalTransformer"]
