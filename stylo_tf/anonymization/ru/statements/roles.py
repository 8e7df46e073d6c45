"""Who does what to whom. The parser often errs, so case and word order have the first word."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.statements.classes import word_set
from stylo_tf.anonymization.ru.syntax.grammar import case_of

AGENT, PATIENT = "agent", "patient"

_CONVERSES = word_set("words", "converses")
_PREDICATES = ("VERB", "PRTS", "ADJS", "PRED", "INFN", "GRND")
_NOMINALS = ("NOUN", "NPRO", "UNKN")
_MODIFIERS = ("ADJF", "PRTF", "NUMB", "NUMR")


class Participant(NamedTuple):
    """`role` is the agent, the patient, or a case with its preposition."""

    word: Word
    role: str
    predicate: Word | None


def is_converse(predicate: Word) -> bool:
    return predicate.lemma in _CONVERSES


def takes_an_object(predicate: Word) -> bool:
    return predicate.has("tran")


def same_voice(first: Word, second: Word) -> bool:
    return first.lemma.endswith(("ся", "сь")) == second.lemma.endswith(("ся", "сь"))


def _preposition(word: Word) -> str:
    before = next((other for other in word.preceding() if other.pos not in _MODIFIERS), None)
    return before.lemma if before and before.pos == "PREP" else ""


def _agrees(word: Word, verb: Word) -> bool:
    features = {"sing", "plur", "masc", "femn", "neut"} & verb.grammemes
    if word.lemma in ("я", "ты", "мы", "вы") or word.pos == "UNKN":
        return True
    return any({"nomn", *features} <= reading.grammemes for reading in word.readings)


def _cases(word: Word) -> set[str | None]:
    return {"nomn", "accs"} if word.pos == "UNKN" else {case_of(reading) for reading in word.readings}


def _is_subject(word: Word, predicate: Word, clause: Sequence[Word]) -> bool:
    """For a word whose nominative and accusative are alike."""
    if predicate.pos in ("INFN", "GRND") or predicate.has("1per") or predicate.has("2per") or not _agrees(word, predicate):
        return False
    rivals = [_cases(other) for other in clause if other is not word and other.pos in _NOMINALS and not _preposition(other)]
    if {"nomn"} in rivals and word.before.pos not in _NOMINALS:
        return False
    return word.index < predicate.index or not predicate.has("tran") or {"accs"} in rivals


def _role(word: Word, predicate: Word | None, clause: Sequence[Word]) -> str:
    cases = _cases(word)
    if preposition := _preposition(word):
        return preposition
    if word.before.pos == "NOUN" and "gent" in cases and word.pos == "NOUN":
        return "of"
    if not predicate:
        return case_of(word.readings[0]) or ""
    passive = predicate.pos == "PRTS" or predicate.has("pssv")
    if passive and cases & {"ablt", "nomn"}:
        return PATIENT if "nomn" in cases else AGENT
    if {"nomn", "accs"} <= cases:
        return AGENT if _is_subject(word, predicate, clause) else PATIENT
    return AGENT if "nomn" in cases else PATIENT if "accs" in cases else case_of(word.readings[0]) or ""


def find_participants(clause: Sequence[Word]) -> Iterator[Participant]:
    predicates = [word for word in clause if word.pos in _PREDICATES and word.lemma != "быть"]
    predicate = min(predicates, key=lambda word: _PREDICATES.index(word.pos), default=None)
    previous: Participant | None = None
    for word in clause:
        if word.pos in _NOMINALS and word.lemma not in ("это", "что", "то", "все", "себя"):
            # «Директор Иванов» and «брат и сестра» have one role.
            continues = previous and (
                (
                    word.before is previous.word
                    and word.is_name
                    and case_of(word.readings[0]) == case_of(previous.word.readings[0])
                )
                or (word.before.form in ("и", "или") and word.before.before is previous.word)
            )
            previous = Participant(word, previous.role if previous and continues else _role(word, predicate, clause), predicate)
            yield previous
