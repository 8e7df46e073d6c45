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
from stylo_tf.anonymization.review.portrait import Portrait
from stylo_tf.anonymization.review.verdict import Assessment, Verdict, judge_content, judge_style
from stylo_tf.anonymization.ru.syntax.parser import ParsedText


@dataclass(frozen=True)
class Review:
    """`findings` are of the text that was checked, worst first. `verdict.before` is of the original."""

    words: int
    findings: tuple[Finding, ...]
    verdict: Verdict


class Reviewer:
    """`writer` names the writer in `knowledge`, and `crowd` is the key of the words for the background's authors."""

    def __init__(
        self, space: FeatureSpace, background: Background, knowledge: Knowledge, writer: str, crowd: str
    ) -> None:
        own_texts = knowledge.texts.get(writer, [])
        rival_texts = [tokens for name, texts in knowledge.texts.items() if name != writer for tokens in texts]
        index = TextIndex(own_texts, knowledge.sources[writer], space.describer) if own_texts else None
        rivals = TextIndex(rival_texts, (), space.describer) if rival_texts else None
        commonness = Commonness(space, background, rivals)
        self._finder = Finder(commonness, index and TieFinder(index, commonness, space.describer))
        self._portrait = index and Portrait.of(index, rivals, commonness, space, background)
        self._crowd = "crowd_suspects" if rivals else crowd

    def assess(
        self, parsed: ParsedText, say: Wording, hints: Sequence[Hint] = ()
    ) -> tuple[tuple[Finding, ...], Assessment]:
        findings = self._finder.find(parsed, say, anchor_hints(hints, parsed.text, say))
        style, subject = self._portrait.resemblance(parsed.tokens) if self._portrait else (None, None)
        words = parsed.tokens.word_count()
        return findings, Assessment(
            style=judge_style(style, words, self._crowd, say), content=judge_content(subject, words, findings, say)
        )

    def review(self, original: ParsedText, edited: ParsedText, say: Wording, hints: Sequence[Hint] = ()) -> Review:
        findings, after = self.assess(edited, say, hints)
        before = after if edited is original else self.assess(original, say, hints)[1]
        return Review(words=edited.tokens.word_count(), findings=findings, verdict=Verdict(before=before, after=after))
