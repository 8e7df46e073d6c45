"""Which parts of a web page are its author's text."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, takewhile

from selectolax.lexbor import LexborHTMLParser, LexborNode

from stylo_tf.errors import InputError
from stylo_tf.text.formats import limits
from stylo_tf.text.formats.markup import Dialect, Tag, names, paragraphs
from stylo_tf.text.formats.omissions import Omitted, Reading

_FURNITURE = names(
    "title nav aside footer noscript noframes noembed template svg math button select textarea iframe object video "
    "audio canvas rt rp"
)
# Values of `class`, `role` and `epub:type`.
_APPARATUS = names(
    "toc landmarks titlepage halftitlepage imprint colophon copyright-page pagebreak pagenum pageno pg-boilerplate "
    "navigation banner contentinfo mw-editsection"
)
_NOTES = names("noteref footnote footnotes endnote endnotes rearnote rearnotes fnanchor footnote-ref transnote")
# A class or an id of readers' comments, or of Word's; "has-comments" and "comments-open" are a post's.
_COMMENTS = re.compile(
    r"(?:(?:b|js|tm|post|entry|article|blog|user|mso)[-_]*)*comments?"
    r"(?:[-_]*(?:area|block|body|box|container|content|item|list|reference|section|text|thread|tree|wrap|wrapper))?"
    r"(?:[-_]?\d+)?|disqus_thread|msocom(?:txt|anchor)",
    re.IGNORECASE,
)
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all", re.IGNORECASE)
_NOTE_MARK = re.compile(r"#_?(?:ftn|fn|edn|n_|(?:foot|cite_)?note)", re.IGNORECASE)
_READ_ATTRIBUTES = names("class id role epub:type itemprop hidden style href open")
_SIMPLE_SELECTOR = re.compile(r"[a-zA-Z0-9]*(?:[.#][a-zA-Z_][\w-]*)+")
_CONDITIONAL_STYLES = re.compile(r"/\*.*?(?:\*/|\Z)|@[^{};]*\{(?:[^{}]|\{[^{}]*\})*+\}", re.DOTALL)
_NESTING = re.compile(r"<(/?)(?:div|span|blockquote|section|article|ul|ol|dl|table|center)[\s>]", re.IGNORECASE)
_WORDS_OF_PROSE = 15


def _leaves_out(tag: Tag, around: Counter[str]) -> Omitted | None:
    if tag.name in _FURNITURE or (tag.name == "code" and around["pre"] > 0):
        return Omitted.FURNITURE
    if tag.name == "del":
        return Omitted.DELETIONS
    # The standard gives an article inside an article to a comment on it.
    if tag.name == "article" and around["article"]:
        return Omitted.COMMENTS
    if (not tag.rest and tag.name != "dialog") or tag.name == "html":
        return None
    attributes = tag.attributes()
    if tag.name == "body":
        attributes = {"type": attributes.get("type", "")}
    kinds = " ".join(attributes.get(name, "") for name in ("class", "role", "type")).replace("doc-", "").split()
    if "hidden" in attributes or _NOT_DISPLAYED.search(attributes.get("style", "")):
        return Omitted.HIDDEN
    if tag.name == "dialog" and "open" not in attributes:
        return Omitted.HIDDEN
    if any(map(_COMMENTS.fullmatch, [*kinds, attributes.get("id", ""), attributes.get("itemprop", "")])):
        return Omitted.COMMENTS
    if not _NOTES.isdisjoint(kinds) or _NOTE_MARK.match(attributes.get("href", "")):
        return Omitted.NOTES
    return None if _APPARATUS.isdisjoint(kinds) else Omitted.FURNITURE


HTML = Dialect(
    content=None,
    blocks=names(
        "p div h1 h2 h3 h4 h5 h6 li ul ol dl dt dd blockquote pre hr table tr td th caption section article header "
        "footer nav aside main figure figcaption address center details summary"
    ),
    stands_for={"br": "\n"},
    leaves_out=_leaves_out,
    quoted=names("q"),
)


def parse_page(markup: str, source: object) -> LexborHTMLParser:
    # The standard's algorithm takes time that grows with the square of the depth.
    depths = accumulate(-1 if slash else 1 for slash in _NESTING.findall(markup))
    if max(depths, default=0) > limits.MAX_HTML_NESTING:
        cause = f"its elements are nested deeper than the limit of {limits.MAX_HTML_NESTING:,}"
        raise InputError(source, cause, "Save it as plain text")
    return LexborHTMLParser(markup)


def events(root: LexborNode) -> Iterator[Tag | str]:
    """The tags and the text of an element, without scripts and styles."""
    waiting: list[LexborNode | Tag] = [root]
    while waiting:
        node = waiting.pop()
        if isinstance(node, Tag):
            yield node
        elif node.is_text_node:
            yield node.text_content or ""
        elif node.is_element_node and (name := node.tag or "") not in ("script", "style"):
            read = ((key, value) for key, value in node.attributes.items() if key in _READ_ATTRIBUTES)
            yield Tag(name, True, "".join(f' {key}="{html.escape(value or "")}"' for key, value in read))
            waiting.append(Tag(name, False))
            waiting.extend(reversed(list(node.iter(include_text=True))))


def _mark_what_styles_hide(page: LexborHTMLParser) -> None:
    """Only by a class or an id, as editors hide text."""
    for sheet in page.css("style"):
        for rule in _CONDITIONAL_STYLES.sub("", sheet.text()).split("}"):
            selectors, _, declarations = rule.partition("{")
            if _NOT_DISPLAYED.search(declarations):
                for selector in filter(_SIMPLE_SELECTOR.fullmatch, map(str.strip, selectors.split(","))):
                    for node in page.css(selector):
                        node.attrs["hidden"] = ""


def _mark_google_comments(page: LexborHTMLParser) -> None:
    """Google Docs ends a page with a block for each comment, which links back to its place."""
    for link in page.css('a[href^="#cmnt"]'):
        block = link.parent.parent if link.parent and "_ref" in (link.attrs["href"] or "") else link
        (block if block and block.tag == "div" else link).attrs["class"] = "comment"


def _is_the_post(article: LexborNode, tags: list[Tag | str]) -> bool:
    """A page's one article is a comment or a teaser if it has no title, and follows other prose."""
    if article.css_first("h1"):
        return True
    before = paragraphs(takewhile(lambda event: event[:2] != ("article", True), tags), HTML).text
    return all(len(paragraph.split()) < _WORDS_OF_PROSE for paragraph in before.split("\n\n"))


def page_text(markup: str, source: object) -> Reading:
    """The text of a page: of its `main` element or its one `article`, where that is the post."""
    page = parse_page(markup, source)
    _mark_what_styles_hide(page)
    _mark_google_comments(page)
    tags = list(events(page.body)) if page.body else []
    whole = paragraphs(tags, HTML)
    for name in ("main", "article"):
        found = page.css(name if name == "main" else "article:not(article article)")
        if len(found) == 1 and (name == "main" or _is_the_post(found[0], tags)):
            text = paragraphs(tags, replace(HTML, content=name)).text
            if text:
                around = {Omitted.FURNITURE} if text != whole.text else set()
                return Reading(text=text, left_out=whole.left_out | around)
    return whole
