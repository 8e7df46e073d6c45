"""What the rules for optional words share: reading a spot, and putting a word in or taking it out."""

from stylo_tf.anonymization.engine.sentence import EDGE, Sentence, Word
from stylo_tf.anonymization.ru.rules.kit import SPARINGLY, Context, Patch, Proposal, word_set
from stylo_tf.anonymization.ru.syntax.disambiguation import attributes_of
from stylo_tf.anonymization.ru.syntax.grammar import (
    ANIMACY,
    ATTRIBUTES,
    GENDERS,
    VARYING_PREPOSITIONS,
    case_of,
    preposition_before,
)
from stylo_tf.anonymization.ru.syntax.seams import delete, in_case_of, insert_before, replace

ASKING = word_set("почему зачем отчего где куда откуда кто кого кому чем когда сколько неужели что как")
DATIVES = word_set("мне тебе ему ей нам вам им")
ACCUSATIVES = word_set("меня тебя его ее нас вас их")
PARTICLES = word_set("же ж ли ль бы б уж ведь вот ну да и даже именно только лишь хоть")
CONCEDING = ("все же", "все-таки", "тем не менее", "зато", "несмотря на это", "к сожалению", "к счастью", "увы")
_VERBS = ("VERB", "INFN", "GRND")


def phrase_list(phrases: str) -> list[str]:
    return phrases.split(", ")


def reads(first: Word, *phrases: str) -> Word:
    """The last word of whichever phrase begins here, or `EDGE`."""
    for phrase in phrases:
        word, last = first, EDGE
        for form in phrase.split():
            if word.form != form:
                break
            word, last = word.after, word
        else:
            return last
    return EDGE


def opens(word: Word, sentence: Sentence) -> bool:
    return word is sentence.first and word.text[0].isupper() and word.index not in sentence.tags


def ends_in_question(word: Word) -> bool:
    return word.clause()[-1].after.form == "?"


def is_spoken(word: Word, sentence: Sentence, context: Context) -> bool:
    """In dialogue, or in a text that reads like talk."""
    return context.register.allows("coll", word, sentence)


def verb_before(word: Word) -> Word:
    """The verb right before a word, past a subject or dative pronoun; or `EDGE`."""
    verb = word.before
    while verb.form in DATIVES or verb.is_subject_pronoun:
        verb = verb.before
    return verb if verb.pos in _VERBS and verb.sure else EDGE


def noun_from(first: Word) -> Word:
    """This noun, or the one that the adjectives from here on agree with; or `EDGE`."""
    noun = first
    while noun.pos in ATTRIBUTES:
        noun = noun.after
    return noun if noun.pos == "NOUN" and len(attributes_of(noun)) >= noun.index - first.index else EDGE


def is_negated(word: Word) -> bool:
    return any(other.form in ("не", "ни", "нет") for other in word.clause())


def added(patch: Patch, cost: float, *relies_on: Word) -> Proposal:
    """A particle that would become a tic if it came often."""
    return Proposal([patch], cost, relies_on, SPARINGLY)


def refitted(preposition: Word, following: str) -> list[Patch]:
    """«В» or «во», «с» or «со», for a new next word."""
    if preposition.form not in VARYING_PREPOSITIONS:
        return []
    form = preposition_before(preposition.form, following)
    return [] if form == preposition.form else [replace(preposition, preposition, in_case_of(preposition, form))]


def put_before(word: Word, text: str) -> list[Patch]:
    return [*refitted(word.before, text), insert_before(word, text)]


def take_out(first: Word, last: Word) -> list[Patch]:
    return [*refitted(first.before, last.after.form), delete(first, last)]


def agreeing(lemma: str, noun: Word, context: Context) -> str | None:
    """The form of an adjective that fits every reading of a noun."""
    forms = set()
    for reading in noun.readings:
        shape = {"plur"} if "plur" in reading.grammemes else {"sing", *(reading.grammemes & GENDERS)}
        form = context.inflector.inflect(lemma, {"ADJF", case_of(reading), *shape, *(reading.grammemes & ANIMACY)})
        forms.add(form.word if form else None)
    return forms.pop() if len(forms) == 1 else None
