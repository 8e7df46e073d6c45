"""Writes that leave either the earlier output or the whole new one."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from stylo_tf.errors import InputError

# One slash is enough, since `Path` folds two. One letter is a drive.
_ADDRESS = re.compile(r"[A-Za-z][A-Za-z0-9+]+:[/\\]")


def require_local(path: str | Path) -> None:
    """Raises InputError for `gs://bucket/run` and the like, which would become a local folder named `gs:`."""
    if _ADDRESS.match(str(path)):
        cure = "Give a local path; copy or mount remote files yourself"
        raise InputError(path, "this is an address, and only local files are read and written", cure)


def _hidden_sibling(path: Path, purpose: str) -> Path:
    return path.with_name(f".{path.name[:40]}.{secrets.token_hex(4)}.{purpose}")


@contextmanager
def _explaining_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"cannot be written ({error.strerror or error})"
        raise InputError(path, cause, "Check the path, its permissions and the free space") from error


@contextmanager
def atomic_file(path: str | Path, private: bool = False) -> Iterator[BinaryIO]:
    """Yields a binary stream whose content replaces `path` once the block has succeeded.

    A `private` file is for its owner alone. Any other keeps the permissions of the file that it replaces.
    """
    require_local(path)
    with _explaining_failure(Path(path)):
        if Path(path).exists() and not Path(path).is_file():
            # A pipe or a device cannot be replaced, and a folder fails here.
            with open(path, "wb") as stream:
                yield stream
            return
        target = Path(path).resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = _hidden_sibling(target, "partial")
        try:
            with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as stream:
                if target.exists() and not private:
                    shutil.copymode(target, draft)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def write_text(path: str | Path, text: str) -> None:
    """Writes UTF-8, with the line ends that `text` has."""
    with atomic_file(path) as stream:
        stream.write(text.encode("utf-8"))


def require_swappable(path: str | Path) -> None:
    """Raises InputError where `atomic_folder` would fail. Call it before long work."""
    require_local(path)
    target = Path(path).resolve()
    if target.exists() and not target.is_dir():
        raise InputError(path, "this is not a folder", "Give a folder, or a new name")
    if os.path.ismount(target) or (target.exists() and target.samefile(os.curdir)):
        cause = "the current folder and mount points cannot be replaced whole"
        raise InputError(path, cause, f"Name a folder inside it, such as {Path(path, 'model')}")
    above = next(parent for parent in target.parents if parent.exists())
    if not above.is_dir():
        raise InputError(path, f"{above} is not a folder", "Name another place")
    if not os.access(above, os.W_OK):
        raise InputError(path, f"{above} cannot be written", "Check its permissions, or name another place")


def flush_to_disk(folder: Path) -> None:
    """Some file systems report a full disk only now."""
    for path in folder.rglob("*"):
        if path.is_file():
            with path.open("r+b") as stream:
                os.fsync(stream.fileno())


@contextmanager
def atomic_folder(path: str | Path, private: bool = False) -> Iterator[Path]:
    """Yields an empty folder that replaces `path` once the block has succeeded.

    The caller checks that what stands at `path` is its own to replace.
    """
    require_swappable(path)
    target = Path(path).resolve()
    draft, earlier = _hidden_sibling(target, "partial"), _hidden_sibling(target, "earlier")
    with _explaining_failure(Path(path)):
        draft.mkdir(0o700 if private else 0o777, parents=True)
        try:
            if target.exists() and not private:
                shutil.copymode(target, draft)
            yield draft
            flush_to_disk(draft)
            if target.exists():
                target.rename(earlier)
            draft.rename(target)
        finally:
            try:
                if earlier.exists() and not target.exists():
                    earlier.rename(target)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
            shutil.rmtree(earlier, ignore_errors=True)
