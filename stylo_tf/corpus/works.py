"""Finds the works of a corpus, and their authors, without reading them."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from stylo_tf.errors import InputError
from stylo_tf.text.reading import read_prose


@dataclass(frozen=True)
class Work:
    """One text by one author. `source` names it in messages; `path` is the file that holds it."""

    author: str
    title: str
    source: str
    path: Path

    def read(self) -> str:
        return read_prose(self.path)


def find_files(paths: Iterable[str | Path]) -> list[Path]:
    """The files named, and every text file under the folders named, in a stable order."""
    files: list[Path] = []
    for path in map(Path, paths):
        if not path.exists():
            raise InputError(path, "no such file or folder", "Check the path")
        found = [path]
        if path.is_dir():
            found = sorted(file for file in path.rglob("*") if file.is_file() and not file.name.startswith("."))
        if not found:
            raise InputError(path, "the folder holds no texts", "Put the texts in it")
        files += found
    return files


def find_works(corpus: str | Path) -> list[Work]:
    """The works of `corpus/<author>/<work>` or `corpus/<author>_<work>`, by author."""
    root = Path(corpus)
    works = []
    for path in find_files([root]):
        parts = path.relative_to(root).parts
        author, title = (parts[0], "/".join(parts[1:])) if len(parts) > 1 else path.stem.partition("_")[::2]
        if not title:
            raise InputError(path, "its author is not given", "Move it to <author>/, or name it <author>_<work>")
        works.append(Work(author, title, str(path), path))
    return works
