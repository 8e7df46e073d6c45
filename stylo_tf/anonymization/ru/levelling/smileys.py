"""Smileys and emoji. One often does a stop's work, and then a stop takes its place."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

import regex

from stylo_tf.anonymization.ru.levelling.characters import EMOJI, code_mask
from stylo_tf.anonymization.ru.levelling.fixes import Fix, fix, listed
from stylo_tf.anonymization.ru.syntax.grammar import PREDICATES
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.anonymization.ru.syntax.protection import LINK, SMILEY_MOUTH, span_mask
from stylo_tf.text.spans import Span
from stylo_tf.text.typography import folded

_FACES = re.compile(
    rf"(?:(?<![\w:;/\\])|(?<=[а-яё]))(?:[:;=]['’]?-?{SMILEY_MOUTH}|:-[oOоО0])(?![\w/\\*|:-])(?![.,]\d)"
    r"|(?<!\w)(?:[xX]D+|[хХ][DД]+|хд+|<3+|[\^ˆ][_.-]*[\^ˆ]|[oOоО0]_+[oOоО0]|[TТ]_+[TТ]|-_+-|>[_.]+<|\*_+\*|[xх]_[xх])(?!\w)"
    r"|¯\\*_\(ツ\)_/¯|\( ?͡° ͜ʖ ͡° ?\)"
)
_BRACKETS = re.compile(
    r"(?P<eyes>[:;=]['’]?-?|(?<![\w])%)?(?:(?P<smile>\)+(?:0[0)]*(?!\w))?)|(?P<frown>\(+))|\n[ \t]*\r?\n",
)
# Arrows, suits and trade marks are pictographs to Unicode, and plain signs to a reader.
_EMOJI = regex.compile(rf"(?![©®™‼⁉↔-↪▪▫▶◀♀♂♠♣♦](?!\ufe0f)|(?<=\w)⁉|[0-9#*]|[➡⬅])(?:{EMOJI})")
_FACE = re.compile("[☹☺\U0001f600-\U0001f64f\U0001f910-\U0001f937\U0001f970-\U0001f97a]")
_KEYCAP = re.compile("^([0-9])\ufe0f?\u20e3[ .]*", re.MULTILINE)
_LABEL = re.compile(r"(?:^|[\s(])(?:[а-еa-z]|\d{1,3}(?:\.\d{1,3})*)\Z")
_WORDS = re.compile(r"\w[\w-]*")
_CLAUSE_BEFORE, _CLAUSE_AFTER = re.compile(r"[\w -]*\Z"), re.compile(r"[\w -]{0,80}")
_SPACES = re.compile(r"[ \t]*")
_LINE_END = re.compile(r"\r?\n(?:[ \t]*\r?\n)?|\Z")
_YES, _NO = "✅✔☑➕", "❌✖❎➖🚫⛔"


def _bracket_smileys(text: str) -> Iterator[Span]:
    """The brackets that neither open nor close anything."""
    opened: list[re.Match[str]] = []
    for match in _BRACKETS.finditer(text):
        start, end = match.span()
        before, after = text[start - 1 : start], text[end : end + 1]
        if match["frown"]:
            ends_phrase = not after.strip() and (before.isalpha() or before in ".!?…" or len(match[0]) > 1)
            if ends_phrase or (len(match[0]) > 1 and after in ".,!?") or (match["eyes"] and not after.isalnum()):
                yield start, end
            else:
                opened += [match] * len(match["frown"])
        elif not match["smile"]:
            opened.clear()
        elif opened and match["eyes"] == "%":
            opened.pop()
        elif opened and match["eyes"] and re.match(r"[^()\n]{0,300}(?<![:;=)-])\)", text[end : end + 302]):
            yield start, end
        elif opened:
            closing = min(len(opened), match["smile"].count(")"))
            del opened[-closing:]
            if match["eyes"]:
                yield start, match.start("smile")
            if len(match["smile"]) > closing:
                yield match.start("smile") + closing, end
        elif match[0] != ")" or not _LABEL.search(text, max(start - 12, 0), start) or not text[end : end + 2].strip():
            yield start, end


def _runs(text: str, spans: list[Span]) -> Iterator[Span]:
    start = end = -1
    for first, last in sorted(spans):
        if end >= 0 and (first <= end or (first - end < 4 and not text[end:first].strip(" "))):
            end = max(end, last)
            continue
        if end >= 0:
            yield start, end
        start, end = first, last
    if end >= 0:
        yield start, end


def _has_predicate(parsed: ParsedText, words: list[str]) -> bool:
    return any(parsed.readings(word)[0].pos in PREDICATES for word in words)


def _pause(parsed: ParsedText, start: int, end: int, is_picture: bool) -> str | None:
    """The mark to leave between two words, or None where the picture is itself a word: «я ❤ море», «еду в 🇮🇹»."""
    text = parsed.text
    left = _WORDS.findall(folded(_CLAUSE_BEFORE.search(text[max(start - 80, 0) : start])[0]))  # type: ignore[index]
    right = _WORDS.findall(folded(_CLAUSE_AFTER.match(text, end)[0]))  # type: ignore[index]
    following = text[end : end + 1]
    if is_picture and left and text[start - 1].isalpha():
        needs_word = parsed.readings(left[-1])[0].pos == "PREP" or left[-1] in ("и", "или")
        if needs_word or (following.isalpha() and len(left) == 1 and left[0] in ("я", "мы")):
            return None
    if following in tuple(".,!?…;:)»—–-") or not (text[start - 1].isalnum() or text[start - 1] in ')»"%'):
        return ""
    if not following.strip():
        # Whether a line needs a last stop is for the rule of stops to say.
        return "" if is_picture else "."
    if following.isupper():
        return "" if is_picture and right and "Geox" in parsed.readings(right[0])[0].grammemes else "."
    if not right or right[0] in ("и", "или"):
        return ""
    right = list(takewhile(lambda word: word not in ("и", "или"), right))
    if right[0] in listed("clause_conjunctions"):
        return ","
    if all(_has_predicate(parsed, side) for side in (left, right)):
        return "."
    # A face closes a phrase. Any other picture may only illustrate the next word.
    shows_thing = is_picture and not _FACE.search(text, start, end) and right[0] not in listed("clause_openers")
    return "" if shows_thing else ","


def _removal(parsed: ParsedText, first: int, last: int, bulleted: bool) -> Fix:
    text, is_picture = parsed.text, bool(_EMOJI.match(parsed.text, first))
    rule = "emoji" if is_picture else "smiley"
    lead = text[max(first - 20, 0) : first]
    start, end = first - (len(lead) - len(lead.rstrip(" \t"))), _SPACES.match(text, last).end()  # type: ignore[union-attr]
    if start == 0 or text[start - 1] == "\n":
        if line_end := _LINE_END.match(text, end):
            return fix(rule, start, line_end.end(), "")
        return fix("list_marker", first, end, "- ") if is_picture and bulleted else fix(rule, first, end, "")
    pause = _pause(parsed, start, end, is_picture)
    if pause is None:
        return fix(rule, first, last, "", sure=False)
    following = text[end : end + 1]
    spaced = following.strip() and following not in ".,!?…;:)»" and text[start - 1] not in "(«"
    return fix(rule, start, end if following.strip() else last, pause + " " * bool(spaced))


def smileys_and_emoji(parsed: ParsedText) -> Iterator[Fix]:
    text = parsed.text
    pictures = [match.span() for match in _EMOJI.finditer(text)]
    if any(sign in text for sign in _YES) and any(sign in text for sign in _NO):
        # Ticks beside crosses say yes and no.
        pictures = [span for span in pictures if text[span[0]] not in _YES + _NO]
    faces = [
        match.span()
        for match in _FACES.finditer(text)
        if not re.search(r"\d ?\Z", text[max(match.start() - 2, 0) : match.start()])
    ]
    spans = [*pictures, *faces, *_bracket_smileys(text)]
    keycaps = list(_KEYCAP.finditer(text))
    if not spans and not keycaps:
        return
    # A face's own «_», «*» and «3» look like markup or a number, so it cannot go by the mask alone.
    links = span_mask(len(text), (match.span() for match in re.finditer(LINK, text)))
    markup = parsed.verbatim & ~span_mask(len(text), [*faces, *(span for span in spans if text[span[1] - 1] == "0")])
    spared = code_mask(text) | links | markup | parsed.quoted
    heads = [start for start, _ in pictures if text[start - 1 : start] in ("", "\n")]
    bullets = {head for pair in pairwise(heads) if text.count("\n", *pair) == 1 for head in pair}
    yield from (fix("list_marker", *match.span(), f"{match[1]}. ") for match in keycaps if not spared[match.end() - 1])
    for start, end in _runs(text, [span for span in spans if not spared[slice(*span)].any()]):
        yield _removal(parsed, start, end, bulleted=start in bullets)
