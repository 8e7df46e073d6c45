"""Trades a possessive for «у него», «у себя» or «к себе», and back."""

import re
from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.rules.possessives import BODY, has_owner
from stylo_tf.anonymization.ru.rules.small_words import (
    agreeing,
    verb_before,
)
from stylo_tf.anonymization.ru.syntax.clauses import is_finite, verb_after
from stylo_tf.anonymization.ru.syntax.seams import delete, in_case_of, insert_before, replace

RULES = Rules(families.POSSESSIVES)

_HAVERS = {"его": "у него", "ее": "у нее", "мой": "у меня", "твой": "у тебя", "ваш": "у вас"}
_SEATS = word_set("лицо глаз душа голова сердце губа щека грудь рука голос")
_SHOWING = word_set("выражать выразить встретиться говорить упасть остановиться показаться казаться принять")
_ROOMS = word_set("комната кабинет спальня квартира номер деревня имение каюта")
# What a body does of itself. Outside fiction, a «голос» is as often counted and a «лицо» printed.
_STIRRING = re.compile(
    "дрож|дрог|тряс|бледн|красн|блест|сия|сверк|горе|пыла|кружи|биться|колоти|стуча|сжа|сжим|замер|шевел|неме|мерз|пух"
    "|отек|болеть|слез|потеть|темне|холоде|подкос|подкаш|слипа|чеса|дерг|устать|уставать"
)
_GOING = re.compile("[йд]ти|ходить|ехать|езжать|бежать|верну|возвра|удали|подня|спусти|правиться|вести|звать|пригла")


def _body_as_subject(noun: Word, context: Context) -> bool:
    """A part of the body that opens its clause and does something."""
    if noun.lemma not in BODY or noun.lemma in ("взгляд", "взор", "тело") or not noun.relation.startswith("nsubj"):
        return False
    if not context.register.dated and not _STIRRING.search(noun.head.lemma):
        return False
    return (
        noun.head.pos in ("VERB", "ADJS", "PRTS") and noun.head.index > noun.index and noun.head.lemma not in _SHOWING
    )


def _haver(word: Word) -> str:
    return _HAVERS.get(word.form if word.form in ("его", "ее") else word.lemma, "")


@RULES.at("ADJF", "NPRO")
def possessive_to_haver(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Руки его дрожали» becomes «руки у него дрожали», or just «руки дрожали» after a clause about him."""
    if not (haver := _haver(word)):
        return
    noun = word.before if word.before.lemma in BODY else word.after
    first, last = (noun, word) if noun is word.before else (word, noun)
    opens = first.before.is_mark or first.before.form in ("и", "но", "а", "что")
    if not opens or not _body_as_subject(noun, context) or any(one.form == "у" for one in word.clause()):
        return
    if noun.head.has("tran") or noun.head.has("futr") or last.after.pos not in ("VERB", "ADVB", "ADJS"):
        return
    if noun is first:
        yield Proposal([replace(word, word, haver)], 1.0)
        yield Proposal([insert_before(noun, haver), delete(word, word)], 1.4)
    else:
        yield Proposal([replace(word, noun, f"{in_case_of(word, noun.form)} {haver}")], 1.0)
        yield Proposal([replace(word, word, in_case_of(word, haver))], 1.2)
    earlier = [one for one in first.preceding() if one.pos == "NPRO" or one.has("anim") or one.is_name]
    owner = {"у него": "он", "у нее": "она", "у меня": "я"}.get(haver)
    if earlier and all(one.lemma == owner for one in earlier):
        yield Proposal([delete(word, word)], 1.0)


@RULES.at("в", "на", "по")
def possessive_to_haver_of_place(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«На лице его мелькнула улыбка» becomes «на лице у него мелькнула улыбка»."""
    noun, possessive = sorted((word.after, word.after.after), key=lambda one: one.lemma not in _SEATS)
    verb, haver = verb_after(word.after.after), _haver(possessive)
    verb = verb.after if verb.pos == "ADVB" else verb
    opens = word.before.is_mark or word.before.form in ("и", "но", "а", "что")
    if not haver or noun.lemma not in _SEATS or not opens or not is_finite(verb) or not verb.has("intr"):
        return
    # «В его лице» is also "in his person".
    if word.form == "в" and noun.lemma == "лицо" and not context.register.dated:
        return
    if not noun.has("accs") and all(one.form != "у" and not one.is_subject_pronoun for one in word.clause()):
        yield Proposal([replace(word.after, word.after.after, f"{noun.text} {haver}")], 1.1)
        yield Proposal([insert_before(word, haver), delete(possessive, possessive)], 1.3)


@RULES.at("у")
def haver_to_possessive(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Руки у него дрожали» becomes «руки его дрожали»."""
    noun, possessive = word.before, {"него": "его", "нее": "ее"}.get(word.after.form)
    if (
        possessive
        and noun.before.is_mark
        and _body_as_subject(noun, context)
        and noun.head.lemma not in ("быть", "болеть")
    ):
        if not sentence.in_dialogue and noun.head.pos == "VERB":
            yield Proposal([replace(word, word.after, possessive)], 1.0)


@RULES.at("свою", "свой", "своей", "своем", "себе", "себя")
def own_room(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«В свою комнату» and «к себе в комнату»; «в своей комнате» and «у себя в комнате»."""
    before, after = word.before, word.after
    if word.lemma == "свой":
        verb = verb_before(before)
        if before.form == "в" and after.lemma in _ROOMS and verb and after.after.pos in ("PNCT", "CONJ", "PREP"):
            where = "к себе" if word.form in ("свою", "свой") else "у себя"
            # Not «вложился в свою квартиру», nor a newspaper's «в своем номере от пятого мая».
            if _GOING.search(verb.lemma) if where == "к себе" else after.after.form not in ("от", "за"):
                yield Proposal([replace(before, word, f"{where} в")], 1.0)
    elif (
        (before.form, word.form) in (("к", "себе"), ("у", "себя")) and after.form == "в" and after.after.lemma in _ROOMS
    ):
        noun = after.after
        form = agreeing("свой", noun, context) if word.form == "себе" else "своей" if noun.has("femn") else "своем"
        if form and verb_before(before) and not has_owner(noun):
            yield Proposal([replace(before, after, f"в {form}")], 1.0, (noun,))
