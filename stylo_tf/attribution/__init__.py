"""Who wrote this? Models, their calibration, verification and evidence."""

from typing import TYPE_CHECKING

from stylo_tf.lazy import lazy_exports

if TYPE_CHECKING:
    from stylo_tf.attribution.answers import Attribution as Attribution
    from stylo_tf.attribution.answers import Attributions as Attributions
    from stylo_tf.attribution.answers import attribute as attribute
    from stylo_tf.attribution.answers import attribute_text as attribute_text
    from stylo_tf.attribution.calibration import Doubt as Doubt
    from stylo_tf.attribution.calibration import Verdict as Verdict
    from stylo_tf.attribution.evaluation import evaluate as evaluate
    from stylo_tf.attribution.members.delta import Delta as Delta
    from stylo_tf.attribution.members.networks import LexicalNetwork as LexicalNetwork
    from stylo_tf.attribution.members.networks import SyntacticNetwork as SyntacticNetwork
    from stylo_tf.attribution.members.svms import CharSvm as CharSvm
    from stylo_tf.attribution.members.svms import PosSvm as PosSvm
    from stylo_tf.attribution.members.svms import RhythmSvm as RhythmSvm
    from stylo_tf.attribution.members.svms import SyntaxSvm as SyntaxSvm
    from stylo_tf.attribution.members.svms import WordSvm as WordSvm
    from stylo_tf.attribution.model import Attributor as Attributor
    from stylo_tf.attribution.scorecard import Evaluation as Evaluation
    from stylo_tf.attribution.settings import Settings as Settings
    from stylo_tf.attribution.storage import load_model as load_model
    from stylo_tf.attribution.storage import save_model as save_model
    from stylo_tf.attribution.training import train as train
    from stylo_tf.attribution.verification import Verification as Verification
    from stylo_tf.attribution.verification import Verifications as Verifications
    from stylo_tf.attribution.verification import verify as verify
    from stylo_tf.attribution.verification import verify_pairs as verify_pairs
    from stylo_tf.corpus.loading import prepare as prepare

_HOMES = {
    "CharSvm": ".members.svms",
    "Delta": ".members.delta",
    "LexicalNetwork": ".members.networks",
    "PosSvm": ".members.svms",
    "RhythmSvm": ".members.svms",
    "SyntacticNetwork": ".members.networks",
    "SyntaxSvm": ".members.svms",
    "WordSvm": ".members.svms",
    "Attribution": ".answers",
    "Attributions": ".answers",
    "Attributor": ".model",
    "Doubt": ".calibration",
    "Evaluation": ".scorecard",
    "Settings": ".settings",
    "Verdict": ".calibration",
    "attribute": ".answers",
    "attribute_text": ".answers",
    "evaluate": ".evaluation",
    "load_model": ".storage",
    "prepare": "..corpus.loading",
    "save_model": ".storage",
    "train": ".training",
    "Verification": ".verification",
    "Verifications": ".verification",
    "verify": ".verification",
    "verify_pairs": ".verification",
}
__all__ = list(_HOMES)
__getattr__, __dir__ = lazy_exports(__name__, _HOMES)
