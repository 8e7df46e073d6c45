"""Masked corpora: tags and function words, with no content words, for sharing what cannot be shared as text.

A file is JSON Lines, in gzip if its name ends in `.gz`: a header, then a work on each line. A sentence is a string of
`word/TAG`, with `*` for a masked word.
"""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from stylo_tf.atomic import atomic_file
from stylo_tf.corpus.documents import MASK, Document
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.stored import explaining_damage, require_known_version
from stylo_tf.text import english, russian

_TAGS = {"en": english.TAGS, "ru": russian.TAGS}
_FORMAT, _VERSION = "stylo-tf masked corpus", 1
_OPENING = json.dumps({"format": _FORMAT}).removesuffix("}").encode()
_GZIP_MAGIC = b"\x1f\x8b"
_LONGEST_LINE = 256 * 2**20


@dataclass(frozen=True, eq=False)
class MaskedWork:
    """`author` is empty for a questioned text."""

    author: str
    title: str
    document: Document


def _open(path: Path) -> Any:
    with path.open("rb") as stream:
        packed = stream.read(2) == _GZIP_MAGIC
    return gzip.open(path) if packed else path.open("rb")


def is_masked_file(path: str | Path) -> bool:
    """By content, or by a name that can mean nothing else, so that a damaged one is reported as such."""
    if not Path(path).is_file():
        return False
    try:
        with _open(Path(path)) as stream:
            if stream.read(len(_OPENING)) == _OPENING:
                return True
    except (OSError, EOFError, zlib.error):
        pass
    return Path(path).name.endswith((".masked", ".masked.gz"))


def _line(record: dict[str, Any]) -> bytes:
    return (json.dumps(record, ensure_ascii=False) + "\n").encode("utf-8", "replace")


def _sentences(document: Document) -> list[str]:
    tags = document.tag_names
    pairs, places = np.unique(document.ids * len(tags) + document.required_tags(), return_inverse=True)
    spellings = [f"{document.vocabulary[pair // len(tags)]}/{tags[pair % len(tags)]}" for pair in pairs.tolist()]
    tokens = np.array(spellings, object)[places].tolist()
    return [" ".join(tokens[first:last]) for first, last in pairwise(document.bounds.tolist())]


def write_masked(path: str | Path, front_end: FrontEnd, works: Iterable[MaskedWork]) -> None:
    """The same works give the same bytes."""
    header = {"format": _FORMAT, "version": _VERSION, "language": front_end.language}
    header |= {"analyser": front_end.analyser_name, "tags": _TAGS[front_end.language]}
    packed = str(path).endswith(".gz")
    with (
        atomic_file(path, private=True) as file,
        gzip.GzipFile("", "wb", 9, file, mtime=0) if packed else nullcontext(file) as stream,
    ):
        stream.write(_line(header))
        for work in works:
            sentences = _sentences(work.document.masked(front_end.kept_words))
            stream.write(_line({"author": work.author, "title": work.title, "sentences": sentences}))
        stream.write(_line({"end": True}))


@contextmanager
def _records(path: Path) -> Iterator[tuple[dict[str, Any], Iterator[dict[str, Any]]]]:
    with explaining_damage(path, "masked corpus", "Make it again with `stylo-tf prepare`"), _open(path) as stream:
        records = map(json.loads, iter(lambda: stream.readline(_LONGEST_LINE), None))
        header = next(records)
        require_known_version(path, "masked corpus", header["version"], _VERSION)
        if tuple(header["tags"]) != _TAGS[header["language"]]:
            raise ValueError("these are not the language's tags")
        yield header, records


def masked_front_end(path: str | Path) -> FrontEnd:
    with _records(Path(path)) as (header, _):
        return FrontEnd(header["language"], str(header["analyser"]), tagged=True, masked=True)


def _document(sentences: list[str], tag_names: tuple[str, ...]) -> Document:
    forms, tags = {MASK: 0}, {name: number for number, name in enumerate(tag_names)}
    pairs = [token.rpartition("/") for sentence in sentences for token in sentence.split(" ")]
    ids = np.array([forms.setdefault(form, len(forms)) for form, _, _ in pairs], np.int32)
    if "" in forms:
        raise ValueError("a token has no form")
    bounds = np.cumsum([0, *(sentence.count(" ") + 1 for sentence in sentences)], dtype=np.int64)
    numbers = np.array([tags[tag] for _, _, tag in pairs], np.uint8)
    return replace(Document.from_forms(list(forms), ids, bounds), tags=numbers, tag_names=tag_names)


def read_masked(path: str | Path) -> Iterator[MaskedWork]:
    with _records(Path(path)) as (header, records):
        tag_names = _TAGS[header["language"]]
        while "end" not in (record := next(records)):
            yield MaskedWork(str(record["author"]), str(record["title"]), _document(record["sentences"], tag_names))
