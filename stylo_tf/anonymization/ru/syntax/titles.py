"""Names of institutions, documents and awards. Only their first word has a capital, so the rest looks editable."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.syntax.grammar import ATTRIBUTES, cases_of

# These have a name after them even in lower case.
_BODIES = (
    "министерство департамент комитет комиссия институт университет академия кафедра факультет фонд ассоциация "
    "агентство инспекция закон кодекс орден медаль премия"
)
_NAMED_WITH_CAPITAL = (
    "общество союз совет служба управление отдел центр школа музей театр библиотека партия движение организация "
    "федерация палата суд банк дом дворец клуб лига объединение программа конвенция декларация договор день"
)
_ALWAYS_NAMED, _HEADS = frozenset(_BODIES.split()), frozenset(f"{_BODIES} {_NAMED_WITH_CAPITAL}".split())
_LINKS = frozenset({"и", ","})
_PREPOSITIONS = frozenset({"по", "о", "об", "для", "при", "против", "за"})
_LONGEST = 20


def _start(noun: Word) -> Word | None:
    first = noun
    while first.before.pos in ATTRIBUTES and not first.text[0].isupper():
        first = first.before
    # A sentence's first word has its capital in any case, and these nouns are mostly plain ones.
    if first.text[0].isupper() and (first.is_name or noun.lemma not in ("дом", "день", "движение")):
        return first
    return noun if noun.lemma in _ALWAYS_NAMED else None


def _is_nominal(word: Word, *cases: str) -> bool:
    return word.pos in ("NOUN", *ATTRIBUTES) and not cases_of(word).isdisjoint(cases)


def _goes_on(word: Word) -> bool:
    """Errs toward yes, which only costs an edit."""
    if word.form in _LINKS:
        return _is_nominal(word.after, "gent", "datv", "loct")
    if word.pos == "PREP":
        return word.form in _PREPOSITIONS or word.after.form in ("сфере", "области", "делам")
    return word.before.pos == "PREP" or _is_nominal(word, "gent", "datv", "loct", "ablt")


def title_words(sentence: Sentence) -> Iterator[int]:
    """The indexes of the words in names such as «Комитет по науке и высшей школе»."""
    for noun in sentence.words:
        if noun.lemma in _HEADS and (first := _start(noun)):
            last = noun
            while last.after and last.index - noun.index < _LONGEST and _goes_on(last.after):
                last = last.after
            if last is not first:
                yield from range(first.index, last.index + 1)
