"""The neural rewriter: what it is trained on, what it proposes, and how it judges other edits."""

from stylo_tf.lazy import lazy_names

_HOMES = {"Rewriter": ".rewriter"}
__all__ = list(_HOMES)
__getattr__ = lazy_names(__name__, _HOMES)
