"""Classes of words that tell of a person. Jobs and illnesses are too many to list, so word vectors extend them."""

import re
import tomllib
from collections import defaultdict
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.syntax.neural import word_vector
from stylo_tf.anonymization.ru.syntax.word_classes import DATA, word_class

_NEIGHBOURS = 3
# The mean cosine with the nearest listed words, from which a word joins a class.
_LEAST_LIKENESS = {"job": 0.45, "illness": 0.5, "drug": 0.45, "car": 0.5}
# A word that falls short by less is `@maybe_` of the class, for patterns that leave little else.
_DOUBT = 0.15
_OF_PEOPLE = {"job"}
# Endings that decide for words too rare to have a vector.
_ENDINGS = {
    "job": re.compile(r".{3,}(?:олог|[щч]ик|[щч]ица|ист|истка|атор|ер|иатр|евт|вед|вод|мейстер|техник|граф)"),
    "illness": re.compile(r".{4,}(?:[^м]ит|оз|патия|алгия|емия|фобия|плазия|ома|трофия|кардия)"),
    "drug": re.compile(r".{4,}(?:ин|ол|ам|ил|ан|ид|акс|екс)"),
}
_PREFIX = re.compile("^(?:микро|пред|пост|поли|нейро|психо|кардио|электро|авто|зам|зав|глав)(?=.{5})")
_YEAR = re.compile(r"(?:19[3-9]\d|20[0-4]\d)(?:-?(?:го|м|ом|й))?|[089]\d-?(?:го|м)")
_ORDINAL = re.compile(r"\d+-?(?:[йяюме]|го|ой|ый|ий|ом|ая)")
_YEARS_OLD = re.compile(r".{2,}(?:летн|месячн)[а-я]{2,3}|.{2,}лети[еяю]|годовал\w+")
_TREATMENTS = ("диализ", "терапия", "эктомия", "скопия", "протез", "протезирование")
_TOWNSMAN = re.compile(r".{2,}(?:чанин|чанка|[мврк]ич|[мврк]ичка|буржец|бурженка|городец|городка|бирец|биряк|бирячка)")
_NOT_COUNTED = re.compile(r"(?:много|совершенно|мало)\w+")


@cache
def lists() -> dict[str, Any]:
    return tomllib.loads((DATA / "giveaways" / "classes.toml").read_text(encoding="utf-8"))


@cache
def _listed() -> dict[str, set[str]]:
    classes = defaultdict(set)
    shared = {"month": word_class("months"), "weekday": word_class("weekdays")}
    written = {name: words.split() for name, words in (lists()["closed"] | lists()["open"]).items()}
    for name, lemmas in (written | shared).items():
        for lemma in lemmas:
            classes[lemma].add(f"@{name}")
    return dict(classes)


@cache
def _seeds(name: str) -> NDArray[np.float32]:
    return np.array([vector for vector in map(word_vector, lists()["open"][name].split()) if vector is not None])


@lru_cache(maxsize=2**14)
def _open_classes(lemma: str, is_animate: bool, is_known: bool) -> frozenset[str]:
    names = [name for name in _LEAST_LIKENESS if (name in _OF_PEOPLE) == is_animate or not is_known]
    if (vector := word_vector(lemma)) is None:
        return frozenset(f"@{name}" for name in names if name in _ENDINGS and _ENDINGS[name].fullmatch(lemma))
    likeness = {name: np.sort(_seeds(name) @ vector)[-_NEIGHBOURS:].mean() for name in names}
    surplus = {name: likeness[name] - _LEAST_LIKENESS[name] for name in names}
    return frozenset(
        f"@{name}" if surplus[name] >= 0 else f"@maybe_{name}" for name in names if surplus[name] > -_DOUBT
    )


def _number_classes(word: Word) -> set[str]:
    if _YEAR.fullmatch(word.form):
        return {"@year"}
    if _ORDINAL.fullmatch(word.form) or (word.has("Anum") and word.lemma != "один"):
        return {"@ordinal"}
    if _YEARS_OLD.fullmatch(word.form) and not _NOT_COUNTED.fullmatch(word.form):
        return {"@years_old"}
    if word.pos == "NUMB":
        return {"@number", "@count"} if word.form.isdigit() and len(word.form) <= 2 else {"@number"}
    if word.lemma == "один" and word.before.pos == "NUMR":
        return {"@number"}
    is_exact = word.lemma not in word_class("vague_numerals") and any(found.pos == "NUMR" for found in word.readings)
    return {"@number", "@count"} if is_exact and word.lemma != "оба" else set()


def classes_of(word: Word) -> set[str]:
    """Each half of «инженер-технолог» counts, and so does the stem of «микроинсульт»."""
    lemmas = {word.form, *(reading.lemma for reading in word.readings[:3])}
    lemmas |= {part for lemma in lemmas for part in lemma.split("-") if len(part) > 2}
    lemmas |= {_PREFIX.sub("", lemma) for lemma in lemmas}
    classes = {name for lemma in lemmas for name in _listed().get(lemma, ())}
    if not classes and (word.pos == "NOUN" or (word.pos == "UNKN" and not word.form.isascii())):
        classes |= _open_classes(word.lemma.rpartition("-")[2], word.has("anim"), word.readings[0].known)
    if word.lemma.endswith(_TREATMENTS):
        classes.add("@treatment")
    if word.has("anim") and _TOWNSMAN.fullmatch(word.lemma):
        classes.add("@townsman")
    return classes | _number_classes(word)
