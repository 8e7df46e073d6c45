"""TensorFlow Serving's layout: numbered versions, of which a server loads the highest."""

import errno
import json
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from stylo_tf.atomic import flush_to_disk, require_local
from stylo_tf.errors import InputError
from stylo_tf.stored import explaining_damage, require_known_version

MANIFEST_VERSION = 1
MANIFEST = Path("assets.extra", "stylo_tf.json")
WARM_UP = Path("assets.extra", "tf_serving_warmup_requests")


def versions(export_dir: Path) -> list[Path]:
    """The oldest first."""
    children = export_dir.iterdir() if export_dir.is_dir() else ()
    return sorted((child for child in children if child.name.isdecimal()), key=lambda child: int(child.name))


def _publish(draft: Path, export_dir: Path) -> Path:
    """Takes the next number. A rename never replaces a version, so exports that race each get their own."""
    while True:
        folder = export_dir / str(max((int(earlier.name) for earlier in versions(export_dir)), default=0) + 1)
        try:
            return draft.rename(folder)
        except OSError as error:
            if error.errno not in (errno.EEXIST, errno.ENOTEMPTY):
                raise


def new_version(export_dir: Path, write: Callable[[Path], object]) -> Path:
    """`write` makes the folder that it is given, and may use its parent. The version appears whole or not at all."""
    require_local(export_dir)
    try:
        export_dir.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(".partial", ".", export_dir, ignore_cleanup_errors=True) as scratch:
            draft = Path(scratch, "model")
            write(draft)
            flush_to_disk(draft)
            return _publish(draft, export_dir)
    except OSError as error:
        cause = f"cannot be written ({error.strerror or error})"
        raise InputError(export_dir, cause, "Check the path, its permissions and the free space") from error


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
