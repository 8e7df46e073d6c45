"""The usual abbreviations and times of day, each typed in one way."""

import re
from collections.abc import Iterator

from stylo_tf.anonymization.ru.levelling.fixes import Fix, cased_like, fix
from stylo_tf.anonymization.ru.syntax.parser import ParsedText

# «Тому подобное» would need the case of the list that it ends.
_SPELLED_OUT = {"к": "так как", "е": "то есть", "д": "так далее", "п": "так далее", "ч": "том числе"}
_SHORTENED = re.compile(
    r"(?<![\w./-])(?:(?P<joined>ит)(?=[дп])|(?:(?<=[иИ] )|(?<=[иИ]\.))т(?=[. ]{0,2}[дп])|(?<=[вВ] )т(?=[. ]{0,2}ч)"
    r"|[тТ](?=[. ]{0,2}к|\. ?е))[. ]{0,2}(?P<letter>[кедпч])(?![\w-])(?P<stop>\.(?!\.))?"
)
_NEW_SENTENCE = re.compile(r"[ \t]*(?:\r?\n|\Z)| [А-ЯЁ]")
_TIME = re.compile(
    r"\b(?i:в|к|с|до|после) (?:[01]?\d|2[0-3])(?P<mark>-|(?<=[вВкК] \d\d)\.)(?:00|30(?= утра| вечера))"
    r"(?![\w%-]|[.,]\d| руб)"
)


def short_forms(parsed: ParsedText) -> Iterator[Fix]:
    for match in _SHORTENED.finditer(parsed.text):
        written = f"{'и ' * bool(match['joined'])}т.{match['letter']}."
        yield fix("abbreviation", *match.span(), cased_like(match[0], written))


def long_forms(parsed: ParsedText) -> Iterator[Fix]:
    for match in _SHORTENED.finditer(parsed.text):
        ends_sentence = match["letter"] in "дп" and match["stop"] and _NEW_SENTENCE.match(parsed.text, match.end())
        written = _SPELLED_OUT[match["letter"]] + "." * bool(ends_sentence)
        yield fix("spelled_out", *match.span(), cased_like(match[0], written))


def times_of_day(parsed: ParsedText) -> Iterator[Fix]:
    for match in _TIME.finditer(parsed.text):
        if not (parsed.quoted[match.start()] or parsed.verbatim[match.start()]):
            yield fix("time_of_day", *match.span("mark"), ":")
