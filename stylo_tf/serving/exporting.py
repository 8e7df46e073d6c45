"""Exports an attributor or a rewriter for TensorFlow Serving."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from stylo_tf import __version__
from stylo_tf.attribution.calibration import Calibration
from stylo_tf.attribution.members.networks import SyntacticNetwork
from stylo_tf.attribution.model import Attributor
from stylo_tf.attribution.rates import ErrorRates
from stylo_tf.attribution.storage import load_model
from stylo_tf.errors import InputError
from stylo_tf.models.rewriter.store import MANIFEST_FILE, StoredRewriter, load_rewriter
from stylo_tf.progress import notices
from stylo_tf.serving.client import brief_request, documents_request, text_request
from stylo_tf.serving.layout import MANIFEST_VERSION, newest_manifest
from stylo_tf.serving.runtime import require_tensorflow_backend
from stylo_tf.text.english import WEIGHTS
from stylo_tf.text.morphology import ANALYSERS

SHIPPED_REWRITER = "shipped-rewriter"
# Model-written.
_WARM_UP_TEXTS = {
    "en": "The ferry was late again. “We shall walk,” she said, and nobody (not even Mr. Hale) cared to argue.",
    "ru": "Паром опять опоздал, и мы пошли пешком.",
}


@dataclass(frozen=True)
class Export:
    """`folder` is the new version's. `signatures` gives the names of each signature's inputs.

    `accuracy` gives each signature's error rates on held-out passages, by length.
    """

    folder: Path
    kind: str
    signatures: dict[str, tuple[str, ...]]
    accuracy: dict[str, tuple[ErrorRates, ...]] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


def _load(model: str | Path) -> Attributor | StoredRewriter:
    if str(model) == SHIPPED_REWRITER and not Path(model).exists():
        return load_rewriter()
    is_rewriter = any((Path(model) / name).is_file() for name in (MANIFEST_FILE, "hparams.json"))
    return load_rewriter(model) if is_rewriter else load_model(model)


def _prepare(export_dir: Path, kind: str, language: str) -> dict[str, Any]:
    """Checks the destination before TensorFlow loads, and starts the manifest."""
    if export_dir.exists() and not export_dir.is_dir():
        raise InputError(export_dir, "this is not a folder", "Give a folder, or a new name")
    if any((export_dir / name).exists() for name in ("model.json", MANIFEST_FILE, "saved_model.pb")):
        raise InputError(export_dir, "this folder is a model itself", "Give the export a folder of its own")
    own, served = {"kind": kind, "language": language}, newest_manifest(export_dir)
    if any(served.get(key, value) != value for key, value in own.items()):
        cause = f"it serves another kind of model ({served['kind']}, {served['language']})"
        raise InputError(export_dir, f"{cause}, and this one would break its clients", "Give another folder")
    require_tensorflow_backend()
    notices.info("Building the %s's graph", kind)
    return {"version": MANIFEST_VERSION, "stylo_tf": __version__, **own}


def _calibrations(model: Attributor, name: object) -> dict[str, Calibration]:
    """For each signature that the model can have."""
    calibrations = {}
    if model.front_end.analyser_name in (None, *WEIGHTS, *ANALYSERS):
        calibrations["serving_default"] = model.calibration
    if isinstance(model.network, SyntacticNetwork) and model.network_calibration:
        calibrations["tags"] = model.network_calibration
    if not calibrations:
        raise InputError(name, "your own analyser cannot run in a graph", "Train with a built-in one")
    return calibrations


def _export_attributor(model: Attributor, name: object, export_dir: Path, metadata: Mapping[str, Any]) -> Export:
    calibrations, language = _calibrations(model, name), model.front_end.language
    manifest = {**metadata} | _prepare(export_dir, "attributor", language)
    from stylo_tf.serving.graph_attributor import GraphAttributor
    from stylo_tf.serving.saving import save_version

    sample, notes = _WARM_UP_TEXTS.get(language, _WARM_UP_TEXTS["en"]), list(model.cautions())
    warm_up, lists = [], {"labels.txt": list(model.authors)}
    if "serving_default" in calibrations:
        warm_up.append(text_request([sample]))
    else:
        notes.append("Your own analyser cannot run in a graph, so this export takes only tags.")
    if "tags" in calibrations:
        warm_up.append(documents_request([model.front_end.read(sample)]))
        lists["tags.txt"] = list(model.front_end.read(sample).tag_names)
        if len(model.members) > 1:
            notes.append("`tags` runs the network alone, so its answers can differ from `attribute`'s.")
    signatures = {request["signature_name"]: tuple(request["inputs"]) for request in warm_up}
    accuracy = {signature: calibration.rates for signature, calibration in calibrations.items()}
    manifest |= {"analyser": model.front_end.analyser_name, "labels": model.authors, "signatures": signatures}
    manifest |= {"accuracy": {key: list(map(asdict, rates)) for key, rates in accuracy.items()}, "notes": notes}
    folder = save_version(GraphAttributor(model, signatures), export_dir, manifest, lists, warm_up)
    return Export(folder, "attributor", signatures, accuracy, tuple(notes))


def _export_rewriter(rewriter: StoredRewriter, export_dir: Path, metadata: Mapping[str, Any]) -> Export:
    manifest = {**metadata} | _prepare(export_dir, "rewriter", "ru")
    from stylo_tf.serving.graph_rewriter import GraphRewriter
    from stylo_tf.serving.saving import save_version

    notes = ("This is the bare network, without the guards and the selection of `anonymize`. It does not anonymize.",)
    manifest |= {"architecture": asdict(rewriter.architecture), "notes": notes}
    warm_up, lists = [brief_request([_WARM_UP_TEXTS["ru"]])], {"styles.txt": rewriter.vocabulary.styles}
    folder = save_version(GraphRewriter(rewriter), export_dir, manifest, lists, warm_up)
    return Export(folder, "rewriter", {"serving_default": ("brief",), "style": ("brief", "style")}, notes=notes)


def export(
    model: Attributor | StoredRewriter | str | Path,
    export_dir: str | Path,
    *,
    metadata: Mapping[str, Any] | None = None,
) -> Export:
    """Adds the next version under `export_dir`. `model` is a model, its folder, or "shipped-rewriter".

    `metadata`, which must be JSON values, goes into the version's `assets.extra/stylo_tf.json`.
    """
    name = model if isinstance(model, str | Path) else "the model"
    loaded = _load(model) if isinstance(model, str | Path) else model
    if not isinstance(loaded, Attributor | StoredRewriter):
        cause = f"it is a {type(loaded).__name__}, not an attributor or a rewriter"
        raise InputError(name, cause, "Export a Keras model with its own `export` method")
    if isinstance(loaded, StoredRewriter):
        return _export_rewriter(loaded, Path(export_dir), metadata or {})
    return _export_attributor(loaded, name, Path(export_dir), metadata or {})
