"""Which orders of a clause's phrases keep its meaning. Which of those read well is the model's to say."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations, pairwise, permutations, takewhile

from stylo_tf.anonymization.engine.sentence import EDGE, Sentence, Word
from stylo_tf.anonymization.pricing.function_words import (
    AUXILIARY_LEMMAS,
    CLAUSE_OPENERS,
    ENCLITICS,
    FOCUS_PARTICLES,
    LEANING_BACK,
    LINKING_LEMMAS,
    NEGATIONS,
    NOUN_PREPOSITIONS,
    QUANTIFIER_LEMMAS,
    THIRD_PERSON,
    TIME_ADVERBS,
    TIME_NOUNS,
)
from stylo_tf.anonymization.pricing.phrases import (
    HEADS,
    NOMINAL,
    NOUNS,
    NUMERALS,
    Phrase,
    clauses,
    is_border,
    phrases,
    possible_cases,
)
from stylo_tf.anonymization.pricing.roles import Role, role_of
from stylo_tf.anonymization.ru.context import Context
from stylo_tf.anonymization.ru.syntax.clauses import CONDITIONAL, agrees_as_subject, has_predicate
from stylo_tf.anonymization.ru.syntax.disambiguation import NAME_GRAMMEMES
from stylo_tf.anonymization.ru.syntax.grammar import ATTRIBUTES, CASES, PERSONAL_PRONOUNS, case_of
from stylo_tf.anonymization.ru.syntax.inflection import Inflector
from stylo_tf.text.tokens import STOPS
from stylo_tf.text.typography import CLOSING_QUOTE, DASH

_DIRECT_CASES = frozenset({"nomn", "accs"})
_ANNOUNCING = frozenset({"тот", "то", "такой", "столь", "настолько"})
_PROPER_ADJECTIVE = re.compile("(?:ов|ев|ин|ен)ск(?:ий|ая|ое|ие)$")
_AMOUNTS = frozenset({"мало", "много"})
_MOST_PHRASES = 12
_START = -1


@dataclass(frozen=True, eq=False)
class Clause:
    """`earlier[i]` are the phrases that stay before phrase `i`.

    No pair in `apart` may come to be neighbours; `_START` stands there for the clause's beginning.
    """

    phrases: list[Phrase]
    roles: list[Role]
    earlier: list[frozenset[int]]
    apart: frozenset[tuple[int, int]]

    def allows(self, order: Sequence[int]) -> bool:
        in_turn = all(self.earlier[number] <= set(order[:place]) for place, number in enumerate(order))
        return in_turn and self.apart.isdisjoint(pairwise([_START, *order]))

    def orders(self) -> list[tuple[int, ...]]:
        """The allowed orders in which one phrase moves, or two change places around a third."""
        plain, found = list(range(len(self.phrases))), []
        for old, new in permutations(plain, 2):
            order = list(plain)
            order.insert(new, order.pop(old))
            found.append(tuple(order))
        found += [(*plain[:at], at + 2, at + 1, at, *plain[at + 3 :]) for at in plain[:-2]]
        return list(filter(self.allows, dict.fromkeys(found)))


@dataclass(frozen=True, eq=False)
class _Part:
    """A phrase with its role. `head` is its verb or other predicate; `cases` are those of a bare noun phrase."""

    words: Phrase
    head: Word
    cases: frozenset[str]

    def has(self, forms: frozenset[str]) -> bool:
        return any(word.form in forms or word.lemma in forms for word in self.words)

    @property
    def is_adverb(self) -> bool:
        return not self.head and not any(word.pos in NOMINAL for word in self.words)

    @property
    def takes_scope(self) -> bool:
        counts = bool(self.cases) and any(word.pos in NUMERALS for word in self.words)
        return self.is_adverb or counts or self.has(QUANTIFIER_LEMMAS | FOCUS_PARTICLES | NEGATIONS)


def _part(phrase: Phrase, inflector: Inflector) -> _Part:
    head = next((word for word in phrase if word.pos in HEADS), EDGE)
    core = next((word for word in phrase if word.pos in NOMINAL | {"PREP"}), EDGE)
    if head or core.pos not in NOMINAL:
        return _Part(phrase, head, frozenset())
    if core.pos in NUMERALS:
        return _Part(phrase, head, CASES)
    attributes = list(takewhile(lambda word: word.pos in ATTRIBUTES, phrase[phrase.index(core) :]))
    agreeing = phrase[phrase.index(core) :][: len(attributes) + 1]
    cases = reduce(frozenset.intersection, (possible_cases(word, inflector) for word in agreeing))
    return _Part(phrase, head, (cases or CASES) - {"loct"} or CASES)


def _same_kind(one: Word, other: Word) -> bool:
    if one.pos in NOMINAL and other.pos in NOMINAL:
        return case_of(one.readings[0]) == case_of(other.readings[0]) or not (one.sure and other.sure)
    return one.pos == other.pos != "VERB"


def _opens_freely(first: Word) -> bool:
    """Whether the first phrase owes its place to nothing before the clause."""
    borders = list(takewhile(is_border, first.preceding()))
    earlier = borders[-1].before if borders else EDGE
    if any(not word.is_mark and word.form not in CLAUSE_OPENERS for word in borders):
        asks = first.before.lemma in ("который", "неужели", "разве", "куда", "почему", "отчего")
        return asks and (first.pos == "VERB" or (first.pos == "NPRO" and first.form not in THIRD_PERSON))
    # A capital that may be a name's, or only a verse's, cannot be taken into the clause.
    doubtful_capital = first.is_name and first.readings[0].known and not first.grammemes & NAME_GRAMMEMES
    doubtful_capital |= first.text.istitle() and bool(_PROPER_ADJECTIVE.search(first.form)) and not first.is_name
    # In «что и он» and «нигде и никого», «и» belongs to the phrase.
    if first.before.form == "и" and (first.form.startswith("ни") or first.before.before.form in CLAUSE_OPENERS):
        return False
    if first.before.form in (CLOSING_QUOTE, ")") or (doubtful_capital and not first.text.isupper()):
        return False
    if first.is_name and earlier and first.before.form in (DASH, ":", "("):
        return False
    if not earlier or any(word.form in (*STOPS, ";") for word in borders):
        return True
    if any(word.form in CLAUSE_OPENERS - {"и", "или", "а", "но"} for word in borders):
        return True
    opener = next((word for word in (first, *first.following()) if word.pos not in ("PREP", "PRCL")), EDGE)
    coordinated = _same_kind(earlier, opener) or (opener.relation == "conj" and opener.pos != "VERB")
    return first.is_subject_pronoun or not coordinated


def _closes_freely(last: Word) -> bool:
    """Whether nothing after the clause leans on its last phrase."""
    borders = list(takewhile(is_border, last.following()))
    later = borders[-1].after if borders else EDGE
    if not borders or borders[0].form in (*STOPS, ";") or [word.form for word in borders[:2]] == [",", DASH]:
        return True
    if last.pos == "VERB" and borders[0].form == ",":
        return True
    personal = last.pos == "NPRO" and last.lemma in PERSONAL_PRONOUNS and borders[0].form in (",", "и")
    if personal and (borders[0].after.form in ("что", "чтобы") or later.pos in ("INFN", "VERB") or later.form == "не"):
        return True
    if borders[0].form == "," and borders[0].after.form in ("если", "пока", "хотя", "ибо", "потому"):
        return True
    if any(word.form not in CLAUSE_OPENERS - {"что", "чтобы", "чтоб"} | {","} for word in borders):
        return False
    # «Я.» may be the next name's initial.
    if later.text == "Я" and later.after.form == ".":
        return False
    if later.pos in ("VERB", "GRND") or later.is_subject_pronoun or later.after.pos in ("VERB", "GRND"):
        return later.pos == "VERB" or later.is_subject_pronoun or not _same_kind(last, later)
    return later.relation.startswith("nsubj") and borders[0].form == "," and not _same_kind(last, later)


def _belongs_to(host: Word, enclitic: Word) -> bool:
    """Otherwise an enclitic stands second in its clause, whatever is first."""
    return host.lemma in ("тот", "то", "тотчас", "сейчас") or (host.pos == "VERB" and enclitic.form in CONDITIONAL)


def _is_shared(part: _Part) -> bool:
    """Whether an object serves the verb before «и» too, as in «испугал и удивил меня»."""
    verb = part.words[0].before
    link = verb.before.before if verb.before.form == "не" else verb.before
    return bool(part.cases) and verb.pos == link.before.pos == "VERB" and link.form in ("и", "или")


def _is_pinned(part: _Part) -> bool:
    words, first, last = part.words, part.words[0], part.words[-1]
    lone_attribute = all(
        word.pos in (*ATTRIBUTES, "PRCL", "CONJ", "INTJ") and word.form not in TIME_ADVERBS for word in words
    )
    second_place = any(word.form in ENCLITICS and not _belongs_to(word.before, word) for word in words)
    spills = any(not _within(phrase, words) for word in words for phrase in word.set_phrases)
    leads = part.head.pos == "GRND" or first.pos == "PRTF" or (part.head.has("impr") and is_border(first.before))
    dangles = last.pos in ("PREP", *NUMERALS) or last.form in NEGATIONS | FOCUS_PARTICLES
    paired = first.form == "ни" or any(word.form == "не" and word.after.form == "только" for word in words)
    stressed = not part.head and (first.form in NEGATIONS or last.form == "это" or part.has(_AMOUNTS))
    # «До тех пор» announces a clause, «он затем пришел» would tell why, and «ездит себе» has no object.
    announces = part.has(_ANNOUNCING) and last.after.form == ","
    settled = first.form in ("затем", "тут", "угодно") or (first.form == "все" and first.after.pos == "PREP")
    reflexive = last.lemma == "себя" and (first.pos == "PREP" or last.form != "себя")
    return any((lone_attribute, second_place, spills, leads, dangles, paired, stressed, announces, settled, reflexive))


def _within(indexes: range, words: Phrase) -> bool:
    return words[0].index <= indexes[0] and indexes[-1] <= words[-1].index


def _roles_rest_on_order(one: _Part, other: _Part, linked: bool) -> bool:
    shared = one.cases & other.cases
    return len(shared) > 1 or (bool(shared) and (linked or one.cases == other.cases or not shared & _DIRECT_CASES))


def _has_own_infinitive(heads: Sequence[Word]) -> bool:
    """Whether each of two verbs may have objects of its own, as in «велел слуге дать денег»."""
    infinitives = [head for head in heads if head.pos == "INFN"]
    governing = [head for head in heads if head not in infinitives[-1:]]
    return len(heads) > 1 and not (all if infinitives else any)(head.lemma in AUXILIARY_LEMMAS for head in governing)


def _stays_beside(part: _Part, verb: _Part, parts: Sequence[_Part], in_tag: bool) -> bool:
    """Whether a phrase must keep to its side of a predicate."""
    heads = [other.head for other in parts if other.head]
    equated = verb.head.lemma in LINKING_LEMMAS - {"быть"} and all(other.cases != {"ablt"} for other in parts)
    # «Будь я там» sets a condition, and «лег бы ты» gives advice.
    wishes = verb.head.has("impr") or (verb is parts[0] and verb.has(CONDITIONAL))
    cleft = parts[0].words[-1].form == "это"
    if (
        ("nomn" in part.cases and (equated or wishes or cleft))
        or (wishes and verb is parts[0])
        or (in_tag and not part.is_adverb)
    ):
        return True
    subject_leads = "nomn" in part.cases and part.words[0].index < verb.head.index
    # An impersonal verb's object stands where a subject would: «его тошнит».
    if verb.head.has("Impe") and part.cases:
        return True
    if subject_leads and (
        len(heads) > 1
        or verb.head.pos not in ("VERB", "PRTS")
        or (verb.head.has("tran") and part.words[0].pos != "NPRO")
    ):
        return True
    ahead = [head for head in heads if head.index < part.words[0].index]
    if len(heads) > 1 and (part.is_adverb or (verb.head in ahead[:-1] and "nomn" not in part.cases)):
        return True
    # What stands after an infinitive is its own, and a dative before the verb is not the infinitive's.
    if ahead and ahead[-1].pos == "INFN" and verb.head.index > part.words[0].index:
        return True
    if not ahead and "datv" in part.cases and verb.head is not heads[0]:
        return True
    if (verb.head.pos == "INFN" or ahead) and _has_own_infinitive(heads):
        return True
    others = [other for other in parts if other is not part and other.cases]
    linked = verb.head.lemma in LINKING_LEMMAS
    if (linked or verb.head.has("tran")) and any(_roles_rest_on_order(part, other, linked) for other in others):
        return True
    # «Автобус обогнал» and «обогнал автобус» differ unless another word is plainly the subject or the object.
    settled = verb.head.grammemes & {"1per", "2per"} or any(len(other.cases & _DIRECT_CASES) == 1 for other in others)
    return part.cases >= _DIRECT_CASES and verb.head.has("VERB", "tran") and not settled


def _may_describe(one: _Part, other: _Part) -> bool:
    """Whether a prepositional phrase may belong to the one before it, as in «насчет жизни в тюрьме»."""
    noun, first = one.words[-1], other.words[0]
    in_a_row = noun.after is first and first.pos == one.words[0].pos == "PREP"
    return in_a_row and noun.pos == "NOUN" and not (one.has(TIME_NOUNS) or other.has(TIME_NOUNS))


def _keep_order(one: _Part, other: _Part, parts: Sequence[_Part], in_tag: bool) -> bool:
    if one.head.pos == "INFN" and other.head.lemma in AUXILIARY_LEMMAS:
        return sum(bool(part.head) for part in parts) > 2
    if (one.head and other.head) or (one.takes_scope and other.takes_scope):
        return True
    if one.head or other.head:
        return _stays_beside(*((other, one) if one.head else (one, other)), parts, in_tag)
    if _may_describe(one, other):
        return True
    heads = [part.head for part in parts if part.head]
    if _has_own_infinitive(heads) and heads[0].index < one.words[0].index < heads[-1].index:
        return True
    linked = any(head.lemma in LINKING_LEMMAS for head in heads)
    return _roles_rest_on_order(one, other, linked)


def _would_attach(left: _Part, right: _Part) -> bool:
    """Whether two phrases, once neighbours, would read as one."""
    last, first = left.words[-1], right.words[0]
    if last.form in THIRD_PERSON | {"это", "все"} or last.pos in ATTRIBUTES:
        return first.pos in NOMINAL - {"NPRO"}
    if left.is_adverb:
        return first.pos in ("ADVB", "ADJF", "ADJS", "PRTF", "COMP", *NUMERALS) and not first.has("Apro")
    if last.pos in NOUNS:
        first = next((word for word in right.words if word.pos in NOMINAL | {"PREP"} | HEADS), first)
        owns = first.form in THIRD_PERSON and not last.is_name
        genitive = "gent" in right.cases and (first.pos != "NPRO" or owns)
        of_pronoun = last.is_name and right.words[-1].pos == "NPRO" and first.form not in ("с", "со")
        describes = first.form in NOUN_PREPOSITIONS and not right.has(TIME_NOUNS) and not of_pronoun
        return genitive or describes or (first.is_name and last.has("anim"))
    return False


def _subject(parts: Sequence[_Part]) -> _Part | None:
    """The phrase that is surely in the nominative, or else the one that the parser or the verb's ending picks."""
    verb = next((part.head for part in parts if part.head.pos == "VERB"), EDGE)
    possible = [part for part in parts if "nomn" in part.cases]
    tests: tuple[Callable[[_Part], bool], ...] = (
        lambda part: part.cases == {"nomn"},
        lambda part: any(word.relation.startswith("nsubj") for word in part.words),
        lambda part: verb.has("intr") and any(agrees_as_subject(word, verb) for word in part.words),
    )
    found = next((part for test in tests for part in possible if test(part)), None)
    # In «ему скучно» and «нам удалось» the dative stands where a subject would.
    impersonal = not verb or verb.has("neut") or verb.has("3per", "sing")
    leading = takewhile(lambda part: not part.head, parts if impersonal and not verb.has("tran") else ())
    return found or next((part for part in leading if "datv" in part.cases and not part.cases & {"nomn", "accs"}), None)


def _is_misjoined(part: _Part) -> bool:
    """Whether a phrase seems to have been joined by mistake with a subject or an adverb that follows it."""
    later, last = part.words[1:], part.words[-1]
    if part.head:
        return any(word.is_name for word in later)
    if part.cases and last.pos == "ADVB" and last.form not in TIME_ADVERBS | LEANING_BACK:
        return True
    return "nomn" not in part.cases and any(word.relation.startswith("nsubj") for word in later)


def _may_open_with_verb(words: Sequence[Word], parts: Sequence[_Part], dated: bool) -> bool:
    """A predicate that is moved to the front sounds like a folk tale, unless its subject was named before."""
    if any("nomn" in part.cases for part in parts) or any(word.relation.startswith("nsubj") for word in words):
        return False
    verb = next((word for word in words if word.pos == "VERB"), EDGE)
    goes_on = any(word.pos == "VERB" for word in words[0].preceding()) or (dated and verb.has("past", "sing"))
    # A long first phrase may hide a subject that the parser has missed.
    return goes_on and not verb.has("neut") and sum(word.pos != "NUMB" for word in parts[0].words) <= 3


def _clause(words: list[Word], in_tag: bool, context: Context) -> Clause | None:
    finite = [word for word in words if word.pos == "VERB"]
    # Two predicates are two clauses that lack their comma.
    full = [
        word
        for word in words
        if word.pos in ("VERB", "GRND", "PRTS") and word.lemma not in AUXILIARY_LEMMAS | LINKING_LEMMAS
    ]
    if (
        len(finite) > 1
        or len(full) > 1
        or not (has_predicate(words) or any(word.pos in ("INFN", "GRND") for word in words))
    ):
        return None
    # In «в трудные для нас годы» a phrase stands inside another.
    if any(word.pos in ATTRIBUTES and word.before.pos == word.after.pos == "PREP" for word in words):
        return None
    parts = [_part(phrase, context.inflector) for phrase in phrases(words, context)]
    if len(parts) > _MOST_PHRASES or sum(word.is_subject_pronoun for word in words) > 1:
        return None
    pinned = {index for index, part in enumerate(parts) if _is_pinned(part)}
    pinned |= {index for index, part in enumerate(parts) if _is_misjoined(part) or _is_shared(part)}
    pinned |= set() if _opens_freely(words[0]) else {0}
    pinned |= set() if _closes_freely(words[-1]) else {len(parts) - 1}
    indexes = range(len(parts))
    kept = {
        (a, b) for a, b in combinations(indexes, 2) if pinned & {a, b} or _keep_order(parts[a], parts[b], parts, in_tag)
    }
    if all((index - 1, index) in kept for index in indexes[1:]):
        return None
    apart = {(a, b) for a, b in permutations(indexes, 2) if b != a + 1 and _would_attach(parts[a], parts[b])}
    if not _may_open_with_verb(words, parts, context.register.dated):
        apart |= {(_START, index) for index in indexes[1:] if parts[index].head and not parts[0].head}
    earlier = [frozenset(a for a, b in kept if b == index) for index in indexes]
    subject = _subject(parts)
    # A subject that does not agree with its verb shows that the parse is wrong.
    if (
        subject
        and finite
        and len(subject.words) == 1
        and subject.words[0].has("NOUN", "sing")
        and finite[0].has("plur")
    ):
        return None
    roles = [role_of(part.words, part is subject) for part in parts]
    return Clause([part.words for part in parts], roles, earlier, frozenset(apart))


def _is_in_tag(first: Word, sentence: Sentence) -> bool:
    """Errs toward yes: a tag that follows a question or a cry may have been cut off as a sentence."""
    dashes = [word for word in first.preceding() if word.form == DASH and word.before.is_mark]
    opened = [dash for dash in dashes if dash.before or dash.after.text.islower()]
    after_quote = first.before.before.form == CLOSING_QUOTE and first.before.form in (",", DASH)
    return after_quote or first.index in sentence.tags or (len(opened) % 2 == 1 and opened[0].after.text.islower())


def movable_clauses(sentence: Sentence, context: Context) -> Iterator[Clause]:
    """The clauses that have more than one order."""
    for words in clauses(sentence):
        frozen = all(word.frozen for word in words)
        if not frozen and (clause := _clause(words, _is_in_tag(words[0], sentence), context)):
            yield clause
