"""Errors, notices and help in Russian, from a catalogue of their English forms.

The library speaks English, and what shows a message to a writer translates it. In the catalogue `{}` stands for a
value, which is itself translated if the catalogue has it.
"""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from stylo_tf.errors import InputError

if TYPE_CHECKING:
    from logging import LogRecord

_SLOT = "{}"
_NOTICE_SLOT = re.compile(r"%[.\d]*[sdfgr]")


@cache
def catalogue() -> dict[str, str]:
    import tomllib  # Here, to keep it out of an English --help.

    def entries(pattern: str) -> dict[str, Any]:
        files = sorted((Path(__file__).parent / "data").glob(pattern))
        return {key: said for file in files for key, said in tomllib.loads(file.read_text(encoding="utf-8")).items()}

    # An error may list the faults of drafts, whose names are in both languages already.
    faults = [pair for key, pair in entries("wording/drafts.toml").items() if key.startswith("fault_")]
    return {english: russian for english, russian in faults if "{" not in english} | entries("messages/*.toml")


@cache
def _patterns() -> list[tuple[re.Pattern[str], str]]:
    """Those that open with words come first, so that a message is matched before its parts; then the most exact."""
    forms = [form for form in catalogue() if _SLOT in form]
    forms.sort(key=lambda form: (form.startswith(_SLOT), -len(form.replace(_SLOT, ""))))
    return [(re.compile("(.*?)".join(map(re.escape, form.split(_SLOT))), re.S), catalogue()[form]) for form in forms]


def translate(message: str, language: str) -> str:
    """A message that the catalogue lacks stays as it is."""
    if language != "ru":
        return message
    if message in catalogue() and _SLOT not in message:
        return catalogue()[message]
    if len(listed := message.split("; ")) > 1 and all(item in catalogue() for item in listed):
        return "; ".join(catalogue()[item] for item in listed)
    for pattern, russian in _patterns():
        if match := pattern.fullmatch(message):
            return russian.format(*(translate(value, language) for value in match.groups()))
    return message


def translate_error(error: InputError, language: str) -> str:
    if language != "ru":
        return str(error)
    # Any other source is a name of the user's.
    source = translate(error.source, language) if error.source == "standard input" else error.source
    return str(InputError(source, translate(error.cause, language), translate(error.cure, language)))


def translate_notice(record: "LogRecord", language: str) -> str:
    """By its form, so that a notice which only passes a report on is left alone."""
    form = str(record.msg)
    russian = catalogue().get(_NOTICE_SLOT.sub(_SLOT, form)) if language == "ru" else None
    if russian is None:
        return record.getMessage()
    values = (
        translate_error(value, language) if isinstance(value, InputError) else translate(slot % (value,), language)
        for slot, value in zip(_NOTICE_SLOT.findall(form), record.args or (), strict=True)
    )
    return russian.format(*values)
