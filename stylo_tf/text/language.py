"""Which language a text is in, as far as choosing a tagger needs it."""

import re
from collections import Counter

import pycld2

from stylo_tf.errors import InputError
from stylo_tf.text.typography import normal_form

LANGUAGE_NAMES = {"en": "English", "ru": "Russian", "other": "neither English nor Russian"}

_SAMPLE_CHARACTERS = 5_000
_WORD = re.compile(r"[^\W\d_]++(?:[\u0300-\u036f\u00ad]++[^\W\d_]*+)*+")
_LINK_OR_CODE = re.compile(r"https?://\S+|```.*?```|`[^`\n]*`", re.DOTALL)
_ALPHABETS = {"en": re.compile("[a-z]+"), "ru": re.compile("[а-я]+")}
# With fewer different words than the first, the library may name a neighbouring language; than the second, none at all.
_WORDS_TO_NAME, _WORDS_TO_DOUBT = 15, 60
_OLD_SPELLING = re.compile("ѣ|ѳ|[бвгджзклмнпрстфхцчшщ]ъ$")


def _sample_words(text: str) -> list[str]:
    if len(text) > 3 * _SAMPLE_CHARACTERS:
        text = " ".join(text[start : start + _SAMPLE_CHARACTERS] for start in (len(text) * k // 4 for k in (1, 2, 3)))
    prose = _LINK_OR_CODE.sub(" ", text) if "`" in text or "://" in text else text
    words = _WORD.findall(prose) or _WORD.findall(text)
    forms = {word: normal_form(word).lower() for word in set(words)}
    return [forms[word] for word in words]


def _in_old_spelling(words: list[str]) -> bool:
    return sum(times for word, times in Counter(words).items() if _OLD_SPELLING.search(word)) > 0.05 * len(words)


def _language_of(words: list[str]) -> str:
    counts = Counter(words)
    spelled = {
        language: sum(map(counts.__getitem__, filter(letters.fullmatch, counts)))
        for language, letters in _ALPHABETS.items()
    }
    # Russian prose quotes French and English at length; the reverse is rare.
    language = "ru" if 2 * spelled["ru"] > spelled["en"] else "en"
    if spelled[language] <= 0.3 * len(words):
        return "other"
    if len(counts) < _WORDS_TO_NAME and spelled["ru"] + spelled["en"] == len(words):
        return language
    _, _, found = pycld2.detect(" ".join(words), isPlainText=True, hintLanguage=language)
    shares = {code: percent for _, code, percent, _ in found if code != "un"}
    if not shares:
        return language if len(words) < _WORDS_TO_DOUBT or len(counts) < _WORDS_TO_NAME else "other"
    # Shares are of bytes, of which a Russian letter has two.
    return language if 1.25 * shares.get(language, 0) >= max(shares.values()) else "other"


def detect_language(text: str) -> str:
    """Returns "en", "ru" or "other", by most of the text. A few words pass on their alphabet."""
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
