"""Who wrote this? Models, their calibration, verification and evidence."""

from stylo_tf.lazy import lazy_names

_HOMES = {
    "CharSvm": ".svms",
    "Delta": ".delta",
    "LexicalNetwork": ".networks",
    "PosSvm": ".svms",
    "SyntacticNetwork": ".networks",
    "SyntaxSvm": ".svms",
    "WordSvm": ".svms",
}
__all__ = list(_HOMES)
__getattr__ = lazy_names(__name__, _HOMES)
