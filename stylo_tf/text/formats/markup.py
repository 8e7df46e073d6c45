"""From tagged text to paragraphs.

Real TEI, FB2 and EPUB files are often ill-formed, and XML parsers then refuse them or silently drop text. So one
lenient scanner serves them. It builds no tree and reads no DTD: it cannot expand an entity or open another file, and
its time is linear at any depth of nesting.
"""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from stylo_tf.text.formats.omissions import Omitted, Reading

# ASCII only, since Russian editions print «<нрзб>» and restore letters in angle brackets.
_NAME = r"[a-zA-Z][^\s/<>]*"
# Once it has begun, every alternative matches, so no stretch of text is searched twice.
_MARKUP = (
    r"!--.*?(?:-->|\Z)"
    r"|!\[CDATA\[(?P<literal>.*?)(?:\]\]>|\Z)"
    r"|!DOCTYPE[^<>\[]*\[.*?(?:\]\s*>|\Z)"
    r"|[!?][^<>]*>?"
    rf"""|(?P<slash>/?)(?P<name>{_NAME})(?P<rest>(?:[^<>=]+|=\s*"[^"]*"|=\s*'[^']*'|=){{0,1000}})(?P<end>>?)"""
)
_SCRIPT = r"(?P<script>script|style)(?:\s[^<>]*)?(?<!/)>.*?(?:</(?P=script)\s*>|\Z)"
_XML = re.compile(f"<(?:{_MARKUP})", re.DOTALL | re.IGNORECASE)
_HTML = re.compile(f"<(?:{_SCRIPT}|{_MARKUP})", re.DOTALL | re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""([^\s=/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?""")
_REFERENCE = re.compile(r"&(?:#[0-9]{1,8}(?![0-9])|#[xX][0-9a-fA-F]{1,8}|[a-zA-Z][a-zA-Z0-9]{1,31});?")

_SPACES = re.compile("[ \t\r\n\f]+")
# Passes over single spaces, since each match in a whole book costs memory.
_SPACES_IN_LINE = re.compile("[ \t\r\f]{2,}|[\t\r\f]")
_BLANK_LINES = re.compile(r"\n\s*\n")
# Stands where a word goes on in the next line. `decode` lets no text hold it.
_GLUE = "\0"
_QUOTATION_MARKS = tuple("\"'“„«‘—–-")


class Tag(NamedTuple):
    """A start or an end tag. `name` is in lower case; `rest` holds the attributes, as written."""

    name: str
    opens: bool
    rest: str = ""

    def attributes(self) -> dict[str, str]:
        """By name in lower case, without the namespace."""
        pairs = _ATTRIBUTE.findall(self.rest)
        return {name.rpartition(":")[2].lower(): _unescape("".join(values)) for name, *values in pairs}


def _unescape(text: str) -> str:
    return _REFERENCE.sub(lambda reference: html.unescape(reference[0]), text) if "&" in text else text


def scan(markup: str, is_html: bool = False) -> Iterator[Tag | str]:
    """Tags and the text between them. An empty element gives a start and an end; HTML's scripts give nothing."""
    position = 0
    for match in (_HTML if is_html else _XML).finditer(markup):
        if match["name"] and not match["end"]:
            continue
        if match.start() > position:
            yield _unescape(markup[position : match.start()])
        position = match.end()
        if match["name"]:
            name, rest = match["name"].rpartition(":")[2].lower(), match["rest"]
            yield Tag(name, not match["slash"], rest)
            if rest.endswith("/"):
                yield Tag(name, False)
        elif match["literal"]:
            yield match["literal"]
    yield _unescape(markup[position:])


def start_tags(markup: str) -> Iterator[Tag]:
    return (event for event in scan(markup) if isinstance(event, Tag) and event.opens)


@dataclass(frozen=True)
class Dialect:
    """What elements mean. Text counts only inside `content`, if that is given.

    `leaves_out` sees a start tag and how many elements of each name are open around it. The text of a `quoted` element
    is printed in quotation marks.
    """

    content: str | None
    blocks: frozenset[str]
    stands_for: dict[str, str]
    leaves_out: Callable[[Tag, Counter[str]], Omitted | None]
    quoted: frozenset[str] = frozenset()


def names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def tidy(text: str) -> str:
    if _GLUE in text:
        text = "".join(part.strip().removesuffix("-") for part in text.split(_GLUE))
    text = _SPACES_IN_LINE.sub(" ", text).replace(" \n", "\n").replace("\n ", "\n")
    return _BLANK_LINES.sub("\n\n", text).strip()


def _put_in_quotes(pieces: list[str], start: int) -> None:
    """Unless the marks are typed already, inside the element or before it."""
    before = "".join(pieces[max(start - 2, 0) : start]).rstrip()
    first = next((at for at in range(start, min(start + 9, len(pieces))) if pieces[at].strip()), None)
    if first is None or pieces[first].lstrip().startswith(_QUOTATION_MARKS) or before.endswith(_QUOTATION_MARKS):
        return
    last = next(at for at in range(len(pieces) - 1, first - 1, -1) if pieces[at].strip())
    pieces[first] = re.sub(r"^\s*", r"\g<0>“", pieces[first], count=1)
    word_end = len(pieces[last].rstrip())
    pieces[last] = f"{pieces[last][:word_end]}”{pieces[last][word_end:]}"


def paragraphs(events: Iterable[Tag | str], dialect: Dialect) -> Reading:
    """Plain text with blank lines between paragraphs.

    An element is left out at its end tag, so one that is never closed does not take the rest of the book with it.
    """
    pieces: list[str] = []
    left_out: set[Omitted] = set()
    depth: Counter[str] = Counter()
    # For each name, its open elements that are to be left out or quoted: their depth, first piece and reason.
    pending: defaultdict[str, list[tuple[int, int, Omitted | None]]] = defaultdict(list)
    for event in events:
        if isinstance(event, str):
            if dialect.content is None or depth[dialect.content]:
                pieces.append(event.replace("\r\n", "\n") if depth["pre"] else _SPACES.sub(" ", event))
            continue
        name = event.name
        if event.opens:
            if (reason := dialect.leaves_out(event, depth)) or name in dialect.quoted:
                pending[name].append((depth[name], len(pieces), reason))
            depth[name] += 1
            if "break" in event.rest and event.attributes().get("break") == "no":
                pieces.append(_GLUE)
            elif name in dialect.stands_for:
                pieces.append(dialect.stands_for[name])
        elif depth[name]:
            depth[name] -= 1
            if pending.get(name) and pending[name][-1][0] == depth[name]:
                _, start, reason = pending[name].pop()
                if reason is None:
                    _put_in_quotes(pieces, start)
                else:
                    left_out.update([reason] if any(map(str.strip, pieces[start:])) else [])
                    del pieces[start:]
        if name in dialect.blocks:
            pieces.append("\n\n")
    return Reading(text=tidy("".join(pieces)), left_out=frozenset(left_out))
