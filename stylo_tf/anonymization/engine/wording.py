"""Looks up what the writer is told, in English and in Russian."""

import tomllib
from functools import cache
from pathlib import Path

from stylo_tf.errors import InputError

LANGUAGES = ("en", "ru")


@cache
def phrases() -> dict[str, list[str]]:
    """Each key's phrase in each of `LANGUAGES`. The folder has a file for each part of the product."""
    files = sorted((Path(__file__).parents[2] / "data" / "wording").glob("*.toml"))
    return {key: said for file in files for key, said in tomllib.loads(file.read_text(encoding="utf-8")).items()}


class Wording:
    """`say = Wording("ru"); say("too_short", words=40)`"""

    def __init__(self, language: str) -> None:
        if language not in LANGUAGES:
            raise InputError(language, "advice does not come in this language", f"Choose {' or '.join(LANGUAGES)}")
        self.language = language

    def __call__(self, key: str, **values: object) -> str:
        return phrases()[key][LANGUAGES.index(self.language)].format(**values)
