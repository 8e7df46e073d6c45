"""The chunker: finds the edges of nouns with their attributes, of subjects and of unstressed pronouns."""

from typing import NamedTuple

from stylo_tf.anonymization.engine.sentence import EDGE, Word
from stylo_tf.anonymization.ru.syntax.clauses import ENCLITICS, NEGATIONS, agrees_as_subject, has_predicate
from stylo_tf.anonymization.ru.syntax.grammar import ATTRIBUTES, agree_in_form, cases_of
from stylo_tf.anonymization.ru.syntax.word_classes import word_class, word_set

THIRD_PERSON = word_set("его ее их")
# Before a noun, these would read as its attributes.
LIKE_ATTRIBUTES = THIRD_PERSON | {"это"}
DATIVES, ACCUSATIVES = word_class("dative_pronouns"), word_class("accusative_pronouns")
OBJECT_PRONOUNS = DATIVES | ACCUSATIVES | word_set("себя это этого этим этому")
NOMINAL = word_set("NOUN ADJF PRTF NUMR NUMB UNKN")
# These take scope over the word after them, so nothing may come between or leave.
BINDING = word_set("как даже только лишь именно едва и или либо хоть особенно чем прямо вот")
BINDING |= NEGATIONS | word_class("degree_adverbs")
# These lean on the word before them.
LEANING = ENCLITICS | word_set(
    "сам сама сами самого самому самой самих самим самое всех всем всеми всего всю все оба обоих обоим одного одну "
    "одному одной одним один одна одни тоже также то"
)
_PREPOSITIONS = word_set("к ко на с со о об обо за от в во про у для над надо перед передо при без до по")
_GOVERNED_PRONOUNS = word_set(
    "меня тебя него нее нас вас них мне тебе нему ней нам вам ним мной мною тобой тобою нею нами вами ними нем "
    "это этого этом этому этим"
)
_CONJUNCTIONS = word_set("но и что когда если хотя однако поэтому ибо зато причем пока ведь")
_NEW_CLAUSE = word_set("но и однако потому чтобы если хотя пока поэтому так")
_LONGEST = 6


class Phrase(NamedTuple):
    first: Word
    head: Word
    last: Word

    @property
    def size(self) -> int:
        return self.last.index - self.first.index + 1


def alone(word: Word) -> Phrase:
    return Phrase(word, word, word)


def starts_nominal(word: Word) -> bool:
    return word.pos in NOMINAL or word.form == "“" or (word.pos == "ADVB" and word.after.pos in ATTRIBUTES)


def noun_from(first: Word) -> Word:
    """This noun, or the one that the adjectives and numerals from here on belong to; or `EDGE`."""
    noun, attributes, counted = first, [], False
    while noun.pos in ("ADJF", "PRTF", "NUMR", "NUMB") or noun.form in THIRD_PERSON:
        counted |= noun.pos in ("NUMR", "NUMB")
        if noun.form not in THIRD_PERSON:
            attributes.append(noun)
        noun = noun.after
    if noun.pos != "NOUN" or not (noun.sure or noun.is_name) or any(word.lemma == "который" for word in attributes):
        return EDGE
    return noun if counted or all(agree_in_form(word, noun) for word in attributes) else EDGE


def nominal_at(first: Word) -> Phrase | None:
    """A pronoun, or a noun with its attributes, genitives and further names."""
    noun = last = noun_from(first)
    if not noun:
        return alone(first) if first.pos == "NPRO" else None
    while tail := noun_from(last.after):
        genitive = "gent" in cases_of(tail) and tail.head in (noun, last)
        if not genitive and not (tail is last.after and tail.is_name and last.has("anim")):
            break
        last = tail
    return Phrase(first, noun, last) if last.index - first.index < _LONGEST else None


def prepositional_at(preposition: Word) -> Phrase | None:
    phrase = nominal_at(preposition.after) if preposition.pos == "PREP" else None
    return phrase and Phrase(preposition, phrase.head, phrase.last)


def ends_clause(last: Word) -> bool:
    """Whether a stop or a new clause follows, and nothing that describes or continues this word."""
    after, second = last.after, last.after.after
    if after.form == ",":
        return second.form in _NEW_CLAUSE or second.pos in ("GRND", "VERB") or second.is_subject_pronoun
    if after.form == "и":
        return second.pos == "VERB" or second.form == "," or (second.form == "не" and second.after.pos == "VERB")
    return after.form in (".", ";", "!", "?", "…", "")


def heads_clause(word: Word) -> bool:
    before = word.before
    if before.form in ("и", "но") and not before.before.is_mark:
        # In «тихо и спокойно он ушел» the conjunction joins no clauses.
        return has_predicate(other for other in word.clause() if other.index < before.index)
    return before.is_mark or before.form in _CONJUNCTIONS


def heads_main_clause(word: Word) -> bool:
    """Whether another phrase could open the clause here: not so after a gerund's phrase or a subordinate clause."""
    before = word.before
    if before.form in ("и", "но", "что", "однако"):
        return before.before.is_mark or before.before.form in ("потому", "так")
    return before.form in ("", ";", ":") or (before.form in ("—", "“") and word.text[0].isupper())


def weak_pronoun_at(first: Word) -> Phrase | None:
    """A personal pronoun as an object, bare or with a preposition, that nothing stresses or leans on."""
    pronoun = first.after if first.form in _PREPOSITIONS and first.pos == "PREP" else first
    if pronoun.form not in (OBJECT_PRONOUNS if pronoun is first else _GOVERNED_PRONOUNS):
        return None
    after = pronoun.after
    if first.before.pos == "PREP" or first.before.form in BINDING or after.form in LEANING or after.pos == "NUMR":
        return None
    if (pronoun.form in THIRD_PERSON or pronoun.form.startswith("эт")) and starts_nominal(after):
        return None
    if after.form in ("и", "или", "да") and not ends_clause(pronoun):
        return None
    if after.form == "," and (after.after.pos in NOMINAL or after.after.form in ("а", "как", "кто", "чем", "не")):
        return None
    return None if after.form == "с" and after.after.has("anim") else Phrase(first, pronoun, pronoun)


def predicate_from(word: Word) -> Word:
    """The verb or short adjective at this word, or past a few adverbs, particles and pronouns."""
    for _ in range(4):
        if word.pos in ("VERB", "ADJS", "PRTS"):
            return word if word.sure and not word.has("impr") else EDGE
        if word.pos not in ("ADVB", "PRCL") and word.form not in OBJECT_PRONOUNS | {"ничего"}:
            break
        word = word.after
    return EDGE


def is_subject(phrase: Phrase, predicate: Word) -> bool:
    head = phrase.head
    if predicate.pos != "VERB":
        return bool(predicate) and (
            head.is_subject_pronoun or (head.relation.startswith("nsubj") and head.head is predicate)
        )
    marked = head.is_subject_pronoun or head.relation.startswith("nsubj") or cases_of(head) == {"nomn"}
    if head.is_name and head.has("Fixd"):
        return head.relation == "nsubj" and head.head is predicate
    if head.pos == "NOUN" and head.relation == "nsubj" and head.head is predicate and predicate.has("plur"):
        # The tagger often takes «руки» for a genitive singular.
        return any(reading.grammemes >= {"nomn", "plur"} for reading in head.readings)
    return marked and agrees_as_subject(head, predicate)


def subject_ending_at(last: Word, predicate: Word) -> Phrase | None:
    found, first = None, last
    for _ in range(_LONGEST):
        if first.is_mark or (first.pos not in NOMINAL and first.pos != "NPRO"):
            break
        phrase = nominal_at(first)
        if phrase and phrase.last is last:
            found = phrase
        first = first.before
    return found if found and found.first.before.pos != "PREP" and is_subject(found, predicate) else None
