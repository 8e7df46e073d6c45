"""Cuts words into clauses, and tests them by marks and conjunctions, which mislead less than the parser does."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby, takewhile

from stylo_tf.anonymization.engine.sentence import EDGE, Word
from stylo_tf.anonymization.ru.syntax.grammar import GENDERS, NUMBERS, PREDICATES, case_of
from stylo_tf.anonymization.ru.syntax.word_classes import word_class, word_set
from stylo_tf.text.typography import CLOSING_QUOTE, OPENING_QUOTE

SUBORDINATORS = word_class("subordinators")
COORDINATORS = word_class("coordinators")
CONTRASTS = word_class("contrasts")
ENCLITICS = word_class("enclitics")
NEGATIONS = word_set("не ни нет")
CONDITIONAL = word_set("бы б")
# These have become prepositions or adverbs, or give a reason.
FROZEN_GERUNDS = word_set(
    "судя начиная смотря исходя считая включая исключая говоря молча шутя кончая являясь стоя сидя лежа погодя будучи "
    "спустя благодаря учитывая имея зная желая быв став смогши"
)
_LINKING_VERBS = word_class("linking_verbs")
# Deeper inside a clause, these are adverbs or nouns.
_WEAK_SUBORDINATORS = word_set("раз лишь точно едва хоть словно будто")
_IN_ASIDES = {word for phrase in word_class("parentheticals") for word in phrase.split("_")} | word_set(
    "видишь видите знаешь знаете понимаешь понимаете говорят говорит говорю бывало значит правда наконец верно "
    "признаюсь помню пожалуйста словом напротив однако ли глядишь"
)
_PERSONS = {"я": "1per", "мы": "1per", "ты": "2per", "вы": "2per"}


def is_finite(word: Word) -> bool:
    return word.pos == "VERB" and word.sure


def is_full_verb(word: Word) -> bool:
    return is_finite(word) and word.lemma not in _LINKING_VERBS and not word.has("impr")


def is_true_gerund(word: Word) -> bool:
    return word.pos == "GRND" and word.sure and word.form not in FROZEN_GERUNDS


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


def verb_after(word: Word) -> Word:
    """The next word, past a «не»."""
    return word.after.after if word.after.form == "не" else word.after


def with_negation(verb: Word) -> Word:
    """Where a verb begins, counting its «не»."""
    return verb.before if verb.before.form == "не" else verb


def clause_before(word: Word) -> list[Word]:
    """Nearest first."""
    return list(takewhile(lambda earlier: not earlier.is_mark, word.preceding()))


def clause_after(word: Word) -> list[Word]:
    return list(takewhile(lambda later: not later.is_mark, word.following()))


def parts_of(words: Iterable[Word], at: Collection[str] = ()) -> list[list[Word]]:
    """The runs of words between the marks `at`: by default, between any but quotation marks."""

    def parts(mark: Word) -> bool:
        return mark.form in at if at else mark.form not in (OPENING_QUOTE, CLOSING_QUOTE)

    kept = (word for word in words if not word.is_mark or parts(word))
    return [list(run) for is_mark, run in groupby(kept, lambda word: word.is_mark) if not is_mark]


def is_subordinate(part: Sequence[Word]) -> bool:
    opening = 1 + (part[0].form in COORDINATORS)
    return any(
        (word.form in SUBORDINATORS or word.lemma in SUBORDINATORS)
        and (place < opening or word.form not in _WEAK_SUBORDINATORS)
        for place, word in enumerate(part)
    )


def is_aside(part: Sequence[Word]) -> bool:
    return all(word.form in _IN_ASIDES or word.form in COORDINATORS for word in part)


def is_main(part: Sequence[Word]) -> bool:
    """Whether a run of words holds a predicate that hangs on no conjunction of its own."""
    states = has_predicate(part) or (len(part) > 1 and any(word.form == "нет" for word in part))
    return states and not is_subordinate(part) and not is_aside(part)


def stands_alone(part: Sequence[Word]) -> bool:
    """Whether a clause borrows no subject: it has its own, or needs none."""
    if has_own_subject(part):
        return True
    for word in part:
        neuter = is_finite(word) and word.has("past", "neut")
        if (word.pos == "PRED" and word.sure) or (word.form == "нет" and len(part) > 2) or neuter:
            return not neuter or any(other.has("NPRO", "datv") or other.form in ("это", "у") for other in part)
    return False


def finite_verbs(words: Iterable[Word]) -> list[Word]:
    return list(filter(is_finite, words))


def lacks_object(clause: Iterable[Word]) -> bool:
    """Before a transitive verb with no object, «что» may be that object."""
    return any(word.has("tran") and not word.dependents("obj", "ccomp", "xcomp") for word in clause)


def only_verb(words: Iterable[Word]) -> Word:
    """The one verb, gerund or participle among these words; or `EDGE`."""
    verbs = [word for word in words if word.pos in ("VERB", "GRND", "PRTF", "PRTS")]
    return verbs[0] if len(verbs) == 1 else EDGE
