"""Findings by a local language model, which reads as a colleague would. It is sent this one text and no other."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple, Protocol

from stylo_tf.anonymization.engine.wording import Wording
from stylo_tf.anonymization.findings.finding import GROUPS, Finding, make_finding
from stylo_tf.anonymization.ru.giveaways.clues import Clue
from stylo_tf.anonymization.ru.syntax.word_classes import DATA
from stylo_tf.text.typography import folded

# About 500 words, which a small model reads to the end.
_STRETCH = re.compile(r".{1,3500}(?:\n|\Z)|.{1,3500}(?:[.!?] |\Z)|.{1,3500}", re.DOTALL)
_OBJECT = re.compile(r"\{[^{}]*\}")
_LONGEST_QUOTE_WORDS, _MOST_HINTS = 20, 15
# A model's word is less sure than a rule's.
_STRENGTH = 0.8


class _Answer(Protocol):
    @property
    def text(self) -> str: ...


class Reader(Protocol):
    """Such as `LocalModel`."""

    def ask(self, instruction: str, text: str, *, temperature: float) -> _Answer: ...


class Hint(NamedTuple):
    """Words of the text that a model pointed at. Nothing else that it wrote is kept."""

    kind: str
    quote: str


def _places(quote: str, text: str) -> list[tuple[int, int]]:
    """Whole words, whatever their case and the marks between them."""
    words = re.findall(r"\w+", folded(quote))
    if not 0 < len(words) <= _LONGEST_QUOTE_WORDS or len("".join(words)) < 3:
        return []
    pattern = r"\W{1,5}".join(word.replace("е", "[её]") for word in words)
    return [match.span() for match in re.finditer(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE)]


def _read_hints(answer: str) -> Iterator[Hint]:
    for match in _OBJECT.finditer(answer):
        try:
            item = json.loads(match[0])
        except ValueError:
            continue
        if isinstance(quote := item.get("quote"), str):
            kind = str(item.get("kind"))
            yield Hint(kind if GROUPS.get(kind) == "self" else "detail", quote)


def ask_for_hints(model: Reader, text: str) -> tuple[Hint, ...]:
    """Only those whose words stand in the text."""
    instruction = tomllib.loads((DATA / "giveaways" / "prompt.toml").read_text(encoding="utf-8"))["instruction"]
    hints: list[Hint] = []
    for stretch in filter(str.strip, _STRETCH.findall(text)):
        answer = model.ask(instruction, stretch, temperature=0.0).text
        hints += [hint for hint in dict.fromkeys(_read_hints(answer)) if _places(hint.quote, stretch)][:_MOST_HINTS]
    return tuple(hints)


def anchor_hints(hints: Iterable[Hint], text: str, say: Wording) -> Iterator[Finding]:
    """A hint lapses once its words are gone from the text."""
    for kind, quote in hints:
        for start, end in _places(quote, text):
            finding = make_finding(text, Clue(kind, start, end, None, _STRENGTH), say)
            yield replace(finding, reason=say("reason_model", reason=finding.reason))
