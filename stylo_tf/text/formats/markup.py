"""From tagged text to paragraphs.

Real TEI and FB2 files are often ill-formed, and XML parsers then refuse them or silently drop text. So one lenient
scanner serves every dialect. It builds no tree and reads no DTD: it cannot expand an entity or open another file, and
its time is linear at any depth of nesting.
"""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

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


class Tag(NamedTuple):
    """A start or an end tag. `name` is in lower case, without its namespace."""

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

    `leaves_out` sees a start tag and how many elements of each name are open around it.
    """

    content: str | None
    blocks: frozenset[str]
    stands_for: dict[str, str]
    leaves_out: Callable[[Tag, Counter[str]], bool]


def names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def _tidy(text: str) -> str:
    if _GLUE in text:
        text = "".join(part.strip() for part in text.split(_GLUE))
    text = _SPACES_IN_LINE.sub(" ", text).replace(" \n", "\n").replace("\n ", "\n")
    return _BLANK_LINES.sub("\n\n", text).strip()


def paragraphs(events: Iterable[Tag | str], dialect: Dialect) -> str:
    """Plain text with blank lines between paragraphs.

    An element is left out at its end tag, so one that is never closed does not take the rest of the book with it.
    """
    pieces: list[str] = []
    depth: Counter[str] = Counter()
    left_out: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for event in events:
        if isinstance(event, str):
            if dialect.content is None or depth[dialect.content]:
                pieces.append(event.replace("\r\n", "\n") if depth["pre"] else _SPACES.sub(" ", event))
            continue
        name = event.name
        if event.opens:
            if dialect.leaves_out(event, depth):
                left_out[name].append((depth[name], len(pieces)))
            depth[name] += 1
            if "break" in event.rest and event.attributes().get("break") == "no":
                pieces.append(_GLUE)
            elif name in dialect.stands_for:
                pieces.append(dialect.stands_for[name])
        elif depth[name]:
            depth[name] -= 1
            if left_out.get(name) and left_out[name][-1][0] == depth[name]:
                del pieces[left_out[name].pop()[1] :]
        if name in dialect.blocks:
            pieces.append("\n\n")
    return _tidy("".join(pieces))
