"""The Universal Transformer that writes a text from its brief. Only the builder and `train` import Keras."""

from typing import TYPE_CHECKING

from stylo_tf.lazy import lazy_exports

if TYPE_CHECKING:
    from stylo_tf.models.rewriter.architecture import Architecture as Architecture
    from stylo_tf.models.rewriter.builder import build_universal_transformer as build_universal_transformer
    from stylo_tf.models.rewriter.builder import keras_model as keras_model
    from stylo_tf.models.rewriter.decoding import beam_search as beam_search
    from stylo_tf.models.rewriter.decoding import greedy as greedy
    from stylo_tf.models.rewriter.decoding import sample as sample
    from stylo_tf.models.rewriter.inference import Network as Network
    from stylo_tf.models.rewriter.recipe import Recipe as Recipe
    from stylo_tf.models.rewriter.scoring import Choice as Choice
    from stylo_tf.models.rewriter.scoring import score as score
    from stylo_tf.models.rewriter.store import load_rewriter as load_rewriter
    from stylo_tf.models.rewriter.store import save_rewriter as save_rewriter
    from stylo_tf.models.rewriter.t2t_checkpoint import write_t2t_checkpoint as write_t2t_checkpoint
    from stylo_tf.models.rewriter.training import train as train

_HOMES = {
    "Architecture": ".architecture",
    "Choice": ".scoring",
    "Network": ".inference",
    "Recipe": ".recipe",
    "beam_search": ".decoding",
    "build_universal_transformer": ".builder",
    "greedy": ".decoding",
    "keras_model": ".builder",
    "load_rewriter": ".store",
    "sample": ".decoding",
    "save_rewriter": ".store",
    "score": ".scoring",
    "train": ".training",
    "write_t2t_checkpoint": ".t2t_checkpoint",
}
__all__ = list(_HOMES)
__getattr__, __dir__ = lazy_exports(__name__, _HOMES)
