"""Cuts a sentence into clauses, and each clause into the phrases that move only as a whole."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.engine.statistics.usage import Usage
from stylo_tf.anonymization.pricing.function_words import (
    CONNECTIVES,
    ENCLITICS,
    LEANING_BACK,
    LEANING_FORWARD,
    NOUN_PREPOSITIONS,
    PREPOSITION_ADVERBS,
    RELATIVE_LEMMAS,
    THIRD_PERSON,
    TIME_ADVERBS,
    TIME_NOUNS,
)
from stylo_tf.anonymization.ru.context import Context
from stylo_tf.anonymization.ru.syntax.grammar import ATTRIBUTES, CASES, PREDICATES, case_of
from stylo_tf.anonymization.ru.syntax.inflection import Inflector
from stylo_tf.text.typography import DASH

Phrase = tuple[Word, ...]

NUMERALS = frozenset({"NUMR", "NUMB"})
NOUNS = frozenset({"NOUN", "UNKN"})
NOMINAL = frozenset({*NOUNS, *NUMERALS, *ATTRIBUTES, "NPRO"})
HEADS = frozenset({*PREDICATES, "INFN", "GRND"})
_TIGHT_RELATIONS = {"fixed", "flat", "compound", "nummod", "amod", "det", "case", "appos"}
_NAMED_THINGS = {"город", "село", "деревня", "поселок", "река", "озеро", "остров", "гора", "штат", "улица", "фильм"}
_ACTION_ENDINGS = ("ние", "тие", "ция", "ка", "ство")
_CLAUSE_RELATIONS = {"nsubj", "obl", "advmod"}
_IDIOM_PAIRS, _IDIOM_LIFT, _TWO_NOUN_IDIOM_LIFT = 5, 150, 30


def is_border(word: Word) -> bool:
    if word.form in ("то", "тем") and (word.before.pos == "PREP" or word.after.pos in NOUNS | ATTRIBUTES):
        return word.after.is_mark
    if word.form == DASH and word.before.pos == word.after.pos == "NUMB":
        return False
    return word.is_mark or word.form in CONNECTIVES or word.lemma in RELATIVE_LEMMAS


def clauses(sentence: Sentence) -> Iterator[list[Word]]:
    """The runs of words between marks and connectives."""
    return (list(run) for border, run in groupby(sentence.words, is_border) if not border)


def possible_cases(word: Word, inflector: Inflector) -> frozenset[str]:
    """Every case that this spelling can be, whatever the tagger made of it."""
    forms = [form for form in inflector.paradigm(word.lemma) if form.word == word.form]
    return frozenset(map(case_of, [*forms, *word.readings])) - {""} if forms else CASES


def _is_governed(noun: Word) -> bool:
    """Whether a preposition or a date opens the run of nouns that ends here."""
    run = list(takewhile(lambda word: word.pos in NOMINAL - {"NPRO"}, (noun, *noun.preceding())))
    return run[-1].before.pos == "PREP" or (run[-1].pos == "NUMB" and noun.lemma in TIME_NOUNS)


def _serves_the_verb(first: Word, inflector: Inflector) -> bool:
    """Whether the parser and the endings agree that a subject or an object begins at this word."""
    core = first
    while core.head.index > core.index and core.head.pos in NOMINAL:
        core = core.head
    verb, genitive = core.head, "gent" in possible_cases(first, inflector)
    if first.is_name and first.before.has("anim") and "nomn" in possible_cases(first.before, inflector):
        return False
    if core.relation.startswith("nsubj") and verb.pos in HEADS and core.pos in NOUNS:
        # «В селе Батурино» is one phrase, and «в этом эпизоде Андрей» two.
        named = first.is_name and not first.before.is_name and first.before.lemma not in _NAMED_THINGS
        return not genitive or (named and not first.before.has("anim") and len(verb.dependents("nsubj")) == 1)
    return core.relation == "obj" and verb.has("tran") and (first.pos in NUMERALS or not genitive)


def _continues_noun(word: Word, noun: Word, inflector: Inflector) -> bool:
    if word.pos == "PREP":
        adverbial = word.head.relation.startswith("obl") and word.head.head.pos in HEADS
        dates = word.head.lemma in TIME_NOUNS and word.head.index > word.index
        # In «работал до выборов в 1990 году» the date is the noun's.
        if dates and _is_governed(noun) and word.head.head.index < word.index:
            return True
        # In «перестройка в 1990 году вокзала помогла» an action's noun has its own phrase.
        acts = noun.lemma.endswith(_ACTION_ENDINGS) and word.head.head.index > word.index
        if acts and (not dates or word.head.dependents("nmod")):
            return True
        return (word.form in NOUN_PREPOSITIONS and not dates) or not adverbial
    if word.pos == "INFN":
        return not noun.has("anim") and (word.head.pos not in HEADS or noun.has("gent"))
    if _is_governed(noun) and word.form not in THIRD_PERSON and _serves_the_verb(word, inflector):
        return False
    if word.form in THIRD_PERSON or word.pos in NUMERALS or word.is_name:
        return True
    if word.pos not in NOUNS | ATTRIBUTES:
        return word.form == "это" and noun.has("neut")
    same_case = case_of(word.readings[0]) == case_of(noun.readings[0])
    return same_case or "gent" in possible_cases(word, inflector)


def _holds(left: Word, right: Word, inflector: Inflector) -> bool:
    """Whether two neighbours must stay side by side."""
    if left.form in TIME_ADVERBS and right.form in TIME_ADVERBS:
        return True
    # The tagger takes these prepositions for adverbs.
    if (
        left.form in ("вокруг", "вкруг", "кругом", "мимо", "возле", "подле", "около", "впереди")
        and right.pos in NOMINAL
    ):
        return True
    if left.pos == "NPRO" and right.form == "вместе":
        return True
    dates_more = right.form in ENCLITICS | LEANING_BACK or is_border(right.after)
    governs = left.form in ("прежде", "раньше", "ранее", "позже", "позднее", "накануне") and right.pos in NOMINAL
    if governs and "gent" in possible_cases(right, inflector):
        return True
    if left.form in TIME_ADVERBS and not dates_more and (left.head is not right or right.pos in PREDICATES):
        return False
    if left.form in LEANING_FORWARD | {"то", "тем"} or left.pos in ("PREP", "PRCL", "CONJ", "PNCT", *NUMERALS):
        return left.form not in ENCLITICS | LEANING_BACK
    if right.form in ENCLITICS | LEANING_BACK or right.pos == "INTJ":
        return True
    if right.pos in ("PREP", "PRCL", "CONJ") and is_border(right.after):
        return True
    if "быть" in (left.lemma, right.lemma) and left.pos in HEADS and right.pos in HEADS:
        return True
    if left.pos in ATTRIBUTES or left.pos == "COMP":
        # In «другая в вашем положении» the adjective serves as a noun.
        described = right.pos == "PREP" and left.lemma in ("другой", "любой", "всякий", "каждый", "иной")
        return described or right.pos in NOMINAL - {"NPRO"} or (left.pos != "ADJF" and right.pos not in HEADS)
    if left.pos == "ADVB":
        modifies = right.pos in ("ADVB", "ADJS", "COMP", "PRED", "PRTF") or (right.pos == "ADJF" and left.head is right)
        return modifies or (left.form in PREPOSITION_ADVERBS and right.pos in NOMINAL | {"PREP"})
    if left.pos == "NPRO":
        owns = left.form in ("его", "ее", "их", "это") and right.pos in NOMINAL - {"NPRO"}
        lone_adjective = right.pos == "ADJF" and right.after.pos not in NOUNS | ATTRIBUTES
        return owns or lone_adjective or (right.form in ("с", "со", "из") and left.form not in ("я", "он", "она"))
    return left.pos in NOUNS and _continues_noun(right, left, inflector)


def is_idiom(one: Word, other: Word, usage: Usage) -> bool:
    """Whether the corpus keeps a noun and another word together so often that they may be one expression."""
    if "NOUN" not in (one.pos, other.pos) or one.has("nomn") or other.has("nomn"):
        return False
    together = usage.pair(one.lemma, other.lemma)
    by_chance = usage.lemma(one.lemma) * usage.lemma(other.lemma) / usage.words
    lift = _TWO_NOUN_IDIOM_LIFT if one.pos == other.pos else _IDIOM_LIFT
    return together >= _IDIOM_PAIRS and together > lift * by_chance


def _bound_spans(clause: Sequence[Word], context: Context) -> Iterator[tuple[int, int]]:
    """The first and last index of each stretch that stays whole. A wrong parse here only costs a candidate."""
    for left, right in pairwise(clause):
        if _holds(left, right, context.inflector):
            yield left.index, right.index
    for left, right in pairwise(word for word in clause if word.pos != "PREP"):
        if is_idiom(left, right, context.usage) and left.lemma not in TIME_NOUNS:
            yield left.index, right.index
    for word in clause:
        yield from ((phrase[0], phrase[-1]) for phrase in word.set_phrases)
        tight = word.relation.partition(":")[0] in _TIGHT_RELATIONS
        of_clause = word.head.pos in HEADS or (word.relation in _CLAUSE_RELATIONS and bool(word.head.dependents("cop")))
        if word.head in clause and word.pos not in PREDICATES and (tight or not of_clause):
            yield min(word.index, word.head.index), max(word.index, word.head.index)


def phrases(clause: Sequence[Word], context: Context) -> list[Phrase]:
    joined = {index for first, last in _bound_spans(clause, context) for index in range(first + 1, last + 1)}
    starts = [place for place, word in enumerate(clause) if place == 0 or word.index not in joined]
    return [tuple(clause[start:end]) for start, end in pairwise([*starts, len(clause)])]
