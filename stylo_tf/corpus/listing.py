"""Tells the texts in a folder from its stray files."""

import logging
import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path, PurePath

from stylo_tf.errors import InputError
from stylo_tf.progress import notices
from stylo_tf.text.formats import limits
from stylo_tf.text.formats.archives import Archive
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
    r"|url|webloc|masked|png|jpe?g|gif|webp|bmp|tiff?|heic|zip|gz|xz|rar|7z|xlsx?|ods|mp[34]|ogg|tgs|webm|msf)",
    re.IGNORECASE,
)
_NAMES_LISTED = 20
_HEAD_BYTES = 4096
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


def _reason_by_name(file: PurePath, at_top: bool) -> str | None:
    # Deeper down, "Truth.txt" is likelier a work than paperwork.
    if _READ_ME.fullmatch(file.stem) or (_PAPERWORK.fullmatch(file.stem) and (at_top or not file.suffix)):
        return _STRAY
    if file.suffix.lower() in UNSUPPORTED_SUFFIXES:
        return "unsupported formats; save them as DOCX or plain text"
    return _STRAY if not file.name.lower().endswith(SUFFIXES) and _NOT_PROSE.fullmatch(file.suffix) else None


def _reason_by_content(file: PurePath, head: bytes) -> str | None:
    if not head:
        return "empty files"
    # A report quotes the texts, and is often saved beside them.
    is_text = _REPORT_MARK not in head[:400] and (file.name.lower().endswith(SUFFIXES) or looks_like_text(head))
    return None if is_text else _STRAY


def _reason_to_skip(file: Path, at_top: bool, also: Collection[str]) -> str | None:
    if not file.is_file():
        return "broken links and special files"
    if file.name.lower().endswith(tuple(also)):
        return None
    if reason := _reason_by_name(file, at_top):
        return reason
    try:
        with file.open("rb") as stream:
            return _reason_by_content(file, stream.read(_HEAD_BYTES))
    except OSError:
        # Its reader will say why, without stopping the rest.
        return None


def _walk(folder: Path, above: tuple[Path, ...], skipped: Skipped, also: Collection[str]) -> Iterator[Path]:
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
            if reason := _reason_to_skip(path, not above, also):
                skipped.add(path, reason)
            else:
                yield path
        elif path.resolve() in inside:
            skipped.add(path, "links to a folder above")
        else:
            yield from _walk(path, inside, skipped, also)


def texts_under(folder: Path, skipped: Skipped, also: Collection[str] = ()) -> list[Path]:
    """Every text under a folder, through links too, in the order of their names, and files that end as in `also`."""
    try:
        return list(_walk(folder, (), skipped, also))
    except OSError as error:
        raise InputError(
            error.filename or folder, f"cannot be read ({error.strerror})", "Check its permissions"
        ) from error


def texts_in_zip(
    path: Path, skipped: Skipped, also: Collection[str] = (), data: bytes | None = None
) -> dict[Path, bytes]:
    """The content of each text that `texts_under` would find if the archive were a folder, by its path in that.

    `data` is the archive, if it is in memory already.
    """
    archive = Archive(
        limits.read_bytes(path, limits.MAX_ZIP_BYTES) if data is None else data, path, limits.MAX_ZIP_BYTES
    )
    # An archive may name its members `/a` or `../a`.
    located = {name: [part for part in name.split("/") if part.strip(".")] for name in sorted(archive.members)}
    contents = {}
    for name, parts in located.items():
        if name.endswith("/") or not parts:
            continue
        member, wanted = path.joinpath(*parts), name.lower().endswith(tuple(also))
        reason = None if wanted else _reason_by_name(member, at_top=len(parts) == 1)
        reason = _STRAY if any(map(_SYSTEM_NAME.fullmatch, parts)) else reason
        content = b"" if reason else archive.read(name)
        if reason := reason or _reason_by_content(member, content[:_HEAD_BYTES]):
            skipped.add(member, reason)
        else:
            contents[member] = content
    return contents
