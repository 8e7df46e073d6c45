"""Keras 3 layers, for the TensorFlow and the JAX backend."""

from stylo_tf.layers.cnn_pos_encoder import CnnPosEncoder
from stylo_tf.layers.context_attention import ContextAttention
from stylo_tf.layers.lstm_pos_encoder import LstmPosEncoder
from stylo_tf.layers.pos_embedding import PosEmbedding
from stylo_tf.layers.sentence_encoder import SentenceEncoder
from stylo_tf.layers.transformer import TiedEmbedding, TransitionBlock, UniversalTransformer

__all__ = [
    "CnnPosEncoder",
    "ContextAttention",
    "LstmPosEncoder",
    "PosEmbedding",
    "SentenceEncoder",
    "TiedEmbedding",
    "TransitionBlock",
    "UniversalTransformer",
]
