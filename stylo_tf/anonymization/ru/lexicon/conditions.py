"""The conditions that lexicon entries put on their context. `data/ru/lexicon/README.md` defines them."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.syntax.disambiguation import attributes_of, preposition_of
from stylo_tf.anonymization.ru.syntax.grammar import ATTRIBUTES, PERSONAL_PRONOUNS, VERBAL, bare_preposition, case_of
from stylo_tf.anonymization.ru.syntax.word_classes import word_class, word_set
from stylo_tf.text.typography import DASH, ELLIPSIS

# The subordinators whose clause completes a word, and does not merely go with it.
_COMPLEMENTISERS = word_class("question_words") - {"кого", "кому", "чем", "неужели"}
_COMPLEMENTISERS |= word_set("чтобы чтоб будто какой насколько")
_KIND_OF_CASE = {"accs": "obj", "gent": "gen", "datv": "dat", "ablt": "ins"}

_CLASSES = {
    **dict.fromkeys(VERBAL, "VERB"),
    **{"ADJF": "ADJ", "ADJS": "ADJ", "ADVB": "ADV", "PRED": "ADV", "NPRO": "PRON"},
    **{"NUMR": "NUM", "NUMB": "NUM", "PRCL": "PART", "PNCT": "PUNCT"},
}


def labels_of(word: Word) -> set[str]:
    """Everything that a lexicon condition may call this word: form, lemma and classes."""
    labels = {word.form, word.lemma, word.pos, _CLASSES.get(word.pos, word.pos)}
    if word.is_name:
        labels.add("NAME")
    if word.pos == "NPRO":
        labels.add("PERSON" if word.lemma in PERSONAL_PRONOUNS - {"оно"} or "кто" in word.lemma else "THING")
    elif word.pos == "NOUN":
        labels.add("PERSON" if word.has("anim") else "THING")
    return labels


class Site(NamedTuple):
    """The words that a lexicon member matched."""

    first: Word
    last: Word
    sentence: Sentence

    def holds(self, word: Word) -> bool:
        return self.first.index <= word.index <= self.last.index

    @property
    def words(self) -> list[Word]:
        return [self.first, *islice(self.first.following(), self.last.index - self.first.index)]

    @property
    def head(self) -> Word:
        if self.first is self.last and self.first.pos in ATTRIBUTES:
            # The parser often misses this attachment, and agreement does not.
            noun = next((word for word in self.first.following() if word.pos not in ATTRIBUTES), None)
            if noun and noun.pos == "NOUN" and self.first in attributes_of(noun):
                return noun
        return next((word.head for word in self.words if not self.holds(word.head)), self.first.head)

    @property
    def children(self) -> list[Word]:
        return [child for word in self.words for child in word.children if not self.holds(child)]


class Condition(NamedTuple):
    key: str
    values: frozenset[str]
    negated: bool

    def holds(self, site: Site) -> bool:
        # To forbid, a suspicion is enough; to allow, the evidence must be firm.
        found = _EVIDENCE[self.key](site, self.negated)
        return self.values.isdisjoint(found) == self.negated


def _labels(words: Iterable[Word]) -> Iterator[str]:
    for word in words:
        yield from labels_of(word)


def _run(words: Iterator[Word], forward: bool) -> Iterator[str]:
    """Labels of the adjacent word, then the phrases that start with it."""
    near = list(islice(words, 4))
    yield from _labels(near[:1]) if near else ["PUNCT"]
    for length in range(2, len(near) + 1):
        phrase = near[:length] if forward else near[length - 1 :: -1]
        yield "_".join(word.form for word in phrase)
        yield "_".join(word.lemma for word in phrase)


def _reach(site: Site, loosely: bool) -> list[Word]:
    """Dependents in the same clause; loosely, also the neighbours that the parser may have missed."""
    clause = site.first.clause()
    if not loosely:
        return [child for child in site.children if child in clause]
    near = [word for word in clause if -2 <= word.index - site.last.index <= 3 and not site.holds(word)]
    return [*site.children, *near]


def _complements(site: Site, loosely: bool) -> list[Word]:
    nominals = (word for word in _reach(site, loosely) if word.pos in ("NOUN", "NPRO"))
    return [word for word in nominals if not word.relation.startswith("nsubj") and not preposition_of(word)]


def _objects(site: Site, loosely: bool) -> list[Word]:
    found = _complements(site, loosely)
    return [word for word in found if word.relation == "obj" or case_of(word.readings[0]) == "accs"]


def _subjects(site: Site) -> list[Word]:
    verb = site.first
    for _ in range(3):
        if subjects := verb.dependents("nsubj"):
            return subjects
        if verb.relation not in ("conj", "xcomp", "advcl"):
            break
        verb = verb.head
    return [verb.head] if verb.pos == "PRTF" and verb.head else []


def _prepositions(site: Site, loosely: bool) -> Iterator[str]:
    found = [site.last.after, *(preposition_of(word) for word in _reach(site, loosely))]
    for word in found:
        if word and word.pos == "PREP" and not site.holds(word):
            yield from ("any", word.form, bare_preposition(word.form))


def _governing(site: Site, _: bool) -> list[str]:
    word = preposition_of(site.first)
    return ["any", word.form, bare_preposition(word.form)] if word else []


def _dependent_kinds(site: Site, loosely: bool) -> Iterator[str]:
    for word in _complements(site, loosely):
        yield _KIND_OF_CASE.get(case_of(word.readings[0]), "")
        if word.relation == "obj" and loosely:
            yield "obj"
    if site.last.after.pos == "INFN" or any(word.pos == "INFN" for word in _reach(site, loosely)):
        yield "inf"
    end = site.last.clause()[-1]
    opens_clause = end.after.form == "," and not _COMPLEMENTISERS.isdisjoint(
        (end.after.after.lemma, end.after.after.form)
    )
    own_clause = end.index - site.last.index <= 1 or any(child.relation == "ccomp" for child in site.children)
    if (opens_clause and (own_clause or loosely)) or (loosely and end.after.form == ":"):
        yield "clause"
    if site.first.pos == "NOUN" and attributes_of(site.first):
        yield "attr"
    if _subjects(site):
        yield "subj"


def _positions(site: Site, _: bool) -> Iterator[str]:
    starts, ends = site.first.before.is_mark, site.last.after.is_mark
    positions = {
        "opening": site.first is site.sentence.first,
        "start": starts,
        "end": ends,
        "aside": starts and ends,
        "tag": site.first.index in site.sentence.tags,
        "question": site.sentence.is_question,
    }
    return (name for name, holds in positions.items() if holds)


def _negation(site: Site, loosely: bool) -> list[str]:
    negated = [site.first, site.head] if loosely or site.first.pos not in VERBAL else [site.first]
    return [""] if any(word.before.form in ("не", "ни") for word in negated) else []


def _grammemes(site: Site, loosely: bool) -> frozenset[str]:
    """Tenses belong to finite verbs here, though OpenCorpora gives them to participles too."""
    word = site.first
    grammemes = frozenset().union(*(reading.grammemes for reading in word.readings)) if loosely else word.grammemes
    return grammemes if word.pos == "VERB" or loosely else grammemes - {"past", "pres", "futr"}


def _neighbours(site: Site, loosely: bool) -> Iterator[str]:
    return _labels([site.head, *site.children, *(_reach(site, loosely) if loosely else ())])


def _runs_from(first: Word, _: Sentence) -> list[tuple[str, ...]]:
    words = [first, *first.following()]
    return [tuple(_run(iter(words[at : at + 3]), forward=True)) for at in range(len(words))]


def _elsewhere(site: Site, _: bool) -> Iterator[str]:
    first = site.sentence.words[0]
    runs = site.sentence.once(_runs_from, first)
    return chain(*runs[: site.first.index - first.index], *runs[site.last.index - first.index + 1 :])


_EVIDENCE: dict[str, Callable[[Site, bool], Iterable[str]]] = {
    "next": lambda site, _: _run(site.last.following(), forward=True),
    "prev": lambda site, _: _run(site.first.preceding(), forward=False),
    "with": _neighbours,
    "head": lambda site, _: labels_of(site.head),
    "subj": lambda site, _: _labels(_subjects(site)),
    "obj": lambda site, loosely: _labels(_objects(site, loosely)),
    "near": _elsewhere,
    "prep": _prepositions,
    "under": _governing,
    "has": _dependent_kinds,
    "form": _grammemes,
    "at": _positions,
    "neg": _negation,
}


def _spelled(value: str) -> str:
    if "-" not in value and "." not in value:
        return value
    return "_".join({"-": DASH, "...": ELLIPSIS}.get(word, word) for word in value.split("_"))


def _values(value: str) -> Iterable[str]:
    try:
        return word_class(value[1:]) if value.startswith("@") else [value]
    except KeyError:
        raise ValueError(f"cannot read the class {value!r}") from None


@cache
def _parse_condition(item: str) -> Condition:
    key, _, values = item.removeprefix("!").partition("=")
    if key not in _EVIDENCE or (key == "neg") == bool(values):
        raise ValueError(f"cannot read the condition {item!r}")
    words = chain.from_iterable(map(_values, values.split("/")))
    return Condition(key, frozenset(map(_spelled, words)), item.startswith("!"))


def parse_conditions(text: str) -> tuple[Condition, ...]:
    return tuple(map(_parse_condition, text.split()))
