"""The rewriter's task: briefs, which are texts with the style taken out; pairs to learn from; text from briefs."""

from typing import TYPE_CHECKING

from stylo_tf.lazy import lazy_exports

if TYPE_CHECKING:
    from stylo_tf.briefs.examples import training_data as training_data
    from stylo_tf.briefs.expansion import expand as expand
    from stylo_tf.briefs.from_corpus import write_briefs as write_briefs

_HOMES = {"expand": ".expansion", "training_data": ".examples", "write_briefs": ".from_corpus"}
__all__ = list(_HOMES)
__getattr__, __dir__ = lazy_exports(__name__, _HOMES)
