"""The named classes of words, each declared once in `word_classes.toml`."""

import tomllib
from pathlib import Path

DATA = Path(__file__).parents[3] / "data" / "ru"

_CLASSES = tomllib.loads((DATA / "word_classes.toml").read_text(encoding="utf-8"))


def word_class(name: str) -> frozenset[str]:
    return frozenset(_CLASSES[name].split())
