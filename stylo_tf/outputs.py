"""The files that a user names for results: none replaces a file that we did not write, unless that is asked for."""

import hashlib
import json
from collections.abc import Callable, Mapping
from pathlib import Path

from stylo_tf.atomic import atomic_file, require_local, write_text
from stylo_tf.errors import InputError
from stylo_tf.ledger import note_replaced

# A table has no room for a mark of its own, so its folder keeps the digests of what was written there.
_RECEIPT = ".stylo-tf.json"


def require_replaceable(
    path: str | Path, *, overwrite: bool = False, ours: Callable[[Path], bool] | None = None
) -> None:
    """Raises InputError if writing `path` would lose something. `ours` recognises an earlier result."""
    require_local(path)
    target = Path(path)
    if target.is_dir():
        raise InputError(path, "this is a folder", "Name a file")
    if target.is_file() and target.stat().st_size and not overwrite and not (ours and ours(target)):
        raise InputError(path, "this file exists, and would be lost", "Name another, or add --overwrite")


def require_folder(path: str | Path) -> None:
    """Raises InputError unless `path` is a folder or can become one."""
    require_local(path)
    if Path(path).exists() and not Path(path).is_dir():
        raise InputError(path, "it exists, and is not a folder", "Name a folder")


def write_private(path: str | Path, text: str) -> None:
    """Writes a result that holds a user's words, for its owner alone to read."""
    existed = Path(path).is_file()
    with atomic_file(path, private=True) as stream:
        stream.write(text.encode("utf-8", "backslashreplace"))
    if existed:
        note_replaced(Path(path))


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _read_receipt(folder: Path) -> dict[str, list[str]]:
    try:
        return dict(json.loads((folder / _RECEIPT).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def write_files(folder: str | Path, files: Mapping[str, str], *, overwrite: bool = False) -> None:
    """Writes texts by name, or none if one would replace a file that is not as an earlier call left it."""
    require_folder(folder)
    folder = Path(folder)
    receipt = _read_receipt(folder)
    for name, text in files.items():
        path = folder / name
        digests = [hashlib.sha256(text.encode("utf-8", "backslashreplace")).hexdigest()]
        earlier = [_digest(path)] if path.is_file() else []
        unchanged = any(digest in digests or digest in receipt.get(name, []) for digest in earlier)
        require_replaceable(path, overwrite=overwrite or unchanged)
        # Both count, since the run may be interrupted before this file's turn.
        receipt[name] = digests + (earlier if unchanged else [])
    write_text(folder / _RECEIPT, json.dumps(receipt, indent=1) + "\n")
    for name, text in files.items():
        write_private(folder / name, text)
