"""The record beside each artifact: what made it, from what, and what it held."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from stylo_tf.atomic import write_text
from stylo_tf.corpus.loading import file_digest
from stylo_tf.errors import InputError
from stylo_tf.pipeline.artifacts import as_json
from stylo_tf.serving.layout import MANIFEST, newest_manifest, read_manifest
from stylo_tf.stored import explaining_damage, require_known_version

RECORD = "record.json"
_VERSION = 1


@dataclass(frozen=True)
class Record:
    """`inputs` are folders relative to the pipeline's root. `data` identifies what was read from outside it."""

    component: str
    artifact: str
    stylo_tf: str
    made: str
    parameters: dict[str, Any]
    data: Any
    inputs: dict[str, str]
    sha256: str


def value_digest(value: Any) -> str:
    return hashlib.sha256(as_json(value).encode()).hexdigest()


def folder_digest(folder: Path) -> str:
    files = (path for path in folder.rglob("*") if path.is_file() and path != folder / RECORD)
    return value_digest({path.relative_to(folder).as_posix(): file_digest(path) for path in files})


def write_record(folder: Path, record: Record) -> None:
    write_text(folder / RECORD, as_json({"version": _VERSION, **asdict(record)}, indent=1) + "\n")


def read_record(folder: Path) -> Record:
    with explaining_damage(folder, "artifact's record", "Run the pipeline again"):
        stored = json.loads((folder / RECORD).read_bytes())
        require_known_version(folder, "artifact", stored.pop("version"), _VERSION)
        return Record(**stored)


def pushed_model(version: Path) -> str | None:
    """The `sha256` of the model in one exported version, if a pipeline pushed it."""
    records = read_manifest(version).get("lineage", []) if (version / MANIFEST).exists() else []
    return next((record["sha256"] for record in records if record["artifact"] == "Model"), None)


def lineage(path: str | Path) -> list[Record]:
    """The records of an artifact and of all that it was made from, the earliest first.

    `path` is an artifact's folder, a folder in it, or a pushed model, which carries a copy of its records.
    """
    path = Path(path).resolve()
    folder = next((own for own in (path, path.parent) if path.exists() and (own / RECORD).is_file()), None)
    if folder is None:
        cause, cure = "no pipeline made this", "Give an artifact's folder, or a model that a Pusher pushed"
        manifest = read_manifest(path) if (path / MANIFEST).exists() else newest_manifest(path)
        if "lineage" not in manifest:
            raise InputError(path, cause, cure)
        with explaining_damage(path, "export's lineage", "Push the model again"):
            return [Record(**record) for record in manifest["lineage"]]
    found: dict[Path, Record] = {}

    def visit(own: Path) -> None:
        record = read_record(own)
        for earlier in record.inputs.values():
            visit(own.parents[1] / earlier)
        found.setdefault(own, record)

    visit(folder)
    return list(found.values())
