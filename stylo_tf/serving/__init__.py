"""SavedModel export, and the requests that exported models take. Only exporting imports TensorFlow."""

from stylo_tf.lazy import lazy_names

_HOMES = {
    "Export": ".exporting",
    "brief_request": ".client",
    "export": ".exporting",
    "tags_request": ".client",
    "text_request": ".client",
}
__all__ = list(_HOMES)
__getattr__ = lazy_names(__name__, _HOMES)
