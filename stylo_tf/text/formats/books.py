"""Books that are ZIP archives: EPUB and zipped FB2."""

import posixpath
from urllib.parse import unquote

from stylo_tf.errors import InputError
from stylo_tf.text.formats.archives import Archive
from stylo_tf.text.formats.dialects import markup_text
from stylo_tf.text.formats.markup import Tag, names, paragraphs, scan, start_tags
from stylo_tf.text.formats.omissions import Reading, joined
from stylo_tf.text.formats.pages import HTML

# Kinds of page in the guide of EPUB 2.
_APPARATUS = names("cover title-page toc copyright-page colophon notes index loi lot")
_ENCRYPTION = "META-INF/encryption.xml"


def _attributes(tags: list[Tag], element: str) -> list[dict[str, str]]:
    return [tag.attributes() for tag in tags if tag.name == element]


def _reading_order(archive: Archive) -> list[str]:
    packages = _attributes(list(start_tags(archive.text("META-INF/container.xml"))), "rootfile")
    if not packages:
        raise archive.damaged("it has no table of its parts")
    package = packages[0].get("full-path", "")
    tags = list(start_tags(archive.text(package)))

    def member(entry: dict[str, str]) -> str:
        address = posixpath.join(posixpath.dirname(package), entry.get("href", ""))
        whole, page = (posixpath.normpath(unquote(part)) for part in (address, address.partition("#")[0]))
        return whole if whole in archive.members else page

    items = {item.get("id"): item for item in _attributes(tags, "item")}
    spine = [entry.get("idref") for entry in _attributes(tags, "itemref") if entry.get("linear") != "no"]
    if not set(spine) <= set(items):
        raise archive.damaged("its table of parts lacks a chapter")
    chapters = dict.fromkeys(
        member(item)
        for item in map(items.__getitem__, spine)
        if "nav" not in item.get("properties", "").split() and not item.get("media-type", "").startswith("image/")
    )
    # An address with `#` is a place in a page that may hold the book as well.
    guide = [entry for entry in _attributes(tags, "reference") if "#" not in entry.get("href", "")]
    apparatus = {member(entry) for entry in guide if entry.get("type") in _APPARATUS}
    apparatus -= {member(entry) for entry in guide if entry.get("type") == "text"}
    return [chapter for chapter in chapters if chapter not in apparatus] or list(chapters)


def epub_text(data: bytes, source: object) -> Reading:
    """The chapters, in reading order."""
    archive = Archive(data, source)
    chapters = _reading_order(archive)
    if _ENCRYPTION in archive.members:
        ciphers = _attributes(list(start_tags(archive.text(_ENCRYPTION))), "cipherreference")
        if any(unquote(cipher.get("uri", "")) in chapters for cipher in ciphers):
            raise InputError(source, "the book is locked with DRM", "Use a copy without it")
    archive.reserve(chapters)
    return joined(paragraphs(scan(archive.text(chapter), is_html=True), HTML) for chapter in chapters)


def zipped_fb2_text(data: bytes, source: object) -> Reading:
    archive = Archive(data, source)
    books = [name for name in archive.members if name.lower().endswith(".fb2") and not name.startswith("__MACOSX/")]
    if len(books) != 1:
        raise InputError(source, f"the archive holds {len(books)} FB2 books, not one", "Unpack it")
    return markup_text(archive.text(books[0]), source, html_by_default=False)
