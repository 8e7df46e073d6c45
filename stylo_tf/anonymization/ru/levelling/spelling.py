"""Words that no dictionary has. One is corrected only if a usual slip explains it, and explains it in one way."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from math import inf
from typing import Any

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.levelling.characters import is_known
from stylo_tf.anonymization.ru.levelling.fixes import Fix, listed, reworded
from stylo_tf.anonymization.ru.syntax.disambiguation import NAME_GRAMMEMES
from stylo_tf.anonymization.ru.syntax.neural import news_rate
from stylo_tf.anonymization.ru.syntax.parser import ParsedText

_KEYBOARD = "йцукенгшщзхъфывапролджэ ячсмитьбю"
_RUSSIAN = re.compile("[а-я]{4,25}")
_PARTICLE = re.compile("(.+?)(то|нибудь|либо|таки)")
_NOT_PLAIN = NAME_GRAMMEMES | {"Abbr", "Erro", "Dist", "Arch", "Infr", "Slng", "Cmp2", "V-be", "V-ej", "V-ie", "V-bi"}
# The news have their typos too, but each is far rarer than the right word.
_RARER_THAN_RIGHT = 25
_AHEAD_OF_RIVAL = 20
# Per million words of news.
_COMMON, _ESTABLISHED, _EVERYDAY = 0.3, 0.5, 150
_RATE_FOR_ANY_TYPO = {4: inf, 5: 1000, 6: 150, 7: 50}
_CONSONANTS = re.compile("[^аеиоуыэюя]")
_SHORTEST_WITH_TWO_SLIPS, _SHORTEST_SWAPPED, _SHORTEST_MISTYPED = 7, 6, 8


@cache
def _slips() -> list[tuple[re.Pattern[str], str]]:
    pairs = (slip.split(">") for slip in sorted(listed("slips")))
    return [(re.compile(wrong), right) for wrong, right in pairs]


@cache
def _speller() -> Any:
    """Makes a word's near misses. Its own Russian list is far smaller than the morphology's, so it is not loaded."""
    from spellchecker import SpellChecker

    speller = SpellChecker(language=None, distance=1)
    speller.word_frequency.add(_KEYBOARD.replace(" ", ""))
    return speller


def _by_ear(word: str) -> set[str]:
    """What the word would be, had its writer spelled one sound wrongly."""
    return {
        word[: match.start()] + match.expand(right) + word[match.end() :]
        for wrong, right in _slips()
        for match in wrong.finditer(word)
    } - {word}


def _are_near_keys(typed: str, meant: str) -> bool:
    (row, column), (other_row, other_column) = (divmod(_KEYBOARD.index(letter), 12) for letter in (typed, meant))
    return abs(row - other_row) <= 1 and abs(column - other_column) <= 1


def _by_finger(word: str, near: Mapping[str, float]) -> set[str]:
    """Slang and terms lie near plain words too. The shorter the word, the commoner the right one must be."""
    if word.endswith(("ка", "ку", "ке", "ки", "кой")):
        # «электронка», «мобилка»: speech makes such nouns freely.
        return set()

    def explains(spelling: str, rate: float) -> bool:
        if sorted(spelling) == sorted(word):
            return len(word) >= _SHORTEST_SWAPPED and rate >= _COMMON
        if len(word) >= _SHORTEST_MISTYPED and len(spelling) != len(word):
            if spelling[:3] == word[:3] and spelling[-3:] == word[-3:]:
                return rate >= _COMMON
        if len(spelling) == len(word) and not all(map(_are_near_keys, word, spelling)):
            return False
        is_verb = word.endswith(("ить", "ать", "иться", "аться")) and len(word) < 10
        return spelling[0] == word[0] and not is_verb and rate >= _RATE_FOR_ANY_TYPO.get(len(word), 10)

    return {spelling for spelling, rate in near.items() if spelling != word and explains(spelling, rate)}


def _plain(parsed: ParsedText, spellings: Iterable[str]) -> list[str]:
    """The real words, commonest first."""
    known = (spelling for spelling in sorted(spellings) if is_known(parsed, spelling))
    plain = [word for word in known if any(not reading.grammemes & _NOT_PLAIN for reading in parsed.readings(word))]
    return sorted(plain, key=news_rate, reverse=True)


def _divided(parsed: ParsedText, word: str) -> str | None:
    """«незнаю», «гдето»."""
    if word.startswith("не") and not word.startswith("недо") and is_known(parsed, word[2:]):
        if parsed.readings(word[2:])[0].pos in ("VERB", "INFN", "GRND", "PRED"):
            return f"не {word[2:]}"
    if (match := _PARTICLE.fullmatch(word)) and is_known(parsed, f"{match[1]}-{match[2]}"):
        return f"{match[1]}-{match[2]}" if parsed.readings(match[1])[0].pos != "NOUN" else None
    if word.startswith("по") and word.endswith(("ски", "цки", "ему", "ому")) and is_known(parsed, f"по-{word[2:]}"):
        return f"по-{word[2:]}"
    return None


def _correction(parsed: ParsedText, word: str) -> tuple[str, bool] | None:
    """The likeliest right spelling, and whether it is sure."""
    if divided := _divided(parsed, word):
        return divided, True
    heard = _by_ear(word)
    near = {spelling: rate for spelling in _speller().edit_distance_1(word) if (rate := news_rate(spelling))}
    candidates = _plain(parsed, heard)
    if not candidates and len(word) >= _SHORTEST_WITH_TWO_SLIPS:
        twice = {second for first in heard for second in _by_ear(first)}
        candidates = _plain(parsed, (spelling for spelling in twice if news_rate(spelling) >= _COMMON))
    if not (candidates := candidates or _plain(parsed, _by_finger(word, near))):
        return None
    best, rate = candidates[0], news_rate(candidates[0])
    # «компата» sounds like «компота», but is likelier a mistyped «комната».
    mistyped = max((near[spelling] for spelling in near.keys() - {best, word}), default=0.0)
    unrivalled = mistyped <= 8 * max(rate, _COMMON) if best in heard else mistyped * 5 < rate
    clear = all(rate > _AHEAD_OF_RIVAL * news_rate(rival) for rival in candidates[1:])
    # A rare word that differs by a vowel is often just another word: «созвона», «созвана».
    same_vowels = _CONSONANTS.sub("", best) == _CONSONANTS.sub("", word) and len(word) >= _SHORTEST_MISTYPED
    attested = (rate > 0 or same_vowels) and rate >= _RARER_THAN_RIGHT * news_rate(word)
    # A finger does not slip twice alike, so such a word is a term.
    # So is one that comes in two forms.
    forms = re.findall(rf"\b{word[:-1]}\w*", parsed.text)
    repeated = len(forms) > 1 and (best not in heard or (len(set(forms)) > 1 and len(word) <= _SHORTEST_MISTYPED))
    return best, not repeated and unrivalled and clear and attested and (len(word) > 4 or rate > _EVERYDAY)


def _may_be_misspelled(word: Word) -> bool:
    is_word = word.readings[0].known and not all(reading.grammemes & {"Erro", "Dist"} for reading in word.readings)
    if is_word or word.frozen or not _RUSSIAN.fullmatch(word.form):
        return False
    stems = (word.form[:length] for length in range(len(word.form) + 1) if length > 5 or length >= len(word.form) - 3)
    modern = not listed("modern_stems").isdisjoint(stems)
    return not modern and news_rate(word.form) < _ESTABLISHED and not word.form.endswith(tuple(listed("pet_endings")))


def misspellings(parsed: ParsedText, sentence: Sentence) -> Iterator[Fix]:
    for word in filter(_may_be_misspelled, sentence.words):
        opens = word is sentence.first and word.text.istitle()
        if (word.text.islower() or opens) and (found := _correction(parsed, word.form)):
            right, sure = found
            # At a sentence's start it may be a name, unless the right word is of a kind that names are not.
            if opens and (word.after.is_name or parsed.readings(right.split()[-1])[0].pos == "NOUN"):
                sure = sure and not word.after.is_name and news_rate(right) > 5 and len(right) >= _SHORTEST_MISTYPED
            named = word.guarded and word.before.pos != "NUMB" and not opens
            yield reworded("misspelling", word, word, right, sure=sure and not named)
