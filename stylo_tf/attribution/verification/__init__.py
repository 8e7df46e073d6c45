"""Same author or not: a likelihood ratio from three methods, calibrated on trials among other people."""

from typing import TYPE_CHECKING

from stylo_tf.lazy import lazy_exports

if TYPE_CHECKING:
    from stylo_tf.attribution.verification.cases import verify as verify
    from stylo_tf.attribution.verification.cases import verify_pairs as verify_pairs
    from stylo_tf.attribution.verification.results import Verification as Verification
    from stylo_tf.attribution.verification.results import Verifications as Verifications

_HOMES = {
    "Verification": ".results",
    "Verifications": ".results",
    "verify": ".cases",
    "verify_pairs": ".cases",
}
__all__ = list(_HOMES)
__getattr__, __dir__ = lazy_exports(__name__, _HOMES)
