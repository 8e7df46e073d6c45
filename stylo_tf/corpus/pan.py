"""The labels of a PAN attribution problem."""

from pathlib import Path

from stylo_tf.corpus.tables import parse_json
from stylo_tf.errors import InputError
from stylo_tf.text.formats import limits
from stylo_tf.text.reading import decode

_DESCRIPTIONS = ("problem-info.json", "meta-file.json")
_TRUTH = "ground-truth.json"


def _entries(file: Path, lists: tuple[str, ...], *fields: str) -> list[list[str]]:
    content = parse_json(decode(limits.read_bytes(file, limits.MAX_TEXT_BYTES), file), file)
    try:
        listed = next(content[name] for name in lists if name in content)
        return [[str(entry[field]) for field in fields] for entry in listed]
    except (KeyError, TypeError, StopIteration) as error:
        cause = f"it has no list “{lists[0]}” of {' and '.join(fields)}"
        raise InputError(file, cause, "Restore the file that came with the problem") from error


def candidates(folder: Path) -> list[str] | None:
    """The names of the candidates' folders, if this is a PAN problem."""
    for description in (folder / name for name in _DESCRIPTIONS):
        if description.is_file():
            return [name for (name,) in _entries(description, ("candidate-authors",), "author-name")]
    return None


def true_authors(folder: Path) -> dict[str, str] | None:
    """Authors by file name, if this is the folder of a PAN problem's unknown texts and the answers lie beside it."""
    folder = folder.resolve()
    known = candidates(folder.parent) if (folder.parent / _TRUTH).is_file() else None
    if known is None or folder.name in known:
        return None
    answers = _entries(folder.parent / _TRUTH, ("ground_truth", "ground-truth"), "unknown-text", "true-author")
    return {answer[0]: answer[1] for answer in answers}
