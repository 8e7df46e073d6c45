"""Errors and habits that are still in a text."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from stylo_tf.anonymization.engine.edits import apply_patches
from stylo_tf.anonymization.ru.giveaways.clues import Clue
from stylo_tf.anonymization.ru.giveaways.facts import find_names
from stylo_tf.anonymization.ru.levelling import CORRECTING, NEUTRALISING
from stylo_tf.anonymization.ru.syntax.neural import news_rate
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.anonymization.ru.syntax.protection import span_mask

# Marks that people put in their own ways.
MARKS = re.compile(
    r"[\u2600-\u27bf\U0001f300-\U0001faff][\u2600-\u27bf\U0001f300-\U0001faff\u200d\ufe0f]*"
    r"|[:;=]-?[()]+|[:;=]-?[DPР]\b|\^_*\^|\){2,}|\({2,}|[!?]{2,}|(?<![.!?])(?:\.\.|\.{4,})(?!\.)"
)
_TYPING = re.compile(rf"{MARKS.pattern}|\b[А-ЯЁ]{{6,}}\b|\b\w*([а-яё])\1\1\w*")
_LOWER_START = re.compile(r"(?:\A|(?<=[а-яё]{4}[.!?] )|(?<=\n\n))[а-яё]+")
_HABITUAL = 3
_NOUN_ENDING = re.compile("(?:[аеуыи]|ов|ом|ам|ами|ах)$")
_ERRORS = {"spelling": "error", "grammar": "error", "comma": "comma"}
# Rules of levelling whose finds a reader would notice.
_STRIKING = {
    "private_abbreviation": "manner",
    "slang": "manner",
    "abbreviation": "typing",
    "stretched_letters": "typing",
}
_SMALL_WORDS = {"CONJ", "PRCL", "ADVB", "PRED", "INTJ"}
_NOT_TO_TOUCH = {"не", "ни", "нет", "и", "что", "бы"}


def _is_declined_loan(form: str, pos: str) -> bool:
    return pos == "NOUN" and news_rate(_NOUN_ENDING.sub("", form)) > 0


def is_misspelled(form: str, parsed: ParsedText) -> bool:
    """Or coined: a Russian word that neither the dictionary nor the news have."""
    reading = parsed.readings(form)[0]
    is_unknown = (
        not reading.known and "-" not in form and not news_rate(form) and not _is_declined_loan(form, reading.pos)
    )
    return "Erro" in reading.grammemes or is_unknown


def _is_overused(count: int, usual: float) -> bool:
    # The square root of a Poisson count has a standard deviation of one half.
    return count >= max(3, 3 * usual) and 2 * (count**0.5 - usual**0.5) > 2.5


def find_errors(parsed: ParsedText) -> Iterator[Clue]:
    """Errors and slang that levelling would correct, and whatever it is not sure enough to change, as whole words."""
    starts, ends = parsed.tokens.starts, parsed.tokens.ends
    for sweep in (*CORRECTING, *NEUTRALISING) if len(starts) else ():
        for family, found in sweep.fixes(parsed, ()):
            if found.sure and family not in _ERRORS and found.rule not in _STRIKING:
                continue
            start, end = found.replacements[0].start, found.replacements[-1].end
            # A mark that is missing, or a stray character, is shown with the words on both sides.
            reach = not any(map(str.isalpha, parsed.text[start:end]))
            first = min(int(ends.searchsorted(start - reach, "right")), len(starts) - 1)
            last = max(int(starts.searchsorted(end + 2 * reach)) - 1, 0)
            start, end = min(start, int(starts[first])), max(end, int(ends[last]))
            cure = apply_patches(parsed.text, found.replacements, start, end)
            kind = _STRIKING.get(found.rule) or _ERRORS.get(family, "typing" if family == "habit" else "manner")
            kind = "odd_word" if found.rule == "misspelling" and not found.sure else kind
            if cure != parsed.text[start:end] or not found.sure:
                yield Clue(kind, start, end, cure if cure != parsed.text[start:end] else None)


def find_habits(parsed: ParsedText, rate_of: Callable[[str], float]) -> Iterator[Clue]:
    """`rate_of` says how often other people use a form."""
    tokens = parsed.tokens
    forms = [form.lower() for form in tokens.forms()]
    skipped = parsed.frozen | span_mask(len(parsed.text), (entity[:2] for entity in find_names(parsed)))
    words = tokens.word_count()
    kinds = {}
    for form, count in Counter(forms).items():
        if is_misspelled(form, parsed) and rate_of(form) < 5e-6:
            kinds[form] = "odd_word"
        elif form not in _NOT_TO_TOUCH and parsed.readings(form)[0].pos in _SMALL_WORDS:
            kinds[form] = "overused" if _is_overused(count, words * rate_of(form)) else ""
    for form, start, end in zip(forms, tokens.starts.tolist(), tokens.ends.tolist(), strict=True):
        if kinds.get(form) and not skipped[start] and not parsed.text[start:end].isupper():
            yield Clue(kinds[form], start, end)
    lower_starts = list(_LOWER_START.finditer(parsed.text))
    for match in (*_TYPING.finditer(parsed.text), *lower_starts[: len(lower_starts) >= _HABITUAL]):
        if not skipped[match.start()]:
            yield Clue("typing", *match.span())
