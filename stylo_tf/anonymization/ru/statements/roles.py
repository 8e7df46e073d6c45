"""Who does what to whom. The parser often errs, so case, agreement and word order decide."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.statements.classes import word_set
from stylo_tf.anonymization.ru.syntax.grammar import case_of, cases_of

AGENT, PATIENT, ADDRESSEE = "agent", "patient", "datv"

_CONVERSES = word_set("words", "converses")
_PREDICATES = ("VERB", "PRTS", "ADJS", "PRED", "INFN", "GRND")
_NOMINALS = ("NOUN", "NPRO", "UNKN")
_MODIFIERS = ("ADJF", "PRTF", "NUMB", "NUMR")
_DIRECT = frozenset({"nomn", "accs"})
_NOBODY = ("это", "что", "то", "все", "себя", "кто")


class Participant(NamedTuple):
    """`role` is the agent, the patient, a preposition or a case. It is not `sure` where only word order shows it."""

    word: Word
    role: str
    predicate: Word | None
    sure: bool = True

    @property
    def seat(self) -> Word:
        """A word of the clause in which it has this role."""
        return self.predicate or self.word

    @property
    def identity(self) -> str:
        """A verb stands for the «я» or «мы» that it implies."""
        return ("мы" if self.word.has("plur") else "я") if self.word.pos == "VERB" else self.word.lemma

    @property
    def is_person(self) -> bool:
        return self.word.pos in ("NPRO", "VERB") or self.word.has("anim")


def is_converse(predicate: Word) -> bool:
    return predicate.lemma in _CONVERSES


def is_reflexive(predicate: Word) -> bool:
    return predicate.lemma.endswith(("ся", "сь"))


def _preposition(word: Word) -> str:
    before = next((other for other in word.preceding() if other.pos not in _MODIFIERS), None)
    return before.lemma if before and before.pos == "PREP" else ""


def _cases(word: Word) -> set[str]:
    """The tagger's choice between a nominative and a like accusative counts for nothing."""
    cases = cases_of(word)
    is_thing = word.has("inan") and not (word.has("sing") and word.lemma.endswith(("а", "я")) and word.has("femn"))
    return {*cases, *_DIRECT} if word.pos == "UNKN" or (is_thing and cases & _DIRECT) else cases


def _agrees(word: Word, verb: Word) -> bool:
    if verb.pos in ("INFN", "GRND") or verb.has("1per") or verb.has("2per"):
        return False
    is_one_of_several = word.after.form == "и" or word.before.form == "и"
    features = {"sing", "plur", "masc", "femn", "neut"} & verb.grammemes
    return word.pos == "UNKN" or is_one_of_several or any(features <= reading.grammemes for reading in word.readings)


def _subject_or_object(word: Word, predicate: Word, bare: Sequence[Word]) -> Participant:
    """For a word whose nominative and accusative are alike. `bare` are its clause's nouns with no preposition."""
    rivals = [other for other in bare if other is not word and _cases(other) & _DIRECT]
    if not _agrees(word, predicate) or any(_cases(other) == {"nomn"} for other in rivals):
        return Participant(word, PATIENT, predicate)
    if not predicate.has("tran") or any(
        "nomn" not in _cases(other) or not _agrees(other, predicate) for other in rivals
    ):
        return Participant(word, AGENT, predicate)
    return Participant(word, AGENT if word.index < predicate.index else PATIENT, predicate, sure=False)


def _cast(word: Word, predicate: Word | None, bare: Sequence[Word]) -> Participant:
    cases = _cases(word)
    if word not in bare:
        return Participant(word, _preposition(word) or "of", predicate)
    if predicate and predicate.has("pssv") and cases & {"ablt", "nomn"}:
        return Participant(word, PATIENT if "nomn" in cases else AGENT, predicate)
    if predicate and cases >= _DIRECT:
        return _subject_or_object(word, predicate, bare)
    role = AGENT if "nomn" in cases else PATIENT if "accs" in cases else case_of(word.readings[0]) or ""
    return Participant(word, role, predicate)


def _predicate(clause: Sequence[Word]) -> Word | None:
    predicates = [word for word in clause if word.pos in _PREDICATES and word.lemma != "быть"]
    return min(predicates, key=lambda word: _PREDICATES.index(word.pos), default=None)


def _continues(word: Word, previous: Word) -> bool:
    """«Директор Иванов» and «брат и сестра» have one role."""
    is_apposed = word.before is previous and word.is_name and bool(_cases(word) & _cases(previous) - {"gent"})
    return is_apposed or (word.before.form in ("и", "или") and word.before.before is previous)


def _named_in(clause: Sequence[Word], predicate: Word | None) -> Iterator[Participant]:
    previous = None
    nominals = [word for word in clause if word.pos in _NOMINALS and word.lemma not in _NOBODY]
    bare = [
        word
        for word in nominals
        if not _preposition(word) and not (word.before.pos == "NOUN" and word.pos == "NOUN" and "gent" in _cases(word))
    ]
    for word in nominals:
        previous = (
            previous._replace(word=word)
            if previous and _continues(word, previous.word)
            else _cast(word, predicate, bare)
        )
        yield previous


def _implied_agent(verb: Word, last: Participant | None) -> Participant | None:
    """The subject of an earlier clause, or else the narrator."""
    if last and (last.word.pos == "VERB" or _agrees(last.word, verb)) and not verb.has("1per"):
        return last._replace(predicate=verb, sure=True) if last.word.has("plur") == verb.has("plur") else None
    is_narrators = verb.has("1per") or verb.has("masc") or verb.has("femn")
    return Participant(verb, AGENT, verb) if is_narrators else None


def find_participants(clauses: Sequence[Sequence[Word]]) -> Iterator[Participant]:
    last: Participant | None = None
    for clause in clauses:
        predicate = _predicate(clause)
        named = list(_named_in(clause, predicate))
        agent = next((participant for participant in named if participant.role == AGENT), None)
        has_subject = agent or any(word.lemma in (*_NOBODY, "который") and word.has("nomn") for word in clause)
        if predicate and predicate.pos == "VERB" and not has_subject and (agent := _implied_agent(predicate, last)):
            yield agent
        last = agent or last
        yield from named
