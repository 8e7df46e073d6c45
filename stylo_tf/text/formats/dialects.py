"""Which parts of HTML, TEI and FB2 are the author's text."""

import re
from collections import Counter
from dataclasses import replace

from stylo_tf.errors import InputError
from stylo_tf.text.formats.markup import Dialect, Tag, names, paragraphs, scan, start_tags

_HTML_FURNITURE = names("title nav aside footer noscript template svg math button select textarea iframe del rt rp")
# Values of `class`, `role` and `epub:type`.
_HTML_APPARATUS = names(
    "toc landmarks titlepage halftitlepage imprint colophon copyright-page pagebreak pagenum pageno "
    "noteref footnote footnotes endnote endnotes rearnote rearnotes fnanchor footnote-ref transnote pg-boilerplate "
    "navigation banner contentinfo mw-editsection"
)
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none")
_NOTE_MARK = re.compile(r"#_?(?:ftn|fn|edn|n_|(?:foot|cite_)?note)", re.IGNORECASE)


def _html_leaves_out(tag: Tag, around: Counter[str]) -> bool:
    if tag.name in _HTML_FURNITURE or (tag.name == "code" and around["pre"] > 0):
        return True
    if not tag.rest or tag.name in ("html", "body"):
        return False
    attributes = tag.attributes()
    kinds = " ".join(attributes.get(name, "") for name in ("class", "role", "type")).replace("doc-", "")
    return (
        "hidden" in attributes
        or not _HTML_APPARATUS.isdisjoint(kinds.split())
        or bool(_NOT_DISPLAYED.search(attributes.get("style", "")) or _NOTE_MARK.match(attributes.get("href", "")))
    )


_TEI_APPARATUS = names("teiheader front back note fw del figdesc desc rdg castlist")
_TEI_ALTERNATIVES = names("sic orig expan")


def _tei_leaves_out(tag: Tag, around: Counter[str]) -> bool:
    return tag.name in _TEI_APPARATUS or (tag.name in _TEI_ALTERNATIVES and around["choice"] > 0)


def _fb2_leaves_out(tag: Tag, around: Counter[str]) -> bool:
    if tag.name == "body":
        return tag.attributes().get("name") in ("notes", "comments", "footnotes")
    return tag.name in ("annotation", "binary") or (tag.name == "a" and tag.attributes().get("type") == "note")


HTML = Dialect(
    content=None,
    blocks=names(
        "p div h1 h2 h3 h4 h5 h6 li ul ol dl dt dd blockquote pre hr table tr td th caption section article header "
        "footer nav aside main figure figcaption address center details summary"
    ),
    stands_for={"br": "\n"},
    leaves_out=_html_leaves_out,
)
TEI = Dialect(
    content="body",
    blocks=names("p ab head div lg sp speaker item cell opener closer salute signed dateline trailer epigraph body"),
    stands_for={"lb": " ", "l": "\n", "space": " "},
    leaves_out=_tei_leaves_out,
)
FB2 = Dialect(
    content="body",
    blocks=names("p title subtitle stanza text-author section td th empty-line body"),
    stands_for={"v": "\n"},
    leaves_out=_fb2_leaves_out,
)
_BY_ROOT = {"tei": TEI, "tei.2": TEI, "teicorpus": TEI, "fictionbook": FB2}
_OWN_ENTITY = re.compile(r"<!ENTITY\s+([^\s%<>]+)")
_ENTITY_USE = re.compile(r"&([^\s&;]+);")


def html_text(markup: str) -> str:
    """The text of a page: of its `main` element or its one `article`, where it has one."""
    for name in ("main", "article"):
        single = len(re.findall(f"<{name}[\\s>]", markup, re.IGNORECASE)) == 1
        if single and (text := paragraphs(scan(markup, is_html=True), replace(HTML, content=name))):
            return text
    return paragraphs(scan(markup, is_html=True), HTML)


def markup_text(markup: str, source: object, html_by_default: bool) -> str:
    """The text of an HTML, TEI or FB2 document, whichever its root element says that it is."""
    root = next((tag.name for tag in start_tags(markup)), None)
    if root in _BY_ROOT:
        text = paragraphs(scan(markup), _BY_ROOT[root])
    elif root == "html" or html_by_default:
        text = html_text(markup)
    else:
        raise InputError(source, "this XML is not TEI, FB2 or XHTML", "Convert it to one of those, or to plain text")
    if used := set(_OWN_ENTITY.findall(markup)).intersection(_ENTITY_USE.findall(text)):
        cause = f"it uses an entity of its own (&{min(used)[:40]};), and those are never expanded"
        raise InputError(source, cause, "Replace the entity with its text")
    return text
