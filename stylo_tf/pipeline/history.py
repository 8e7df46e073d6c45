"""Which models a root has blessed, and which of them were withdrawn."""

import json
from pathlib import Path

from stylo_tf.atomic import write_text
from stylo_tf.errors import InputError
from stylo_tf.pipeline.artifacts import Model
from stylo_tf.stored import explaining_damage, require_known_version

WITHDRAWN, FOR_SERVING = "withdrawn.json", "-serving"
_VERSION = 1

# A model's `folder`, relative to the root, and its `sha256`.
Entry = dict[str, str]


def read_history(path: Path) -> list[Entry]:
    """The oldest first."""
    if not path.exists():
        return []
    with explaining_damage(path, "list of models", "Restore it, or delete it to forget them"):
        stored = json.loads(path.read_bytes())
        require_known_version(path, "list of models", stored["version"], _VERSION)
        return [{"folder": str(entry["folder"]), "sha256": str(entry["sha256"])} for entry in stored["models"]]


def add_to_history(path: Path, latest: Entry) -> None:
    others = [entry for entry in read_history(path) if entry["sha256"] != latest["sha256"]]
    write_text(path, json.dumps({"version": _VERSION, "models": [*others, latest]}, indent=1) + "\n")


def history_file(root: Path, model: Model, for_serving: bool) -> Path:
    use = FOR_SERVING if for_serving else ""
    return root / f"blessed-{model.summary['task']}-{model.summary['language']}{use}.json"


def withdrawn(root: Path) -> set[str]:
    return {entry["sha256"] for entry in read_history(root / WITHDRAWN)}


def still_blessed(path: Path) -> list[Entry]:
    gone = withdrawn(path.parent)
    return [entry for entry in read_history(path) if entry["sha256"] not in gone]


def last_blessed(root: Path, model: Model, for_serving: bool) -> Entry | None:
    """Other than `model`, so that a repeated run finds the same one."""
    path = history_file(root, model, for_serving)
    last = next((entry for entry in still_blessed(path)[::-1] if entry["sha256"] != model.sha256), None)
    if last and not (root / last["folder"]).is_dir():
        cause = f"the last blessed model, {last['folder']}, is gone"
        raise InputError(path, cause, "Restore it, or delete this file to bless on thresholds alone")
    return last


def model_of(root: Path, entry: Entry) -> Model:
    return Model(root / entry["folder"], entry["sha256"])
