"""Who tells a text: in which person, and of which gender."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.statements.classes import word_set

_AS_OTHER, _FIRST_PERSON = word_set("words", "narrator_as_other"), word_set("words", "first_person")
_PRONOUNS = {"я": "I", "мой": "I", "мы": "we", "наш": "we", "вы": "you", "ваш": "you", "ты": "you", "твой": "you"}
_SAID_OF_ONESELF = ("рад", "готовый", "уверенный", "согласный", "должный")
_GENDERS = ("masc", "femn")


@dataclass(frozen=True)
class Narrator:
    """Each map gives a word that shows the thing. `subjects` are the persons named by «я» or «мы» itself.

    `genders` stand with «я». `implied_genders` are those of verbs with no subject, as in «Решила написать».
    """

    persons: dict[str, Word]
    subjects: dict[str, Word]
    genders: dict[str, Word]
    implied_genders: dict[str, Word]
    third_persons: dict[str, Word]


def _gender(word: Word) -> str | None:
    is_predicate = word.pos in ("VERB", "ADJS", "PRTS") or word.form in ("сам", "сама")
    return next((gender for gender in _GENDERS if word.has(gender, "sing")), None) if is_predicate else None


def _could_be_subject(word: Word, gender: str) -> bool:
    if word.pos in ("UNKN", "NUMB") or word.lemma in ("который", "кто", "никто", "кто-то", "каждый", "один", "тот"):
        return True
    return word.pos in ("NOUN", "NPRO") and any(
        {"nomn", "sing"} <= reading.grammemes and (gender in reading.grammemes or "ms-f" in reading.grammemes)
        for reading in word.readings
    )


def _is_subject_of(noun: Word, verb: Word, gender: str) -> bool:
    """«Я купил стол» has two words that could be the subject, and «я» wins."""
    return _could_be_subject(noun, gender) and (noun.index < verb.index or noun.relation.startswith("nsubj"))


def _goes_with(pronoun: Word, predicate: Word, gender: str) -> bool:
    """Not in «я пишу и брат пришёл», nor in «брат пришёл и я пишу»."""
    first, last = sorted((pronoun.index, predicate.index))
    between = [word for word in predicate.clause() if first < word.index < last]
    if not any(word.pos == "CONJ" for word in between):
        return True
    return pronoun.index == first and not any(_could_be_subject(word, gender) for word in between[-2:])


def _lacks_a_subject(predicate: Word, gender: str, others: set[str]) -> bool:
    """`others` are the genders of the people in the sentence before."""
    if any(_is_subject_of(word, predicate, gender) for word in predicate.clause()):
        return False
    nearest = next(
        (word for word in predicate.preceding() if word.form == "я" or _could_be_subject(word, gender)), None
    )
    if not nearest:
        return gender not in others
    return nearest.form == "я" or (nearest.pos == "NOUN" and not nearest.has("anim"))


def _gendered(sentence: Sentence, others: set[str]) -> Iterator[tuple[str, Word, bool]]:
    """Each gender that may be the narrator's, its word, and whether «я» stands with it."""
    for word in sentence.words:
        if not (gender := _gender(word)) or word.frozen:
            continue
        if pronoun := next((other for other in word.clause() if other.form == "я"), None):
            if _goes_with(pronoun, word, gender):
                yield gender, word, True
        elif (word.pos == "VERB" or word.lemma in _SAID_OF_ONESELF) and _lacks_a_subject(word, gender, others):
            yield gender, word, False


def find_narrator(sentences: Iterable[Sentence]) -> Narrator:
    narrator, others = Narrator({}, {}, {}, {}, {}), set[str]()
    for sentence in sentences:
        for gender, word, explicit in _gendered(sentence, others):
            (narrator.genders if explicit else narrator.implied_genders).setdefault(gender, word)
        people = [w for w in sentence.words if w.form in ("он", "она") or w.has("NOUN", "anim", "nomn", "sing")]
        others = {gender for gender in _GENDERS for word in people if word.has(gender)}
        for word in (word for word in sentence.words if not word.frozen and word.readings[0].known):
            person = _PRONOUNS.get(word.lemma)
            if word.pos == "VERB" and (word.has("1per") or word.has("incl")):
                person = "I" if word.has("sing", "1per") else "we"
            elif word.pos == "VERB" and (word.has("2per") or word.has("impr")):
                person = "you"
            elif word.form in _FIRST_PERSON:
                person = "I"
            if person:
                narrator.persons.setdefault(person, word)
            if word.form in ("я", "мы") and any(other.pos in ("VERB", "ADJS", "PRTS") for other in word.clause()):
                narrator.subjects.setdefault(_PRONOUNS[word.form], word)
            if word.lemma in _AS_OTHER or word.form in ("он", "она", "они"):
                narrator.third_persons.setdefault(word.lemma, word)
    return narrator
