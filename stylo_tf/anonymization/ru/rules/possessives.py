"""Drops and swaps possessives where the owner is plain."""

from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import (
    EDGE,
    Context,
    Proposal,
    Proposals,
    Rules,
    Sentence,
    Word,
    delete,
    drop,
    heads_clause,
    insert_before,
    is_finite,
    noun_from,
    reads,
    replace,
    verb_after,
    word_set,
)

RULES = Rules(families.POSSESSIVES)

_BODY = word_set(
    "рука голова глаз нога лицо палец губа плечо волос борода ус грудь колено шея взор щека бровь зуб нос спина "
    "ладонь кулак ручка головка глазок бородка лапа хвост крыло ресница личико ножка локоть коса"
)
_RELATIVES = word_set(
    "жена муж мать отец сын дочь брат сестра родитель семья дядя тетка бабушка мама собеседник собеседница спутник "
    "спутница приятель приятельница товарищ подруга коллега друг гость гостья сосед хозяин племянник племянница "
    "невеста жених внук супруга ученик"
)
_BELONGINGS = word_set(
    "шляпа шапка фуражка пальто шуба шинель плащ сюртук очки трубка платок кошелек бумажник сумка чемодан вещь "
    "перчатка сапог рубашка халат карман шаль кафтан мундир картуз шляпка сабля шпага трость фрак одежда постель "
    "кровать лошадь конь кресло стул кабинет стакан чашка волнение смущение досада радость горе гнев восторг удивление "
    "любопытство мысль чувство память воображение душа молодость детство привычка рассказ желание намерение согласие "
    "улыбка слеза страх отчаяние внимание усилие путешествие поездка приезд отъезд возвращение обещание"
)
_SEATS = word_set("лицо глаз душа голова сердце губа щека грудь рука голос")
_HAVERS = {"его": "у него", "ее": "у нее", "мой": "у меня", "твой": "у тебя", "ваш": "у вас"}


def _is_contrasted(word: Word, sentence: Sentence) -> bool:
    rivals = (other for other in word.clause() if other is not word and other.lemma in ("чужой", "собственный", "свой"))
    return any(rivals) or word.before.lemma == "быть" or word.before.form in word_set("не только и а за как из по")


def _is_plainly_own(noun: Word, first: Word) -> bool:
    """Whether the noun of the phrase that begins at `first` would be the subject's even without «свой»."""
    bare, described = first.before.pos != "PREP", noun.index - first.index > 1
    verb = first.before if bare else first.before.before
    governed = (verb.before if verb.is_subject_pronoun else verb).pos in ("VERB", "INFN", "GRND")
    # A means needs its owner: «своими руками», «обрадовал своим приездом».
    if bare and noun.has("ablt") and not described:
        return False
    if noun.lemma in _BODY:
        return described or (governed and bare)
    if noun.lemma in _RELATIVES:
        return not noun.after.is_name and (governed or not bare) and not reads(first, "свой брат", "своего брата")
    people = (word for word in noun.clause() if word.pos == "NPRO" or word.has("NOUN", "anim"))
    other_owner = any(word.has("datv") or word.before.pos == "PREP" for word in people)
    return noun.lemma in _BELONGINGS and governed and not other_owner


@RULES.at("ADJF", unless=[lambda word, _: word.lemma != "свой", _is_contrasted])
def drop_own_possessive(word: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Он поднял свою руку»."""
    noun = noun_from(word) or (word.before if word.before.pos == "NOUN" and word.after.pos != "NOUN" else EDGE)
    if noun and _is_plainly_own(noun, noun if noun is word.before else word):
        yield drop(word, 1.0)


@RULES.at("в", "на", "по")
def possessive_to_haver(preposition: Word, sentence: Sentence, context: Context) -> Proposals:
    """«На лице его мелькнула улыбка» becomes «на лице у него мелькнула улыбка»."""
    first, last = preposition.after, preposition.after.after
    noun, possessive = (first, last) if first.lemma in _SEATS else (last, first)
    haver = _HAVERS.get(possessive.form) or _HAVERS.get(possessive.lemma)
    verb = verb_after(last.after if last.after.pos == "ADVB" else last)
    if not haver or noun.lemma not in _SEATS or noun.has("accs") or not is_finite(verb) or not verb.has("intr"):
        return
    if heads_clause(preposition) and not any(word.form == "у" or word.is_subject_pronoun for word in noun.clause()):
        yield Proposal([replace(first, last, f"{noun.text} {haver}")], 1.1)
        yield Proposal([insert_before(preposition, haver), delete(possessive, possessive)], 1.3)
