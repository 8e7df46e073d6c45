"""Which orders of a clause's phrases keep its meaning. Which of those read well is the model's to say."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations, permutations, takewhile

from stylo_tf.anonymization.edits.base import Context
from stylo_tf.anonymization.rewriter.function_words import (
    AUXILIARY_LEMMAS,
    CLAUSE_OPENERS,
    ENCLITICS,
    FOCUS_PARTICLES,
    LINKING_LEMMAS,
    NEGATIONS,
    NOUN_PREPOSITIONS,
    QUANTIFIER_LEMMAS,
)
from stylo_tf.anonymization.rewriter.phrases import (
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
from stylo_tf.anonymization.syntax.clauses import CONDITIONAL, has_predicate
from stylo_tf.anonymization.syntax.disambiguation import NAME_GRAMMEMES
from stylo_tf.anonymization.syntax.grammar import CASES, case_of
from stylo_tf.anonymization.syntax.inflection import Inflector
from stylo_tf.anonymization.syntax.sentence import ATTRIBUTES, EDGE, Sentence, Word
from stylo_tf.text.tokens import STOPS
from stylo_tf.text.typography import CLOSING_QUOTE, DASH

_DIRECT_CASES = frozenset({"nomn", "accs"})
_MOST_PHRASES = 9
_START = -1


@dataclass(frozen=True, eq=False)
class Clause:
    """`earlier[i]` are the phrases that stay before phrase `i`.

    No pair in `apart` may come to be neighbours; `_START` stands there for the clause's beginning.
    """

    phrases: list[Phrase]
    earlier: list[frozenset[int]]
    apart: frozenset[tuple[int, int]]

    def may_follow(self, order: Sequence[int]) -> list[int]:
        """The phrases that may come next, after these."""
        placed, last = set(order), order[-1] if order else _START
        return [
            index
            for index, earlier in enumerate(self.earlier)
            if index not in placed and earlier <= placed and (last, index) not in self.apart
        ]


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
        return False
    # A capital that may be a name's, or only a verse's, cannot be taken into the clause.
    doubtful_capital = first.is_name and first.readings[0].known and not first.grammemes & NAME_GRAMMEMES
    if first.before.form in (CLOSING_QUOTE, ")") or (doubtful_capital and not first.text.isupper()):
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
    if any(word.form not in CLAUSE_OPENERS - {"что", "чтобы", "чтоб"} | {","} for word in borders):
        return False
    if later.pos in ("VERB", "GRND") or later.is_subject_pronoun or later.after.pos in ("VERB", "GRND"):
        return later.pos == "VERB" or later.is_subject_pronoun or not _same_kind(last, later)
    return False


def _is_pinned(part: _Part) -> bool:
    lone_attribute = all(word.pos in (*ATTRIBUTES, "PRCL", "CONJ", "INTJ") for word in part.words)
    second_place = any(
        word.form in ENCLITICS and not word.set_phrases and (word.before.pos != "VERB" or word.form not in CONDITIONAL)
        for word in part.words
    )
    spills = any(not _within(phrase, part.words) for word in part.words for phrase in word.set_phrases)
    leads = part.head.pos == "GRND" or part.words[0].pos == "PRTF"
    dangles = part.words[-1].pos in ("PREP", *NUMERALS) or part.words[-1].form in NEGATIONS | FOCUS_PARTICLES
    stressed = not part.head and (part.words[0].form in NEGATIONS or part.words[-1].form in ("это", "мало", "много"))
    return lone_attribute or second_place or spills or leads or dangles or stressed


def _within(indexes: range, words: Phrase) -> bool:
    return words[0].index <= indexes[0] and indexes[-1] <= words[-1].index


def _roles_rest_on_order(one: _Part, other: _Part, linked: bool) -> bool:
    shared = one.cases & other.cases
    return len(shared) > 1 or (bool(shared) and (linked or one.cases == other.cases or not shared & _DIRECT_CASES))


def _stays_beside(part: _Part, verb: _Part, parts: Sequence[_Part], in_tag: bool) -> bool:
    """Whether a phrase must keep to its side of a predicate."""
    heads = [other.head for other in parts if other.head]
    if "nomn" in part.cases and (in_tag or verb.head.lemma in LINKING_LEMMAS - {"быть"}):
        return True
    subject_leads = "nomn" in part.cases and part.words[0].index < verb.head.index
    if subject_leads and (verb is not parts[-1] or part.words[0].pos == "NPRO" or len(heads) > 1):
        return True
    ahead = [head for head in heads if head.index < part.words[0].index]
    if len(heads) > 1 and (part.is_adverb or (verb.head in ahead[:-1] and "nomn" not in part.cases)):
        return True
    if verb.head.pos == "INFN" and not any(head.lemma in AUXILIARY_LEMMAS for head in heads):
        return True
    others = [other for other in parts if other is not part and other.cases]
    linked = verb.head.lemma in LINKING_LEMMAS
    if (linked or verb.head.has("tran")) and any(_roles_rest_on_order(part, other, linked) for other in others):
        return True
    # «Автобус обогнал» and «обогнал автобус» differ unless another word is plainly the subject or the object.
    settled = verb.head.grammemes & {"1per", "2per"} or any(len(other.cases & _DIRECT_CASES) == 1 for other in others)
    return part.cases >= _DIRECT_CASES and verb.head.has("VERB", "tran") and not settled


def _keep_order(one: _Part, other: _Part, parts: Sequence[_Part], in_tag: bool) -> bool:
    if (one.head and other.head) or (one.takes_scope and other.takes_scope):
        return True
    if one.head or other.head:
        return _stays_beside(*((other, one) if one.head else (one, other)), parts, in_tag)
    linked = any(part.head.lemma in LINKING_LEMMAS for part in parts)
    return _roles_rest_on_order(one, other, linked)


def _would_attach(left: _Part, right: _Part) -> bool:
    """Whether two phrases, once neighbours, would read as one."""
    last, first = left.words[-1], right.words[0]
    if last.form in ("его", "ее", "их", "это", "все") or last.pos in ATTRIBUTES:
        return first.pos in NOMINAL - {"NPRO"}
    if left.is_adverb:
        return first.pos in ("ADVB", "ADJF", "ADJS", "PRTF", "COMP", *NUMERALS) and not first.has("Apro")
    if last.pos in NOUNS:
        genitive = "gent" in right.cases and (first.pos != "NPRO" or first.form in ("его", "ее", "их"))
        return genitive or first.form in NOUN_PREPOSITIONS or (first.is_name and last.has("anim"))
    return False


def _clause(words: list[Word], in_tag: bool, context: Context) -> Clause | None:
    finite = [word for word in words if word.pos == "VERB"]
    if len(finite) > 1 or not (has_predicate(words) or any(word.pos in ("INFN", "GRND") for word in words)):
        return None
    parts = [_part(phrase, context.inflector) for phrase in phrases(words, context)]
    if len(parts) > _MOST_PHRASES:
        return None
    pinned = {index for index, part in enumerate(parts) if _is_pinned(part)}
    pinned |= set() if _opens_freely(words[0]) else {0}
    pinned |= set() if _closes_freely(words[-1]) else {len(parts) - 1}
    indexes = range(len(parts))
    kept = {
        (a, b) for a, b in combinations(indexes, 2) if pinned & {a, b} or _keep_order(parts[a], parts[b], parts, in_tag)
    }
    if all((index - 1, index) in kept for index in indexes[1:]):
        return None
    apart = {(a, b) for a, b in permutations(indexes, 2) if b != a + 1 and _would_attach(parts[a], parts[b])}
    # A predicate that is moved to the front sounds like a folk tale, unless the clause goes on with an earlier subject.
    if not any(word.pos == "VERB" for word in words[0].preceding()) or any("nomn" in part.cases for part in parts):
        apart |= {(_START, index) for index in indexes[1:] if parts[index].head}
    earlier = [frozenset(a for a, b in kept if b == index) for index in indexes]
    return Clause([part.words for part in parts], earlier, frozenset(apart))


def movable_clauses(sentence: Sentence, context: Context) -> Iterator[Clause]:
    """The clauses that have more than one order."""
    for words in clauses(sentence):
        if not all(word.frozen for word in words):
            in_tag = words[0].index in sentence.tags or (words[0].before.form == DASH and words[0].text.islower())
            if clause := _clause(words, in_tag, context):
                yield clause
