"""Who wrote this? Models, their calibration, verification and evidence."""

from stylo_tf.lazy import lazy_names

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
    "Attributor": ".model",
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
    "verify": ".verification",
}
__all__ = list(_HOMES)
__getattr__ = lazy_names(__name__, _HOMES)
