"""Swaps words and phrases that are joined as equals, where their order tells nothing."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.rules.moves import exchange
from stylo_tf.anonymization.ru.syntax.adverbials import is_manner_adverb, is_time
from stylo_tf.anonymization.ru.syntax.clauses import has_predicate
from stylo_tf.anonymization.ru.syntax.constituents import (
    BINDING,
    NOMINAL,
    THIRD_PERSON,
    Phrase,
    agree_in_form,
    alone,
    cases_of,
    ends_clause,
    heads_clause,
    nominal_at,
    predicate_from,
    prepositional_at,
    suits_preposition,
)
from stylo_tf.anonymization.ru.syntax.disambiguation import attributes_of
from stylo_tf.anonymization.ru.syntax.seams import opens_sentence

RULES = Rules(families.WORD_ORDER)

_ACTIONS = ("ние", "тие", "ка", "ция", "ство")
_ORDERED = word_set(
    "другой прочий остальной иной последний следующий прежний бывший будущий подобный дальнейший средний начальный"
)
# Pairs with an order of their own that the corpus, being old, does not know as such.
_SET_PAIRS = {
    frozenset(pair.split("_"))
    for pair in word_set(
        "спрос_предложение честь_хвала орден_медаль кино_телевидение плюс_минус наука_техника товар_услуга "
        "право_свобода право_обязанность цена_качество доход_расход вопрос_ответ проба_ошибка налог_сбор "
        "честь_достоинство имя_фамилия имя_отчество серия_номер дата_время взлет_падение кнут_пряник "
        "причина_следствие вход_выход белый_пушистый целый_невредимый живой_здоровый физический_юридический "
        "купля_продажа"
    )
}
_BY_PLACE = word_set("соответственно первый второй последний")
_LASTING = word_set(
    "шуметь смеяться плакать кричать петь плясать танцевать хохотать шутить болтать стонать охать вздыхать улыбаться "
    "дрожать спорить ругаться браниться ворчать свистеть греметь блестеть сверкать сиять гудеть трещать скрипеть "
    "любить уважать ценить ненавидеть презирать страдать мучиться волноваться сердиться радоваться суетиться курить"
)
# Two words that the corpus pairs this often, such as «день и ночь», have an order of their own.
_FIXED_PAIR = 8


def _is_quality(word: Word) -> bool:
    plain = word.pos in ("ADJF", "ADJS") and not word.grammemes & {"Apro", "Anum", "Supr"} and word.sure
    return plain and not word.is_name and word.lemma not in _ORDERED


def _is_free_pair(left: Word, right: Word, sentence: Sentence, context: Context) -> bool:
    related = left.lemma[:4] == right.lemma[:4] or left.lemma in right.lemma
    fixed = context.usage.pair(left.lemma, right.lemma) >= _FIXED_PAIR
    fixed |= frozenset({left.lemma, right.lemma}) in _SET_PAIRS
    titled = left.text[0].isupper() and not left.is_name and not opens_sentence(left)
    # «Первый… последний» may point back to the two by their places.
    later = (*right.following(), *(sentence.following.first.clause()[:2] if sentence.following else ()))
    counted = any(word.lemma in _BY_PLACE for word in later) or sentence.has_any({"соответственно"})
    return not (related or fixed or titled or counted)


@RULES.at("и", ",", "или")
def swap_qualities(link: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Темная и холодная ночь» and «холодная и темная ночь»."""
    left, right = link.before, link.after
    before, after = left.before, right.after
    if (
        left.pos != right.pos
        or before.form in BINDING
        or before.pos == "ADVB"
        or before.lemma in ("самый", "такой", "несколько", "немного")
    ):
        return
    # Of two states, as in «стало темно и страшно», the second often follows from the first.
    if before.lemma in ("стать", "становиться") and left.form.endswith("о"):
        return
    if _is_quality(left) and _is_quality(right):
        if after.pos == "NOUN":
            fits = agree_in_form(left, after) and agree_in_form(right, after) and before.pos != "NOUN"
            fits &= link.form != "," or left.has("Qual") or right.has("Qual")
            # In «день был теплый, яркий свет…» the first is its own clause's predicate.
            fits &= not (
                before.pos == "VERB" and has_predicate(word for word in right.clause() if word.index > left.index)
            )
        else:
            alike = left.grammemes - {"Qual"} == right.grammemes - {"Qual"} or left.form[-2:] == right.form[-2:]
            fits = alike and link.form != "," and ends_clause(right) and not left.dependents("obl", "iobj", "obj")
    else:
        beside_verb = after.pos in ("VERB", "GRND") and before.pos not in ("VERB", "GRND", "INFN")
        fits = is_manner_adverb(left) and is_manner_adverb(right) and link.form != ","
        fits = fits and ((beside_verb and left.head in (after, right)) or ends_clause(right))
    if fits and suits_preposition(left, right) and _is_free_pair(left, right, sentence, context):
        yield exchange(context, alone(left), alone(right), 1.1)


def _is_plain(phrase: Phrase) -> bool:
    """Whether nothing in a phrase counts, names a person or points back."""
    return all(
        _is_quality(word) or (word.pos == "NOUN" and (not word.is_name or word.has("Geox"))) for word in phrase.words
    )


def _conjunct_ending_at(last: Word, like: Phrase) -> Phrase | None:
    """The phrase before a conjunction, if none of its words may belong to the phrase after as well, or the reverse."""
    first = like.head.head if like.head is not like.last else last
    if first.pos != "NOUN" or not 0 <= last.index - first.index < 3:
        return None
    attributes = attributes_of(first)
    phrase = nominal_at(attributes[-1] if attributes else first)
    if not phrase or phrase.last is not last or (phrase.head is last) != (like.head is like.last):
        return None
    before = phrase.first.before
    if (
        before.pos in NOMINAL - {"NOUN"}
        or before.form in THIRD_PERSON | BINDING
        or (attributes and before.pos == "ADVB")
    ):
        return None
    for described, bare in ((phrase, like), (like, phrase)):
        if described.first is not described.head and bare.first is bare.head:
            if described.first.has("plur") or agree_in_form(described.first, bare.head):
                return None
    return phrase


@RULES.at("и", "или", ",")
def swap_nouns(link: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Купил хлеб и молоко» and «купил молоко и хлеб»; after a comma, only inside a list."""
    right = nominal_at(link.after) if link.before.pos == "NOUN" and link.before.sure else None
    left = right and right.head.relation == "conj" and _conjunct_ending_at(link.before, right)
    if not right or not left or not _is_plain(left) or not _is_plain(right) or is_time(right):
        return
    noun, other, before, after = left.head, right.head, left.first.before, right.last.after
    # «И др.» closes a list, and two places may be one name: «Тринидад и Тобаго».
    if other.has("Abbr") or len(other.form) < 3 or (link.form == "и" and (noun.is_name or other.is_name)):
        return
    cases = cases_of(noun) & cases_of(other)
    in_list = before.form == "," and other.head is noun.head and noun.relation == "conj"
    if not cases or not (other.head is noun or in_list) or noun.has("anim") != other.has("anim"):
        return
    subjects = heads_clause(left.first) and predicate_from(after).has("plur") and "nomn" in cases
    if link.form == ",":
        third = nominal_at(after.after) if after.form in (",", "и") else None
        closed = bool(third and third.head.relation == "conj" and cases & cases_of(third.head) and _is_plain(third))
        # What follows a comma may name the first again: «соседи, муж и жена».
        closed &= left.head is left.last and not (noun.has("anim", "plur") and other.has("sing"))
    else:
        fronted = before.pos == "PREP" and "nomn" not in cases and (after.pos == "VERB" or after.is_subject_pronoun)
        closed = ends_clause(right.last) or subjects or fronted or after.form == ")"
    # After a noun, a pair is often a term or a title, or its second half belongs with that noun.
    in_genitives = link.form == "," and cases == {"gent"} and noun.has("sing") == other.has("sing")
    if not closed or (before.pos == "NOUN" and not in_genitives) or (before.form == "." and before.before):
        return
    # A verb before its subjects agrees with the nearest, and actions may be told in their order.
    if "nomn" in cases and before.pos in ("VERB", "ADJS", "PRTS") and noun.relation != "obj" and not before.has("plur"):
        return
    if noun.lemma.endswith(_ACTIONS) and other.lemma.endswith(_ACTIONS) and noun.has("sing"):
        return
    if suits_preposition(left.first, right.first) and _is_free_pair(noun, other, sentence, context):
        yield exchange(context, left, right, 1.3)


@RULES.at("и", "или")
def swap_prepositional_phrases(link: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«О работе и о детях» and «о детях и о работе»."""
    right = prepositional_at(link.after)
    start = right and next((word for word in link.preceding() if word.pos == "PREP" or word.is_mark), None)
    left = start and prepositional_at(start)
    if not right or not left or left.last is not link.before or left.first.form != right.first.form:
        return
    plain = all(_is_plain(Phrase(one.first.after, one.head, one.last)) and not is_time(one) for one in (left, right))
    if plain and ends_clause(right.last) and left.first.before.form not in BINDING:
        if _is_free_pair(left.head, right.head, sentence, context):
            yield exchange(context, left, right, 1.3)


@RULES.at("и", "или")
def swap_lasting_actions(link: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Дети шумели и смеялись» and «Дети смеялись и шумели»: only sounds and states, which go on at once."""
    left, right = link.before, link.after
    if left.pos != right.pos or left.pos not in ("VERB", "INFN", "GRND") or not ends_clause(right):
        return
    if {left.lemma, right.lemma} <= _LASTING and left.before.form not in BINDING and left.before.pos != "ADVB":
        if left.lemma != right.lemma and left.has("intr") == right.has("intr"):
            yield exchange(context, alone(left), alone(right), 1.2)
