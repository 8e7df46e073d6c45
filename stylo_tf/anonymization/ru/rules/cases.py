"""Swaps a case where Russian allows two: in the predicate, and in the object of a negated verb."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import EDGE, Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Patch, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.rules.moves import MARKED
from stylo_tf.anonymization.ru.rules.small_words import noun_from
from stylo_tf.anonymization.ru.syntax.clauses import agrees_as_subject
from stylo_tf.anonymization.ru.syntax.disambiguation import attributes_of
from stylo_tf.anonymization.ru.syntax.grammar import ANIMACY, GENDERS, NUMBERS, case_of
from stylo_tf.anonymization.ru.syntax.seams import in_case_of, replace

RULES = Rules(families.CASES)

# Qualities whose short and full forms mean the same.
_QUALITIES = word_set(
    "красивый бледный спокойный веселый грустный печальный мрачный серьезный молодой умный глупый добрый строгий "
    "суровый бедный богатый скромный вежливый ласковый приветливый задумчивый молчаливый угрюмый холодный тихий "
    "пустой чистый темный скучный интересный приятный неприятный простой сложный трудный тяжелый легкий прекрасный "
    "великолепный удобный неудобный вкусный честный сильный слабый счастливый несчастный странный опасный полезный "
    "удачный неожиданный неподвижный худой толстый стройный свежий теплый мягкий нежный грубый жестокий осторожный "
    "внимательный любезный бесполезный напрасный неизбежный очевидный мучительный прозрачный грязный пьяный трезвый"
)
_DEGREES = word_set("очень довольно весьма совершенно совсем крайне необыкновенно чрезвычайно всегда вполне абсолютно")
_ACTING_ON = word_set(
    "читать прочитать прочесть писать написать купить покупать получить получать открыть открывать закрыть закрывать "
    "снять снимать надеть взять брать любить знать помнить понять понимать заметить замечать найти слышать услышать "
    "узнать выполнить исполнить принять вернуть отдать забыть забывать менять изменить бросить оставить кончить решить "
    "показать показывать трогать тронуть пить допить запереть зажигать"
)
_ONLY_GENITIVE = word_set(
    "внимание слово сила время покой место смысл цена мера предел граница конец толк дело правда ответ душа глаз рука "
    "голова нога свет страх отказ участие мысль возможность причина повод средство выход разница нужда жизнь"
)


def _noun_group(first: Word) -> list[Word]:
    """Adjectives and their noun, from this word on."""
    noun = noun_from(first)
    return [*attributes_of(noun)[::-1], noun] if noun and noun.sure and not noun.is_name else []


def _declined(group: list[Word], case: str, context: Context) -> list[Patch]:
    noun, patches = group[-1], []
    if len({reading.grammemes & NUMBERS for reading in noun.readings}) > 1:
        return []
    number = noun.grammemes & NUMBERS
    for word in group:
        wanted = {word.pos, case, *number}
        if word is not noun:
            wanted |= noun.grammemes & (ANIMACY if "plur" in number else ANIMACY | GENDERS)
        form = context.inflector.inflect(word.lemma, wanted)
        if not form or word.pos == "PRTF" or word.has("Supr") or word.form.startswith(("лучш", "худш")):
            return []
        if form.word != word.form:
            patches.append(replace(word, word, in_case_of(word, form.word)))
    return patches


def _subject_before(copula: Word) -> Word:
    clause = copula.clause()
    subjects = [one for one in clause if one.index < copula.index and one.relation.startswith("nsubj")]
    plain = all(one.form not in ("у", "это", "то", "не", "как", "вот") for one in clause)
    return subjects[0] if plain and len(subjects) == 1 and agrees_as_subject(subjects[0], copula) else EDGE


@RULES.at("был", "была", "было", "были")
def predicate_adjective(copula: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Вечер был тих», «был тихий» and «был тихим»."""
    word = copula.after.after if copula.after.form in _DEGREES else copula.after
    if word.lemma not in _QUALITIES or word.pos not in ("ADJF", "ADJS") or word.has("Supr"):
        return
    qualities = [word]
    if word.after.form == "и" and word.after.after.pos == word.pos and word.after.after.lemma in _QUALITIES:
        qualities.append(word.after.after)
    end, subject = qualities[-1].after, _subject_before(copula)
    closed = end.form in (".", ";", "!", "…", ":") or (
        end.form == ","
        and end.after.form in ("и", "а", "когда")
        and end.after.after.pos not in ("ADJF", "ADJS", "ADVB")
    )
    # Only the short form takes a complement, as in «мне он был интересен»; and «все было тихо» names no quality.
    governs = any(one.has("datv") or one.form in ("к", "ко", "для") for one in copula.clause())
    if not closed or governs or not (subject.pos == "NOUN" or subject.is_subject_pronoun) or subject.form == "вы":
        return
    short_cost = 1.1 if context.register.dated else 1.6 if context.register.formal else MARKED
    shape = copula.grammemes & (NUMBERS | GENDERS)
    for kind, cost in (({"ADJS"}, short_cost), ({"ADJF", "ablt"}, 1.2)):
        forms = [context.inflector.inflect(one.lemma, kind | shape) for one in qualities]
        texts = [form.word for form in forms if form and context.usage.form(form.word) >= 5]
        if len(texts) == len(qualities) and texts[0] != word.form:
            patches = [replace(one, one, text) for one, text in zip(qualities, texts, strict=True)]
            yield Proposal(patches, cost, (subject, copula))


@RULES.at("был", "была", "были")
def predicate_noun(copula: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он был добрый человек» and «он был добрым человеком»."""
    subject, group = _subject_before(copula), _noun_group(copula.after)
    if not group or subject is not copula.clause()[0] or not (subject.is_subject_pronoun or subject.has("anim")):
        return
    noun = group[-1]
    end = noun.after
    if not noun.has("anim") or not (
        end.form in (".", ";", "!") or (end.form in (",", "и") and end.after.pos in ("VERB", "CONJ"))
    ):
        return
    if noun.has("plur") != copula.has("plur") or noun.lemma in ("молодец", "дурак", "мастер", "охотник"):
        return
    cases = {case_of(reading) for reading in noun.readings}
    if cases == {"nomn"} and (patches := _declined(group, "ablt", context)):
        yield Proposal(patches, 1.0, (*group, copula))
    elif (
        cases == {"ablt"}
        and len(group) > 1
        and context.register.dated
        and (patches := _declined(group, "nomn", context))
    ):
        yield Proposal(patches, 1.2, (*group, copula))


@RULES.at("не")
def negated_object(negation: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Не читал этой книги» and «не читал эту книгу»."""
    verb = negation.after
    if (
        verb.lemma not in _ACTING_ON
        or verb.pos not in ("VERB", "INFN", "GRND")
        or negation.before.form in ("чуть", "едва", "пока")
    ):
        return
    group = _noun_group(verb.after)
    if not group or any(one.form == "ни" or one.form.startswith("ника") for one in negation.clause()):
        return
    noun = group[-1]
    definite = any(one.lemma in ("этот", "свой", "мой", "твой", "ваш", "наш") for one in group[:-1])
    closed = noun.after.form in (".", ";", "!", "?", "…") or (
        noun.after.form in (",", "и") and noun.after.after.pos in ("VERB", "CONJ", "NPRO")
    )
    if not closed or not noun.has("inan") or noun.lemma in _ONLY_GENITIVE or noun.relation.startswith("nsubj"):
        return
    # «Не решил всех задач» leaves some solved, and «не решил все задачи» may leave none.
    if any(one.lemma == "весь" for one in group):
        return
    cases = {case_of(reading) for reading in noun.readings}
    abstract = noun.lemma.endswith(("ние", "тие", "ость", "ство"))
    if cases == {"gent"} and definite and not abstract and (patches := _declined(group, "accs", context)):
        yield Proposal(patches, 1.1, (*group, verb))
    elif "accs" in cases and "gent" not in cases and (definite or context.register.dated):
        # «Не оставил ключей» gave none, where «не оставил ключи» did not forget them.
        if not definite and verb.lemma in ("оставить", "бросить", "забыть", "забывать"):
            return
        if patches := _declined(group, "gent", context):
            yield Proposal(patches, 1.2 if context.register.dated else 1.6, (*group, verb))
