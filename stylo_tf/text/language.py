"""Which language a text is in, as far as choosing a tagger needs it."""

import re
from collections import Counter
from collections.abc import Callable

from stylo_tf.errors import InputError
from stylo_tf.text.typography import normal_form

LANGUAGE_NAMES = {"en": "English", "ru": "Russian", "other": "neither English nor Russian"}

_SAMPLE_CHARACTERS = 20_000
_WORD = re.compile(r"[^\W\d_]++(?:[\u0300-\u036f\u00ad]++[^\W\d_]*+)*+")
_LINK_OR_CODE = re.compile(r"https?://\S+|```.*?```|`[^`\n]*`", re.DOTALL)
# Frequent words that the neighbouring languages do not share.
_ENGLISH = "the and of to that it with you he she they this is are were have had not be for but his my at by from"
_RUSSIAN = (
    "что это как он она они мы вы ты был была было были быть его ее их из к с только уже еще если когда чтобы "
    "бы очень который которые меня мне или этот этого все так по для"
)
TELLING_WORDS = {"en": frozenset(_ENGLISH.split()), "ru": frozenset(_RUSSIAN.split())}
# And frequent words of those neighbours, which speak up even in a short text.
_LATIN_NEIGHBOURS = (
    "le les la des du et est une nous vous ils dans pour pas qui que je il der das und ist nicht ich wir sie ein eine "
    "mit zu auf den sind el los las por una del para y es pero che di della sono het een ik niet van dat zijn não uma "
    "os och att det är og ikke się nie jest na de en"
)
_CYRILLIC_NEIGHBOURS = "се ще че това като са съм беше бяха който което които във със що це як від або вже був але"
FOREIGN_WORDS = {"en": frozenset(_LATIN_NEIGHBOURS.split()), "ru": frozenset(_CYRILLIC_NEIGHBOURS.split())}
_ALPHABETS = {"en": re.compile("[a-z]+"), "ru": re.compile("[а-я]+")}
LEAST_TELLING_SHARE = {"en": 0.07, "ru": 0.025}
WORDS_TO_JUDGE_BY = 80
_OTHER_CYRILLIC = re.compile("[іїєґўђјљњћџѓќѕәғқңөұүһ]")
_ONLY_RUSSIAN = re.compile("[ыэ]")
_OLD_SPELLING = re.compile("ѣ|ѳ|[бвгджзклмнпрстфхцчшщ]ъ$")


def _sample_words(text: str) -> Counter[str]:
    if len(text) > 3 * _SAMPLE_CHARACTERS:
        text = " ".join(text[start : start + _SAMPLE_CHARACTERS] for start in (len(text) * k // 4 for k in (1, 2, 3)))
    prose = _LINK_OR_CODE.sub(" ", text) if "`" in text or "://" in text else text
    words = _WORD.findall(prose) or _WORD.findall(text)
    forms: Counter[str] = Counter()
    for word, times in Counter(words).items():
        forms[normal_form(word).lower()] += times
    return forms


def _those(words: Counter[str], test: Callable[[str], object]) -> Counter[str]:
    return Counter({word: words[word] for word in filter(test, words)})


def _share(words: Counter[str], pattern: re.Pattern[str]) -> float:
    return _those(words, pattern.search).total() / max(words.total(), 1)


def _in_old_spelling(words: Counter[str]) -> bool:
    return _share(words, _OLD_SPELLING) > 0.05


def _language_of(words: Counter[str]) -> str:
    native = {language: _those(words, letters.fullmatch) for language, letters in _ALPHABETS.items()}
    # Russian prose quotes French and English at length; the reverse is rare.
    language = "ru" if 2 * native["ru"].total() > native["en"].total() else "en"
    own = native[language]
    if own.total() <= 0.3 * words.total() or (_share(words, _OTHER_CYRILLIC) > 0.08 and not _in_old_spelling(words)):
        return "other"
    telling = sum(own[word] for word in TELLING_WORDS[language])
    foreign = _those(words, FOREIGN_WORDS[language].__contains__)
    if foreign.total() > telling and len(foreign) > 2:
        return "other"
    # A list has no function words, but a Russian one has letters that Bulgarian and Serbian lack.
    plain = telling >= LEAST_TELLING_SHARE[language] * own.total() or _share(own, _ONLY_RUSSIAN) > 0.04
    return language if plain or own.total() < WORDS_TO_JUDGE_BY else "other"


def detect_language(text: str) -> str:
    """Returns "en", "ru" or "other". A few words pass on their alphabet, unless they are plainly foreign."""
    return _language_of(_sample_words(text))


def has_old_spelling(text: str) -> bool:
    return _in_old_spelling(_sample_words(text))


def require_language(text: str, language: str, source: object, cure: str) -> None:
    """Raises InputError unless the text is in `language`, in a spelling that its analyser knows."""
    words = _sample_words(text)
    if language == "ru" and _in_old_spelling(words):
        raise InputError(source, "the text is in pre-1918 Russian spelling", "Use an edition in modern spelling")
    found = _language_of(words)
    if found != language:
        but = "" if found == "other" else f", not {LANGUAGE_NAMES[language]}"
        raise InputError(source, f"the text is {LANGUAGE_NAMES[found]}{but}", cure)
