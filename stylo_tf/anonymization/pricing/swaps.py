"""Moves inside a phrase: an attribute and its noun, a participle and its copula."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.pricing.function_words import (
    ENCLITICS,
    LEANING_BACK,
    LEANING_FORWARD,
    LINKING_LEMMAS,
    POSSESSIVE_LEMMAS,
    THIRD_PERSON,
    TIME_NOUNS,
    TITLES,
)
from stylo_tf.anonymization.pricing.moves import Move, details_of, patches_for
from stylo_tf.anonymization.pricing.phrases import HEADS, NOMINAL, Phrase, is_border, is_idiom
from stylo_tf.anonymization.ru.context import Context
from stylo_tf.anonymization.ru.syntax.clauses import is_finite, verb_after
from stylo_tf.anonymization.ru.syntax.disambiguation import attributes_of
from stylo_tf.anonymization.ru.syntax.grammar import ATTRIBUTES, agree, case_of, preposition_before
from stylo_tf.anonymization.ru.syntax.seams import delete, insert_after, insert_before, quote

_LONGEST_PARTICIPIAL = 4


def may_trade(left: Phrase, right: Phrase) -> bool:
    """Whether the word before them suits either: «в доме» but «во дворе»."""
    before = left[0].before
    if before.form in LEANING_FORWARD or right[-1].after.form in ENCLITICS | LEANING_BACK:
        return False
    # After a dash or a colon, a name does not show whether a sentence begins.
    if before.is_mark and before.before and before.form != "," and (left[0].is_name or before.end == left[0].start):
        return False
    settled = any(word.in_set_phrase for word in (*left, *right))
    return not settled and preposition_before(before.form, right[0].form) == before.form


def _trade(kind: str, left: Phrase, right: Phrase, risk: float, context: Context, *others: Word) -> Iterator[Move]:
    if may_trade(left, right):
        yield Move(kind, tuple(patches_for(context.passage, [left, right], (1, 0))), risk, others)


def _is_determiner(word: Word) -> bool:
    return word.form in THIRD_PERSON or (word.lemma in POSSESSIVE_LEMMAS | {"этот"} and word.form != "это")


def _is_quality(word: Word) -> bool:
    return (
        word.pos == "ADJF"
        and word.sure
        and not word.is_name
        and not word.grammemes & {"Apro", "Anum", "Poss"}
        and word.lemma != "целый"
    )


def _agrees(attribute: Word, noun: Word) -> bool:
    return any(agree(one, other) for one in attribute.readings for other in noun.readings)


def _attributes(noun: Word, context: Context) -> Iterator[Move]:
    """«Бледное его лицо» and «его бледное лицо»; «любовь истинную» and «истинную любовь»."""
    near, far, after = noun.before, noun.before.before, noun.after
    starts_cleanly = far.before.pos not in ("ADVB", *NOMINAL) and far.before.before.pos not in ATTRIBUTES
    if starts_cleanly and _is_quality(far) and _agrees(far, noun) and _is_determiner(near) and near.head is noun:
        yield from _trade("attribute", (far,), (near,), 0.0, context, noun)
    owner = _is_determiner(far) and far.head is noun and (far.form not in THIRD_PERSON or far.before.pos != "VERB")
    turns = context.register.dated and starts_cleanly and owner and far.lemma != "этот" and near.has("Qual")
    if turns and _is_quality(near) and _agrees(near, noun) and not is_idiom(near, noun, context.usage):
        yield from _trade("attribute", (far,), (near,), 1.2, context, noun)
    verbs = [word for word in noun.clause() if word.pos == "VERB" and word.lemma not in LINKING_LEMMAS]
    if not verbs or near.pos in (*ATTRIBUTES, "NUMR", "NUMB") or near.form in THIRD_PERSON:
        # Beside a transitive verb, «его» would read as its object.
        clear = _agrees(near, noun) if near.form not in THIRD_PERSON else not any(w.has("tran") for w in noun.clause())
        if context.register.dated and verbs and _is_determiner(near) and near.head is noun and clear:
            yield from _determiner_after_noun(near, noun, context)
        return
    stands_alone = after.after.pos in ("VERB", "PRCL") or after.after.form in (".", ";", "!", "?")
    describes = after.pos == "ADJF" and after.head is noun and _agrees(after, noun) and after.form not in THIRD_PERSON
    if describes and _is_quality(after) and stands_alone and near.pos != "NOUN":
        yield from _trade("attribute", (noun,), (after,), 0.6, context)
    elif describes and _is_determiner(after) and after.after.pos not in NOMINAL - {"NPRO"}:
        yield from _trade("attribute", (noun,), (after,), 0.0, context)


def _determiner_after_noun(determiner: Word, noun: Word, context: Context) -> Iterator[Move]:
    """The older order: «в своей комнате» becomes «в комнате своей»."""
    before, after = determiner.before, noun.after
    goes_on = after.pos in ("VERB", "PREP", "ADVB") or after.form == "не"
    plain = before.pos not in (*ATTRIBUTES, "NUMR", "NOUN") and noun.lemma not in TIME_NOUNS
    if (
        plain
        and (goes_on or after.form in (".", ";"))
        and all(child.index < noun.index or child.is_mark for child in noun.children)
    ):
        subject = case_of(noun.readings[0]) == "nomn" and noun.relation.startswith("nsubj")
        usual = subject or (determiner.form in THIRD_PERSON and before.pos == "PREP" and not noun.has("accs"))
        yield from _trade("attribute", (determiner,), (noun,), (0.6 if usual else 1.4) + 0.6 * (not goes_on), context)


def _copula(copula: Word, context: Context) -> Iterator[Move]:
    """«Знакома была с ним» and «была знакома с ним»."""
    before, after = copula.before, copula.after
    short = ("ADJS", "PRTS")
    if before.pos in short and before.sure and after.pos not in (*short, "PRED") and before.before.pos != "ADVB":
        settled = before.is_name or before.form.startswith(("долж", "нуж", "таков", "каков"))
        if not settled and before.before.form not in ("как", "так", "и"):
            yield from _trade("copula", (before,), (copula,), 0.3 if before.before.pos in NOMINAL else 1.2, context)
    goes_on = after.pos == "PRTS" and after.sure and after.after.pos in ("PREP", "NOUN", "ADJF")
    if context.register.dated and goes_on and before.pos in ("NOUN", "NPRO"):
        yield from _trade("copula", (copula,), (after,), 1.2, context)


def _is_participial(words: Phrase) -> bool:
    simple = not any(is_border(word) or word.pos in HEADS | {"PRTF"} for word in words[1:])
    return simple and 1 < len(words) <= _LONGEST_PARTICIPIAL and words[-1].pos in ("NOUN", "NPRO", "ADVB")


def _participle_before_noun(participle: Word, context: Context) -> Iterator[Move]:
    """«Письмо, полученное вчера, лежало» becomes «Полученное вчера письмо лежало»."""
    noun, words = participle.before.before, tuple(participle.clause())
    if noun.pos != "NOUN" or noun.is_name or not _agrees(participle, noun) or not _is_participial(words):
        return
    named = (*attributes_of(noun)[::-1], noun)
    before, after = named[0].before, words[-1].after
    fuses = words[-1].pos == "NOUN" and any(
        case_of(one) in ("gent", case_of(words[-1].readings[0]))
        for one in participle.readings
        if agree(one, noun.readings[0])
    )
    if fuses or len(named) > 2 or not (named[0] is noun or _is_quality(named[0])) or not may_trade(named, words):
        return
    resumes = (
        after.form == "," and verb_after(after).pos == "VERB" and not any(one.pos in HEADS for one in noun.clause())
    )
    if (before.pos in ("PREP", "VERB", "INFN") or not before) and (
        after.form in (".", ";") or (resumes and not before)
    ):
        gone = delete(participle.before, after if resumes else words[-1])
        patches = insert_before(named[0], quote(context.passage, participle, words[-1])), gone
        risk = 0.3 * len(words) - 0.2 + (0.4 if before else 0.0)
        yield Move("participle phrase", patches, risk, (noun,), details_of(words[1:]))


def _participle_after_noun(participle: Word, context: Context) -> Iterator[Move]:
    """«Полученное вчера письмо лежало» becomes «Письмо, полученное вчера, лежало»."""
    noun, before = participle.head, participle.before
    if noun.pos != "NOUN" or noun not in participle.clause() or not _agrees(participle, noun) or noun.is_name:
        return
    named = (*attributes_of(noun)[::-1], noun)
    words = tuple(context.passage.words[participle.index : named[0].index])
    if not _is_participial(words) or not may_trade(words, named) or words[-1].form in THIRD_PERSON:
        return
    if (before and before.pos not in ("PREP", "VERB", "INFN")) or any(
        _agrees(participle, one) for one in words if one.pos == "NOUN"
    ):
        return
    resumes = verb_after(noun).pos == "VERB" and before.pos not in ("VERB", "INFN")
    if words[-1].pos != "ADVB" and (resumes or noun.after.form in (".", ";")):
        text = f", {quote(context.passage, participle, words[-1])}" + "," * resumes
        patches = delete(participle, words[-1]), insert_after(noun, text)
        yield Move("participle phrase", patches, 0.3, (), details_of(words[1:]))


def swaps(sentence: Sentence, context: Context) -> Iterator[Move]:
    for word in sentence.words:
        if word.pos == "NOUN" and word.sure and not word.is_name and word.lemma not in TITLES:
            yield from _attributes(word, context)
        elif word.pos == "PRTF" and word.sure:
            yield from (_participle_before_noun if word.before.form == "," else _participle_after_noun)(word, context)
        elif word.form == "также" and is_finite(word.before) and word.after.pos not in ("CONJ", "PRCL", "PNCT"):
            yield from _trade("adverb", (word.before,), (word,), 0.2, context)
        elif word.form in ("был", "была", "было", "были"):
            yield from _copula(word, context)
