"""Works from what a notebook holds: strings, lists, dicts and data frames. Paths go on to the readers of files."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from stylo_tf.corpus.loading import corpus_works, unlabelled_works
from stylo_tf.corpus.works import Work
from stylo_tf.errors import InputError

# pandas is no dependency, so a data frame has no type to name here.
Given = str | os.PathLike[str] | Mapping[Any, Any] | Iterable[Any]

_FEWEST_WORDS_OF_PROSE, _LONGEST_NAME = 5, 255
_CORPUS_FORMS = "Give a path, {author: texts}, a list of (author, text), or a data frame with “author” and “text”"
_TEXT_FORMS = "Give paths, a string, a list of strings, {name: text}, or a data frame with a column “text”"


def given_name(given: Given, otherwise: str = "the corpus") -> str:
    """What messages call it."""
    return os.fspath(given) if isinstance(given, str | os.PathLike) else otherwise


def _is_missing(value: object) -> bool:
    return value is None or str(value).strip() in ("", "nan", "<NA>")


def _work(author: str, title: str, text: object) -> Work:
    source = "/".join(filter(None, (author, title)))
    if isinstance(text, os.PathLike):
        return Work(author, title, os.fspath(text), Path(text))
    if not isinstance(text, str):
        raise InputError(source, f"the text is {type(text).__name__}, not a string", "Fill it in, or drop it")
    # As in Python's "<string>", the path names no file.
    return Work(author, title, source, Path(f"<{source[:40]}>"), text)


def _records(given: Any, forms: str) -> list[Any]:
    """The items of a list, the pairs of a dict or a series, or the rows of a data frame as dicts."""
    if hasattr(given, "columns") and hasattr(given, "to_dict"):
        return given.to_dict("records")
    if hasattr(given, "items"):
        return list(given.items())
    if isinstance(given, bytes) or not isinstance(given, Iterable):
        raise InputError("the texts", f"they are {type(given).__name__}", forms)
    return list(given)


def _fields(record: Mapping[Any, Any], needed: tuple[str, ...], forms: str) -> dict[str, Any]:
    fields = {str(key).strip().lower(): value for key, value in record.items()}
    for name in needed:
        if name not in fields:
            raise InputError("the texts", f"they have no “{name}”, only: {', '.join(map(str, record))}", forms)
    return fields


def _labelled_rows(record: object, number: int) -> list[tuple[object, object, object]]:
    """The author, the title if there is one, and the text of each work in a record."""
    match record:
        case Mapping():
            fields = _fields(record, ("author", "text"), _CORPUS_FORMS)
            return [(fields["author"], fields.get("title"), fields["text"])]
        case [author, title, text]:
            return [(author, title, text)]
        case [author, Mapping() as texts]:
            return [(author, title, text) for title, text in texts.items()]
        case [author, Iterable() as texts] if not isinstance(texts, str | bytes):
            # An author with no text must be reported, not dropped.
            return [(author, None, text) for text in list(texts) or [None]]
        case [author, text]:
            return [(author, None, text)]
    raise InputError(f"item {number}", "it does not give an author and a text", _CORPUS_FORMS)


def labelled_works(corpus: Given) -> list[Work]:
    """The works of a corpus, by author. As in a table, texts with the same author and title are one work.

    `corpus` is a path; `{author: text}`, `{author: [texts]}` or `{author: {title: text}}`; a list of `(author, text)`,
    of `(author, title, text)` or of dicts; or a data frame. The last two have "author", "text" and perhaps "title".
    """
    if isinstance(corpus, str | os.PathLike):
        return corpus_works(os.fspath(corpus))
    records = enumerate(_records(corpus, _CORPUS_FORMS), start=1)
    rows = (row for number, record in records for row in _labelled_rows(record, number))
    parts: dict[tuple[str, str], list[Work]] = {}
    spellings: dict[str, str] = {}
    for number, (author, title, text) in enumerate(rows, start=1):
        if _is_missing(author):
            raise InputError(f"text {number}", "it has no author", "Fill the author in, or drop the text")
        name = spellings.setdefault(str(author).strip().casefold(), str(author).strip())
        work = _work(name, f"text {number}" if _is_missing(title) else str(title), text)
        parts.setdefault((work.author, work.title), []).append(work)
    if not parts:
        raise InputError("the corpus", "it holds no texts", _CORPUS_FORMS)
    works = (
        pieces[0] if len(pieces) == 1 else _work(*key, "\n\n".join(piece.read() for piece in pieces))
        for key, pieces in parts.items()
    )
    return sorted(works, key=lambda work: work.author)


def _names_a_file(text: str) -> bool:
    return os.path.exists(text) and any(map(str.isalnum, text))


def _reads_as_prose(text: object) -> bool:
    """Not so a mistyped path, which must be reported and never attributed."""
    if not isinstance(text, str) or _names_a_file(text):
        return False
    if "\n" in text or len(text) > _LONGEST_NAME:
        return True
    like_a_path = "/" in text or "\\" in text or Path(text).suffix[1:].isalnum()
    return len(text.split()) >= _FEWEST_WORDS_OF_PROSE and not like_a_path


def questioned_works(texts: Given) -> list[Work]:
    """Texts in the order given, with no author unless a data frame or a list of dicts has an "author".

    `texts` is a path or a string; a list of them; `{name: text}`; or a data frame with "text" and perhaps "title".
    Bare strings are paths unless one of them reads as prose, and one that names a file is always that file.
    """
    records = [texts] if isinstance(texts, str | os.PathLike) else _records(texts, _TEXT_FORMS)
    if not records:
        raise InputError("the texts", "none is given", _TEXT_FORMS)
    has_prose = any(map(_reads_as_prose, records))
    works = []
    for number, record in enumerate(records, start=1):
        match record:
            case os.PathLike():
                works += unlabelled_works([os.fspath(record)])
            case str() if not has_prose or (_names_a_file(record) and os.path.isfile(record)):
                works += unlabelled_works([record])
            case Mapping():
                fields = _fields(record, ("text",), _TEXT_FORMS)
                author = "" if _is_missing(fields.get("author")) else str(fields["author"])
                title = f"text {number}" if _is_missing(fields.get("title")) else str(fields["title"])
                works.append(_work(author, title, fields["text"]))
            case [name, text]:
                works.append(_work("", str(name), text))
            case _:
                works.append(_work("", f"text {number}", record))
    return works
