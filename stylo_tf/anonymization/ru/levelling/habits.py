"""Typing habits, which give a writer away at a glance. They are always normalised, not left to selection."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from stylo_tf.anonymization.engine.changes import Change, make_change
from stylo_tf.anonymization.engine.edits import Replacement
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.anonymization.ru.syntax.protection import quotation_marks
from stylo_tf.text.patterns import INVISIBLE
from stylo_tf.text.typography import without_look_alikes


class Habit(NamedTuple):
    start: int
    end: int
    text: str
    rule: str


_LETTER = "[а-яёА-ЯЁ]"
_SPACES = " \u00a0\u2000-\u200a\u202f\u205f"
_WORD = re.compile(f"[^\\W\\d_](?:[^\\W\\d_]|[\u0300-\u036f]|[{INVISIBLE}]+(?=\\w))*")
# Without ё these would be other words.
_NEEDS_YO = re.compile(
    "нёб[оаеу]м?|(?:у|при|со|осо|по)знаё(?:м|т|шь|те)(?:ся|сь)?|совершённ[а-я]+|падёж|осёл|мёл|вёсны"
)
_PLURAL_NEARBY = re.compile(r"\b(?:они|мы|вы|[а-яё]+(?:[ая]ли|[еи]ли|[уюая]т|[еи]м|[еи]те)(?:сь|ся)?)\b", re.IGNORECASE)
_EMOJI = "\u2190-\u2bff\U0001f000-\U0001faff\ufe0f0-9#*"


def _single_mark(match: re.Match[str]) -> str:
    return ("?" if "?" in match[0] else "!") + " " * match.string[match.end() : match.end() + 1].isalpha()


# A rule's name, what it finds, and what it writes. An earlier rule wins an overlap.
_MARK_RULES: list[tuple[str, str, str | Callable[[re.Match[str]], str]]] = [
    ("ellipsis", r"(?<![.?!…])(?:\.(?: \.){2,}|[.…]{2,})", "…"),
    ("repeated marks", r"[?!][?!.…]+(?<!\?!)(?<![?!]\.\.)|[?!]{3,}\.*", _single_mark),
    ("dash", r"(?:(?<=\s)|(?<=[,.!?…:;»”])|^)(?:-{1,3}|[–‒―−]|—{2,})(?=\s)", "—"),
    ("dash", rf"(?<={_LETTER})(?:--|[—―])(?={_LETTER})", " — "),
    ("dash", rf"(?:(?<=\s)|^)(?:--|[—–])(?={_LETTER})", "— "),
    ("spacing", rf"(?<=[\w»”])[{_SPACES}]+(?=[,;:!?.](?:\s|$|[!?.]|{_LETTER}))", ""),
    ("spacing", rf"(?<={_LETTER}{{2}}[,;:!?])(?={_LETTER})|(?<={_LETTER}{{3}}\.)(?=[А-ЯЁ][а-яё ])", " "),
    ("spacing", rf"(?<={_LETTER} [,;:!?])(?={_LETTER})|(?<={_LETTER}[,.!?])(?=(?:--?|[—–])\s)", " "),
    ("spacing", rf"(?<=[(«])(?<![\w(:-]\()[{_SPACES}]+(?=\w)|(?<=\w)[{_SPACES}]+(?=»)", ""),
    ("spacing", rf"(?<=\S)(?:[{_SPACES}]{{2,}}|[{_SPACES[1:]}])(?=\S)", " "),
    ("invisible character", rf"(?<![{_EMOJI}])[{INVISIBLE}]+", ""),
]
_COMPILED = [(name, re.compile(pattern, re.MULTILINE), text) for name, pattern, text in _MARK_RULES]
_BRACKET = re.compile(r"(?P<smiley>(?:[ ]?(?:[:;=]-?)?\)+0*|\({2,}|[ ]?:-?\(+|(?<=\w)\((?!\S)))|\(|\n\s*\n")
_ITEM_LABEL = re.compile(r"(?:^|\s)(?:\w|\d\d)$")
_SPACE_INSIDE = re.compile(r"(?<=\S) (?=\S)")
_NEXT_CHARACTER = re.compile(r"[ \t]*(.?)")


def plain_word(word: str, surroundings: str = "") -> str:
    """Without invisible characters, Latin look-alikes and, where no other word results, ё."""
    if not re.search(_LETTER, word):
        return word
    word = without_look_alikes(unicodedata.normalize("NFC", re.sub(f"[{INVISIBLE}]", "", word)))
    all_or_everything = word.lower() == "всё" and _PLURAL_NEARBY.search(surroundings)
    return word if all_or_everything or _NEEDS_YO.fullmatch(word.lower()) else word.replace("ё", "е").replace("Ё", "Е")


def _word_habits(text: str, names: set[int]) -> Iterator[Habit]:
    for match in _WORD.finditer(text):
        start, end = match.span()
        plain = plain_word(match[0], text[max(start - 15, 0) : end + 20])
        if start in names and plain != match[0]:
            plain = without_look_alikes(re.sub(f"[{INVISIBLE}]", "", match[0]))
        if plain != match[0]:
            only_yo = len(plain) == len(match[0]) and match[0].replace("ё", "е").replace("Ё", "Е") == plain
            yield Habit(start, end, plain, "ё" if only_yo else "hidden or look-alike letter")


def _smileys(text: str) -> Iterator[Habit]:
    depth, last_end = 0, -1
    for match in _BRACKET.finditer(text):
        start, end = match.span()
        if not match["smiley"]:
            depth = depth + 1 if match[0] == "(" else 0
            continue
        closing = min(depth, match[0].count(")"))
        depth -= closing
        if closing:
            start = text.index(")", start) + closing
        before, after = text[start - 1 : start], _NEXT_CHARACTER.match(text, end)[1]  # type: ignore[index]
        numbers_an_item = match[0] == ")" and _ITEM_LABEL.search(text[max(start - 3, 0) : start]) and after.isalnum()
        opens_brackets = match[0].startswith("((") and text[end : end + 1].isalnum()
        if start == end or not before.strip() or numbers_an_item or opens_brackets:
            continue
        # A smiley often does a full stop's work, and then one must take its place.
        punctuated = start == last_end or not (before.isalnum() or before in ")»") or after in tuple(".,!?…;")
        stop = "" if punctuated else "," if after.islower() else "."
        last_end = end
        yield Habit(start, end, stop + " " * text[end : end + 1].isalnum(), "smiley")


def _quotes(parsed: ParsedText) -> Iterator[Habit]:
    tokens, depth = parsed.tokens, 0
    for index, opens in quotation_marks(tokens):
        start, end = int(tokens.starts[index]), int(tokens.ends[index])
        mark = parsed.text[start:end]
        inches = not opens and not depth and parsed.text[max(start - 2, 0) : start].rstrip()[-1:].isdigit()
        depth = depth + 1 if opens else max(depth - 1, 0)
        if mark in ('"', "“", "”", "„", "''") and not inches:
            end += opens and bool(_SPACE_INSIDE.match(parsed.text, end))
            start -= not opens and bool(_SPACE_INSIDE.match(parsed.text, start - 1))
            yield Habit(start, end, "«" if opens else "»", "quotation mark")


def find_habits(parsed: ParsedText, names: set[int]) -> list[Habit]:
    """In order and without overlaps. `names` are the offsets of words that keep their ё."""
    text = parsed.text
    found = [*_word_habits(text, names), *_smileys(text), *_quotes(parsed)]
    for name, pattern, written in _COMPILED:
        for match in pattern.finditer(text):
            found.append(Habit(*match.span(), written if isinstance(written, str) else written(match), name))
    habits: list[Habit] = []
    for habit in sorted(found, key=lambda habit: (habit.start, habit.end > habit.start)):
        # Quoted words are another's spelling, but what cannot be seen is never part of a quotation.
        unseen = habit.rule in ("invisible character", "quotation mark", "spacing")
        shield = parsed.verbatim if unseen else parsed.frozen
        overlaps = bool(habits) and habit.start < habits[-1].end
        if not overlaps and not shield[habit.start : max(habit.end, habit.start + 1)].any():
            if habit.text != text[habit.start : habit.end]:
                habits.append(habit)
    return habits


def level_habits(parsed: ParsedText, keep: Sequence[str]) -> Iterator[Change]:
    for habit in find_habits(parsed, {start for start, _ in parsed.name_spans()}):
        yield make_change(parsed.text, "habit", habit.rule, [Replacement(*habit[:3])])
