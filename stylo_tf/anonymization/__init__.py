"""Rewrites Russian text so that attribution fails and the meaning stays."""

from stylo_tf.lazy import lazy_names

_HOMES = {
    "Anonymizer": ".anonymizer",
    "Audit": ".review.audit",
    "Change": ".engine.changes",
    "FastCorrelationFilter": ".engine.statistics.fcbf",
    "Profile": ".profiling",
    "Rewrite": ".anonymizer",
    "anonymize": ".anonymizer",
    "apply_changes": ".engine.changes",
    "audit": ".anonymizer",
    "build_background": ".backgrounds",
    "profile": ".profiling",
}
__all__ = list(_HOMES)
__getattr__ = lazy_names(__name__, _HOMES)
