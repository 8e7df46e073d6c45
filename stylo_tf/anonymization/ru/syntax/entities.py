"""Names of people, places and organizations, in any letter case.

The tagger learned from news, and leans on capitals. So each sentence first gets the capitals that an editor would give.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from stylo_tf.anonymization.ru.syntax.neural import guess_entities
from stylo_tf.anonymization.ru.syntax.word_classes import DATA, word_class
from stylo_tf.text.morphology import Parse

Kind = Literal["person", "place", "organization"]
Readings = Callable[[str], Sequence[Parse]]

_KINDS: dict[str, Kind] = {"PER": "person", "LOC": "place", "ORG": "organization"}
_GRAMMEMES: dict[Kind, frozenset[str]] = {
    "person": frozenset({"Name", "Surn", "Patr"}),
    "place": frozenset({"Geox"}),
    "organization": frozenset({"Orgn", "Trad"}),
}
_SETTLEMENTS, _AREAS, _PLACE_ADJECTIVES = map(word_class, ("settlements", "areas", "place_adjectives"))
_BEFORE_PERSON = word_class("before_person")
_PLAINLY_A_NAME = 0.85
_SHORTEST_NAME = 3


class Entity(NamedTuple):
    """`start` and `end` count a sentence's tokens or, in `ParsedText.entities`, a text's characters."""

    start: int
    end: int
    kind: Kind


@cache
def _listed_places() -> dict[str, list[list[str]]]:
    places: dict[str, list[list[str]]] = {}
    for line in (DATA / "places.txt").read_text(encoding="utf-8").splitlines():
        for words in map(str.split, line.split(",") if not line.startswith("#") else ()):
            places.setdefault(words[0][:3], []).append(words)
    return places


def _lemmas(word: str, readings: Readings) -> set[str]:
    return {word, *(reading.lemma.replace("ё", "е") for reading in readings(word))}


def _places_of_plain_words(words: Sequence[str], readings: Readings) -> Iterator[Entity]:
    for start, word in enumerate(words):
        for place in _listed_places().get(word[:3], ()):
            found = words[start : start + len(place)]
            pairs = zip(place, found, strict=False)
            if len(found) == len(place) and all(_lemmas(a, readings) & _lemmas(b, readings) for a, b in pairs):
                yield Entity(start, start + len(place), "place")


def _share(word: str, kind: Kind, readings: Readings) -> float:
    """Of a word's readings. The dictionary's guesses at unknown words count only where they look like surnames."""
    every = readings(word)
    if len(word) < _SHORTEST_NAME or not (every[0].known or word[-4:-1].strip("аоеиы").endswith(("в", "н", "ск"))):
        return 0.0
    named = sum(reading.score for reading in every if reading.grammemes & _GRAMMEMES[kind])
    return named / (sum(reading.score for reading in every) or 1) * (1 if every[0].known else 0.5)


def _dictionary_kinds(words: Sequence[str], readings: Readings) -> list[Kind | None]:
    """Words that can only be names, and words that can be and stand where one is due."""
    plain = [
        next((kind for kind in _GRAMMEMES if _share(word, kind, readings) >= _PLAINLY_A_NAME), None) for word in words
    ]
    kinds = list(plain)
    for at, word in enumerate(words):
        best, before = readings(word)[0], words[at - 1] if at else ""
        after = words[at + 1] if at + 1 < len(words) else ""
        if plain[at] or best.pos not in ("NOUN", "ADJF", "ADJS"):
            continue
        person_is_due = before in _BEFORE_PERSON or "person" in (*plain[max(at - 1, 0) : at], *plain[at + 1 : at + 2])
        place_is_due = bool(before) and readings(before)[0].lemma.replace("ё", "е") in _SETTLEMENTS
        names_area = bool(after) and best.lemma.endswith(("ский", "цкий")) and readings(after)[0].lemma in _AREAS
        if person_is_due and _share(word, "person", readings):
            kinds[at] = "person"
        elif (
            (place_is_due and (_share(word, "place", readings) or not best.known))
            or names_area
            or (best.lemma in _PLACE_ADJECTIVES and plain[at + 1 : at + 2] == ["place"])
        ):
            kinds[at] = "place"
    return kinds


def _with_capitals(forms: Sequence[str], names: Sequence[Entity]) -> list[str]:
    shouted = sum(form.isupper() for form in forms) > sum(form.islower() for form in forms)
    cased = [form.lower() if shouted else form for form in forms]
    first = next((at for at, form in enumerate(cased) if form[0].isalpha()), 0)
    for at in (first, *(at for name in names for at in range(name.start, name.end))):
        cased[at] = cased[at][0].upper() + cased[at][1:]
    return cased


def _tagged(tags: Sequence[str]) -> Iterator[Entity]:
    for start, tag in enumerate(tags):
        if tag.startswith("B-"):
            end = next((at for at in range(start + 1, len(tags)) if not tags[at].startswith("I-")), len(tags))
            yield Entity(start, end, _KINDS[tag[2:]])


def _joined(entities: Sequence[Entity]) -> list[Entity]:
    joined: list[Entity] = []
    for entity in sorted(entities, key=lambda entity: (entity.start, -entity.end)):
        if joined and entity.start < joined[-1].end + (entity.kind == joined[-1].kind):
            joined[-1] = joined[-1]._replace(end=max(entity.end, joined[-1].end))
        else:
            joined.append(entity)
    return joined


def find_entities(sentences: Sequence[Sequence[str]], readings: Readings) -> list[list[Entity]]:
    """For each sentence of normal forms, its names in order."""
    known = []
    for forms in sentences:
        words = [form.lower() for form in forms]
        single = (Entity(at, at + 1, kind) for at, kind in enumerate(_dictionary_kinds(words, readings)) if kind)
        known.append([*_places_of_plain_words(words, readings), *single])
    guesses = guess_entities([_with_capitals(forms, names) for forms, names in zip(sentences, known, strict=True)])
    return [_joined([*_tagged(tags), *names]) for tags, names in zip(guesses, known, strict=True)]
