"""White space, line ends and the markers of lists."""

import re
from collections.abc import Iterator

from stylo_tf.anonymization.ru.levelling.characters import code_mask
from stylo_tf.anonymization.ru.levelling.fixes import Fix, fix
from stylo_tf.anonymization.ru.syntax.parser import ParsedText

LINE = re.compile(r"(?=[\s\S])(?P<indent>[ \t]*)(?P<body>(?:[ \t]*+[^ \t\r\n])*+)(?P<trail>[ \t]*)(?P<end>\r\n?|\n|\Z)")
LIST_ITEM = re.compile(r"(?:[-*+•]|\d{1,3}(?:\.\d{1,3})*[.)]|[а-яa-z]\))\s")
_MARKDOWN = re.compile(r"^(?:#{1,6} |```|> )|\*\*\w|\]\(", re.MULTILINE)
_BULLET = re.compile(r"[•·●○▪■◦‣⁃►▸➤]\s*|[*+][ \t]+(?=[^\W\d]|[«\"\[`])")
_DASH_BULLET = re.compile(r"(?:[–—]|--)[ \t]*(?=\w)|-(?=[а-яё]{2})")


def _marker(body: str, previous: str, in_list: bool, has_minuses: bool) -> re.Match[str] | None:
    """A dash opens speech as well as items, and a plus beside minuses lists what is good."""
    if dash := _DASH_BULLET.match(body):
        introduced = previous.endswith(":") or in_list
        return dash if introduced and body[dash.end()].islower() else None
    return None if body.startswith("+") and has_minuses else _BULLET.match(body)


def white_space(parsed: ParsedText) -> Iterator[Fix]:
    text = parsed.text
    code, is_markdown = code_mask(text), bool(_MARKDOWN.search(text))
    all_crlf = text.count("\r\n") == text.count("\n") == text.count("\r")
    has_minuses = bool(re.search(r"^[ \t]*[-–—] ", text, re.MULTILINE))
    lines = list(LINE.finditer(text))
    previous, in_list, blanks = "", False, 1
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        body, in_code = line["body"], code[line.start()] or code[max(line.end("body") - 1, line.start())]
        blanks = 0 if body else blanks + 1
        if not in_code and not body and (blanks > 1 or not following):
            yield fix("spacing", *line.span(), "")
            continue
        if "\r" in line["end"] and not all_crlf:
            yield fix("line_end", *line.span("end"), "\n")
        if in_code and code[line.end("trail") - 1] and code[line.start()]:
            continue
        marker = _marker(body, previous, in_list, has_minuses)
        if marker and not parsed.register.dated:
            yield fix("list_marker", line.start("body"), line.start("body") + marker.end(), "- ")
        if body:
            in_list = bool(marker or LIST_ITEM.match(body)) or (in_list and bool(line["indent"]))
            previous = body
        if line["indent"] and not (body and (in_list or parsed.verbatim[line.start("body")])):
            yield fix("spacing", *line.span("indent"), "")
        # Two spaces are Markdown's line break.
        breaks_line = line["trail"].startswith("  ") and following and following["body"]
        if line["trail"]:
            kept = breaks_line and (is_markdown or not body.endswith((".", "!", "?")))
            yield fix("spacing", *line.span("trail"), "  " if kept else "")
