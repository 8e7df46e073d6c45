"""Names and foreign terms, and whether another text has them in any form."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher, get_close_matches
from itertools import pairwise
from typing import NamedTuple

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.statements.classes import CLASSES, word_set
from stylo_tf.anonymization.ru.statements.quantities import UNITS
from stylo_tf.anonymization.ru.syntax.disambiguation import NAME_GRAMMEMES
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.text.typography import folded

_ALIASES = {name: names for names in CLASSES["words"]["aliases"] for name in names.split()}
_CHAT = word_set("words", "chat_latin")
_PART = re.compile(r"[a-z]+(?:\+\+|#)?|[а-я]+")
_LATIN = re.compile(r"[A-Za-z]+(?:\+\+|#)?")
_CASE_ENDING = re.compile(r"(?<=...)(?:ами|ями|ого|ому|[ыиое][йемх]|[ая][мх]|ая|ую|[аяуюеиыоьй])$")
_DERIVED = re.compile(r"(?:и?[йея]|ь)?(?:ан|ов|ев|ин|ен)?(?:ск|цк|ец|ц|ан|ян|чан|ич|от)[а-я]{0,4}")
_SOUNDS = str.maketrans(
    dict(zip("бвгджзклмнпрстфхцчшщ", "bvgdgsklmnprstfhssss", strict=True)) | dict.fromkeys("аеиоуыэюяйьъ", "")
)
_SPELLINGS = {"дж": "g", "ph": "f", "th": "t", "sh": "s", "ch": "s", "ck": "k", "x": "ks", "w": "v", "j": "g", "z": "s"}
_PERSONAL = {"Surn", "Name", "Patr"}
_SOUNDS_ALIKE = 0.8
_SENTENCE_START = re.compile(r"(?:^|[.!?] )$")
_LONGEST_SHORTHAND, _LONGEST_ACRONYM = 3, 5


class Name(NamedTuple):
    """One word of a name. A `loose` one may be slang, or a foreign word that a draft can translate."""

    form: str
    lemmas: frozenset[str]
    loose: bool
    start: int
    end: int


def _could_be_name(word: Word, in_entity: bool, opens: bool, known: bool) -> bool:
    if known and word.pos not in ("NOUN", "ADJF", "ADJS", "UNKN"):
        return False
    named = bool(word.grammemes & NAME_GRAMMEMES)
    if not word.text[0].isupper():
        return in_entity and named and known and word.pos == "NOUN" and len(word.form) > _LONGEST_SHORTHAND
    if _is_all_capitals(word):
        return named or word.has("Abbr") or (len(word.text) <= _LONGEST_ACRONYM and not known)
    if _is_coined(word, in_entity):
        return True
    if opens:
        return named if known else in_entity
    return (in_entity or named or not known) and not word.has("Apro")


def _is_all_capitals(word: Word) -> bool:
    return word.text.isupper() and len(word.text) > 1


def _is_coined(word: Word, in_entity: bool) -> bool:
    """«ИПшник»."""
    return not word.text[1:].islower() and "-" not in word.text and not in_entity


def _could_be_slang(word: Word, in_entity: bool, opens: bool, known: bool) -> bool:
    """Or a typo. To lose such a word makes a draft only doubtful."""
    if _is_all_capitals(word):
        return len(word.text) == 2 and not word.grammemes & NAME_GRAMMEMES
    return not word.text[0].isupper() or _is_coined(word, in_entity) or (opens and not known and not word.has("Surn"))


def _foreign_words(prose: str) -> Iterator[Name]:
    for match in _LATIN.finditer(prose):
        form, opens = match[0].lower(), match[0].istitle() and _SENTENCE_START.search(prose, 0, match.start())
        if form not in _CHAT and form not in UNITS and (form[1:] or match[0].isupper()):
            is_phrase = opens and re.compile(" [a-z]").match(prose, match.end())
            yield Name(form, frozenset({form}), match[0].islower() or bool(is_phrase), *match.span())


def find_names(parsed: ParsedText, prose: str, sentences: Sequence[Sentence]) -> list[Name]:
    """`prose` is the text with its links and code blanked out."""
    names = list(_foreign_words(prose))
    for sentence in sentences:
        for word in (word for word in sentence.words if re.match("[а-я]", word.form) and prose[word.start] != " "):
            every = parsed.readings(word.form)
            in_entity = any(start <= word.start < end for start, end, _ in parsed.entities)
            opens = (
                word is sentence.first
                or word.before.pos == "NUMB"
                or (word.before.is_mark and word.before.form not in (",", "("))
            )
            signs = word, in_entity, opens, every[0].known
            if _could_be_name(*signs) and word.form not in UNITS:
                lemmas = frozenset(reading.lemma for reading in every)
                names.append(Name(word.form, lemmas, _could_be_slang(*signs), word.start, word.end))
    return sorted(names, key=lambda name: name.start)


def _consonants(form: str) -> str:
    form = re.sub("c(?=[eiy])", "s", form)
    for spelling, sound in _SPELLINGS.items():
        form = form.replace(spelling, sound)
    return re.sub(r"(.)\1+", r"\1", re.sub("[aeiouy]", "", re.sub("[cq]", "k", form).translate(_SOUNDS)))


def _stem(form: str) -> str:
    return _CASE_ENDING.sub("", form)


def _is_derived(word: str, name: str) -> bool:
    """«исландский» and «исландец» from «Исландия»."""
    stem = _stem(name)
    return len(stem) > 3 and any(
        word.startswith(base) and _DERIVED.fullmatch(word, len(base)) for base in (stem, stem.removesuffix("и"))
    )


class Vocabulary:
    """Every word of a text, to look for another text's names in."""

    def __init__(self, parsed: ParsedText, names: Sequence[Name] = ()) -> None:
        text = folded(parsed.text)
        self._sequence = _PART.findall(text)
        self._forms = {*self._sequence, *re.findall(r"[а-я]+(?:-[а-я]+)+", text)}
        self._lemmas = {lemma for form in self._forms for lemma in parsed.lemmas(form)}
        self._unknown = {form for form in self._forms if not parsed.readings(form)[0].known}
        self._unusual = self._unknown | {name.form for name in names}
        self._names = {lemma for name in names for lemma in name.lemmas}
        self._parsed = parsed

    def _has_in_full(self, name: Name) -> bool:
        """«ВНЖ» as «вид на жительство», «СМС» as «смска», «Ленобласть» as «Ленинградская область»."""
        form, stem = name.form, _stem(name.form)
        if self._parsed.readings(form)[0].known and not self._parsed.readings(form)[0].grammemes & {"Abbr", "Fixd"}:
            return False
        if 1 < len(form) <= _LONGEST_ACRONYM:
            for words in (self._sequence, [word for word in self._sequence if word[2:]]):
                if form in "".join(word[0] for word in words) and (form[2:] or not form.isascii()):
                    return True
            bearers = self._unknown if re.search("[аеиоуыэюя]", form) else self._forms
            if not form.isascii() and any(word.startswith(form) for word in bearers):
                return True
        halves = [(stem[:cut], stem[cut:]) for cut in range(3, len(stem) - 2)]
        return any(
            a.startswith(head) and b.startswith(tail) for head, tail in halves for a, b in pairwise(self._sequence)
        )

    def _has_derived(self, name: Name) -> bool:
        """But Соколовский is not Соколов."""
        is_personal = self._parsed.readings(name.form)[0].grammemes & _PERSONAL
        return any(
            not (is_personal and word in self._names)
            for word in self._lemmas
            for lemma in name.lemmas
            if _is_derived(word, lemma) or _is_derived(lemma, word)
        )

    def _has_respelled(self, name: Name) -> bool:
        return name.loose and bool(get_close_matches(name.form, self._forms, 1, _SOUNDS_ALIKE))

    def _has_in_other_script(self, form: str) -> bool:
        sounds = _consonants(form if form.isascii() else _stem(form))
        others = (other for other in self._forms if other.isascii() != form.isascii())
        for other in others:
            heard = _consonants(other if other.isascii() else _stem(other))
            if heard == sounds and (len(heard) > 2 or (heard and other in self._unusual)):
                return True
            if (
                other in self._unusual
                and len(sounds) > 2
                and SequenceMatcher(None, sounds, heard).ratio() >= _SOUNDS_ALIKE
            ):
                return True
        return False

    def has_plainly(self, name: Name) -> bool:
        """In some case or number."""
        if name.lemmas & self._lemmas:
            return True
        parts = _PART.findall(name.form)
        if parts[1:]:
            return all(self.has_plainly(name._replace(form=part, lemmas=frozenset({part}))) for part in parts)
        known = self._parsed.readings(name.form)[0].known
        return not name.form.isascii() and _stem(name.form) in map(_stem, self._unknown if known else self._forms)

    def has(self, name: Name) -> bool:
        """Also as an adjective, an alias, spelled out, or in the other alphabet."""
        aliases = {alias for lemma in name.lemmas for alias in _ALIASES.get(lemma, "").split()}
        return (
            self.has_plainly(name)
            or bool(aliases & self._lemmas)
            or self._has_derived(name)
            or self._has_in_full(name)
            or self._has_respelled(name)
            or self._has_in_other_script(name.form)
        )
