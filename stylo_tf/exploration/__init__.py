"""How texts lie relative to each other, with no model: trees, maps and the words that set two groups apart."""

from typing import TYPE_CHECKING

from stylo_tf.lazy import lazy_exports

if TYPE_CHECKING:
    from stylo_tf.exploration.results import Exploration as Exploration
    from stylo_tf.exploration.survey import explore as explore
    from stylo_tf.exploration.transformer import Frequencies as Frequencies
    from stylo_tf.exploration.zeta import Contrast as Contrast
    from stylo_tf.exploration.zeta import contrast as contrast

_HOMES = {
    "Contrast": ".zeta",
    "Exploration": ".results",
    "Frequencies": ".transformer",
    "contrast": ".zeta",
    "explore": ".survey",
}
__all__ = list(_HOMES)
__getattr__, __dir__ = lazy_exports(__name__, _HOMES)
