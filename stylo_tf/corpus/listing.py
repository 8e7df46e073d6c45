"""Tells the texts in a folder from its stray files."""

import logging
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from stylo_tf.errors import InputError
from stylo_tf.progress import notices
from stylo_tf.text.formats.charsets import looks_like_text
from stylo_tf.text.reading import SUFFIXES, UNSUPPORTED_SUFFIXES

MAX_FOLDER_DEPTH = 64
_SYSTEM_NAME = re.compile(r"\..*|~\$.*|.*~|#.*#|__MACOSX|__pycache__|@eaDir|Icon\r|(?i:thumbs\.db|desktop\.ini)")
_READ_ME = re.compile(r"_*(?:read[ _-]?me|прочти[ _-]?меня)(?:[._ -](?:en|ru|first))?", re.IGNORECASE)
_PAPERWORK = re.compile(
    r"licen[cs]e|copying|manifest|metadata|sources|citation|changelog|contents|ground[_-]truth|truth|(?:md5|sha\d+)sums",
    re.IGNORECASE,
)
_NOT_PROSE = re.compile(
    r"\.(?:csv|tsv|jsonl?|ndjson|ya?ml|toml|ini|cfg|log|bak|tmp|py|r|sh|bat|ipynb|js|css|svg|opf|ncx|xsl|xsd|rng|dtd|bib|cff"
    r"|url|webloc|masked|png|jpe?g|gif|webp|bmp|tiff?|heic|zip|gz|xz|rar|7z|xlsx?|ods|mp[34])",
    re.IGNORECASE,
)
_NAMES_LISTED = 20
_STRAY = "not texts"
_REPORT_MARK = b'<meta name="generator" content="stylo-tf">'


class Skipped:
    """Gathers what is passed over, to list it once for each reason."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._names: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, what: Path | str, reason: str) -> None:
        self._names[reason].append(what.relative_to(self._root).as_posix() if isinstance(what, Path) else what)

    def report(self) -> None:
        for reason, names in self._names.items():
            more = f", and {len(names) - _NAMES_LISTED:,} more" if len(names) > _NAMES_LISTED else ""
            # Anything but a stray file may be a work that the user means to be read.
            level = logging.INFO if reason == _STRAY else logging.WARNING
            notices.log(level, "%s: skipped (%s): %s%s", self._root, reason, ", ".join(names[:_NAMES_LISTED]), more)


def is_report(file: Path) -> bool:
    """Whether this is a page that `--report` wrote."""
    with file.open("rb") as stream:
        return _REPORT_MARK in stream.read(400)


def _reason_to_skip(file: Path, at_top: bool) -> str | None:
    if not file.is_file():
        return "broken links and special files"
    # Deeper down, "Truth.txt" is likelier a work than paperwork.
    if _READ_ME.fullmatch(file.stem) or (_PAPERWORK.fullmatch(file.stem) and (at_top or not file.suffix)):
        return _STRAY
    if file.suffix.lower() in UNSUPPORTED_SUFFIXES:
        return "unsupported formats; save them as DOCX or plain text"
    known = file.name.lower().endswith(SUFFIXES)
    if not known and _NOT_PROSE.fullmatch(file.suffix):
        return _STRAY
    if not file.stat().st_size:
        return "empty files"
    # A report quotes the texts, and is often saved beside them.
    if is_report(file):
        return _STRAY
    if known:
        return None
    with file.open("rb") as stream:
        return None if looks_like_text(stream.read(4096)) else _STRAY


def _walk(folder: Path, above: tuple[Path, ...], skipped: Skipped) -> Iterator[Path]:
    if len(above) > MAX_FOLDER_DEPTH:
        raise InputError(above[0], f"folders are nested deeper than the limit of {MAX_FOLDER_DEPTH}", "Flatten them")
    inside = (*above, folder.resolve())
    # By name, since paths sort differently on Windows.
    for name in sorted(os.listdir(folder)):
        path = folder / name
        # A browser saves a page's pictures and frames in a folder beside it.
        saved_with_page = name.endswith("_files") and any(
            (folder / (name[:-6] + end)).exists() for end in (".html", ".htm")
        )
        if _SYSTEM_NAME.fullmatch(name) or saved_with_page:
            skipped.add(path, _STRAY)
        elif not path.is_dir():
            if reason := _reason_to_skip(path, at_top=not above):
                skipped.add(path, reason)
            else:
                yield path
        elif path.resolve() in inside:
            skipped.add(path, "links to a folder above")
        else:
            yield from _walk(path, inside, skipped)


def texts_under(folder: Path, skipped: Skipped) -> list[Path]:
    """Every text under a folder, through links too, in the order of their names."""
    try:
        return list(_walk(folder, (), skipped))
    except OSError as error:
        raise InputError(
            error.filename or folder, f"cannot be read ({error.strerror})", "Check its permissions"
        ) from error
