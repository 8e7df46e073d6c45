"""Functional-API builders, and their training. Keras is imported when a builder is first used."""

from stylo_tf.lazy import lazy_names

_HOMES = {
    "NetworkShape": ".recipes",
    "Recipe": ".recipes",
    "build_attributor": ".attributor",
    "build_style_encoder": ".attributor",
    "build_universal_transformer": ".rewriter",
    "embed": ".presets",
    "load_preset": ".presets",
}
__all__ = list(_HOMES)
__getattr__ = lazy_names(__name__, _HOMES)
