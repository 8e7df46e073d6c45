"""The neural rewriter as a judge of edits. It proposes none."""

from typing import TYPE_CHECKING

from stylo_tf.lazy import lazy_exports

if TYPE_CHECKING:
    from stylo_tf.anonymization.pricing.rewriter import Rewriter as Rewriter

_HOMES = {"Rewriter": ".rewriter"}
__all__ = list(_HOMES)
__getattr__, __dir__ = lazy_exports(__name__, _HOMES)
