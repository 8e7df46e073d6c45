"""Reasons to leave a place alone, which any rule may name in `unless`."""

import re
from collections.abc import Callable, Sequence

from stylo_tf.anonymization.engine.edits import Patch
from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.context import Context
from stylo_tf.anonymization.ru.syntax.clauses import NEGATIONS
from stylo_tf.anonymization.ru.syntax.word_classes import word_class, word_set

Veto = Callable[[Word, Sentence], bool]

_ATTRIBUTING = word_class("hedges") | word_class("source_markers")
_ATTRIBUTING |= word_set("говорят пишут думаю считаю надеюсь полагаю боюсь может допустим например утверждают")
_LOWER_CASE_YOU = re.compile(r"\b(?:вы|вас|вами?|ваш[а-я]{0,3})\b")


def in_question(word: Word, sentence: Sentence) -> bool:
    return sentence.is_question


def in_dialogue(word: Word, sentence: Sentence) -> bool:
    return sentence.in_dialogue


def outside_dialogue(word: Word, sentence: Sentence) -> bool:
    return not sentence.in_dialogue


def not_opening(word: Word, sentence: Sentence) -> bool:
    return word is not sentence.first or not word.text[0].isupper() or word.index in sentence.tags


def beside_mark(word: Word, sentence: Sentence) -> bool:
    return word.before.is_mark or word.after.is_mark


def negated(word: Word, sentence: Sentence) -> bool:
    return any(other.form in NEGATIONS for other in word.clause())


def in_reach_of_source(word: Word, sentence: Sentence) -> bool:
    """«Согласно отчету, …»: the writer vouches for nothing up to the full stop, so it must stay where it is."""
    return any(other.form in _ATTRIBUTING for other in word.preceding())


def lowers_polite_you(patches: Sequence[Patch], context: Context) -> bool:
    """Whether an edit would give a letter that says «Вы» the other spelling too. This one binds every rule."""
    text = context.passage.text
    old = sum(len(_LOWER_CASE_YOU.findall(text[patch.start : patch.end])) for patch in patches)
    new = sum(len(_LOWER_CASE_YOU.findall(patch.text)) for patch in patches)
    return new > old and context.may_capitalise_you
