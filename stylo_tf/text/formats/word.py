"""The text that a DOCX shows with its tracked changes accepted.

python-docx drops tracked insertions, and both it and mammoth print hidden text, so neither will do.
"""

import posixpath
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from stylo_tf.progress import notices
from stylo_tf.text.formats.archives import Archive
from stylo_tf.text.formats.markup import names, tidy
from stylo_tf.text.formats.omissions import Omitted, Reading
from stylo_tf.text.formats.pages import page_text

_STANDS_FOR = {"br": "\n", "cr": "\n", "tab": " ", "ptab": " ", "noBreakHyphen": "-"}
# `Fallback` repeats what stands beside it, for older programs.
_NOT_SHOWN = names("pPr rPr Fallback rt")
# Characters of the Symbol font, in which Word draws dashes.
_SYMBOLS = {"\uf0be": "—", "\uf02d": "–", "\uf0bc": "…"}
_DASHES = names("- – — − ―")
_PARAGRAPH_END = "\n\n"


def _value(element: Element | None, path: str) -> str | None:
    found = None if element is None else element.find(path)
    return None if found is None else found.get("val", "")


def _has_text(element: Element) -> bool:
    return any((node.text or "").strip() for node in element.iter() if node.tag in ("t", "delText"))


class _Document:
    def __init__(self, archive: Archive, main_part: str) -> None:
        self._archive = archive
        self._folder, name = posixpath.split(main_part)
        self._relations = {relation.get("Id"): relation for relation in self.part(f"_rels/{name}.rels")}
        self._styles = {style.get("styleId"): style for style in self.part("styles.xml").iter("style")}
        self._bullets = self._dash_bullets(self.part("numbering.xml"))
        self._boxes: list[Element] = []
        self.left_out: set[Omitted] = set()

    def part(self, name: str) -> Element:
        return self._archive.tree(posixpath.join(self._folder, name), required=False)

    @staticmethod
    def _dash_bullets(numbering: Element) -> dict[tuple[str | None, str | None], str]:
        """By list and level. Word turns «- Привет!» into an item of a list with such a bullet."""
        designs = {design.get("abstractNumId"): design for design in numbering.iter("abstractNum")}
        bullets = {}
        for series in numbering.iter("num"):
            for level in (*designs.get(_value(series, "abstractNumId"), series).iter("lvl"), *series.iter("lvl")):
                mark = _value(level, "lvlText") or ""
                mark = _SYMBOLS.get(mark, mark)
                bullets[series.get("numId"), level.get("ilvl")] = f"{mark} " if mark in _DASHES else ""
        return bullets

    def _styled(self, style_id: str | None, path: str) -> str | None:
        """A style's setting, or that of the nearest style that it is based on."""
        for _ in self._styles:
            if (style := self._styles.get(style_id)) is None:
                break
            if (value := _value(style, path)) is not None:
                return value
            style_id = _value(style, "basedOn")
        return None

    def _is_hidden(self, run: Element, paragraph_style: str | None) -> bool:
        settings = (
            _value(run, "rPr/vanish"),
            self._styled(_value(run, "rPr/rStyle"), "rPr/vanish"),
            self._styled(paragraph_style, "rPr/vanish"),
        )
        return next((setting for setting in settings if setting is not None), "0") not in ("0", "false", "off")

    def _reason_to_leave_out(self, element: Element, paragraph_style: str | None) -> Omitted | None:
        if element.tag in ("del", "moveFrom") or (element.tag == "tr" and element.find("trPr/del") is not None):
            return Omitted.DELETIONS
        if element.tag == "r" and self._is_hidden(element, paragraph_style):
            return Omitted.HIDDEN
        if element.tag == "sdt" and _value(element, "sdtPr/docPartObj/docPartGallery") == "Table of Contents":
            return Omitted.FURNITURE
        return None

    def _embedded(self, chunk: Element) -> str:
        target = self._relations.get(chunk.get("id"), chunk).get("Target", "")
        name = posixpath.normpath(posixpath.join(self._folder, target)).lstrip("/")
        if name.lower().endswith(".txt"):
            return self._archive.text(name)
        if name.lower().endswith((".html", ".htm", ".xhtml")):
            reading = page_text(self._archive.text(name), self._archive.source)
            self.left_out |= reading.left_out
            return reading.text
        notices.warning("%s: an embedded document is left out. Open and save the file in Word.", self._archive.source)
        self.left_out.add(Omitted.EMBEDDED)
        return ""

    def _paragraph(self, paragraph: Element) -> Iterator[str]:
        style = _value(paragraph, "pPr/pStyle")
        text = "".join(piece for child in paragraph for piece in self.pieces(child, style))
        series = _value(paragraph, "pPr/numPr/numId") or self._styled(style, "pPr/numPr/numId")
        if text.strip():
            yield self._bullets.get((series, _value(paragraph, "pPr/numPr/ilvl") or "0"), "")
        yield text
        if paragraph.find("pPr/rPr/del") is None:
            yield _PARAGRAPH_END
            # A text box follows the paragraph in which it is anchored.
            boxes, self._boxes = self._boxes, []
            yield from (piece for box in boxes for child in box for piece in self.pieces(child))

    def pieces(self, element: Element, paragraph_style: str | None = None) -> Iterator[str]:
        if reason := self._reason_to_leave_out(element, paragraph_style):
            self.left_out.update([reason] if _has_text(element) else [])
        elif element.tag == "t":
            yield (element.text or "").replace("\n", " ")
        elif element.tag == "p":
            yield from self._paragraph(element)
        elif element.tag == "sym":
            yield _SYMBOLS.get(chr(int(element.get("char", "20"), 16) | 0xF000), " ")
        elif element.tag == "txbxContent":
            self._boxes.append(element)
        elif element.tag == "altChunk":
            yield self._embedded(element) + _PARAGRAPH_END
        elif element.tag in _STANDS_FOR:
            yield _STANDS_FOR[element.tag]
        elif element.tag not in _NOT_SHOWN:
            for child in element:
                yield from self.pieces(child, paragraph_style)


def docx_text(data: bytes, source: object) -> Reading:
    """The body, then the notes. No comments, hidden text, contents, headers or footers."""
    archive = Archive(data, source)
    relations = archive.tree("_rels/.rels", required=False)
    targets = (link.get("Target", "") for link in relations if link.get("Type", "").endswith("/officeDocument"))
    main_part = next(targets, "word/document.xml").lstrip("/")
    document = _Document(archive, main_part)
    parts = [archive.tree(main_part), document.part("footnotes.xml"), document.part("endnotes.xml")]
    with archive.explaining_damage():
        text = tidy("".join(piece for part in parts for piece in document.pieces(part)))
    for name in map(posixpath.basename, archive.members):
        is_margin = name.startswith(("header", "footer")) and name.endswith(".xml")
        if (is_margin or name == "comments.xml") and _has_text(document.part(name)):
            document.left_out.add(Omitted.FURNITURE if is_margin else Omitted.COMMENTS)
    return Reading(text=text, left_out=frozenset(document.left_out))
