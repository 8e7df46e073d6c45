"""The small words that turn a statement: negations, hedges, bounds, sources and causes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.statements.classes import CLASSES, Phrases, word_set
from stylo_tf.anonymization.ru.statements.quantities import UNITS

NEGATION = "negation"

_MARKERS = {
    kind: {name: Phrases(listed) for name, listed in lists.items()} for kind, lists in CLASSES["markers"].items()
}
_CAUSES = {name: Phrases(listed) for name, listed in CLASSES["causes"].items()}
_AUXILIARY = word_set("words", "auxiliary")
_NEGATING_PREFIXES = ("не", "без", "бес", "анти")
_ONLY_SEEM_NEGATED = (
    "недел",
    "немног",
    "немал",
    "необходим",
    "нередк",
    "непрем",
    "несмотря",
    "неужели",
    "непосредств",
    "недавн",
    "нескольк",
    "некотор",
    "неки",
    "немец",
    "немц",
    "небо",
    "неб",
    "нефт",
    "нерв",
    "бесед",
    "нейр",
)
_CONTENT = frozenset({"NOUN", "VERB", "INFN", "ADJF", "ADJS", "PRTF", "PRTS", "GRND", "ADVB", "PRED", "COMP", "UNKN"})


@dataclass(frozen=True, eq=False)
class Marker:
    """A `firm` one needs a counterpart in a draft. A negation's `targets` are the words that it negates."""

    kind: str
    firm: bool
    words: Sequence[Word]
    targets: Sequence[Word] = ()
    is_question: bool = False


@dataclass(frozen=True)
class Link:
    """One thing is given as the reason for another."""

    words: Sequence[Word]
    cause: Sequence[Word]
    effect: Sequence[Word]


def has_negating_prefix(word: Word) -> bool:
    is_content = word.pos in _CONTENT and len(word.form) > 5 and not word.is_name
    return is_content and word.form.startswith(_NEGATING_PREFIXES) and not word.form.startswith(_ONLY_SEEM_NEGATED)


def is_negated(word: Word, markers: Sequence[Marker]) -> bool:
    """Also by «менее» or «мало» before it."""
    negations = (marker for marker in markers if marker.kind == NEGATION)
    return any(word in marker.targets or marker.words[-1] is word.before for marker in negations)


def _targets(negation: Word) -> list[Word]:
    clause, targets = negation.clause(), []
    for word in (word for word in clause if word.index > negation.index and word.pos in _CONTENT):
        if not word.has("Apro") or word.lemma == "весь":
            targets.append(word)
            if word.lemma not in _AUXILIARY:
                return targets
    # «Денег нет», «звонить не стал».
    earlier = [word for word in clause if word.index < negation.index and word.pos in ("NOUN", "INFN")]
    return targets if negation.pos == "PREP" or (negation.form == "не" and not targets) else [*targets, *earlier[-1:]]


def _is_idle_negation(word: Word) -> bool:
    """«Пока не стемнело», «не знаете ли», and a «нет» that is a whole reply."""
    clause = word.clause()
    until = (
        any(other.form == "пока" for other in clause[:2]) and word.after.has("perf") and clause[0].before.form == ","
    )
    return (word.form == "нет" and len(clause) <= 2 and not any(other.pos == "NOUN" for other in clause)) or (
        word.form == "не" and (until or word.after.after.form == "ли")
    )


def _is_approximate(word: Word) -> bool:
    """«Минут сорок» and «часов в 8»."""
    number = word.after.after if word.after.form in ("в", "на", "через") else word.after
    return word.lemma in UNITS and word.has("NOUN", "plur") and word.before.pos[:3] != "NUM" and number.pos[:3] == "NUM"


def _listed_markers(sentence: Sentence, kind: str) -> Iterator[Marker]:
    words, lists, negates = sentence.words, _MARKERS[kind], kind == NEGATION
    idle = {word for found in lists["unless"].find(words) for word in found}
    taken: set[Word] = set()
    for found in lists["firm"].find(words):
        if taken.isdisjoint(word for word in found if not word.is_mark):
            taken.update(found)
            if found[0].form == "ничего" and any(word.form in ("не", "нет") for word in found[0].clause()):
                continue
            firm = idle.isdisjoint(found) and not (negates and _is_idle_negation(found[0]))
            yield Marker(kind, firm, found, _targets(found[0]) if negates else ())
    loose = [*lists["loose"].find(words), *([word] for word in words if negates and has_negating_prefix(word))]
    for found in loose:
        if kind == "source" and (found[0].has("1per") or found[0].pos == "INFN"):
            continue
        if taken.isdisjoint(found) and not all(word.is_mark for word in found):
            taken.update(found)
            yield Marker(kind, False, found)
        elif found[0].is_mark and not found[0].after.is_mark and found[0].after.pos == "NUMB":
            yield Marker(kind, False, [found[0].after])


def find_markers(sentence: Sentence) -> Iterator[Marker]:
    for kind in _MARKERS:
        yield from _listed_markers(sentence, kind)
    yield from (Marker("extent", True, [word]) for word in sentence.words if _is_approximate(word))
    if sentence.is_question and sentence.first:
        # «Кто такое ест?» may become «Такое не едят», and «Может, зайти?» is no firm hedge.
        yield from (Marker(kind, False, [sentence.first], is_question=True) for kind in (NEGATION, "hedge"))


def find_links(sentence: Sentence, previous: Sentence | None) -> Iterator[Link]:
    words = sentence.words
    for side, phrases in _CAUSES.items():
        for found in phrases.find(words):
            before = [word for word in words if word.index < found[0].index and not word.is_mark]
            after = [word for word in words if word.index > found[-1].index]
            if not before and side == "before_cause" and found[0].form in ("так", "поскольку", "из-за"):
                # «Так как шёл дождь, мы остались».
                comma = next((at for at, word in enumerate(after) if word.form == "," and at > 1), len(after))
                before, after = after[comma:], after[:comma]
            before = before or (previous.words if previous else [])
            yield Link(found, *((after, before) if side == "before_cause" else (before, after)))
