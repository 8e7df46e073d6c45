"""Idioms and terms, whose words are not replaced or moved one by one."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.syntax.word_classes import DATA


@cache
def load_set_phrases() -> dict[str, list[tuple[str, ...]]]:
    """By their first word."""
    phrases: dict[str, list[tuple[str, ...]]] = {}
    for line in (DATA / "lexicon" / "set_phrases.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#") and (phrase := tuple(re.findall("[а-я-]+", line))):
            phrases.setdefault(phrase[0], []).append(phrase)
    return phrases


def _phrases_at(word: Word) -> Iterator[list[Word]]:
    second = next((other for other in word.following() if other.form != ","), word)
    for start in {word.form, word.lemma}:
        for phrase in load_set_phrases().get(start, ()):
            if len(phrase) > 1 and phrase[1] not in (second.form, second.lemma):
                continue
            later = (other for other in word.following() if other.form != ",")
            words = [word, *islice(later, len(phrase) - 1)]
            pairs = zip(phrase, words, strict=False)
            if len(words) == len(phrase) and all(wanted in (found.form, found.lemma) for wanted, found in pairs):
                yield words


def mark_set_phrases(words: Iterable[Word]) -> None:
    for word in words:
        for phrase in _phrases_at(word):
            for member in phrase:
                member.set_phrases.append(range(word.index, phrase[-1].index + 1))
