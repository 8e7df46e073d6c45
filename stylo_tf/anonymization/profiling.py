"""`profile`: the second paper's five feature families against the corpus averages."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from stylo_tf.anonymization.anonymizer import Anonymizer
from stylo_tf.anonymization.engine.statistics.features import PAPER_FAMILIES
from stylo_tf.anonymization.engine.statistics.frequencies import unit_totals
from stylo_tf.anonymization.review.advice import advise
from stylo_tf.anonymization.review.audit import SHORTEST_TO_TELL
from stylo_tf.anonymization.review.facts import find_facts
from stylo_tf.anonymization.review.likeness import is_unlike_background
from stylo_tf.errors import InputError
from stylo_tf.text.morphology import Morphology
from stylo_tf.text.tokens import tokenize


@dataclass(frozen=True)
class Frequency:
    """`deviation` is `text` less `corpus`. `informative` features are those that smoothing works on."""

    family: str
    feature: str
    corpus: float
    text: float
    deviation: float
    smoothed: float
    informative: bool


@dataclass(frozen=True)
class Profile:
    """`families` holds each family's commonest features, and `telling` the informative ones that deviate most."""

    words: int
    families: dict[str, tuple[Frequency, ...]]
    telling: tuple[Frequency, ...]
    warnings: tuple[str, ...]
    advice: tuple[str, ...]
    language: str


def profile(
    text: str,
    *,
    top: int = 10,
    language: str = "en",
    background: str | Path | None = None,
    synonyms: str | Path | None = None,
    frequencies: str | Path | None = None,
    morphology: str | Morphology | None = None,
    source: object = "text",
) -> Profile:
    """What gives a Russian text away, with `top` rows a table. The other arguments are as for `Anonymizer`."""
    if top < 1:
        raise InputError("top", f"a table cannot have {top} rows", "Give a positive number")
    anonymizer = Anonymizer(
        language=language,
        background=background,
        synonyms=synonyms,
        frequencies=frequencies,
        morphology=morphology,
    )
    plan = anonymizer.prepare(text, source)
    say, engine, parsed, smoother = anonymizer.say, plan.engine, plan.parsed, plan.smoother
    space, informative = engine.space, smoother.informative
    both = (parsed.tokens, tokenize(plan.revise(method="paper", seed=0).text))
    counts = np.concatenate([space.count_samples(tokens).toarray() for tokens in both]).astype(float)
    totals, averages = unit_totals(space, counts), smoother.averages
    before, after = counts / totals
    values = np.stack([averages, before, before - averages, after], axis=1).tolist()
    rows = {
        column: Frequency(family, name, *values[column], bool(informative[column]))  # type: ignore[call-arg]
        for family in PAPER_FAMILIES
        for column, name in enumerate(space.names[family], start=space.columns[family].start)
    }
    # A short text strays by chance alone, so sampling error counts along with the spread among authors.
    surprise = np.abs(before - averages) / np.sqrt(smoother.spreads**2 + (averages + before) / totals[0])
    words = parsed.tokens.word_count()
    due = {
        "too_short": words < SHORTEST_TO_TELL,
        "unlike_background": is_unlike_background(parsed.tokens, engine.background.usage),
    }
    by_frequency = sorted(rows.values(), key=lambda row: -row.corpus)
    return Profile(
        words=words,
        families={name: tuple(row for row in by_frequency if row.family == name)[:top] for name in PAPER_FAMILIES},
        telling=tuple(rows[column] for column in np.argsort(-surprise).tolist() if informative[column])[:top],
        warnings=tuple(say(key, words=words) for key in due if due[key]),
        advice=tuple(advise(parsed, find_facts(parsed), space, engine.background, say)[:-1]),
        language=language,
    )
