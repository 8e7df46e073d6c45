"""Neighbours in a list change places: «хлеб и молоко» and «молоко и хлеб»."""

from collections.abc import Iterator
from itertools import takewhile

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.pricing.function_words import AUXILIARY_LEMMAS, LINKING_LEMMAS, TIME_NOUNS
from stylo_tf.anonymization.pricing.moves import Move, put
from stylo_tf.anonymization.pricing.phrases import NOMINAL, Phrase, possible_cases
from stylo_tf.anonymization.pricing.swaps import may_trade
from stylo_tf.anonymization.ru.context import Context
from stylo_tf.anonymization.ru.syntax.clauses import verb_after
from stylo_tf.anonymization.ru.syntax.disambiguation import attributes_of
from stylo_tf.anonymization.ru.syntax.grammar import ATTRIBUTES, agree, case_of
from stylo_tf.anonymization.ru.syntax.seams import quote

_Pair = tuple[Phrase, Phrase]

_LINKS = ("и", "или", ",")
# Two words that the corpus joins this often have a settled order: «день и ночь».
_SETTLED_PAIRS = 25
_ORDERED = frozenset({"соответственно", "первый", "второй", "последний", "другой", "прочий", "остальной", "наконец"})


def _noun_phrase_from(first: Word) -> Phrase:
    attributes = list(takewhile(lambda word: word.pos == "ADJF", (first, *first.following())))
    noun = attributes[-1].after if attributes else first
    return (*attributes, noun) if noun.pos == "NOUN" and len(attributes_of(noun)) == len(attributes) else ()


def _noun_phrase_to(noun: Word) -> Phrase:
    return (*attributes_of(noun)[::-1], noun) if noun.pos == "NOUN" else ()


def _ends_list(last: Word) -> bool:
    """Whether nothing further describes the last conjunct alone."""
    after = last.after
    if after.form == ",":
        later = after.after
        return later.pos in ("VERB", "GRND") or later.form in ("но", "и", "а", "если") or later.is_subject_pronoun
    return after.form in (".", ";", "!", "?", "…", ")") or verb_after(last).pos == "VERB"


def _shared_cases(context: Context, *phrases: Phrase) -> frozenset[str]:
    if not all(phrases):
        return frozenset()
    return frozenset.intersection(*(possible_cases(word, context.inflector) for some in phrases for word in some))


def _opens_list(left: Phrase, right: Phrase, context: Context) -> bool:
    """Whether what stands before the first conjunct belongs to the second as well."""
    before, noun, cases = left[0].before, left[-1], _shared_cases(context, left, right)
    if before.form == ",":
        return bool(_shared_cases(context, _noun_phrase_to(before.before), left, right))
    # «Старые дома и улицы» may all be old.
    if len(left) != len(right) and (len(left) > 1 or (noun.has("plur") and right[-1].has("plur"))):
        return False
    if before.pos in NOMINAL - {"NPRO"}:
        # In «склад снабжения и больницы» the second noun may be the first one's peer.
        rival = possible_cases(before, context.inflector) & possible_cases(right[-1], context.inflector)
        return before.pos == "NOUN" and "nomn" not in cases and not rival and not before.is_name
    # In «книги для чтения, карандаши» the list goes on outside the preposition.
    if before.pos == "PREP" and before.before.pos == "NOUN" and left[-1].after.form == ",":
        return False
    if case_of(noun.readings[0]) == "nomn":
        return not any(word.has("sing") and word.pos in ("VERB", "PRTS", "ADJS") for word in noun.clause())
    return before.pos != "CONJ"


def _nouns(link: Word, context: Context) -> _Pair | None:
    left = _noun_phrase_to(link.before)
    preposition = link.after if link.after.pos == "PREP" else None
    right = _noun_phrase_from(preposition.after if preposition else link.after)
    if not _shared_cases(context, left, right) or right[-1].relation != "conj":
        return None
    if left[-1].has("anim") != right[-1].has("anim") or left[-1].is_name != right[-1].is_name:
        return None
    # «Эдинбург, Шотландия, Великобритания» is no list.
    if link.form == "," and left[-1].is_name and not left[-1].has("anim") and left[-1].has("nomn"):
        return None
    after = right[-1].after
    goes_on = after.form in _LINKS and bool(_shared_cases(context, left, right, _noun_phrase_from(after.after)))
    # Two nouns with only a comma between them may name one thing.
    listed = link.form != "," or goes_on or left[0].before.form == ","
    if not listed or not (goes_on or _ends_list(right[-1])):
        return None
    if preposition:
        first = left[0].before
        parallel = first.form == preposition.form and link.form != "," and first.before.pos != "NOUN"
        return ((first, *left), (preposition, *right)) if parallel else None
    return (left, right) if _opens_list(left, right, context) else None


def _adjectives(link: Word) -> bool:
    one, other = link.before, link.after
    noun = next((word for word in other.following() if word.pos != "ADJF"), other)
    # «Русский и белорусский языки» agree in case alone.
    before_noun = noun.pos == "NOUN" and bool(set(map(case_of, noun.readings)) & set(map(case_of, other.readings)))
    # In «новую, художественную действительность» the second explains the first.
    if link.form == "," and not (one.has("Qual") and other.has("Qual")) and other.after.form not in _LINKS:
        return False
    alike = one.form[-1] == other.form[-1] and any(agree(a, b) for a in one.readings for b in other.readings)
    listed = other.after.form in _LINKS and other.after.after.pos == "ADJF"
    return alike and (before_noun or listed or (link.form != "," and _ends_list(other)))


def _adverbs(link: Word) -> bool:
    one, other = link.before, link.after
    verb_earlier = any(word.pos == "VERB" and word.index < one.index for word in one.clause())
    of_manner = one.form.endswith("о") and other.form.endswith("о") and link.form != ","
    return of_manner and (_ends_list(other) and verb_earlier != (other.after.pos == "VERB"))


def _verbs(link: Word) -> bool:
    """Only those of lasting actions, with nothing of their own: the order of others is that of events."""
    one, other = link.before, link.after
    plain = not {one.lemma, other.lemma} & (AUXILIARY_LEMMAS | LINKING_LEMMAS) and one.before.pos in ("NOUN", "NPRO")
    alike = one.has("impf", "intr") and one.grammemes == other.grammemes
    return plain and alike and link.form != "," and _ends_list(other) and not one.dependents("obl", "iobj", "obj")


def _words(link: Word) -> _Pair | None:
    one, other = link.before, link.after
    if one.pos != other.pos or one.before.pos in ("ADVB", *ATTRIBUTES):
        return None
    tests = {"ADJF": _adjectives, "ADVB": _adverbs, "VERB": _verbs, "INFN": _verbs}
    fits = tests[one.pos](link) if one.pos in tests else one.pos == "ADJS" and link.form != "," and _ends_list(other)
    return ((one,), (other,)) if fits else None


def conjuncts(sentence: Sentence, context: Context) -> Iterator[Move]:
    if any(word.lemma in _ORDERED for word in sentence.words):
        return
    for link in (word for word in sentence.words if word.form in _LINKS):
        pair = _nouns(link, context) if link.before.pos == "NOUN" else _words(link)
        if not pair or not may_trade(*pair) or pair[0][-1].lemma == pair[1][-1].lemma:
            continue
        left, right = pair
        words = (*left, *right)
        if any(
            word.grammemes & {"Apro", "Anum", "Dmns", "Abbr"} or word.lemma in TIME_NOUNS | {"др", "пр"}
            for word in words
        ):
            continue
        settled = context.usage.pair(left[-1].lemma, right[-1].lemma) >= _SETTLED_PAIRS
        if not settled and all(word.sure or word.is_name or not word.readings[0].known for word in words):
            first, second = (quote(context.passage, some[0], some[-1]) for some in pair)
            patches = put(left[0], left[-1], second), put(right[0], right[-1], first)
            yield Move("conjuncts", patches, 1.0 if left[0].pos in ("VERB", "INFN") else 0.3, (link,))
