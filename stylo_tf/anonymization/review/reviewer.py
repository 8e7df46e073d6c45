"""Findings and a verdict for any number of texts, against references that are indexed once."""

from collections.abc import Sequence
from dataclasses import dataclass

from stylo_tf.anonymization.engine.knowledge import Knowledge
from stylo_tf.anonymization.engine.statistics.background import Background
from stylo_tf.anonymization.engine.statistics.features import FeatureSpace
from stylo_tf.anonymization.engine.wording import Wording
from stylo_tf.anonymization.findings.finder import Finder
from stylo_tf.anonymization.findings.finding import Finding
from stylo_tf.anonymization.findings.hints import Hint, anchor_hints
from stylo_tf.anonymization.findings.references import Commonness, TextIndex
from stylo_tf.anonymization.findings.ties import TieFinder
from stylo_tf.anonymization.review.attacks import Lineup
from stylo_tf.anonymization.review.portrait import FEWEST_WORDS, Portrait
from stylo_tf.anonymization.review.verdict import SHORTEST_TO_TELL, Assessment, Evidence, Verdict, assess
from stylo_tf.anonymization.ru.syntax.parser import ParsedText


@dataclass(frozen=True)
class Review:
    """`findings` are of the text that was checked, worst first. `verdict.before` is of the original."""

    words: int
    findings: tuple[Finding, ...]
    verdict: Verdict


class References:
    """What is known of `writer`, indexed. `crowd` is the key of the words for the background's authors."""

    def __init__(
        self, space: FeatureSpace, background: Background, knowledge: Knowledge, writer: str, crowd: str
    ) -> None:
        own_texts = knowledge.texts.get(writer, [])
        rival_texts = [tokens for name, texts in knowledge.texts.items() if name != writer for tokens in texts]
        index = TextIndex(own_texts, knowledge.sources[writer], space.describer) if own_texts else None
        rivals = TextIndex(rival_texts, (), space.describer) if rival_texts else None
        commonness = Commonness(space, background, rivals)
        self.finder = Finder(commonness, TieFinder(index, commonness, space.describer) if index else None)
        self.portrait: Portrait | None = None
        if index and index.words >= FEWEST_WORDS:
            self.portrait = Portrait(index, rivals, commonness, space, background)
        self.crowd = "crowd_suspects" if rivals else crowd


class Reviewer:
    """Reviews any versions of one original. A `lineup` is given where there are suspects."""

    def __init__(self, references: References, original: ParsedText, lineup: Lineup | None = None) -> None:
        self._references, self._original, self._lineup = references, original, lineup
        self._before: dict[tuple[str, tuple[Hint, ...]], Assessment] = {}

    def evidence(self, parsed: ParsedText) -> Evidence:
        portrait, lineup, words = self._references.portrait, self._lineup, parsed.tokens.word_count()
        is_long = words >= SHORTEST_TO_TELL
        return Evidence(
            words=words,
            likeness=portrait.likeness(parsed.tokens) if portrait and is_long else None,
            is_named=bool(lineup and is_long and lineup.names_writer(parsed.tokens)),
            crowd=self._references.crowd,
        )

    def _assess(self, parsed: ParsedText, say: Wording, hints: Sequence[Hint]) -> tuple[list[Finding], Assessment]:
        disclosures = [*self._references.finder.disclosures(parsed, say), *anchor_hints(hints, parsed.text, say)]
        return disclosures, assess(self.evidence(parsed), disclosures, say)

    def review(self, edited: ParsedText, say: Wording, hints: Sequence[Hint] = ()) -> Review:
        disclosures, after = self._assess(edited, say, hints)
        if (key := (say.language, tuple(hints))) not in self._before:
            self._before[key] = after if edited is self._original else self._assess(self._original, say, hints)[1]
        return Review(
            words=edited.tokens.word_count(),
            findings=self._references.finder.complete(edited, disclosures, say),
            verdict=Verdict(before=self._before[key], after=after),
        )
