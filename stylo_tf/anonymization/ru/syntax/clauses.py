"""Cautious tests of clause structure. They read marks and conjunctions, which mislead less than the parser does."""

from collections.abc import Iterable, Sequence

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.syntax.grammar import GENDERS, NUMBERS, PREDICATES, case_of
from stylo_tf.text.tokens import STOPS

_SUBORDINATORS = (
    "что чтобы чтоб если ежели когда хотя хоть пока как будто словно точно где куда откуда кто кого кому чем чего "
    "который чей какой почему зачем отчего сколько насколько ли ибо поскольку пусть раз коли кабы едва лишь дабы нежели"
)
SUBORDINATORS = frozenset(_SUBORDINATORS.split())
NEGATIONS = frozenset({"не", "ни", "нет"})
CONDITIONAL = frozenset({"бы", "б"})
ENCLITICS = frozenset({"бы", "б", "же", "ж", "ли", "ль", "было", "уж", "ведь"})
COORDINATORS = frozenset({"и", "а", "но", "или", "да", "либо", "ни", "то"})
_LINKING_VERBS = {
    "быть",
    "стать",
    "становиться",
    "казаться",
    "показаться",
    "бывать",
    "сделаться",
    "оказаться",
    "значить",
}
_PERSONS = {"я": "1per", "мы": "1per", "ты": "2per", "вы": "2per"}


def is_finite(word: Word) -> bool:
    return word.pos == "VERB" and word.sure


def is_full_verb(word: Word) -> bool:
    return is_finite(word) and word.lemma not in _LINKING_VERBS and not word.has("impr")


def opens_clause(word: Word) -> bool:
    return word.before.is_mark or word.before.form in ("но", "а", "что", "и")


def has_predicate(words: Iterable[Word]) -> bool:
    return any(word.pos in PREDICATES and word.sure for word in words)


def has_subordinator(words: Iterable[Word]) -> bool:
    return any(word.form in SUBORDINATORS or word.lemma in SUBORDINATORS for word in words)


def word_count(words: Iterable[Word]) -> int:
    return sum(not word.is_mark for word in words)


def is_enclosed(word: Word) -> bool:
    """Whether a bracket or a quotation is open at this word."""
    earlier = [other.form for other in word.preceding()]
    return earlier.count("(") > earlier.count(")") or earlier.count("“") > earlier.count("”")


def is_plain_statement(sentence: Sentence) -> bool:
    """Ends in a full stop, with no speech tag and no other stop inside."""
    inner = {word.form for word in sentence.words[:-1]}
    return sentence.words[-1].form == "." and not sentence.tags and inner.isdisjoint(STOPS)


def agrees_as_subject(subject: Word, verb: Word) -> bool:
    reading = subject.readings[0]
    if subject.is_name and not reading.known:
        return verb.pos == "VERB" and subject.relation == "nsubj" and subject.head is verb
    if (
        verb.pos != "VERB"
        or subject.pos not in ("NOUN", "NPRO")
        or case_of(reading) != "nomn"
        or reading.grammemes & NUMBERS != verb.grammemes & NUMBERS
    ):
        return False
    if verb.has("past"):
        return subject.form in _PERSONS or subject.has("plur") or bool(reading.grammemes & verb.grammemes & GENDERS)
    return verb.has(_PERSONS.get(subject.form, "3per"))


def has_own_subject(clause: Sequence[Word]) -> bool:
    """Whether a clause has a predicate together with its subject."""
    subjects = [word for word in clause if word.is_subject_pronoun or word.relation.startswith("nsubj")]
    if any(word.pos in ("ADJS", "PRTS") and subject.head is word for word in clause for subject in subjects):
        return True
    return any(agrees_as_subject(subject, verb) for verb in filter(is_finite, clause) for subject in subjects)


def is_subject_this(this: Word, verb: Word) -> bool:
    """Whether «это» is this verb's subject, and no pointer as in «это пришел брат»."""
    agrees = verb.has("past", "neut") or verb.has("3per", "sing")
    return is_finite(verb) and agrees and all(subject is this for subject in verb.dependents("nsubj"))


def verb_after(word: Word) -> Word:
    """The next word, past a «не»."""
    return word.after.after if word.after.form == "не" else word.after


def with_negation(verb: Word) -> Word:
    """Where a verb begins, counting its «не»."""
    return verb.before if verb.before.form == "не" else verb
