"""`profile`: a text's findings and verdict, and the second paper's five feature families against the corpus."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from stylo_tf.anonymization.anonymizer import Anonymizer
from stylo_tf.anonymization.engine.statistics.features import PAPER_FAMILIES
from stylo_tf.anonymization.engine.statistics.frequencies import unit_totals
from stylo_tf.anonymization.findings.finding import Finding
from stylo_tf.anonymization.review.advice import advise
from stylo_tf.anonymization.review.likeness import is_unlike_background
from stylo_tf.anonymization.review.verdict import Assessment
from stylo_tf.errors import InputError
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
    verdict: Assessment
    findings: tuple[Finding, ...]
    families: dict[str, tuple[Frequency, ...]]
    telling: tuple[Frequency, ...]
    warnings: tuple[str, ...]
    advice: tuple[str, ...]
    language: str


def profile(text: str, *, top: int = 10, source: object = "text", **options: Any) -> Profile:
    """What gives a Russian text away, with `top` rows a table. `options` are those of `Anonymizer`."""
    if top < 1:
        raise InputError("top", f"a table cannot have {top} rows", "Give a positive number")
    anonymizer = Anonymizer(under_study=[text], **options)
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
    review = plan.check(text, hints=plan.hints(text))
    findings, verdict = review.findings, review.verdict.after
    warnings = verdict.warnings
    if anonymizer.knowledge.writer is None:
        warnings.append(say("guessed_writer", name=plan.samples.names[plan.writer]))
    if is_unlike_background(parsed.tokens, engine.background.usage):
        warnings.append(say("unlike_background"))
    by_frequency = sorted(rows.values(), key=lambda row: -row.corpus)
    return Profile(
        words=words,
        verdict=verdict,
        findings=findings,
        families={name: tuple(row for row in by_frequency if row.family == name)[:top] for name in PAPER_FAMILIES},
        telling=tuple(rows[column] for column in np.argsort(-surprise).tolist() if informative[column])[:top],
        warnings=(*warnings, say("no_promise")),
        advice=tuple(advise(text, findings, say)),
        language=say.language,
    )
