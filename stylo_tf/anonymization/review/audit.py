"""Safe, sound and sensible: a text before and after rewriting."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylo_tf.anonymization.drafts.comparison import compare_texts
from stylo_tf.anonymization.drafts.faults import Fault
from stylo_tf.anonymization.engine.knowledge import WRITER, Knowledge, Level
from stylo_tf.anonymization.engine.statistics.background import Background
from stylo_tf.anonymization.engine.statistics.features import FeatureSpace
from stylo_tf.anonymization.engine.wording import Wording
from stylo_tf.anonymization.findings.finding import Finding
from stylo_tf.anonymization.review.advice import advise
from stylo_tf.anonymization.review.attacks import Lineup, Matrix, svm_scores
from stylo_tf.anonymization.review.checks import Check, check_language, check_soundness, share_of_words_kept
from stylo_tf.anonymization.review.facts import Fact, list_facts
from stylo_tf.anonymization.review.likeness import is_unlike_background
from stylo_tf.anonymization.review.reviewer import Review
from stylo_tf.anonymization.review.verdict import Verdict
from stylo_tf.anonymization.ru.inventory import Inventory
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.text.tokens import Tokens, tokenize

# Below these lengths no rank is given. With no other texts, the attackers learn from half of the original.
_SHORTEST_TO_RANK, _SHORTEST_TO_HALVE = 100, 1000


@dataclass(frozen=True)
class Rank:
    """The writer's place under one attacker, 1 being "this is the author". `leader` heads its list afterwards."""

    attacker: str
    before: int
    after: int
    leader: str | None


@dataclass(frozen=True)
class Audit:
    """`findings` are of the rewrite, worst first. `warnings` and `advice` quote none of its words.

    `safe` is empty where the text is too short to rank. `points_at` is another suspect whom most attackers name.
    `faults` are where the meaning may differ. Only a thorough audit looks for them, and then `sound` has them too.
    """

    words: int
    verdict: Verdict
    findings: tuple[Finding, ...]
    knowledge: Level
    candidates: int
    safe: tuple[Rank, ...]
    points_at: str | None
    sound: tuple[Check, ...]
    faults: tuple[Fault, ...]
    sensible: tuple[Check, ...]
    words_kept: float
    facts: tuple[Fact, ...]
    warnings: tuple[str, ...]
    advice: tuple[str, ...]
    language: str


@dataclass(frozen=True)
class _Outcome:
    ranks: tuple[Rank, ...] = ()
    candidates: int = 0
    framed: str | None = None
    warnings: tuple[str, ...] = ()


def _ranks(scores: dict[str, Matrix], lineup: Lineup) -> list[Rank]:
    def rank(row: Matrix) -> int:
        return int((row > row[lineup.writer]).sum()) + 1

    return [Rank(name, rank(old), rank(new), lineup.names[int(new.argmax())]) for name, (old, new) in scores.items()]


def _framed(ranks: Sequence[Rank]) -> str | None:
    leaders = Counter(rank.leader for rank in ranks if rank.after > 1 and rank.leader)
    return next((name for name, count in leaders.items() if 2 * count > len(ranks)), None)


@dataclass(frozen=True)
class Auditor:
    space: FeatureSpace
    background: Background
    knowledge: Knowledge
    say: Wording

    def _by_halves(self, original: str, rewritten: str) -> tuple[Lineup, list[Tokens]]:
        """Attackers that know the first half of the original, and the second half of each text."""
        known = Knowledge("own", {WRITER: [tokenize(original[: len(original) // 2])]})
        halves = [tokenize(text[len(text) // 2 :]) for text in (original, rewritten)]
        samples = known.samples(self.space, self.background, halves[0].word_count(), np.random.default_rng(0))
        return Lineup(self.space, samples, samples.names.index(WRITER)), halves

    def _attack(self, original: ParsedText, rewritten: ParsedText, lineup: Lineup | None, thorough: bool) -> _Outcome:
        if original.tokens.word_count() < (_SHORTEST_TO_RANK if lineup else _SHORTEST_TO_HALVE):
            return _Outcome()
        texts, warnings = [original.tokens, rewritten.tokens], []
        if lineup is None:
            lineup, texts = self._by_halves(original.text, rewritten.text)
            warnings.append(self.say("halves"))
        elif self.knowledge.writer is None:
            warnings.append(self.say("guessed_writer", name=lineup.names[lineup.writer]))
        ranks = _ranks(lineup.scores(texts), lineup)
        # By the quick attackers alone, so that a quick audit and a thorough one agree.
        framed = _framed(ranks)
        if thorough and self.knowledge.level == "suspects":
            ranks += _ranks(svm_scores(self.knowledge, [original.text, rewritten.text]), lineup)
        return _Outcome(ranks=tuple(ranks), candidates=len(lineup.names), framed=framed, warnings=tuple(warnings))

    def audit(
        self,
        original: ParsedText,
        rewritten: ParsedText,
        review: Review,
        *,
        keep: Sequence[str],
        lineup: Lineup | None,
        thorough: bool,
    ) -> Audit:
        """There is no `lineup` where nothing but the text is known."""
        say, level, words = self.say, self.knowledge.level, original.tokens.word_count()
        attack = self._attack(original, rewritten, lineup, thorough)
        warnings = [*attack.warnings, *review.verdict.after.warnings]
        if attack.framed:
            warnings.append(say("points_at", name=attack.framed))
        old, new = Inventory(original), Inventory(rewritten)
        sound, faults = check_soundness(old, new, keep), tuple[Fault, ...]()
        if thorough:
            faults = compare_texts(original, rewritten, keep) if rewritten is not original else ()
            before, after = (len(parsed.sentence_bounds) - 1 for parsed in (original, rewritten))
            reasons = tuple(fault.reason(say.language) for fault in faults)
            sound.append(Check(name="statements", before=before, after=after, differences=reasons))
        if broken := [say(check.name) for check in sound if check.differences]:
            warnings.append(say("not_sound", what="; ".join(broken)))
        if level != "suspects" and is_unlike_background(original.tokens, self.background.usage):
            warnings.append(say("unlike_background"))
        if level == "text":
            warnings.append(say("text_alone"))
        return Audit(
            words=words,
            verdict=review.verdict,
            findings=review.findings,
            knowledge=level,
            candidates=attack.candidates,
            safe=attack.ranks,
            points_at=attack.framed,
            sound=tuple(sound),
            faults=faults,
            sensible=tuple(check_language(old, new)),
            words_kept=share_of_words_kept(old, new),
            facts=list_facts(rewritten),
            warnings=(*warnings, say("no_promise")),
            advice=(*advise(rewritten.text, review.findings, say), say("reread")),
            language=say.language,
        )
