"""The named classes of words, each declared once in `word_classes.toml`."""

import tomllib
from pathlib import Path

DATA = Path(__file__).parents[3] / "data" / "ru"

_CLASSES = tomllib.loads((DATA / "word_classes.toml").read_text(encoding="utf-8"))


def word_set(words: str) -> frozenset[str]:
    """For the few words that only one rule needs."""
    return frozenset(words.split())


def word_class(name: str) -> frozenset[str]:
    return word_set(_CLASSES[name])
