"""`Anonymizer`, `anonymize` and `audit`: the one place where the engine, a method and the review are put together."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from stylo_tf.anonymization.drafts.checks import Checker
from stylo_tf.anonymization.drafts.choice import choose_drafts
from stylo_tf.anonymization.drafts.drafting import draft_paragraphs
from stylo_tf.anonymization.drafts.given import GivenDraft
from stylo_tf.anonymization.drafts.records import ParagraphRecord
from stylo_tf.anonymization.drafts.server import ServerError
from stylo_tf.anonymization.drafts.sources import DraftSource
from stylo_tf.anonymization.engine.changes import Change, Revision
from stylo_tf.anonymization.engine.edits import Source
from stylo_tf.anonymization.engine.guide import Guide, guide_among_suspects, guide_from_own_texts
from stylo_tf.anonymization.engine.knowledge import WRITER, Knowledge, OwnTexts, Samples, read_knowledge
from stylo_tf.anonymization.engine.pipeline import Engine, Judge, choose_changes, run_passes
from stylo_tf.anonymization.engine.selection import STRENGTHS, Strength
from stylo_tf.anonymization.engine.smoothing import Smoother
from stylo_tf.anonymization.engine.statistics.background import SAMPLE_WORDS, load_background
from stylo_tf.anonymization.engine.statistics.frequencies import informative_features
from stylo_tf.anonymization.engine.wording import Wording
from stylo_tf.anonymization.findings.hints import Hint, Reader, ask_for_hints
from stylo_tf.anonymization.review.attacks import Lineup, find_writer
from stylo_tf.anonymization.review.audit import Audit, Auditor
from stylo_tf.anonymization.review.reviewer import References, Review, Reviewer
from stylo_tf.anonymization.ru import RUSSIAN
from stylo_tf.anonymization.ru.lexicon.dictionaries import Thesaurus, read_frequencies
from stylo_tf.anonymization.ru.lexicon.synonyms import Synonyms
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.errors import InputError
from stylo_tf.progress import notices, progress
from stylo_tf.text.language import require_language
from stylo_tf.text.morphology import Morphology, load_morphology

METHODS = ("guided", "paper")
PathLike = str | Path
# Sources of drafts. A string is a rewrite of the whole text.
Drafts = Sequence[DraftSource | str] | str


@dataclass(frozen=True)
class Rewrite:
    """`apply_changes(original, changes)` is `text`. `audit` is the quick one. Without drafts, no `paragraphs`."""

    original: str
    text: str
    changes: tuple[Change, ...]
    audit: Audit
    paragraphs: tuple[ParagraphRecord, ...] = ()


def require_russian(text: str, source: object) -> None:
    if not any(map(str.isalpha, text)):
        raise InputError(source, "the text has no words", "Give a Russian text")
    require_language(text, "ru", source, "Only Russian can be profiled, anonymized or audited")


def _one_of(value: str, allowed: Collection[str], name: str) -> str:
    if value not in allowed:
        raise InputError(value, f"no such {name}", f"Choose one of: {', '.join(allowed)}")
    return value


def _samples(engine: Engine[ParsedText], knowledge: Knowledge, words: int) -> Samples:
    return knowledge.samples(engine.space, engine.background, words, np.random.default_rng(0))


def _guide(engine: Engine[ParsedText], samples: Samples, writer: int) -> Guide:
    among_suspects = None not in samples.names
    return (guide_among_suspects if among_suspects else guide_from_own_texts)(engine.space, samples, writer)


class Anonymizer:
    """Reads the reference texts once, and then rewrites or audits any number of texts.

    Args:
        own: The writer's other texts: a file, a folder, a ZIP, mail or an exported chat, or a dict of names and texts.
        sender: Whose letters and messages in `own` are the writer's.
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
        reader: A local model that reads each audited text for further findings.
        under_study: Texts to leave out of `own` and `suspects`, should they be there.
        sources: Further sources of edits, which pass the same guards.
    """

    def __init__(
        self,
        *,
        own: OwnTexts | None = None,
        sender: str | None = None,
        suspects: PathLike | None = None,
        author: str | None = None,
        keep: Iterable[str] = (),
        language: str = "en",
        background: PathLike | None = None,
        synonyms: PathLike | None = None,
        frequencies: PathLike | None = None,
        rewriter: PathLike | None = None,
        morphology: str | Morphology | None = None,
        reader: Reader | None = None,
        under_study: Collection[str] = (),
        sources: Sequence[Source] = (),
    ) -> None:
        self.say = Wording(language)
        self.keep = [keep] if isinstance(keep, str) else list(keep)
        self.knowledge = read_knowledge(RUSSIAN.code, own, suspects, author, under_study, sender)
        self.reader = reader
        self.morphology = load_morphology(morphology)
        self.unvetted = [Synonyms(Thesaurus(synonyms, self.morphology))] if synonyms else []
        self.extra_sources = [*self.unvetted, *sources]
        self.rewriter = rewriter
        self.word_shares = read_frequencies(frequencies) if frequencies else None
        # A folder's texts are mostly of like length, and then share these.
        self.samples_for, self.guide_for = lru_cache(maxsize=1)(_samples), lru_cache(maxsize=1)(_guide)
        self._background = background
        self._engines: dict[PathLike, Engine[ParsedText]] = {}
        self._references: dict[tuple[Engine[ParsedText], str], References] = {}

    def engine_for(self, parsed: ParsedText) -> Engine[ParsedText]:
        path = self._background or RUSSIAN.background_for(parsed)
        if path not in self._engines:
            self._engines[path] = Engine(RUSSIAN, load_background(path), self.morphology)
        return self._engines[path]

    def references_for(self, parsed: ParsedText, writer: str) -> References:
        engine = self.engine_for(parsed)
        if (engine, writer) not in self._references:
            crowd = "crowd_background" if self._background or parsed.register.dated else "crowd_today"
            self._references[engine, writer] = References(
                engine.space, engine.background, self.knowledge, writer, crowd
            )
        return self._references[engine, writer]

    def prepare(self, text: str, source: object = "text") -> "Plan":
        """`source` names the text in errors."""
        require_russian(text, source)
        return Plan(self, RUSSIAN.parse(text, self.morphology))

    def rewrite(
        self,
        text: str,
        *,
        strength: str = "standard",
        method: str = "guided",
        seed: int | None = None,
        drafts: Drafts = (),
        source: object = "text",
    ) -> Rewrite:
        return self.prepare(text, source).rewrite(strength=strength, method=method, seed=seed, drafts=drafts)

    def audit(self, original: str, rewritten: str, *, sources: Sequence[object] = ("original", "rewritten")) -> Audit:
        """With suspects, this trains three more attackers than the quick audit of `rewrite`."""
        require_russian(rewritten, sources[1])
        return self.prepare(original, sources[0]).audit(rewritten, thorough=True)


@dataclass(frozen=True, eq=False)
class Plan:
    """One text, parsed and measured once, for any number of rewrites and audits."""

    anonymizer: Anonymizer
    parsed: ParsedText

    @cached_property
    def engine(self) -> Engine[ParsedText]:
        return self.anonymizer.engine_for(self.parsed)

    @cached_property
    def samples(self) -> Samples:
        """Known samples of about the text's length."""
        knowledge, words = self.anonymizer.knowledge, self.parsed.tokens.word_count()
        if knowledge.level == "text":
            return _samples(self.engine, Knowledge("text", {WRITER: [self.parsed.tokens]}), words)
        return self.anonymizer.samples_for(self.engine, knowledge, min(round(words, -2), SAMPLE_WORDS))

    @cached_property
    def writer(self) -> int:
        """Which of the samples' authors the writer is."""
        space = self.engine.space
        counts = space.count_samples(self.parsed.tokens).toarray()[0]
        return find_writer(space, self.samples, self.anonymizer.knowledge.writer, counts)

    @cached_property
    def guide(self) -> Guide:
        return self.anonymizer.guide_for(self.engine, self.samples, self.writer)

    @cached_property
    def smoother(self) -> Smoother:
        space, background = self.engine.space, self.engine.background
        informative = background.informative
        if self.anonymizer.knowledge.level != "text":
            informative = informative_features(space, self.samples.counts, self.samples.authors == self.writer)
        return Smoother(space, background, informative, self.anonymizer.word_shares)

    def _judge(self, by_default: bool) -> Judge | None:
        folder = self.anonymizer.rewriter
        if folder == "none" or (folder is None and not by_default):
            return None
        from stylo_tf.anonymization.pricing import Rewriter

        return Rewriter(None if folder == "shipped" else folder).reprice

    def level(self, text: str, strength: Strength) -> tuple[Revision, ParsedText]:
        """What is done to everybody's text alike. `text` is the original or a draft of part of it."""
        passes = (*RUSSIAN.correcting, *(RUSSIAN.neutralising if strength.neutralises else ()))
        return run_passes(Revision(text), self.parsed, passes, self.anonymizer.keep)

    def revise(self, *, strength: str = "standard", method: str = "guided", seed: int | None = None) -> Revision:
        """The rules' changes, without drafts or an audit."""
        anonymizer, effort = self.anonymizer, STRENGTHS[_one_of(strength, STRENGTHS, "strength")]
        smooths = _one_of(method, METHODS, "method") == "paper"
        # Neutral wording is not average wording, so it would work against the paper's smoothing.
        revision, levelled = self.level(self.parsed.text, replace(effort, neutralises=False) if smooths else effort)
        # In today's prose, edits that know the text alone hinder no attacker, so they come only when asked for.
        asked = smooths or strength == "strong" or anonymizer.extra_sources or anonymizer.rewriter not in (None, "none")
        if not effort.budget or not (asked or anonymizer.knowledge.level != "text" or self.parsed.register.dated):
            return revision
        judge = self._judge(by_default=smooths or strength == "strong")
        passages = self.engine.choices(levelled, anonymizer.keep, anonymizer.extra_sources, judge)
        scorer, random = self.smoother if smooths else self.guide, np.random.default_rng(seed)
        edits = choose_changes(progress(passages, "Rewriting", levelled.passage_count), scorer, effort, random)
        return self.restate(revision.then(edits)) if smooths else revision.then(edits)

    def restate(self, revision: Revision) -> Revision:
        """The last stage of the paper's method: the rewriter writes each sentence anew."""
        if (folder := self.anonymizer.rewriter) == "none":
            return revision
        from stylo_tf.anonymization.drafts.transformer import TransformerDrafts, sentence_changes

        source = TransformerDrafts(None if folder == "shipped" else folder)
        return revision.then(sentence_changes(self.parsed.revised(revision.text), source, self.checker))

    @cached_property
    def checker(self) -> Checker:
        return Checker(self.parsed, self.anonymizer.keep)

    def draft(
        self, drafts: Drafts, rules: Revision, *, strength: str = "standard", seed: int | None = None
    ) -> tuple[Revision, tuple[ParagraphRecord, ...]]:
        """Puts a draft over the `rules`' changes in each paragraph that has a usable one."""
        effort, random = STRENGTHS[_one_of(strength, STRENGTHS, "strength")], np.random.default_rng(seed)
        listed = [drafts] if isinstance(drafts, str) else drafts
        records = draft_paragraphs(
            self.checker,
            [GivenDraft(source) if isinstance(source, str) else source for source in listed],
            rules,
            level=lambda text: self.level(text, effort)[0].text,
            choose=lambda candidates: choose_drafts(self.guide, self.writer, candidates, random),
        )
        chosen = (record.chosen.change for record in records if record.chosen and record.chosen.change)
        return rules.overridden(chosen), records

    def rewrite(
        self, *, strength: str = "standard", method: str = "guided", seed: int | None = None, drafts: Drafts = ()
    ) -> Rewrite:
        """Without a `seed`, the edits and drafts that are left to chance differ from run to run."""
        revision = self.revise(strength=strength, method=method, seed=seed)
        revision, records = self.draft(drafts, revision, strength=strength, seed=seed) if drafts else (revision, ())
        audit = self.audit(revision.text)
        due = {"paper_method": method == "paper", "thesaurus": self.anonymizer.unvetted}
        warnings = (*(self.anonymizer.say(key) for key in due if due[key]), *audit.warnings)
        return Rewrite(self.parsed.text, revision.text, revision.changes, replace(audit, warnings=warnings), records)

    @cached_property
    def lineup(self) -> Lineup:
        return Lineup(self.engine.space, self.samples, self.writer)

    @cached_property
    def reviewer(self) -> Reviewer:
        if self.anonymizer.knowledge.level != "suspects":
            return Reviewer(self.anonymizer.references_for(self.parsed, WRITER), self.parsed)
        references = self.anonymizer.references_for(self.parsed, str(self.samples.names[self.writer]))
        return Reviewer(references, self.parsed, self.lineup)

    def hints(self, text: str) -> tuple[Hint, ...]:
        """What the anonymizer's `reader`, if it has one, points at in a version of the text."""
        try:
            return ask_for_hints(self.anonymizer.reader, text) if self.anonymizer.reader else ()
        except ServerError as error:
            # The drafts may have taken an hour, and the review stands without hints.
            notices.warning("The model did not look for revealing details. %s", error)
            return ()

    def check(self, edited: str, *, language: str | None = None, hints: Sequence[Hint] = ()) -> Review:
        """The findings and the verdict for any version of the text, quickly enough to follow typing."""
        say = Wording(language) if language else self.anonymizer.say
        return self.reviewer.review(self.parsed.revised(edited), say, hints)

    def audit(self, rewritten: str, *, thorough: bool = False) -> Audit:
        anonymizer = self.anonymizer
        auditor = Auditor(self.engine.space, self.engine.background, anonymizer.knowledge, anonymizer.say)
        revised = self.parsed.revised(rewritten)
        review = self.reviewer.review(revised, anonymizer.say, self.hints(rewritten))
        lineup = None if anonymizer.knowledge.level == "text" else self.lineup
        return auditor.audit(self.parsed, revised, review, keep=anonymizer.keep, lineup=lineup, thorough=thorough)


def anonymize(
    text: str,
    *,
    strength: str = "standard",
    method: str = "guided",
    seed: int | None = None,
    drafts: Drafts = (),
    **options: Any,
) -> Rewrite:
    """Rewrites one Russian text. `drafts` are sources of drafts, or rewrites of it. `options` are `Anonymizer`'s."""
    require_russian(text, "text")
    anonymizer = Anonymizer(under_study=[text], **options)
    return anonymizer.rewrite(text, strength=strength, method=method, seed=seed, drafts=drafts)


def audit(original: str, rewritten: str, **options: Any) -> Audit:
    """Compares a text with its rewrite, whoever made it. `options` are those of `Anonymizer`."""
    return Anonymizer(under_study=[original, rewritten], **options).audit(original, rewritten)
