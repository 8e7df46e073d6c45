"""Characters that cannot be seen, or that pass for others. Either kind can mark one person's copy of a text."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

import regex

from stylo_tf.anonymization.ru.levelling.fixes import LETTER, Fix, fix
from stylo_tf.anonymization.ru.syntax.parser import Mask, ParsedText
from stylo_tf.anonymization.ru.syntax.protection import span_mask, verbatim_spans
from stylo_tf.text.typography import folded, without_look_alikes

_PICTURE = r"[\p{Extended_Pictographic}\p{Emoji_Modifier}]\p{Emoji_Modifier}?[\ufe0e\ufe0f]?"
# Only the flags of England, Scotland and Wales are spelled in tag characters. Any other run of them is a message.
_REGIONS = "|".join("".join(chr(0xE0000 + ord(letter)) for letter in code) for code in ("gbeng", "gbsct", "gbwls"))
EMOJI = (
    rf"\U0001f3f4(?:{_REGIONS})\U000e007f|\p{{Regional_Indicator}}{{1,2}}|[0-9#*]\ufe0f?\u20e3"
    rf"|{_PICTURE}(?:\u200d{_PICTURE})*"
)
# The Hangul fillers and the empty Braille cell are drawn as a space, though Unicode files them elsewhere.
_WIDE = r"\p{White_Space}\u115f\u1160\u3164\uffa0\u2800"
_UNSEEN = regex.compile(
    rf"(?:{EMOJI})(*SKIP)(*FAIL)|[[{_WIDE}\p{{Default_Ignorable_Code_Point}}\p{{Cf}}\p{{Cc}}\p{{Noncharacter_Code_Point}}]"
    r"--[ \t\r\n]]+",
    regex.V1,
)
_HAS_WIDTH = regex.compile(f"[{_WIDE}]")
_BREAKS_LINE = re.compile("[\x0b\x0c\x85\u2028\u2029]")
_CODE = re.compile(r"[ \t]*(?:`|~~~)|<(?:code|pre|script|style)\b|(?: {4}|\t)(?![ \t]*(?:[-*+•>#]|\d+[.)]))")
_WORD_BEFORE, _WORD_AFTER = re.compile(f"{LETTER}*$"), re.compile(f"{LETTER}{{0,30}}")
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_PLAIN = re.compile("[а-яёА-ЯЁ]+|[a-zA-Z]{4,}")
_RUSSIAN, _ENGLISH = re.compile(f"{LETTER}+"), re.compile("[a-zA-Z]+")
_STRESS = "\u0301"
# Twins only in italics or in small capitals, so the dictionary must confirm them.
_LOOSE_TWINS = dict(zip("uingkmbtKhιіκτπ", "иипдктьтКнииктп", strict=True))
_RUSSIAN_BEFORE, _RUSSIAN_AFTER = re.compile(rf"(?:{LETTER}[,;:]? |[.!?…] |^)\Z", re.M), re.compile(rf" {LETTER}")
_LONGEST_WORD = 40


def code_mask(text: str) -> Mask:
    return span_mask(len(text), (span for span in verbatim_spans(text) if _CODE.match(text, span[0])))


def is_known(parsed: ParsedText, word: str) -> bool:
    return bool(word) and parsed.readings(folded(word))[0].known and bool(_RUSSIAN.match(word))


def _cuts_word(parsed: ParsedText, start: int, end: int) -> bool:
    head = _WORD_BEFORE.search(parsed.text[max(start - 30, 0) : start])[0]  # type: ignore[index]
    tail = _WORD_AFTER.match(parsed.text, end)[0]  # type: ignore[index]
    if not (head and tail.islower() and is_known(parsed, head + tail)):
        return False
    halves = (parsed.readings(folded(half))[0] for half in (head, tail))
    return not all(half.known and "Name" not in half.grammemes for half in halves)


def invisible_characters(parsed: ParsedText) -> Iterator[Fix]:
    text, matches = parsed.text, list(_UNSEEN.finditer(parsed.text))
    code = code_mask(text) if matches else None
    for match in matches:
        start, end = match.span()
        before, after = text[start - 1 : start], text[end : end + 1]
        if not _HAS_WIDTH.search(match[0]) or not (before.strip() and after.strip()) or _cuts_word(parsed, start, end):
            written = ""
        else:
            written = "\n" if _BREAKS_LINE.search(match[0]) and not after.islower() else " "
        if written == "\n" and "\r\n" in text[:2000]:
            written = "\r\n"
        yield fix("invisible_character", start, end, written, sure=code is not None and not code[start])


@cache
def _twin(letter: str, alphabet: re.Pattern[str]) -> str:
    """The letter of an alphabet that Unicode's table of confusables gives for this one, or else the letter itself."""
    if alphabet.fullmatch(letter):
        return letter
    from confusable_homoglyphs.confusables import confusables_data

    near = [entry["c"] for entry in confusables_data.get(letter, ())]
    near += [entry["c"] for twin in near for entry in confusables_data.get(twin, ())]
    return next((twin for twin in near if alphabet.fullmatch(twin) and twin.isupper() == letter.isupper()), letter)


def _spelled_in(word: str, alphabet: re.Pattern[str]) -> str:
    return "".join(_twin(letter, alphabet) for letter in word)


def _stands_for_russian(parsed: ParsedText, start: int, end: int) -> bool:
    """«сел y окна», but «витамин C помогает» and «ось y идет»."""
    text, word = parsed.text, parsed.text[start:end]
    lead = _RUSSIAN_BEFORE.search(text, max(start - 3, 0), start)
    after = without_look_alikes(re.sub(r"(?s)(?<=.)\W.*", "", text[end : end + 30]))
    if not (lead and _RUSSIAN_AFTER.match(after) and re.fullmatch("(?i)[acoyb]|K|He|Ho|Ha|OH|ee|co", word)):
        return False
    opens_sentence = not _RUSSIAN.match(lead[0])
    if word == "b" or (word[0].isupper() and not opens_sentence):
        return False
    following = parsed.readings(folded(after[1:]))
    cases = {"y": "gent", "c": "gent ablt", "co": "gent ablt", "o": "loct", "b": "loct accs loc2", "k": "datv"}
    if word.lower() in cases:
        governed = set(cases[word.lower()].split())
        return following[0].pos not in ("CONJ", "PREP") and any(governed & reading.grammemes for reading in following)
    return word != "a" or lead[0].endswith(", ")


def _plain_spelling(parsed: ParsedText, word: str, start: int, end: int) -> str:
    if word.isascii():
        as_russian = _stands_for_russian(parsed, start, end)
        return _spelled_in(word.replace("K", "К"), _RUSSIAN) if as_russian else word
    word = unicodedata.normalize("NFKC" if len(word) > 1 else "NFC", word)
    russian, english = (sum(map(len, alphabet.findall(word))) for alphabet in (_RUSSIAN, _ENGLISH))
    if russian + word.count(_STRESS) == len(word) or not russian + english:
        return word
    if russian:
        strict = _spelled_in(word, _RUSSIAN)
        loose = "".join(_LOOSE_TWINS.get(letter) or _twin(letter, _RUSSIAN) for letter in word)
        for spelling in (strict, loose):
            if _RUSSIAN.fullmatch(spelling) and is_known(parsed, spelling):
                return spelling
        if _RUSSIAN.fullmatch(strict) and russian >= english and len(word) > 2:
            return strict
    # «SMSка» and «iPhone'ы» are words of two alphabets, and «µm» is a unit.
    latin = _spelled_in(word, _ENGLISH)
    has_ending = re.fullmatch("[a-zA-Z]{2,}[а-я]+", word) and (word[:2].isupper() or russian > 1)
    return latin if _ENGLISH.fullmatch(latin) and english > 1 and not has_ending else word


def look_alike_letters(parsed: ParsedText) -> Iterator[Fix]:
    code = None
    for match in _WORD.finditer(parsed.text):
        if len(match[0]) <= _LONGEST_WORD and not _PLAIN.fullmatch(match[0]):
            plain = _plain_spelling(parsed, match[0], *match.span())
            if plain != match[0]:
                code = code_mask(parsed.text) if code is None else code
                yield fix("look_alike", match.start(), match.end(), plain, sure=not code[match.start()])
