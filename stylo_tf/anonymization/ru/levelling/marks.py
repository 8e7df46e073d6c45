"""One way to type each mark, and the spaces around it."""

import re
from collections.abc import Callable, Iterator

from stylo_tf.anonymization.engine.edits import Replacement
from stylo_tf.anonymization.ru.levelling.fixes import LETTER, LOWER, UPPER, Fix, fix, joint_fix
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.anonymization.ru.syntax.protection import quotation_marks

Patterns = list[tuple[str, re.Pattern[str], str | Callable[[re.Match[str]], str]]]


def _single_mark(match: re.Match[str]) -> str:
    asks = "?" in match[0] or "⁉" in match[0]
    return ("?" if asks else "!") + " " * match.string[match.end() : match.end() + 1].isalpha()


def _ellipsis(match: re.Match[str]) -> str:
    inside_line = match.start() and match.string[match.start() - 1].isalpha()
    return "…" + " " * bool(inside_line and match.string[match.end() : match.end() + 1].isalpha())


def _compiled(*rules: tuple[str, str, str | Callable[[re.Match[str]], str]]) -> Patterns:
    return [(name, re.compile(pattern, re.MULTILINE), written) for name, pattern, written in rules]


_PRONOUN = "(?i:что|кто|как|где|куда|когда|почему|чего|кого|кому|чем|кем|откуда|зачем|как[оиау][йеяюмх]|какого)"
_MARKS = _compiled(
    ("hyphen", rf"\b({_PRONOUN})(?: [-–—] ?|[-–—] |[–—])(то|нибудь|либо)\b(?![,-]| есть| же)", r"\1-\2"),
    ("hyphen", r"\b([Ии]з)(?: [-–—] ?|[-–—] |[–—])(за|под)\b", r"\1-\2"),
    (
        "hyphen",
        r"\b([Кк]ое|[Вв]о|[Пп]о|[Вв]с[её](?=\W+таки))(?: [-–—] ?|- )(таки|что|как|первых|вторых|моему)\b",
        r"\1-\2",
    ),
    ("hyphen", r"(?<=\w)[\u2010\u2011](?=\w)", "-"),
    ("ellipsis", r"(?<![.?!…])(?:\.(?: \.){2,}|[.…]{2,})", _ellipsis),
    ("repeated_marks", r"(?<![?!])(?!\?!(?![?!.…])|[?!]\.\.(?![?!.…]))[?!][?!.…]+|[‼⁉]\ufe0f?", _single_mark),
    ("repeated_marks", r",{2,}", ","),
    ("dash", r"(?:(?<=\s)|(?<=[,.!?…:;»”])|^)(?<!\d )(?:-{1,3}|[–‒―−]|—{2,})(?=\s)", "—"),
    ("dash", r"(?<=\d )(?:-{1,3}|[–‒―])(?= \D)", "—"),
    ("dash", rf"(?<={LETTER})(?:--|―)(?={LETTER})|(?<={LOWER})—(?={LOWER})", " — "),
    ("dash", rf"(?<={LETTER}{{2}})[-–—] (?=это\b)|(?<={LETTER}{{2}})[–—] ", " — "),
    ("dash", rf"(?:(?<=\s)|^)(?:--|[—–])(?={LETTER})|(?<={LETTER} )-(?=это\b)", "— "),
)
_SPACING = _compiled(
    ("spacing", rf"(?<=[\w»”)*]) +(?=[,;:!?.…](?:\s|$|[!?.]|{LETTER}))(?!: \d)", ""),
    ("spacing", rf"(?<={LETTER}{{2}}[,;:!?])(?={LETTER})|(?<={LETTER}{{3}}\.)(?={UPPER}[а-яё ])", " "),
    ("spacing", rf"(?<=[а-яё)»],)(?={LETTER}{{2}}|«)|(?<={LOWER}{{3}})(?=\({LETTER}+ )", " "),
    ("spacing", rf"(?<={LETTER} [,;:!?])(?={LETTER})|(?<={LETTER}[,.!?])(?=(?:--?|[—–])\s)", " "),
    ("spacing", r"(?<=[(«]) +(?=\w)|(?<=[\w.!?]) +(?=[»)])|(?<=\d) (?=%)", ""),
    ("spacing", r"(?<=\d)(?=(?:руб|коп|тыс|млн|млрд|км|кг|шт|мин|чел|лет|год|евро)[а-я]*\b)", " "),
    ("spacing", r"(?<=[^\s|]) {2,}+(?=[^\s|])|(?<=[.,!?])[ ]*\t[ \t]*+(?=\S)", " "),
)
_SINGLE_QUOTES = re.compile(rf"(?<![^\s(])['‘]({LETTER}(?:[^'‘’\n]{{0,200}}[\w!?])?)['’](?!\w)")
_SPACE_INSIDE = re.compile(r"(?<=\S) (?=\S)")


def _matches(patterns: Patterns, text: str) -> Iterator[Fix]:
    for rule, pattern, written in patterns:
        for match in pattern.finditer(text):
            yield fix(rule, *match.span(), match.expand(written) if isinstance(written, str) else written(match))


def typed_marks(parsed: ParsedText) -> Iterator[Fix]:
    return _matches(_MARKS, parsed.text)


def spacing(parsed: ParsedText) -> Iterator[Fix]:
    return _matches(_SPACING, parsed.text)


def _pair(text: str, opening: slice, closing: slice, nested: bool) -> Fix:
    left, right = "„“" if nested else "«»"
    glued = text[opening.start - 1 : opening.start] in (":", ",")
    inner_start = opening.stop + bool(_SPACE_INSIDE.match(text, opening.stop))
    inner_end = max(closing.start - bool(_SPACE_INSIDE.match(text, closing.start - 1)), inner_start)
    marks = Replacement(opening.start, inner_start, " " * glued + left), Replacement(inner_end, closing.stop, right)
    return joint_fix("quotation_marks", marks)


def quotation_pairs(parsed: ParsedText) -> Iterator[Fix]:
    """A mark with no partner stays: it may stand for inches."""
    text, tokens, opened = parsed.text, parsed.tokens, []
    for index, opens in quotation_marks(tokens):
        mark = slice(int(tokens.starts[index]), int(tokens.ends[index]))
        if text[mark] in "'‘’`":
            continue
        if opens:
            opened.append(mark)
        elif opened:
            opening = opened.pop()
            outer = text[max(opened[-1].stop, mark.start - 2000) : mark.start] if opened else "\n"
            yield _pair(text, opening, mark, nested="\n" not in outer)
    for match in _SINGLE_QUOTES.finditer(text):
        if not parsed.quoted[match.start()]:
            yield _pair(text, slice(match.start(), match.start(1)), slice(match.end(1), match.end()), nested=False)
