"""A stored model: a folder with `model.json` and `arrays.npz`. Loading it runs no code from it."""

import hashlib
import io
import json
import os
from dataclasses import asdict, is_dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from stylo_tf.atomic import atomic_folder, require_swappable
from stylo_tf.attribution.calibration import Calibration
from stylo_tf.attribution.members.base import Member
from stylo_tf.attribution.members.specs import MEMBERS
from stylo_tf.attribution.migration import from_first_version
from stylo_tf.attribution.model import Attributor
from stylo_tf.attribution.provenance import Provenance
from stylo_tf.attribution.rates import ErrorRates
from stylo_tf.attribution.surroundings import Manner, Surroundings
from stylo_tf.corpus.audit import AuthorShare, CorpusAudit
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.corpus.loading import Source
from stylo_tf.corpus.overlaps import FingerprintIndex
from stylo_tf.corpus.subjects import SubjectIndex
from stylo_tf.errors import InputError
from stylo_tf.models.recipes import NetworkShape, Recipe
from stylo_tf.stored import explaining_damage, require_known_version
from stylo_tf.text.english import WEIGHTS
from stylo_tf.text.morphology import ANALYSERS, Morphology

_FORMAT, _VERSION = "stylo-tf attributor", 2
_DESCRIPTION, _ARRAYS = "model.json", "arrays.npz"
_NESTED_PARAMETERS = {"shape": NetworkShape, "recipe": Recipe}


def require_replaceable(path: str | Path) -> None:
    """Raises InputError unless saving a model at `path` would destroy nothing but an earlier model."""
    path = Path(path)
    require_swappable(path)
    names = {child.name for child in path.iterdir()} - {".DS_Store"} if path.exists() else set()
    if not names:
        return
    if names != {_DESCRIPTION, _ARRAYS} or _FORMAT.encode() not in (path / _DESCRIPTION).read_bytes()[:100]:
        raise InputError(path, "it exists, and holds something other than a model", "Name a new or an empty folder")


def _describe_member(name: str, member: Member, arrays: dict[str, Any]) -> dict[str, Any]:
    values = {}
    for attribute in member.stored:
        value = getattr(member, attribute)
        if isinstance(value, np.ndarray):
            arrays[f"{name}.{attribute}"] = value
        elif isinstance(value, dict):
            arrays |= {f"{name}.{attribute}.{key}": array for key, array in value.items()}
        else:
            values[attribute] = value
    parameters = {key: _plain(value) for key, value in member.get_params(deep=False).items()}
    return {"name": name, "parameters": parameters, "fitted": values}


def _plain(value: Any) -> Any:
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else value


def _digest(description: dict[str, Any], arrays: bytes) -> str:
    return hashlib.sha256(json.dumps(description, sort_keys=True).encode() + arrays).hexdigest()


def save_model(model: Attributor, path: str | Path) -> None:
    """Replaces an earlier model at `path` only once the new one is whole, and replaces nothing else."""
    require_replaceable(path)
    arrays = {f"fingerprints.{name}": array for name, array in vars(model.fingerprints).items()}
    if model.surroundings:
        arrays |= {f"subjects.{name}": array for name, array in vars(model.surroundings.subjects).items()}
    front_end = model.front_end
    description = {
        "format": _FORMAT,
        "version": _VERSION,
        "authors": model.authors,
        "front_end": {key: getattr(front_end, key) for key in ("language", "tagged", "masked", "function_words")}
        | {"analyser": front_end.analyser_name},
        **{key: _plain(getattr(model, key)) for key in ("calibration", "network_calibration", "audit", "provenance")},
        "manner": model.surroundings and _plain(model.surroundings.manner),
        "common_words": model.common_words,
        "common_share": model.common_share,
        "members": [_describe_member(name, member, arrays) for name, member in model.members.items()],
    }
    packed = io.BytesIO()
    np.savez(packed, allow_pickle=False, **arrays)
    description["sha256"] = _digest(description, packed.getvalue())
    text = json.dumps(description, ensure_ascii=False, indent=1)
    with atomic_folder(path) as folder:
        (folder / _ARRAYS).write_bytes(packed.getvalue())
        # An undecodable file name becomes a JSON escape.
        (folder / _DESCRIPTION).write_bytes(text.encode("utf-8", "backslashreplace"))


def _tuples(fields: dict[str, Any]) -> dict[str, Any]:
    def frozen(value: Any) -> Any:
        return tuple(map(frozen, value)) if isinstance(value, list) else value

    return {key: frozen(value) for key, value in fields.items()}


def _member(stored: dict[str, Any], arrays: dict[str, Any], author_count: int, language: str) -> Member:
    parameters = _tuples(stored["parameters"])
    for key in parameters.keys() & _NESTED_PARAMETERS.keys():
        parameters[key] = _NESTED_PARAMETERS[key](**_tuples(parameters[key]))
    member = MEMBERS[stored["name"]].member_class(**parameters)
    member.classes_, member.language_ = np.arange(author_count), language
    for attribute in member.stored:
        key = f"{stored['name']}.{attribute}"
        group = {name.removeprefix(f"{key}."): array for name, array in arrays.items() if name.startswith(f"{key}.")}
        setattr(member, attribute, arrays[key] if key in arrays else group or stored["fitted"][attribute])
    return member


def _calibration(stored: dict[str, Any]) -> Calibration:
    calibration = Calibration(**_tuples(stored))
    given = ({key: value for key, value in rates.items() if key != "intervals"} for rates in stored["rates"])
    return replace(calibration, rates=tuple(ErrorRates(**rates) for rates in given))


def _surroundings(manner: dict[str, Any], arrays: dict[str, Any]) -> Surroundings:
    subjects = SubjectIndex(**{name: arrays[f"subjects.{name}"] for name in ("works", "buckets", "weights")})
    return Surroundings(subjects=subjects, manner=Manner(**_tuples(manner)))


def _front_end(path: Path, stored: dict[str, Any], analyser: Morphology | None) -> FrontEnd:
    name = stored["analyser"]
    if name is not None and (analyser.name != name if analyser else name not in (*WEIGHTS, *ANALYSERS)):
        cure = "In Python, pass that analyser to load_model(path, analyser=...)"
        raise InputError(path, f"this model was trained with the analyser {name}", cure)
    return replace(FrontEnd(**_tuples(stored)), analyser=analyser or name)


def _rebuild(path: Path, stored: dict[str, Any], analyser: Morphology | None) -> Attributor:
    packed = (path / _ARRAYS).read_bytes()
    if stored.pop("sha256") != _digest(stored, packed):
        raise ValueError("the checksum differs")
    if stored["version"] == 1:
        stored = from_first_version(stored)
    arrays = dict(np.load(io.BytesIO(packed), allow_pickle=False))
    audit, provenance = stored["audit"], stored["provenance"]
    front_end = _front_end(path, stored["front_end"], analyser)
    return Attributor(
        authors=tuple(stored["authors"]),
        front_end=front_end,
        members={
            member["name"]: _member(member, arrays, len(stored["authors"]), front_end.language)
            for member in stored["members"]
        },
        calibration=_calibration(stored["calibration"]),
        network_calibration=stored["network_calibration"] and _calibration(stored["network_calibration"]),
        audit=CorpusAudit(tuple(AuthorShare(**share) for share in audit["authors"]), tuple(audit["warnings"])),
        provenance=Provenance(**provenance | {"sources": tuple(Source(**own) for own in provenance["sources"])}),
        fingerprints=FingerprintIndex(*(arrays[f"fingerprints.{name}"] for name in ("hashes", "owners", "sizes"))),
        surroundings=stored["manner"] and _surroundings(stored["manner"], arrays),
        common_words=tuple(stored["common_words"]),
        common_share=stored["common_share"],
    )


def load_model(path: str | Path, analyser: Morphology | None = None) -> Attributor:
    """`analyser` is needed only for a model that was trained with your own `Morphology`."""
    path = Path(path)
    if not (path / _DESCRIPTION).is_file():
        cause = "this is not a model" if path.exists() else "no such model"
        raise InputError(path, cause, "Give the folder that `stylo-tf train --model` wrote")
    with explaining_damage(path, "model", "Restore it from a copy, or train it again"):
        stored = json.loads((path / _DESCRIPTION).read_bytes())
        if stored.get("format") != _FORMAT:
            raise InputError(path, "this is not an attribution model", "Give a folder that `stylo-tf train` wrote")
        require_known_version(path, "model", stored["version"], _VERSION)
        return _rebuild(path, stored, analyser)


def as_model(model: Attributor | str | Path) -> Attributor:
    if not isinstance(model, Attributor | str | os.PathLike):
        raise InputError(
            "the model", f"it is {type(model).__name__}", "Give what `train` returned, or a model's folder"
        )
    return model if isinstance(model, Attributor) else load_model(model)
