"""Looks up what the writer is told, in English and in Russian."""

import tomllib
from pathlib import Path

from stylo_tf.errors import InputError

LANGUAGES = ("en", "ru")

_PHRASES = tomllib.loads((Path(__file__).parents[2] / "data" / "wording.toml").read_text(encoding="utf-8"))


class Wording:
    """`say = Wording("ru"); say("too_short", words=40)`"""

    def __init__(self, language: str) -> None:
        if language not in LANGUAGES:
            raise InputError(language, "advice does not come in this language", f"Choose {' or '.join(LANGUAGES)}")
        self.language = language

    def __call__(self, key: str, **values: object) -> str:
        return _PHRASES[key][LANGUAGES.index(self.language)].format(**values)
