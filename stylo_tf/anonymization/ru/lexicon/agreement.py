"""What else must change when a noun gives way to a synonym of another gender."""

from typing import NamedTuple

from stylo_tf.anonymization.engine.edits import Patch
from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.context import Context
from stylo_tf.anonymization.ru.syntax.disambiguation import attributes_of, preposition_of
from stylo_tf.anonymization.ru.syntax.grammar import (
    ANIMACY,
    ATTRIBUTES,
    GENDERS,
    agree,
    agree_in_form,
    case_of,
    cases_of,
)
from stylo_tf.anonymization.ru.syntax.inflection import form_of
from stylo_tf.anonymization.ru.syntax.seams import in_case_of, replace
from stylo_tf.text.morphology import Parse

_PRONOUNS = {"он", "она", "оно", "его", "ее"}
_PRO_ADJECTIVES = {"тот", "один", "такой", "другой", "каждый"}
_POSTPOSED = {"мой", "твой", "свой", "наш", "ваш", "этот"}
_GENDERED_PREDICATES = ("VERB", "ADJS", "PRTS")


class Agreement(NamedTuple):
    """New forms of the adjectives right before the noun, and patches for the words elsewhere."""

    attributes: list[str]
    others: list[Patch]


def agreement_with(new: Parse, noun: Word, sentence: Sentence, context: Context) -> Agreement | None:
    """None if some word that cannot be mended for sure might agree with `noun`."""
    if _lends_gender(noun) and noun.grammemes & GENDERS != new.grammemes & GENDERS:
        return None
    if _same_class(noun.readings[0], new):
        return Agreement([], [])
    if not new.grammemes & GENDERS or noun.has("anim") or _is_counted(noun) or _may_be_referred_to(noun, sentence):
        return None
    attributes, predicates = attributes_of(noun)[::-1], _predicates(noun, sentence)
    postposed = [noun.after] if noun.after.lemma in _POSTPOSED and _stands_alone(noun.after, noun) else []
    if predicates is None or any(_stands_alone(word, noun) for word in sentence.words if word not in postposed):
        return None
    forms = {word: _in_gender_of(new, word, noun, context) for word in (*attributes, *postposed, *predicates)}
    if not all(forms.values()):
        return None
    changed = [word for word in (*postposed, *predicates) if forms[word] != word.form]
    patches = [replace(word, word, in_case_of(word, forms[word])) for word in changed]
    return Agreement([forms[word] for word in attributes], patches)


def _lends_gender(noun: Word) -> bool:
    """Even a plural does, in «одна из церквей» and «две церкви»."""
    preposition = preposition_of(noun)
    partitive = preposition is not None and preposition.form == "из" and preposition.before.pos in ("ADJF", "NUMR")
    one_by_one = noun.has("plur") and any(word.lemma == "один" for word in noun.clause())
    return partitive or one_by_one or any(word.lemma in ("два", "оба", "полтора") for word in noun.clause())


def _same_class(old: Parse, new: Parse) -> bool:
    classes = ANIMACY if "plur" in old.grammemes else GENDERS | ANIMACY
    return old.grammemes & classes == new.grammemes & classes


def _is_counted(noun: Word) -> bool:
    return any(word.pos in ("NUMR", "NUMB") and -3 <= word.index - noun.index <= 1 for word in noun.clause())


def _shares_gender(word: Word, noun: Word) -> bool:
    return any("sing" in one.grammemes and one.grammemes & noun.grammemes & GENDERS for one in word.readings)


def _modifies_next_noun(word: Word) -> bool:
    noun = next((later for later in word.following() if later.pos not in ATTRIBUTES), None)
    return noun is not None and noun.pos == "NOUN" and word in attributes_of(noun)


def _stands_alone(word: Word, noun: Word) -> bool:
    """Whether this is an adjective without a noun of its own, which may lean on `noun`."""
    if word.pos not in ATTRIBUTES or word.has("Fixd") or word.form in ("это", "то", "все") or _modifies_next_noun(word):
        return False
    if word.head is noun or agree_in_form(word, noun):
        return word.head is noun or word.index > noun.index - 8
    return word.index > noun.index - 3 and _shares_gender(word, noun)


def _may_be_referred_to(noun: Word, sentence: Sentence) -> bool:
    """Whether a later «она», «его» or «другая» may stand for the noun."""
    # Masculine and neuter pronouns differ only in the nominative.
    genders = {"femn"} if noun.has("femn") else {"masc", "neut"}
    same = [word for word in noun.preceding() if _shares_gender(word, noun)]
    person_first = any(word.is_subject_pronoun or (word.is_name and word.has("anim", "nomn")) for word in same)
    for part in filter(None, (sentence, sentence.following)):
        for word in part.words:
            if word.index <= noun.index or word.index in part.tags or not word.grammemes & genders:
                continue
            if word.is_subject_pronoun:
                if _shares_gender(word, noun) and not person_first:
                    return True
            elif word.lemma in _PRONOUNS or (word.lemma in _PRO_ADJECTIVES and not _modifies_next_noun(word)):
                return True
    return False


def _predicates(noun: Word, sentence: Sentence) -> list[Word] | None:
    """The verbs and short adjectives that take their gender from the noun; None if that is in doubt."""
    cases, clause = cases_of(noun), noun.clause()
    is_subject = noun.relation.startswith("nsubj")
    if "nomn" not in cases and not is_subject:
        return []
    if cases != {"nomn"} or not is_subject or noun.head not in clause or noun.dependents("conj"):
        return None
    if noun.head.pos not in _GENDERED_PREDICATES or not noun.head.has("sing"):
        return None
    own = [noun.head, *noun.head.dependents("cop", "aux")]
    rivals = (word for word in clause if word is not noun and word.pos in ("NOUN", "NPRO"))
    if any(case_of(word.readings[0]) == "nomn" for word in rivals):
        return None
    gendered = [word for word in sentence.words if word.pos in _GENDERED_PREDICATES and _shares_gender(word, noun)]
    for word in gendered:
        has_own_subject = any(subject in word.clause() for subject in word.dependents("nsubj"))
        if word not in own and (word in clause or not has_own_subject):
            return None
    if any(word.grammemes & GENDERS and word not in gendered for word in own):
        return None
    return [word for word in own if word in gendered]


def _in_gender_of(new: Parse, word: Word, noun: Word, context: Context) -> str:
    """Empty if the form is unsure."""
    if word.has("Fixd"):
        return word.form
    if word.is_name or not word.sure or word.has("Supr"):
        return ""
    reading, classes = word.readings[0], GENDERS
    if word.pos in ATTRIBUTES:
        reading, classes = (
            next((one for one in word.readings if agree(one, noun.readings[0])), reading),
            GENDERS | ANIMACY,
        )
    form = context.inflector.inflect(word.lemma, form_of(reading) - classes | new.grammemes & classes)
    return form.word if form else ""
