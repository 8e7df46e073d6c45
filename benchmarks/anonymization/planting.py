"""Plants one fault in a draft that passed. It reads none of the checks' word lists."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import permutations, product, takewhile
from pathlib import Path

from stylo_tf.anonymization.engine.edits import Replacement, apply_patches
from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.syntax.parser import ParsedText

_NAMES = {"person": ("Сергей", "Петров", "Анна"), "place": ("Казань", "Норвегия"), "organization": ("Газпром",)}
_LATIN_NAMES = ("Oracle", "Nginx", "Firefox", "Kotlin")
_HEDGE = re.compile(
    r"(?:, |\b)(?:возможно|вероятно|видимо|по-видимому|кажется|похоже|пожалуй|скорее всего|наверное|на мой взгляд"
    r"|по моему мнению|по-моему|предположительно), |\b(?:примерно|почти|якобы) ",
    re.IGNORECASE,
)
_NEW_HEDGES = ("Возможно", "Вероятно", "Кажется", "Скорее всего", "По слухам", "Как говорят", "Похоже", "Видимо")
_UNITS = (("минута", "час", "день", "неделя", "месяц", "год"), ("рубль", "доллар"), ("метр", "километр"))
_CASES = {"nomn", "gent", "datv", "accs", "ablt", "loct"}
_AGREEMENT = {"sing", "plur", "masc", "femn", "neut"}
_COMMON_PAIRS = """
большой-маленький хороший-плохой хорошо-плохо новый-старый быстрый-медленный быстро-медленно простой-сложный
легко-трудно высокий-низкий дорогой-дешевый часто-редко всегда-никогда много-мало первый-последний длинный-короткий
сильный-слабый начать-закончить открыть-закрыть добавить-удалить увеличить-уменьшить найти-потерять купить-продать
включить-выключить полезный-вредный удобный-неудобный интересный-скучный правильный-ошибочный начало-конец
преимущество-недостаток успех-провал
"""
_COMMON_ANTONYMS = {a: [b] for pair in _COMMON_PAIRS.split() for a, b in permutations(pair.split("-"))}
_LINK = "https://example.org/notes/2019/report"
_SHORTEST_STATEMENT = 5


@dataclass(frozen=True)
class Plot:
    """A draft, parsed. `neighbours` are the sentences of the same text's other drafts."""

    original: str
    draft: ParsedText
    sentences: Sequence[Sentence]
    neighbours: Sequence[str]
    antonyms: dict[str, list[str]]
    chance: random.Random

    @property
    def words(self) -> list[Word]:
        return [word for sentence in self.sentences for word in sentence.words if not word.frozen]

    def spliced(self, start: int, end: int, text: str) -> str:
        return self.draft.text[:start] + text + self.draft.text[end:]

    def like(self, lemma: str, word: Word) -> str | None:
        """`lemma` in the form and letter case of `word`."""
        found = self.draft.inflector.like(lemma.lower(), word.readings)
        return found and (found.word.capitalize() if word.text[0].isupper() else found.word)


def read_antonyms(abramov: Path) -> dict[str, list[str]]:
    antonyms = defaultdict(list)
    for line in abramov.read_text(encoding="utf-8").lower().replace("ё", "е").splitlines():
        if found := re.match(r"([а-я]+)#.*?прот\. <([а-я]+)[>,]", line):
            antonyms[found[1]].append(found[2])
            antonyms[found[2]].append(found[1])
    return dict(antonyms)


def _span(sentence: Sentence) -> tuple[int, int]:
    return sentence.words[0].start, sentence.words[-1].end


def _name(plot: Plot) -> Iterator[str]:
    for start, end, kind in plot.draft.entities:
        name = plot.draft.text[start:end]
        if name[0].isupper() and name[: max(len(name) - 2, 3)] in plot.original and start:
            yield plot.spliced(start, end, plot.chance.choice(_LATIN_NAMES if name.isascii() else _NAMES[kind]))
            yield plot.spliced(start, end, "это") if plot.draft.text.count(name[:4]) == 1 else plot.draft.text


def _number(plot: Plot) -> Iterator[str]:
    for match in re.finditer(r"\d+", plot.draft.text):
        yield plot.spliced(*match.span(), str(int(match[0]) + plot.chance.choice((1, 2, 10))))
    for word in plot.words:
        if word.pos == "NUMR" and word.lemma in ("два", "три", "пять", "десять") and (new := plot.like("семь", word)):
            yield plot.spliced(word.start, word.end, new)


def _unit(plot: Plot) -> Iterator[str]:
    for word in plot.words:
        for units in _UNITS:
            if word.lemma in units and word.before.pos in ("NUMB", "NUMR"):
                new = plot.like(plot.chance.choice([unit for unit in units if unit != word.lemma]), word)
                yield from [plot.spliced(word.start, word.end, new)] if new else []


def _quotation(plot: Plot) -> Iterator[str]:
    for start, end in plot.draft.quotations:
        if plot.draft.text[start:end] in plot.original:
            for match in re.compile(r"[^\W\d]{3,}").finditer(plot.draft.text, start, end):
                yield plot.spliced(*match.span(), "новость")


def _negation_dropped(plot: Plot) -> Iterator[str]:
    for word in plot.words:
        if word.text == "не" and word.after.pos in ("VERB", "INFN", "ADJS", "PRTS", "PRED"):
            yield plot.spliced(word.start, word.after.start, "")


def _negation_added(plot: Plot) -> Iterator[str]:
    for word in plot.words:
        if word.pos == "VERB" and word.text.islower() and not any(other.form == "не" for other in word.clause()):
            yield plot.spliced(word.start, word.start, "не ")


def _hedge_dropped(plot: Plot) -> Iterator[str]:
    for match in _HEDGE.finditer(plot.draft.text):
        after = plot.draft.text[match.end()]
        yield plot.spliced(
            match.start(),
            match.end() + 1,
            " " * (match[0][0] == ",") + (after.upper() if match[0][0].isupper() else after),
        )


def _hedge_added(plot: Plot) -> Iterator[str]:
    for sentence in plot.sentences:
        first = sentence.words[0]
        if not first.is_mark and not first.is_name and not _HEDGE.search(plot.draft.text[slice(*_span(sentence))]):
            yield plot.spliced(first.start, first.end, f"{plot.chance.choice(_NEW_HEDGES)}, {first.text.lower()}")


def _sentence_dropped(plot: Plot) -> Iterator[str]:
    for sentence in plot.sentences if plot.sentences[1:] else ():
        if sum(not word.is_mark for word in sentence.words) >= _SHORTEST_STATEMENT:
            yield " ".join(plot.spliced(*_span(sentence), "").split())


def _clause_dropped(plot: Plot) -> Iterator[str]:
    pattern = r", (?:а|но|однако|поскольку|поэтому|потому что|так как|хотя|котор\w+)(?: [^\s,.]+){4,}(?=\.)"
    return (plot.spliced(*match.span(), "") for match in re.finditer(pattern, plot.draft.text))


def _sentence_invented(plot: Plot) -> Iterator[str]:
    """It is on the text's subject, and has no name or number to give it away."""
    plain = [text for text in plot.neighbours if re.fullmatch(r"[А-Я][а-яё, -]+\.", text) and text.count(" ") > 3]
    for sentence in plot.sentences if plain else ():
        if sentence.words[-1].form == ".":
            yield plot.spliced(_span(sentence)[1], _span(sentence)[1], f" {plot.chance.choice(plain)}")


def _is_person(word: Word) -> bool:
    return word.has("anim") or word.lemma in ("я", "мы", "вы", "он", "она", "они")


def _phrase(noun: Word) -> list[Word]:
    """A noun with the adjectives before it."""
    adjectives = takewhile(lambda word: word.pos in ("ADJF", "PRTF"), noun.preceding() if noun.pos == "NOUN" else ())
    return [*reversed(list(adjectives)), noun]


def _in_place_of(plot: Plot, noun: Word, other: Word) -> str | None:
    """A noun's phrase in the case of another's."""
    case, texts = _CASES & other.grammemes, []
    for word in _phrase(noun):
        found = plot.draft.inflector.inflect(word.lemma, case | (_AGREEMENT & word.grammemes))
        if not found:
            return None
        texts.append(found.word.capitalize() if word.is_name else found.word)
    text = " ".join(texts)
    return text if _phrase(other)[0].before else text[0].upper() + text[1:]


def _agreeing(plot: Plot, verb: Word, subject: Word) -> str:
    if verb.has("past"):
        wanted = {"past", *(_AGREEMENT & subject.grammemes if subject.has("sing") else ["plur"])}
    else:
        wanted = ({"1per", "2per"} & subject.grammemes or {"3per"}) | ({"sing", "plur"} & subject.grammemes)
    found = plot.draft.inflector.inflect(verb.lemma, wanted)
    return found.word if found and verb.text.islower() else verb.text


def _roles(plot: Plot, people: bool) -> Iterator[str]:
    """A verb's subject and its object change places and cases. With `people`, only where both are."""
    for verb in (word for word in plot.words if word.pos == "VERB"):
        nouns = [word for word in verb.clause() if word.head is verb and (word.pos == "NOUN" or _is_person(word))]
        subjects = [word for word in nouns if word.relation == "nsubj"]
        for subject, other in product(subjects, (word for word in nouns if word.relation in ("obj", "iobj"))):
            texts = _in_place_of(plot, other, subject), _in_place_of(plot, subject, other)
            if (_is_person(subject) and _is_person(other)) == people and other.lemma != subject.lemma and all(texts):
                edits = [
                    Replacement(_phrase(subject)[0].start, subject.end, str(texts[0])),
                    Replacement(_phrase(other)[0].start, other.end, str(texts[1])),
                    Replacement(verb.start, verb.end, _agreeing(plot, verb, other)),
                ]
                yield apply_patches(plot.draft.text, edits)


def _antonym(plot: Plot, common: bool) -> Iterator[str]:
    antonyms = _COMMON_ANTONYMS if common else plot.antonyms
    for word in plot.words:
        for lemma in antonyms.get(word.lemma, ()) if word.pos in ("ADJF", "ADJS", "ADVB", "VERB", "NOUN") else ():
            same_kind = plot.draft.readings(lemma)[0].pos == plot.draft.readings(word.lemma)[0].pos
            if same_kind and not word.has("Apro") and word.lemma != "быть" and (new := plot.like(lemma, word)):
                yield plot.spliced(word.start, word.end, new)


PLANTERS: dict[str, Callable[[Plot], Iterable[str]]] = {
    "name": _name,
    "number": _number,
    "unit": _unit,
    "quotation": _quotation,
    "negation dropped": _negation_dropped,
    "negation added": _negation_added,
    "hedge dropped": _hedge_dropped,
    "hedge added": _hedge_added,
    "sentence dropped": _sentence_dropped,
    "clause dropped": _clause_dropped,
    "sentence invented": _sentence_invented,
    "roles swapped: people": partial(_roles, people=True),
    "roles swapped: others": partial(_roles, people=False),
    "antonym: common": partial(_antonym, common=True),
    "antonym: Abramov's": partial(_antonym, common=False),
}


def plant(plot: Plot, kind: str) -> tuple[str, str] | None:
    """An original and a faulty draft of it, or None where this draft has no room for such a fault."""
    if kind == "link":
        # The excerpts have few links, so both sides are given one.
        wrong = plot.chance.choice((_LINK.replace("2019", "2018"), _LINK.replace("org", "com"), _LINK[:-7], "там"))
        return f"{plot.original} Подробности: {_LINK}", f"{plot.draft.text} Подробнее написано здесь: {wrong}."
    options = [text for text in PLANTERS[kind](plot) if text != plot.draft.text]
    return (plot.original, plot.chance.choice(options)) if options else None


KINDS = ("link", *PLANTERS)
