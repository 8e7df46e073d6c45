"""The text that an ODT or an RTF document shows."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from striprtf.striprtf import rtf_to_text

from stylo_tf.errors import InputError
from stylo_tf.stored import explaining_damage
from stylo_tf.text.formats.archives import Archive
from stylo_tf.text.formats.charsets import decode
from stylo_tf.text.formats.markup import names, tidy
from stylo_tf.text.formats.omissions import Omitted, Reading

_ODT_LEFT_OUT = {
    "annotation": Omitted.COMMENTS,
    "tracked-changes": Omitted.DELETIONS,
    **dict.fromkeys(names("hidden-text hidden-paragraph"), Omitted.HIDDEN),
    **dict.fromkeys(names("table-of-content alphabetical-index"), Omitted.FURNITURE),
}
_ODT_STANDS_FOR = {"s": " ", "tab": " ", "line-break": "\n"}
_ODT_NOT_SHOWN = names("note-citation title desc binary-data ruby-text forms")
# These follow the body.
_ODT_ASIDES = names("note-body text-box")
_RTF_HIDES = re.compile(r"(?<!\\)\\(?:v|deleted)1?(?![a-z0-9])")
_RTF_LEFT_OUT = {"{\\*\\annotation": Omitted.COMMENTS, "\\footnote": Omitted.NOTES, "{\\header": Omitted.FURNITURE}


def _hiding_styles(*parts: Element) -> set[str | None]:
    styles = [style for part in parts for style in part.iter("style")]
    hiding = {style.get("name") for style in styles if style.find("text-properties[@display='none']") is not None}
    while heirs := {style.get("name") for style in styles if style.get("parent-style-name", "") in hiding} - hiding:
        hiding |= heirs
    return hiding - {None}


def odt_text(data: bytes, source: object) -> Reading:
    """The body with its tracked changes accepted, then the notes and text boxes."""
    archive = Archive(data, source)
    content, styles = archive.tree("content.xml"), archive.tree("styles.xml", required=False)
    hiding, left_out, parts = _hiding_styles(content, styles), set(), content.findall("body")
    if any("".join(page.itertext()).strip() for page in styles.iter("master-page")):
        left_out.add(Omitted.FURNITURE)

    def shown(element: Element) -> Iterator[str]:
        yield (element.text or "").replace("\n", " ")
        for child in element:
            is_hidden = child.get("style-name") in hiding or child.get("display") == "none"
            if reason := Omitted.HIDDEN if is_hidden else _ODT_LEFT_OUT.get(child.tag):
                left_out.add(reason)
            elif child.tag in _ODT_ASIDES:
                parts.append(child)
            elif child.tag not in _ODT_NOT_SHOWN:
                yield from shown(child)
                yield "\n\n" if child.tag in ("p", "h") else _ODT_STANDS_FOR.get(child.tag, "")
            yield (child.tail or "").replace("\n", " ")

    with archive.explaining_damage():
        text = tidy("".join(piece for part in parts for piece in shown(part)))
    return Reading(text=text, left_out=frozenset(left_out))


def rtf_text(data: bytes, source: object) -> Reading:
    markup = decode(data, source)
    if _RTF_HIDES.search(markup):
        cause = "this RTF document has hidden text or tracked deletions, which cannot be told from the rest"
        raise InputError(source, cause, "Save it as DOCX or ODT")
    with explaining_damage(source, "RTF document", "Save it as DOCX or plain text"):
        # The library ends both a line and a paragraph with one line end.
        text = rtf_to_text(re.sub(r"(?<!\\)\\par(?![a-z])", r"\\par\\par", markup))
    # RTF spells an emoji as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\0", "")
    return Reading(text=tidy(text), left_out=frozenset(kind for mark, kind in _RTF_LEFT_OUT.items() if mark in markup))
