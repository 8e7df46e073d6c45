"""TensorFlow Serving's layout: numbered versions, of which a server loads the highest."""

import json
from pathlib import Path
from typing import Any

from stylo_tf.errors import InputError
from stylo_tf.stored import explaining_damage, require_known_version

MANIFEST_VERSION = 1
MANIFEST = Path("assets.extra", "stylo_tf.json")
WARM_UP = Path("assets.extra", "tf_serving_warmup_requests")


def versions(export_dir: Path) -> list[Path]:
    """The oldest first."""
    children = export_dir.iterdir() if export_dir.is_dir() else ()
    return sorted((child for child in children if child.name.isdecimal()), key=lambda child: int(child.name))


def newest_manifest(export_dir: Path) -> dict[str, Any]:
    """Empty if there is no version yet, or if another program wrote the newest."""
    ours = [folder for folder in versions(export_dir)[-1:] if (folder / MANIFEST).exists()]
    return read_manifest(ours[0]) if ours else {}


def read_manifest(folder: str | Path) -> dict[str, Any]:
    """Of one version, or of the newest in a folder of them."""
    path = [Path(folder), *versions(Path(folder))][-1] / MANIFEST
    if not path.is_file():
        raise InputError(folder, "there is no exported model here", "Give the --export_dir of `stylo-tf export`")
    with explaining_damage(path, "manifest", "Delete that version's folder, and export the model again"):
        manifest = json.loads(path.read_bytes())
        require_known_version(folder, "export", manifest["version"], MANIFEST_VERSION)
        if not {"kind", "language"} <= manifest.keys():
            raise ValueError("a field is missing")
    return manifest
