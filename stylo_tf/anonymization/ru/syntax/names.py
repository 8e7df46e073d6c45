"""Which words of a parsed sentence are names, or belong with one. It errs toward yes, which only costs an edit."""

import re
from collections.abc import Collection, Sequence

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.syntax.disambiguation import NAME_GRAMMEMES
from stylo_tf.anonymization.ru.syntax.entities import Entity
from stylo_tf.anonymization.ru.syntax.neural import Guess
from stylo_tf.anonymization.ru.syntax.titles import title_words
from stylo_tf.text.morphology import Parse
from stylo_tf.text.tokens import STOPS
from stylo_tf.text.typography import CLOSING_QUOTE, DASH, OPENING_QUOTE

POLITE_YOU = re.compile("вы|вас|вам|вами|ваш.{0,3}")

_BEFORE_CAPITAL = {*STOPS, DASH, OPENING_QUOTE, "(", ":", ")", CLOSING_QUOTE}
_LONGEST_ACRONYM = 4


def is_plain_name(text: str, best: Parse, capitalised_elsewhere: Collection[str]) -> bool:
    """Whether a token is a name wherever it stands."""
    if not text[0].isupper() or POLITE_YOU.fullmatch(text.lower()):
        return False
    named = best.pos == "NOUN" and bool(best.grammemes & NAME_GRAMMEMES)
    return named or (text.lower() in capitalised_elsewhere and best.pos in ("NOUN", "ADJF", "ADJS", "UNKN"))


def may_be_name(word: Word, guess: Guess, capitalised_elsewhere: Collection[str]) -> bool:
    if word.pos == "UNKN" or not word.text[0].isupper() or POLITE_YOU.fullmatch(word.form):
        return word.pos == "UNKN"
    best = word.readings[0]
    inflects = best.pos in ("NOUN", "ADJF", "ADJS", "INTJ")
    if not best.known or (inflects and best.grammemes & NAME_GRAMMEMES):
        return True
    if word.text.isupper() and len(word.text) > 1:
        return inflects and len(word.text) <= _LONGEST_ACRONYM
    if word.before and word.before.form not in _BEFORE_CAPITAL:
        return True
    has_name_reading = any(reading.grammemes & NAME_GRAMMEMES for reading in word.readings)
    hinted = word.form in capitalised_elsewhere or guess.pos == "PROPN" or has_name_reading
    return inflects and "Apro" not in best.grammemes and hinted


def guard_names(sentence: Sentence, entities: Sequence[Entity]) -> None:
    """Marks what an edit could cut off from a name or a number: «в городе | Оскол», «Большой | Камень», «12 | лет»."""
    words = sentence.words
    for start, end, kind in entities:
        classified = kind != "person" and words[start].before.pos == "NOUN"
        if end - start > 1 or classified or not words[start].text.istitle():
            for word in words[start - classified : end]:
                word.guarded = True
    first = sentence.first
    if first.pos == "ADJF" and not first.has("Apro") and first.after.is_name:
        first.guarded = first.after.guarded = True
    titles = set(title_words(sentence))
    for word in words:
        word.guarded |= word.index in titles or (word.before.pos == "NUMB" and word.pos == "NOUN")
