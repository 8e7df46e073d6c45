"""Who tells a text: in which person, and of which gender."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.statements.classes import word_set

_AS_OTHER, _FIRST_PERSON = word_set("words", "narrator_as_other"), word_set("words", "first_person")
_PRONOUNS = {"я": "I", "мой": "I", "мы": "we", "наш": "we", "вы": "you", "ваш": "you", "ты": "you", "твой": "you"}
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


def _gendered(sentence: Sentence, after_other: set[str]) -> Iterator[tuple[str, Word, bool]]:
    """Each gender that may be the narrator's, its word, and whether «я» stands with it."""
    for word in sentence.words:
        if not (gender := _gender(word)) or word.frozen:
            continue
        clause = word.clause()
        if pronoun := next((other for other in clause if other.form == "я"), None):
            between = [other for other in clause if pronoun.index < other.index < word.index]
            turns = any(other.pos == "CONJ" for other in between) and any(
                _could_be_subject(o, gender) for o in between[-2:]
            )
            joined = any(other.pos == "CONJ" for other in clause if word.index < other.index < pronoun.index)
            if not turns and not joined:
                yield gender, word, True
        elif word.pos == "VERB" or word.lemma in ("рад", "готовый", "уверенный", "согласный", "должный"):
            nearest = next((o for o in word.preceding() if o.form == "я" or _could_be_subject(o, gender)), None)
            has_own = any(_is_subject_of(other, word, gender) for other in clause)
            if not has_own and (
                nearest.form == "я" or (nearest.pos == "NOUN" and not nearest.has("anim"))
                if nearest
                else gender not in after_other
            ):
                yield gender, word, False


def find_narrator(sentences: Iterable[Sentence]) -> Narrator:
    narrator, after_other = Narrator({}, {}, {}, {}, {}), set[str]()
    for sentence in sentences:
        for gender, word, explicit in _gendered(sentence, after_other):
            (narrator.genders if explicit else narrator.implied_genders).setdefault(gender, word)
        people = [w for w in sentence.words if w.form in ("он", "она") or w.has("NOUN", "anim", "nomn", "sing")]
        after_other = {gender for gender in _GENDERS for word in people if word.has(gender)}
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
