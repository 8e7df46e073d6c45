"""The Universal Transformer that writes a text from its brief. Only the builder and `train` import Keras."""

from stylo_tf.lazy import lazy_names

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
__getattr__ = lazy_names(__name__, _HOMES)
