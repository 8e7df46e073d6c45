"""How words are typed: ё, stretched letters, words in capitals and the polite «Вы»."""

import re
from collections.abc import Iterator
from itertools import product

from stylo_tf.anonymization.ru.levelling.characters import is_known
from stylo_tf.anonymization.ru.levelling.fixes import LETTER, UPPER, Fix, fix, listed
from stylo_tf.anonymization.ru.syntax.grammar import PREDICATES
from stylo_tf.anonymization.ru.syntax.names import POLITE_YOU
from stylo_tf.anonymization.ru.syntax.neural import news_rate
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.anonymization.ru.syntax.protection import span_mask
from stylo_tf.text.typography import folded

_WORD = re.compile(rf"(?<![\w-]){LETTER}{{1,40}}(?:-{LETTER}{{1,40}}){{0,8}}(?![\w-])")
_WITH_YO = re.compile(rf"(?<!\w)(?=\w{{0,40}}[ёЁ]){LETTER}{{1,40}}(?!\w)")
_STRETCH = re.compile(r"([а-яё])(?:\1{2,}|(?:-\1){2,})", re.IGNORECASE)
_SHOUT = re.compile(rf"(?<![\w-]){UPPER}{{1,40}}(?:(?:,? |-){UPPER}{{1,40}}(?!\w))*(?![\w-])")
_POLITE = re.compile(r"(?:(?<=[\w,;] )|(?<=[\w,] [—(])|(?<=\w — ))В[ыа]\w{0,4}\b")
_SENTENCE_BEFORE, _SENTENCE_AFTER = re.compile(r"[^.!?\n]*\Z"), re.compile(r"[^.!?\n]{0,150}")
_OPENS_SENTENCE = re.compile(r"(?:\A|[.!?…\n])[^\w,;:]{0,6}\Z")
_LABEL_BEFORE = re.compile(r"(?:кнопк|надпис|пункт|команд|клавиш)\w{0,3} \Z")
_LONGEST_ACRONYM = 4


def _opens_sentence(text: str, start: int) -> bool:
    return bool(_OPENS_SENTENCE.search(text, max(start - 7, 0), start))


def _all_could_be_everybody(parsed: ParsedText, start: int, end: int) -> bool:
    """Whether «всё» could be read as «все»."""
    text = parsed.text
    before = _SENTENCE_BEFORE.search(text[max(start - 150, 0) : start])[0]  # type: ignore[index]
    after = _SENTENCE_AFTER.match(text, end)[0]  # type: ignore[index]
    if folded(after).lstrip(" -").startswith(tuple(listed("after_everything"))):
        return False
    readings = [parsed.readings(word)[0] for word in _WORD.findall(folded(f"{before} {after}"))]
    predicates = [reading for reading in readings if reading.pos in PREDICATES]
    if not predicates:
        return not any(reading.pos == "ADVB" or "neut" in reading.grammemes for reading in readings)
    return any("plur" in reading.grammemes for reading in predicates)


def yo(parsed: ParsedText) -> Iterator[Fix]:
    text, names = parsed.text, {start for start, _ in parsed.name_spans()}
    for match in _WITH_YO.finditer(text):
        word, (start, end) = match[0], match.span()
        is_name = start in names or (word.istitle() and not (_opens_sentence(text, start) and is_known(parsed, word)))
        if is_name or word.lower() in listed("needs_yo") or word.lower().startswith(tuple(listed("needs_yo_stems"))):
            continue
        if word.lower() != "всё" or not _all_could_be_everybody(parsed, start, end):
            yield fix("yo", start, end, word.replace("ё", "е").replace("Ё", "Е"))


def stretched_letters(parsed: ParsedText) -> Iterator[Fix]:
    for match in _WORD.finditer(parsed.text):
        word, runs = match[0], len(_STRETCH.findall(match[0]))
        if not 0 < runs <= 3 or (word.isupper() and len(word) <= _LONGEST_ACRONYM + 1):
            continue
        if len(set(word.lower()) - {"-"}) == 1:
            # «ааааа» is a cry, and its one letter would be a word.
            yield fix("stretched_letters", *match.span(), f"{word[0]}-{word[0].lower()}")
            continue
        pieces = _STRETCH.split(word)
        spellings = [
            "".join(piece * lengths[at // 2] if at % 2 else piece for at, piece in enumerate(pieces))
            for lengths in product((1, 2), repeat=runs)
        ]
        known = [spelling for spelling in spellings if is_known(parsed, spelling)]
        if "еее" not in word or not is_known(parsed, word):
            best = max(known or spellings[:1], key=lambda spelling: news_rate(spelling.lower()))
            yield fix("stretched_letters", *match.span(), best, sure=bool(known) or word.islower())


def _is_plain_word(parsed: ParsedText, word: str, in_phrase: bool) -> bool:
    """Alone in capitals, a noun may be a brand, and a short word an acronym."""
    readings = parsed.readings(folded(word))
    if not is_known(parsed, word) or folded(word) in listed("acronyms") or "Abbr" in readings[0].grammemes:
        return in_phrase and len(word) <= 2 and readings[0].pos in ("PREP", "CONJ", "PRCL", "NPRO")
    if readings[0].pos == "NOUN":
        return in_phrase and not readings[0].grammemes & {"Orgn", "Trad", "Fixd"}
    return in_phrase or word == "НЕ" or (len(word) > 2 and readings[0].pos != "INTJ")


def shouting(parsed: ParsedText) -> Iterator[Fix]:
    text, names = parsed.text, None
    for shout in _SHOUT.finditer(text):
        words = list(_WORD.finditer(text, *shout.span()))
        plain_alone = [word for word in words if _is_plain_word(parsed, word[0], in_phrase=False)]
        if not plain_alone or _LABEL_BEFORE.search(text, max(shout.start() - 12, 0), shout.start()):
            continue
        if names is None:
            names = span_mask(len(text), (entity[:2] for entity in parsed.entities if entity.kind != "organization"))
        # Capitals that set a clause off inside a sentence do the work of its quotation marks.
        after_word = re.search(r"[а-яё] \Z", text[max(shout.start() - 2, 0) : shout.start()])
        quotes = len(words) > 2 and after_word and re.match(r" [а-яё]", text[shout.end() : shout.end() + 2])
        written = []
        for word in words:
            if _is_plain_word(parsed, word[0], in_phrase=len(words) > 1):
                named = len(words) > 1 and names[word.start()]
                lower = word[0].title() if named else word[0].lower()
                opens = _opens_sentence(text, word.start())
                written.append((word.start(), word.end(), word[0][0] + lower[1:] if opens else lower))
        yield from (fix("shouting", *word, sure=not quotes) for word in written)


def polite_you(parsed: ParsedText) -> Iterator[Fix]:
    """Always in lower case, as in a text for many readers."""
    for match in _POLITE.finditer(parsed.text):
        if POLITE_YOU.fullmatch(match[0].lower()) and is_known(parsed, match[0]):
            yield fix("polite_you", *match.span(), match[0].lower())
