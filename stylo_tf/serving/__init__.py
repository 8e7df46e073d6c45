"""SavedModel export, and the requests that exported models take. Only exporting imports TensorFlow."""

from typing import TYPE_CHECKING

from stylo_tf.lazy import lazy_exports

if TYPE_CHECKING:
    from stylo_tf.serving.client import brief_request as brief_request
    from stylo_tf.serving.client import tags_request as tags_request
    from stylo_tf.serving.client import text_request as text_request
    from stylo_tf.serving.exporting import Export as Export
    from stylo_tf.serving.exporting import export as export

_HOMES = {
    "Export": ".exporting",
    "brief_request": ".client",
    "export": ".exporting",
    "tags_request": ".client",
    "text_request": ".client",
}
__all__ = list(_HOMES)
__getattr__, __dir__ = lazy_exports(__name__, _HOMES)
