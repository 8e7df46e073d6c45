"""What a file says about its writer without showing it: front matter, comments, trackers and local paths."""

import re
from collections.abc import Iterator

from stylo_tf.anonymization.ru.levelling.characters import code_mask
from stylo_tf.anonymization.ru.levelling.fixes import Fix, fix, listed
from stylo_tf.anonymization.ru.syntax.parser import ParsedText

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\r?\n(?=[\w-]+ *[:=])(?P<fields>(?:.*\n){1,200}?)\1[ \t]*(?:\r?\n|\Z)")
_FIELD = re.compile(r"^(?P<key>[\w-]+) *[:=].*\n(?:(?![\w-]+ *[:=]).*\n)*", re.MULTILINE)
_COMMENT = re.compile(
    r"<!--(?:[^<-]|<(?!!--)|-(?!->))*+-->"
    r"|^\[[^\[\]\n]{0,100}\]: *(?:#|<>)(?: +[(\"'].*[)\"'])?(?=[ \t]*\r?$)"
    r"|<meta\s[^<>]{0,300}?\b(?:name|property)=[\"']?[\w:.-]{0,30}(?:author|creator|generator|date|time|geo)[^<>]{0,500}>",
    re.MULTILINE | re.IGNORECASE,
)
_BLANK_LINES = re.compile(r"(?:[ \t]*(?:\r?\n|\Z)){0,2}")
_QUERY = re.compile(
    r"(?P<address>(?<![\w./-])(?:https?://)?[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}(?:/[^\s?#<>«»\"()]{0,2000})?)"
    r"\?(?P<query>[^\s#<>«»\"()\[\]]*[^\s#<>«»\"()\[\].,;:!?'])"
)
_HOME_PATH = re.compile(
    r"(?:(?<=\]\()|(?<=src=\")|(?<=href=\"))(?:file:/{1,3})?(?:[A-Za-z]:)?[/\\](?:Users|home)[/\\][^\n()\"]{1,300}[/\\]"
)


def _front_matter(text: str) -> Iterator[Fix]:
    """Only the fields that lay a page out stay, since any other may tell of its writer."""
    if block := _FRONT_MATTER.match(text):
        fields = list(_FIELD.finditer(text, *block.span("fields")))
        telling = [field for field in fields if field["key"].lower() not in listed("harmless_fields")]
        if len(telling) == len(fields):
            yield fix("front_matter", 0, _BLANK_LINES.match(text, block.end()).end(), "")  # type: ignore[union-attr]
        else:
            yield from (fix("front_matter", *field.span(), "") for field in telling)


def _comments(text: str) -> Iterator[Fix]:
    for match in _COMMENT.finditer(text):
        start, end = match.span()
        after = _BLANK_LINES.match(text, end)[0]  # type: ignore[index]
        if text[start - 1 : start] in ("", "\n") and after:
            follows_blank_line = start < 2 or text[max(start - 3, 0) : start].replace("\r", "").endswith("\n\n")
            end += len(after) if follows_blank_line else after.find("\n") + 1
        yield fix("comment", start, end, "")


def _is_tracker(parameter: str, host: str) -> bool:
    name = parameter.partition("=")[0].lower().removeprefix("amp;").replace("_", "-")
    site = ".".join(host.split(".")[-2:])
    return name.startswith(tuple(listed("tracker_prefixes"))) or bool({name, f"{site}?{name}"} & listed("trackers"))


def _trackers(text: str) -> Iterator[Fix]:
    for match in _QUERY.finditer(text) if "=" in text else ():
        host = match["address"].split("://")[-1].partition("/")[0].lower()
        parameters = match["query"].split("&")
        needed = [parameter for parameter in parameters if not _is_tracker(parameter, host)]
        if needed != parameters:
            query = "&".join(needed).removeprefix("amp;")
            yield fix("tracker", match.end("address"), match.end(), "?" * bool(query) + query)


def hidden_details(parsed: ParsedText) -> Iterator[Fix]:
    text = parsed.text
    yield from _front_matter(text)
    paths = (fix("local_path", *match.span(), "") for match in _HOME_PATH.finditer(text))
    if found := [*_comments(text), *_trackers(text), *paths]:
        code = code_mask(text)
        yield from (detail for detail in found if not code[detail.replacements[0].start])
