"""Functional-API builders, and their training. Keras is imported when a builder is first used."""

from typing import TYPE_CHECKING

from stylo_tf.lazy import lazy_exports

if TYPE_CHECKING:
    from stylo_tf.models.attributor import build_attributor as build_attributor
    from stylo_tf.models.attributor import build_style_encoder as build_style_encoder
    from stylo_tf.models.presets import embed as embed
    from stylo_tf.models.presets import load_preset as load_preset
    from stylo_tf.models.presets import save_preset as save_preset
    from stylo_tf.models.recipes import NetworkShape as NetworkShape
    from stylo_tf.models.recipes import Recipe as Recipe
    from stylo_tf.models.rewriter import build_universal_transformer as build_universal_transformer

_HOMES = {
    "NetworkShape": ".recipes",
    "Recipe": ".recipes",
    "build_attributor": ".attributor",
    "build_style_encoder": ".attributor",
    "build_universal_transformer": ".rewriter",
    "embed": ".presets",
    "load_preset": ".presets",
    "save_preset": ".presets",
}
__all__ = list(_HOMES)
__getattr__, __dir__ = lazy_exports(__name__, _HOMES)
