"""Rewrites many samples under many settings, through the same engine, guide and selector as `anonymize`.

It parses each sample once for all settings, and builds a guide once for each writer.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from stylo_tf.anonymization.engine.changes import Change
from stylo_tf.anonymization.engine.guide import guide_among_suspects, guide_from_own_texts
from stylo_tf.anonymization.engine.knowledge import WRITER, Knowledge, Samples
from stylo_tf.anonymization.engine.pipeline import Engine, make_changes
from stylo_tf.anonymization.engine.selection import STRENGTHS, Scorer
from stylo_tf.anonymization.engine.smoothing import Smoother
from stylo_tf.anonymization.engine.statistics.background import load_background
from stylo_tf.anonymization.pricing import Rewriter
from stylo_tf.anonymization.ru import DATED_BACKGROUND, RUSSIAN
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.text.morphology import load_morphology
from stylo_tf.text.tokens import tokenize


class Setting(NamedTuple):
    """Written `own/standard`. `knowledge` is "text", "own", "suspects", or "paper" for that method."""

    knowledge: str
    strength: str = "standard"

    def __str__(self) -> str:
        return f"{self.knowledge}/{self.strength}"


def parse_setting(text: str) -> Setting:
    return Setting(*text.split("/"))


class Rewriting:
    def __init__(self, known: dict[str, list[str]], words: int, neural: bool = False) -> None:
        self.engine = Engine(RUSSIAN, load_background(DATED_BACKGROUND), load_morphology())
        self._known = {author: [tokenize(text) for text in texts] for author, texts in known.items()}
        self._words, self._neural = words, neural
        self._shared_scorer = cache(self._build_scorer)
        self._suspects = cache(lambda: self._samples(Knowledge("suspects", self._known)))

    def _samples(self, knowledge: Knowledge) -> Samples:
        return knowledge.samples(self.engine.space, self.engine.background, self._words, np.random.default_rng(0))

    def _build_scorer(self, knowledge: str, author: str) -> Scorer:
        space, background = self.engine.space, self.engine.background
        if knowledge == "suspects":
            return guide_among_suspects(space, self._suspects(), list(self._known).index(author))
        if knowledge == "own":
            return guide_from_own_texts(space, self._samples(Knowledge("own", {WRITER: self._known[author]})), 0)
        return Smoother(space, background, background.informative)

    def changes(
        self, text: str, author: str, settings: Sequence[Setting], seed: int
    ) -> Iterator[tuple[ParsedText, list[Change]]]:
        parsed = ParsedText(text, self.engine.morphology)
        rewriter = (
            Rewriter(highest_cost=max(STRENGTHS[one.strength].highest_cost for one in settings))
            if self._neural
            else None
        )
        choices = list(self.engine.choices(parsed, (), [rewriter] if rewriter else [], rewriter and rewriter.natural))
        alone = cache(
            lambda: guide_from_own_texts(
                self.engine.space, self._samples(Knowledge("text", {WRITER: [parsed.tokens]})), 0
            )
        )
        for knowledge, strength in settings:
            scorer = alone() if knowledge == "text" else self._shared_scorer(knowledge, author * (knowledge != "paper"))
            yield parsed, make_changes(parsed, choices, scorer, STRENGTHS[strength], np.random.default_rng(seed))
