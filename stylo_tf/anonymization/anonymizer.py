"""`Anonymizer`, `anonymize` and `audit`: the engine, a method and the review, put together."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from stylo_tf.anonymization.choices import Choices
from stylo_tf.anonymization.edits.base import Source
from stylo_tf.anonymization.edits.synonyms import Synonyms
from stylo_tf.anonymization.engine import Change, Engine, apply_changes, make_changes
from stylo_tf.anonymization.guide import Guide, guide_among_suspects, guide_from_own_texts
from stylo_tf.anonymization.knowledge import WRITER, Knowledge, Samples, read_knowledge
from stylo_tf.anonymization.lexicon.dictionaries import Thesaurus, read_frequencies
from stylo_tf.anonymization.review.attacks import find_writer
from stylo_tf.anonymization.review.audit import Audit, Auditor
from stylo_tf.anonymization.review.wording import Wording
from stylo_tf.anonymization.selection import STRENGTHS, Strength
from stylo_tf.anonymization.smoothing import Smoother
from stylo_tf.anonymization.statistics.background import load_background
from stylo_tf.anonymization.statistics.frequencies import informative_features
from stylo_tf.anonymization.syntax.parser import ParsedText
from stylo_tf.errors import InputError
from stylo_tf.progress import progress
from stylo_tf.text.language import require_language
from stylo_tf.text.morphology import Morphology, load_morphology

METHODS = ("guided", "paper")
PathLike = str | Path


@dataclass(frozen=True)
class Rewrite:
    """`apply_changes(original, changes)` is `text`. `audit` is the quick one."""

    original: str
    text: str
    changes: tuple[Change, ...]
    audit: Audit


def require_russian(text: str, source: object) -> None:
    if not any(map(str.isalpha, text)):
        raise InputError(source, "the text has no words", "Give a Russian text")
    require_language(text, "ru", source, "Only Russian can be profiled, anonymized or audited")


def _one_of(value: str, allowed: Collection[str], name: str) -> str:
    if value not in allowed:
        raise InputError(value, f"no such {name}", f"Choose one of: {', '.join(allowed)}")
    return value


class Anonymizer:
    """Reads the reference texts once, and then rewrites or audits any number of texts.

    Args:
        own: A folder of the writer's other texts.
        suspects: A corpus of everybody who might be suspected.
        author: Which of the suspects the writer is. By default, the one whom `own` or else the text points at.
        keep: Words and phrases that must stay, in any of their forms.
        language: That of advice and warnings: "en" or "ru".
        background: A file from `build_background`, in place of the shipped statistics.
        synonyms: Abramov's dictionary, to offer its unvetted synonyms too.
        frequencies: Sharov's dictionary, for the paper's method.
        rewriter: A trained rewriter's folder, "shipped" or "none". By default the shipped one serves the `strong`
            strength and the paper's method.
        morphology: "pymorphy3", "pymorphy2" or your own `Morphology`.
        under_study: Texts to leave out of `own` and `suspects`, should they be there.
    """

    def __init__(
        self,
        *,
        own: PathLike | None = None,
        suspects: PathLike | None = None,
        author: str | None = None,
        keep: Iterable[str] = (),
        language: str = "en",
        background: PathLike | None = None,
        synonyms: PathLike | None = None,
        frequencies: PathLike | None = None,
        rewriter: PathLike | None = None,
        morphology: str | Morphology | None = None,
        under_study: Collection[str] = (),
    ) -> None:
        self._say = Wording(language)
        self._keep = [keep] if isinstance(keep, str) else list(keep)
        self._knowledge = read_knowledge(own, suspects, author, under_study)
        analyser = load_morphology(morphology)
        self._extra_sources: list[Source] = [Synonyms(Thesaurus(synonyms, analyser))] if synonyms else []
        self._rewriter = rewriter
        self._word_shares = read_frequencies(frequencies) if frequencies else None
        self._engine = Engine(load_background(background), analyser)
        self._auditor = Auditor(self._engine.space, self._engine.background, self._knowledge, self._say)

    def _parse(self, text: str, source: object) -> ParsedText:
        require_russian(text, source)
        return ParsedText(text, self._engine.morphology)

    def _samples(self, parsed: ParsedText, random: np.random.Generator) -> tuple[Samples, int]:
        """Known samples of about the text's length, and which of their authors is the writer."""
        space, knowledge = self._engine.space, self._knowledge
        if knowledge.level == "text":
            knowledge = Knowledge("text", {WRITER: [parsed.tokens]})
        samples = knowledge.samples(space, self._engine.background, parsed.tokens.word_count(), random)
        return samples, find_writer(space, samples, knowledge.writer, space.count_samples(parsed.tokens).toarray()[0])

    def _guide(self, samples: Samples, writer: int) -> Guide:
        build = guide_among_suspects if self._knowledge.level == "suspects" else guide_from_own_texts
        return build(self._engine.space, samples, writer)

    def _smoother(self, samples: Samples, writer: int) -> Smoother:
        space, background = self._engine.space, self._engine.background
        informative = background.informative
        if self._knowledge.level != "text":
            informative = informative_features(space, samples.counts, samples.authors == writer)
        return Smoother(space, background, informative, self._word_shares)

    def _choices(self, parsed: ParsedText, strength: Strength, rewriter_by_default: bool) -> Iterator[Choices]:
        if self._rewriter == "none" or (self._rewriter is None and not rewriter_by_default):
            return self._engine.choices(parsed, self._keep, self._extra_sources)
        from stylo_tf.anonymization.rewriter import Rewriter

        rewriter = Rewriter(None if self._rewriter == "shipped" else self._rewriter, strength.highest_cost)
        return self._engine.choices(parsed, self._keep, [*self._extra_sources, rewriter], rewriter.natural)

    def rewrite(
        self,
        text: str,
        *,
        strength: str = "standard",
        method: str = "guided",
        seed: int | None = None,
        source: object = "text",
    ) -> Rewrite:
        """Without a `seed`, every run gives another text. `source` names the text in errors."""
        level = STRENGTHS[_one_of(strength, STRENGTHS, "strength")]
        smooths = _one_of(method, METHODS, "method") == "paper"
        parsed, random = self._parse(text, source), np.random.default_rng(seed)
        samples, writer = self._samples(parsed, random)
        scorer = self._smoother(samples, writer) if smooths else self._guide(samples, writer)
        passages = self._choices(parsed, level, rewriter_by_default=smooths or strength == "strong")
        changes = make_changes(parsed, progress(passages, "Rewriting", parsed.passage_count), scorer, level, random)
        rewritten = ParsedText(apply_changes(text, changes), self._engine.morphology)
        audit = self._auditor.audit(parsed, rewritten, self._keep, samples)
        cautions = [
            self._say(key) for key, due in (("paper_method", smooths), ("thesaurus", self._extra_sources)) if due
        ]
        return Rewrite(text, rewritten.text, tuple(changes), replace(audit, warnings=(*cautions, *audit.warnings)))

    def audit(self, original: str, rewritten: str, *, sources: Sequence[object] = ("original", "rewritten")) -> Audit:
        """With suspects, this trains three more attackers than the quick audit of `rewrite`."""
        before, after = self._parse(original, sources[0]), self._parse(rewritten, sources[1])
        return self._auditor.audit(before, after, self._keep, thorough=True)


def anonymize(
    text: str, *, strength: str = "standard", method: str = "guided", seed: int | None = None, **options: Any
) -> Rewrite:
    """Rewrites one Russian text. `options` are those of `Anonymizer`."""
    require_russian(text, "text")
    return Anonymizer(under_study=[text], **options).rewrite(text, strength=strength, method=method, seed=seed)


def audit(original: str, rewritten: str, **options: Any) -> Audit:
    """Compares a text with its rewrite, whoever made it. `options` are those of `Anonymizer`."""
    return Anonymizer(under_study=[original, rewritten], **options).audit(original, rewritten)
