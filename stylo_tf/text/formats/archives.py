"""Formats that are ZIP archives: EPUB, DOCX and zipped FB2. Nothing is unpacked to disk."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from urllib.parse import unquote

from stylo_tf.errors import InputError
from stylo_tf.text.formats import limits
from stylo_tf.text.formats.charsets import decode
from stylo_tf.text.formats.dialects import HTML, markup_text
from stylo_tf.text.formats.markup import Dialect, Tag, names, paragraphs, scan, start_tags

_CURE = "Get a sound copy, or save it as plain text"
_WORD_LEFT_OUT = names("del movefrom fallback ppr rt")
_WORD = Dialect(
    content="t",
    blocks=names("p"),
    stands_for={"br": "\n", "cr": "\n", "tab": " ", "nobreakhyphen": "-"},
    leaves_out=lambda tag, _: tag.name in _WORD_LEFT_OUT,
)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)


class _Archive:
    """Reads members as text, within one budget of unpacked bytes for them all."""

    def __init__(self, data: bytes, source: object) -> None:
        self._source = source
        self._budget = limits.MAX_TEXT_BYTES
        with self._explaining_damage():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        self.members = {member.filename.replace("\\", "/"): member for member in self._zip.infolist()}

    def damaged(self, how: str) -> InputError:
        return InputError(self._source, f"the file is damaged ({how})", _CURE)

    @contextmanager
    def _explaining_damage(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as error:
            raise self.damaged("it cannot be unpacked, or needs a password") from error

    def reserve(self, wanted: Iterable[str]) -> None:
        """Refuses before any of these members is unpacked, if they are too large together."""
        if sum(self.members[name].file_size for name in wanted if name in self.members) > self._budget:
            raise limits.too_large(self._source, "its unpacked text", limits.MAX_TEXT_BYTES)

    def text(self, name: str) -> str:
        if name not in self.members:
            raise self.damaged(f"it lacks {name[:80]}")
        member = self.members[name]
        # `zipfile` bounds its memory for these two methods only, and the formats allow no other.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self.damaged("it is packed in an unusual way")
        self.reserve([name])
        self._budget -= member.file_size
        with self._explaining_damage(), self._zip.open(member) as stream:
            data = stream.read(member.file_size)
        return decode(data, f"{self._source} ({name})") if data.strip() else ""

    def attributes(self, name: str, element: str) -> list[dict[str, str]]:
        """The attributes of each such element in a member."""
        return [tag.attributes() for tag in start_tags(self.text(name)) if tag.name == element]


def _reading_order(archive: _Archive) -> list[str]:
    packages = archive.attributes("META-INF/container.xml", "rootfile")
    if not packages:
        raise archive.damaged("it has no table of its parts")
    package = packages[0].get("full-path", "")
    items = {item.get("id"): item for item in archive.attributes(package, "item")}
    spine = [entry.get("idref") for entry in archive.attributes(package, "itemref") if entry.get("linear") != "no"]
    if not set(spine) <= set(items):
        raise archive.damaged("its table of parts lacks a chapter")
    chapters = (
        posixpath.normpath(posixpath.join(posixpath.dirname(package), unquote(item.get("href", ""))))
        for item in map(items.__getitem__, spine)
        if "nav" not in item.get("properties", "").split() and not item.get("media-type", "").startswith("image/")
    )
    return list(dict.fromkeys(chapters))


def epub_text(data: bytes, source: object) -> str:
    """The chapters, in reading order."""
    archive = _Archive(data, source)
    chapters = _reading_order(archive)
    if "META-INF/encryption.xml" in archive.members:
        locked = {
            unquote(cipher.get("uri", ""))
            for cipher in archive.attributes("META-INF/encryption.xml", "cipherreference")
        }
        if locked.intersection(chapters):
            raise InputError(source, "the book is locked with DRM", "Use a copy without it")
    archive.reserve(chapters)
    texts = (paragraphs(scan(archive.text(chapter), is_html=True), HTML) for chapter in chapters)
    return "\n\n".join(filter(None, texts))


def _without_hidden_runs(events: Iterable[Tag | str]) -> Iterator[Tag | str]:
    hidden = False
    for event in events:
        if isinstance(event, Tag):
            if event.name == "r":
                hidden = False
            elif event.name == "vanish" and event.opens:
                hidden = event.attributes().get("val") not in ("0", "false", "off")
        elif hidden:
            continue
        yield event


def docx_text(data: bytes, source: object) -> str:
    """The body with tracked changes accepted, then the notes. No comments, hidden text, headers or footers."""
    archive = _Archive(data, source)
    relations = archive.attributes("_rels/.rels", "relationship") if "_rels/.rels" in archive.members else []
    targets = (
        relation.get("target", "") for relation in relations if relation.get("type", "").endswith("/officeDocument")
    )
    parts = [next(targets, "word/document.xml").lstrip("/")]
    parts += [name for name in ("word/footnotes.xml", "word/endnotes.xml") if name in archive.members]
    archive.reserve(parts)
    texts = (paragraphs(_without_hidden_runs(scan(archive.text(part))), _WORD) for part in parts)
    return "\n\n".join(filter(None, texts))


def zipped_fb2_text(data: bytes, source: object) -> str:
    archive = _Archive(data, source)
    books = [name for name in archive.members if name.lower().endswith(".fb2") and not name.startswith("__MACOSX/")]
    if len(books) != 1:
        raise InputError(source, f"the archive holds {len(books)} FB2 books, not one", "Unpack it")
    return markup_text(archive.text(books[0]), source, html_by_default=False)
