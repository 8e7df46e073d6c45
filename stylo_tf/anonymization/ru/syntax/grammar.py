"""Facts of Russian grammar: agreement, government, and the forms of prepositions."""

import re

from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.syntax.word_classes import word_class
from stylo_tf.text.morphology import Parse

VERBAL = frozenset({"VERB", "INFN", "GRND", "PRTF", "PRTS"})
ATTRIBUTES = frozenset({"ADJF", "PRTF"})
PREDICATES = frozenset({"VERB", "ADJS", "PRTS", "PRED"})
PERSONAL_PRONOUNS = word_class("personal_pronouns")

CASES = frozenset({"nomn", "gent", "datv", "accs", "ablt", "loct"})
GENDERS = frozenset({"masc", "femn", "neut"})
NUMBERS = frozenset({"sing", "plur"})
ANIMACY = frozenset({"anim", "inan"})

_SECOND_CASES = {"gen2": "gent", "acc2": "accs", "loc2": "loct"}
_GOVERNMENT = {
    "в во на о об обо": "accs loct",
    "за под подо": "accs ablt",
    "с со": "gent ablt",
    "по": "datv",
    "к ко благодаря вопреки согласно навстречу": "datv",
    "над надо перед передо пред между меж": "ablt",
    "при": "loct",
    "про через чрез сквозь спустя": "accs",
}
_CASES_AFTER = {word: frozenset(cases.split()) for words, cases in _GOVERNMENT.items() for word in words.split()}
_BARE_PREPOSITIONS = {"об": "о", "обо": "о", "во": "в", "со": "с", "ко": "к"}
VARYING_PREPOSITIONS = frozenset({*_BARE_PREPOSITIONS, *_BARE_PREPOSITIONS.values()})

_NO_VOWEL = "[бвгджзклмнпрстфхцчшщъь]"
_MANY = "мног(ое|ого|ому|ом|ие|их|им|ими)$|множеств(о|а|у|е|ом)$"
# Лев, лед, лен, лоб, ложь, мох, ров, рожь and рот, where they lose their vowel.
_LOST_VOWEL = "(льв|льд|льн|лб|лж|мх|рв|рж|рт)(а|у|е|и|ы|ом|ов|ам|ах|ами)$"
# The beginnings of words that take «во», «со» and «ко». Apart from a doubled sound, it is a matter of single words.
_TAKES_LONG_FORM = {
    bare: re.compile("|".join((*beginnings.split(), _MANY, _LOST_VOWEL)))
    for bare, beginnings in {
        "в": f"[вф]{_NO_VOWEL} мне$ что$ сне$ тьм[еу]$ мгл[еу]$ мраке?$ двор(е|ы|ах|ик.*|ец|ц.+)?$",
        "с": f"[сзшж]{_NO_VOWEL} щ в[сзт] вкус вчера времен(ем|и)?$ мно[йю]$ дн[ая]$ двора$ рвени",
        "к": "мне$ вс(ем|ему|ей)$ всяк втор дн[ую]$ сну$ двор(у|цу)$",
    }.items()
}


def case_of(reading: Parse) -> str:
    for grammeme in reading.grammemes:
        if grammeme in CASES or grammeme in _SECOND_CASES:
            return _SECOND_CASES.get(grammeme, grammeme)
    return ""


def agree(attribute: Parse, noun: Parse) -> bool:
    if case_of(attribute) != case_of(noun) or attribute.grammemes & NUMBERS != noun.grammemes & NUMBERS:
        return False
    for category in (GENDERS, ANIMACY):
        ours, theirs = attribute.grammemes & category, noun.grammemes & category
        if ours and theirs and ours != theirs:
            return False
    return True


def cases_of(word: Word) -> set[str]:
    return {case_of(reading) for reading in word.readings}


def agree_in_form(attribute: Word, noun: Word) -> bool:
    return any(agree(ours, theirs) for ours in attribute.readings for theirs in noun.readings)


def cases_after(preposition: str) -> frozenset[str]:
    return _CASES_AFTER.get(preposition, frozenset({"gent"}))


def bare_preposition(form: str) -> str:
    return _BARE_PREPOSITIONS.get(form, form)


def preposition_before(preposition: str, word: str) -> str:
    """«о» or «об», «в» or «во», «с» or «со», «к» or «ко», as the next word needs."""
    bare = bare_preposition(preposition)
    if bare == "о":
        return "обо" if word in ("мне", "всем", "всех") else "об" if word[0] in "аиоуэ" else "о"
    if bare in _TAKES_LONG_FORM:
        return bare + "о" if _TAKES_LONG_FORM[bare].match(word) else bare
    return preposition
