"""Drops, adds and swaps possessives where the owner is plain."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import EDGE, Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.rules.small_words import (
    DATIVES,
    agreeing,
    noun_from,
    put_before,
    reads,
    refitted,
    take_out,
    verb_before,
)
from stylo_tf.anonymization.ru.syntax.clauses import agrees_as_subject, has_predicate, is_finite
from stylo_tf.anonymization.ru.syntax.disambiguation import attributes_of
from stylo_tf.anonymization.ru.syntax.grammar import ATTRIBUTES, case_of
from stylo_tf.anonymization.ru.syntax.seams import delete, in_case_of, replace

RULES = Rules(families.POSSESSIVES)

BODY = word_set(
    "рука голова глаз нога лицо палец губа плечо волос борода ус грудь колено шея взгляд взор щека бровь зуб нос спина "
    "ладонь кулак ручка головка глазок бородка лапа хвост крыло ресница тело голос сердце личико ножка локоть коса"
)
_BELONGINGS = word_set(
    "шляпа шапка фуражка пальто шуба шинель плащ сюртук пиджак куртка очки пенсне трубка платок кошелек бумажник сумка "
    "сумочка чемодан вещь портфель перчатка сапог рубашка халат карман портсигар галстук телефон рюкзак паспорт шаль "
    "кафтан мундир картуз шляпка сабля шпага револьвер трость фрак жилет одежда"
)
_HANDLING = word_set(
    "надеть надевать снять снимать достать доставать вынуть вынимать вытащить поправить поправлять закурить раскурить "
    "потерять забыть расстегнуть застегнуть застегивать сбросить скинуть собрать собирать укладывать уложить спрятать "
    "накинуть натянуть запахнуть нахлобучить протереть выхватить"
)
_MOVING = word_set(
    "поднять поднимать опустить опускать протянуть протягивать вытянуть закрыть открыть прищурить щурить склонить "
    "наклонить нахмурить хмурить сжать скалить оскалить потирать расправить откинуть закинуть устремить вскинуть "
    "уставить потупить вытаращить сложить скрестить поджать раскрыть покручивать крутить"
)
# Lasting looks. Other adjectives tell how a thing is done: «голыми руками».
_LOOKS = word_set(
    "большой маленький огромный крошечный длинный короткий тонкий толстый худой пухлый широкий узкий густой седой "
    "белый черный серый голубой синий карий рыжий русый темный смуглый красивый прекрасный хорошенький мощный могучий "
    "костлявый кудрявый косматый лохматый морщинистый лысый"
)
_KIN = word_set("жена муж мать отец сын дочь брат сестра родитель семья дядя тетка бабушка мама")
_COMPANIONS = word_set("собеседник собеседница спутник спутница приятель приятельница товарищ подруга коллега")
_CLOSE = (
    _KIN
    | _COMPANIONS
    | word_set("друг гость гостья сосед хозяин племянник племянница невеста жених внук супруга ученик")
)
_INNER = word_set(
    "волнение смущение досада радость горе гнев восторг удивление любопытство мысль чувство память воображение душа "
    "молодость юность детство обыкновение привычка рассказ прогулка постель кровать лошадь конь кресло стул кабинет "
    "желание намерение неудовольствие отказ согласие ответ поклон улыбка слеза страх ужас отчаяние тревога внимание "
    "усилие старание труд поход путешествие поездка визит приезд отъезд возвращение ключ тетрадь стакан чашка"
)
_SPOUSE_OF = {"жена": "masc", "муж": "femn"}
# A verb, and the objects that can only be its subject's own.
_OWN_OBJECTS = {
    "продолжать продолжить начать кончить закончить окончить прервать": "рассказ речь путь работа прогулка занятие",
    "скрыть скрывать выразить выражать сдержать сдерживать выдать подавить": (
        "волнение радость досада гнев удивление смущение благодарность сожаление недовольство восторг чувство"
    ),
    "сдержать исполнить выполнить нарушить исполнять выполнять": "обещание долг обязанность намерение обязательство",
    "высказать высказывать изменить переменить": "мнение решение намерение",
    "провести проводить прожить посвятить кончить": "жизнь детство молодость отпуск",
    "допить докурить доесть": "чай кофе стакан папироса сигара вино",
    "устремить остановить перевести обратить отвести": "взгляд взор",
    "потратить тратить истратить": "время сила",
    "предложить предлагать": "помощь услуга",
    "признать осознать": "ошибка вина",
    "достигнуть достичь добиться": "цель",
}
_OWNED = {verb: word_set(nouns) for verbs, nouns in _OWN_OBJECTS.items() for verb in verbs.split()}
_OWNERS = {"я": "мой", "мы": "наш", "ты": "твой", "вы": "ваш"}
_CONTRASTS = word_set("чужой собственный свой")


def _governor(first: Word) -> Word:
    return verb_before(first.before if first.before.pos == "PREP" else first)


def has_owner(noun: Word) -> bool:
    """Whether what follows may name one, or define the noun."""
    after = noun.after
    named = after.is_name or after.has("Apro") or after.form in ("его", "ее", "их", "у") or after.pos == "NUMR"
    genitive = after.pos in ("NOUN", *ATTRIBUTES) and any(case_of(one) == "gent" for one in after.readings)
    return named or genitive or (after.form == "," and after.after.lemma == "который")


def _other_person(word: Word) -> bool:
    """Whether the clause has somebody else whose the thing might be."""
    people = (one for one in word.clause() if one.pos == "NPRO" or one.has("NOUN", "anim"))
    return any(one.form in DATIVES or one.has("datv") or one.before.pos == "PREP" for one in people)


def _is_plainly_own(noun: Word, first: Word, described: bool) -> bool:
    """Whether the noun of the phrase that begins at `first` would be the subject's even without «свой»."""
    verb, bare = _governor(first), first.before.pos != "PREP"
    if noun.lemma in _OWNED.get(verb.lemma, ()) or (first.before.lemma == "весь" and noun.lemma in ("жизнь", "сила")):
        return True
    if noun.lemma in BODY:
        # «Своими руками», «в свои руки» and «на свою голову» are idioms.
        if noun.has("ablt"):
            return described
        return (described or (bool(verb) and bare)) and noun.lemma not in ("голос", "сердце", "тело", "взгляд")
    if noun.lemma in _CLOSE:
        return not noun.after.is_name and (bool(verb) or not bare) and not reads(first, "свой брат", "своего брата")
    # A means needs its owner: «обрадовал своим приездом».
    if bare and noun.has("ablt") and noun.lemma in _INNER and not described:
        return False
    # A bare quality may be anybody's: «удивился смелости».
    trait = described and first.after.lemma in ("обычный", "обыкновенный", "всегдашний", "прежний", "привычный")
    inner = (trait or noun.lemma in _INNER) and (bool(verb) or (trait and not bare)) and first.before.form != "по"
    return (noun.lemma in _BELONGINGS or inner) and not _other_person(noun)


@RULES.at("ADJF")
def drop_own_possessive(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он поднял свою руку»."""
    if word.lemma != "свой" or word.before.form in ("не", "только", "и", "а", "за", "как", "из"):
        return
    noun = noun_from(word) or (word.before if word.before.pos == "NOUN" and word.after.pos != "NOUN" else EDGE)
    if noun and not any(one.lemma in _CONTRASTS for one in word.clause() if one is not word):
        if _is_plainly_own(noun, noun if noun is word.before else word, noun.index - word.index > 1):
            yield Proposal([delete(word, word)] if noun is word.before else take_out(word, word), 1.0)


@RULES.at("ADJF")
def drop_narrators_possessive(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Мой отец служил» becomes «Отец служил», where I tell of myself."""
    if (
        word.lemma != "мой"
        or sentence.in_dialogue
        or context.register.formal
        or word.before.form in ("и", "не", "а", "либо")
    ):
        return
    noun = word.after if word.after.pos == "NOUN" else word.before
    kin = noun.lemma in ("отец", "мать", "мама", "папа", "бабушка", "дедушка", "муж", "жена", "матушка", "родитель")
    others = any(one.is_name or one.form in ("его", "ее", "их", "он", "она", "ему", "ей") for one in sentence.words)
    if (
        kin
        and not others
        and (noun.relation == "nsubj" or not noun.has("nomn"))
        and has_predicate(word.clause())
        and len(word.clause()) > 3
    ):
        yield Proposal([delete(word, word)] if noun is word.before else take_out(word, word), 1.3)


def _is_own_kin(noun: Word, verb: Word, sentence: Sentence) -> bool:
    subject = next((one for one in verb.clause() if one.is_subject_pronoun and agrees_as_subject(one, verb)), None)
    if noun.lemma in _SPOUSE_OF and noun.has("sing") and (subject or not sentence.in_dialogue):
        return verb.has(_SPOUSE_OF[noun.lemma]) and verb.lemma not in ("искать", "найти", "иметь", "взять", "выбрать")
    # In a story, «дочь» or «отец» may be of anyone's family.
    return subject is not None and subject.form == "я" and not sentence.in_dialogue and noun.lemma == "мама"


@RULES.at("NOUN")
def add_own_possessive(noun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он надел свою шляпу», «тряхнул своей седой головой»."""
    attributes = attributes_of(noun)
    first = attributes[-1] if attributes else noun
    verb = _governor(first)
    if not verb or noun.is_name or not noun.sure or has_owner(noun) or verb.lemma in ("быть", "стать", "иметь"):
        return
    if not all(one.has("Qual") and not one.has("Apro") and one.lemma not in ("правый", "левый") for one in attributes):
        return
    bare = first.before.pos != "PREP"
    if noun.lemma in BODY:
        own = attributes and bare and noun.lemma not in ("голос", "взгляд", "взор", "сердце", "лицо", "тело", "ручка")
        own = own and (noun.has("ablt") or verb.lemma in _MOVING) and all(one.lemma in _LOOKS for one in attributes)
    elif noun.lemma in _COMPANIONS:
        faced = verb.lemma in (
            "обратиться",
            "посмотреть",
            "взглянуть",
            "смотреть",
            "глядеть",
            "оглянуться",
            "повернуться",
        )
        own = faced and not bare and not sentence.in_dialogue
    elif noun.lemma in _KIN:
        own = not attributes and not noun.has("nomn") and _is_own_kin(noun, verb, sentence)
    else:
        own = bare and noun.lemma in _OWNED.get(verb.lemma, ()) and not attributes
        # An infinitive may have another doer than the clause's subject.
        handled = verb.lemma in _HANDLING and verb.pos != "INFN" and noun.after.pos != "COMP"
        own = own or (bare and handled and noun.lemma in _BELONGINGS and not _other_person(noun))
    if own and all(one.lemma != "свой" for one in sentence.words) and (form := agreeing("свой", noun, context)):
        if not (verb.has("intr") and agrees_as_subject(noun, verb)):
            yield Proposal(put_before(first, form), 1.3, (noun,), 0.004)


@RULES.at("жизнь", "жизни")
def add_own_life(noun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Всю свою жизнь», «никогда в своей жизни»."""
    whole = noun.before.form == "всю" or (
        noun.before.form == "в" and noun.before.before.form in ("раз", "никогда", "впервые")
    )
    clause = noun.clause()
    does = any(one.is_subject_pronoun and agrees_as_subject(one, verb) for one in clause for verb in clause)
    if whole and does and not has_owner(noun) and not _other_person(noun) and noun.before.before.form != "на":
        yield Proposal(put_before(noun, "свою" if noun.form == "жизнь" else "своей"), 1.1, (noun,))


@RULES.at("ADJF")
def swap_own_and_personal(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Я люблю мою работу» and «я люблю свою работу»."""
    if word.lemma != "свой" and word.lemma not in _OWNERS.values():
        return
    noun, clause = noun_from(word), word.clause()
    verbs = [one for one in clause if one.pos in ("VERB", "INFN", "PRTF", "PRTS", "GRND")]
    subject = next((one for one in clause if one.form in _OWNERS), None)
    if not noun or not verbs or not is_finite(verbs[0]) or verbs[0].lemma == "быть" or word.index < verbs[0].index:
        return
    if len(verbs) > 1 and not (len(verbs) == 2 and verbs[0].lemma in ("хотеть", "мочь") and verbs[1].pos == "INFN"):
        return
    person = subject.form if subject and agrees_as_subject(subject, verbs[0]) else ""
    person = person or ("я" if verbs[0].has("1per", "sing") else "")
    if not person or word.lemma not in ("свой", _OWNERS[person]) or not _governor(word) or noun.has("nomn"):
        return
    if word.lemma == "свой":
        # «Мы пошли к нашим женам» shares what «своим» deals out; and «свой» is bound in many idioms.
        if person != "я" or noun.lemma in BODY or noun.lemma in ("очередь", "время", "дело", "место", "слово", "век"):
            return
    lemma = _OWNERS[person] if word.lemma == "свой" else "свой"
    if form := agreeing(lemma, noun, context):
        patches = [*refitted(word.before, form), replace(word, word, in_case_of(word, form).lower())]
        yield Proposal(patches, 0.9 if lemma == "свой" else 1.2 if context.register.dated else 2.1, (noun,))
