"""Stretches of text that no edit may touch."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from stylo_tf.text.spans import Span
from stylo_tf.text.tokens import Tokens
from stylo_tf.text.typography import CLOSING_QUOTE, OPENING_QUOTE

LINK = r"(?:\b(?:https?|ftp)://|\bwww\.)[^\s<>«»]+|(?<![\w.-])[\w-]{1,63}(?:\.[\w-]{1,63}){0,5}\.(?:[a-z]{2,6}|рф)\b(?:/\S*)?"
EMAIL = r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"
# Those that are no brackets.
SMILEY_MOUTH = r"(?:D+|[PpРЗ3*|/\\])"
# With nothing to close, a mark opens however it is spaced, if another follows in its line: `сказал " да "`.
_LOOSE_OPENING = re.compile(r'(?<![\w.!?…)])(?<!\d )["“„] ?[*_]*\w[^"“”„«»\n]{0,500}["“”]')
_OPERAND = r"(?<![\w.,])\d{1,30}(?:[.,:/]\d{1,30}){0,3}%?"
# A spaced hyphen or dash is a minus only on the way to an equals sign.
_OPERATOR = r"(?:[−+×*÷=<>≈≤≥]|(?<= )[:/xх](?= )|[-–—](?=[ \d.,+−×*/–—-]{1,60}=))"
_VERBATIM = re.compile(
    "|".join(
        [
            r"\A---[ \t]*\r?\n(?:[\w-]+:.*\n(?:[ \t-]+\S.*\n)*)+---",  # front matter
            r"^[ \t]*(?P<fence>`{3,}|~{3,})[\s\S]*?(?:^[ \t]*(?P=fence)|\Z)",
            r"(?P<ticks>`{1,3})[^`\n]+(?P=ticks)",
            r"^(?: {4}|\t)(?=.*(?:[={}]|\w\(|^[^а-яА-Я\n]*$)).*",  # indented code, unlike an indented paragraph
            r"\$\$[^$]{1,2000}\$\$",
            r"<!--[\s\S]{0,5000}?-->|<(?P<tag>code|pre|script|style)\b[\s\S]{0,20000}?</(?P=tag)>",
            r"</?[a-zA-Z][^<>\n]{0,500}>|&#?\w+;",
            r"!?\[[^\[\]\n]{0,500}\](?:\([^()\n]{0,2000}\)|\[[^\[\]\n]{0,100}\]|:.*)?",
            r"^[ \t]*>.*",  # a block quotation
            r"^[ \t]*(?:#{1,6}|[-*+•](?: \[[ xX]\])?|\d{1,3}[.)]|[а-яa-z]\))[ \t]+",
            r"^[ \t]*[-=*_|:][-=*_|: \t]{2,}\r?$",  # rules and table borders
            r"[*_~|]+",
            EMAIL,
            LINK,
            r"(?<!\w)[@#][\w.-]*\w",
            r"(?<![\w/\\])(?:[A-Za-z]:\\|~?/)[\w.-]+[/\\][\w./\\-]+",
            r"(?<![\w.])[a-zA-Z_][a-zA-Z_\d.]{0,80}\([^()\n]{0,200}\)",  # code with no marks around it
            r"(?<!\w)[a-zA-Z]\w{0,40}[!?](?:/\w{1,40}[!?]?|(?=[.,]))",
            r"(?<!\w)--?[a-zA-Z][\w=-]*",
            r"(?<![\w.])(?:Яндекс|Сбер|Тинькофф|Мейл|Почта|Авито|Хабр|Контур|[A-Za-z]+)\.[А-ЯЁ][а-яё]+",
            r"(?<![\w.])(?i:яндекс|сбер)\.[а-яёА-ЯЁ]+",
            r"(?<=[а-яё,] )[А-ЯЁ][а-яё]+\.[А-ЯЁ][а-яё]+(?=[.,;:!?)]| [иа] |$)",  # a dotted name that no list has
            r"(?<![\w(.,-])\d{1,3}(?:\.\d{1,3})*\)(?= +[\w(«\"])",  # an item's label inside a line
            rf"{_OPERAND}(?:[ \u00a0]*{_OPERATOR}[ \u00a0]*{_OPERAND})+",
            r"[+−-]?\d(?:[\d.,:/()+−–—-]|[ \u00a0](?=[\d(]))*(?<=\d)",
        ]
    ),
    re.MULTILINE,
)
# The tear in «:'(» opens no quotation.
_SMILEY_TEAR = re.compile(rf"(?<=[:;=])['’]-?(?:[()]|{SMILEY_MOUTH}(?![\w'’]))")
_TAGGED_SPEECH = re.compile(r"^[ \t]*- [А-ЯЁ].{0,300}?[,.!?…] ?-+ [а-яё]+(?:л|ла|ли|ся|сь|ит|ет)\b", re.MULTILINE)
_BEFORE_SPEECH = re.compile(r"(?:[:—\n-]|^)\s*.$")
_AFTER_SPEECH = re.compile(r".[,.]?\s*[—–-]")
_LONGEST_QUOTATION_TOKENS = 1500


def verbatim_spans(text: str) -> list[Span]:
    """Code, links, addresses, numbers and Markdown's own marks."""
    spans = [match.span() for match in _VERBATIM.finditer(text)]
    # One speech tag shows that the text's opening hyphens are dialogue, not a list.
    if _TAGGED_SPEECH.search(text):
        return [(start, end) for start, end in spans if text[start:end].strip() != "-" or text[end : end + 1].islower()]
    return spans


def quotation_marks(tokens: Tokens) -> Iterator[tuple[int, bool]]:
    """Each mark's token, and whether it opens."""
    text, depth = tokens.text, 0
    for index in np.flatnonzero(tokens.where({OPENING_QUOTE, CLOSING_QUOTE}.__contains__)).tolist():
        start = int(tokens.starts[index])
        if _SMILEY_TEAR.match(text, start):
            continue
        # Guillemets know their direction even when they are badly spaced.
        opens = text[start] == "«" or (text[start] != "»" and tokens.vocabulary[tokens.ids[index]] == OPENING_QUOTE)
        opens = opens or (not depth and bool(_LOOSE_OPENING.match(text, start)))
        depth = depth + 1 if opens else max(depth - 1, 0)
        yield index, opens


def quoted_spans(tokens: Tokens) -> Iterator[Span]:
    """The insides of quotation marks. One that is never closed runs to the end of its line."""
    text, open_quotes = tokens.text, []

    def unclosed(index: int) -> Span:
        start = int(tokens.ends[index])
        end = text.find("\n", start)
        return start, len(text) if end < 0 else end

    for index, opens in quotation_marks(tokens):
        if opens:
            open_quotes.append(index)
        elif open_quotes:
            opening = open_quotes.pop()
            near = index - opening <= _LONGEST_QUOTATION_TOKENS
            yield (int(tokens.ends[opening]), int(tokens.starts[index])) if near else unclosed(opening)
    yield from map(unclosed, open_quotes)


def is_direct_speech(text: str, span: Span) -> bool:
    """Whether a quotation is a whole utterance, and opens a line or stands by a speech tag."""
    start, end = span
    whole = text[start : start + 1].isupper() and text.count(" ", start, end) >= 3
    introduced = _BEFORE_SPEECH.search(text, max(start - 8, 0), start) or _AFTER_SPEECH.match(text, end)
    return whole and bool(introduced)


def span_mask(length: int, spans: Iterable[Span]) -> NDArray[np.bool_]:
    """For each character, whether a span covers it."""
    mask = np.zeros(length, bool)
    for start, end in spans:
        mask[start:end] = True
    return mask
