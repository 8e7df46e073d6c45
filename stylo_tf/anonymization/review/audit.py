"""Safe, sound and sensible: a text before and after rewriting."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylo_tf.anonymization.drafts.comparison import compare_texts
from stylo_tf.anonymization.drafts.faults import Fault
from stylo_tf.anonymization.engine.knowledge import Knowledge, Level, Samples
from stylo_tf.anonymization.engine.statistics.background import Background
from stylo_tf.anonymization.engine.statistics.features import FeatureSpace
from stylo_tf.anonymization.engine.wording import Wording
from stylo_tf.anonymization.findings.finding import Finding
from stylo_tf.anonymization.review.advice import advise
from stylo_tf.anonymization.review.attacks import Matrix, find_writer, quick_scores, svm_scores
from stylo_tf.anonymization.review.checks import Check, check_language, check_soundness, share_of_words_kept
from stylo_tf.anonymization.review.facts import Fact, list_facts
from stylo_tf.anonymization.review.likeness import is_unlike_background
from stylo_tf.anonymization.review.reviewer import Review
from stylo_tf.anonymization.review.verdict import Verdict
from stylo_tf.anonymization.ru.inventory import Inventory
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.text.tokens import tokenize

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


def _halves(text: str) -> tuple[str, str]:
    return text[: len(text) // 2], text[len(text) // 2 :]


def _ranks(scores: dict[str, Matrix], writer: int, names: Sequence[str | None]) -> list[Rank]:
    def rank(row: Matrix) -> int:
        return int((row > row[writer]).sum()) + 1

    return [Rank(name, rank(old), rank(new), names[int(new.argmax())]) for name, (old, new) in scores.items()]


def _framed(ranks: Sequence[Rank]) -> str | None:
    """By the quick attackers alone, so that a quick audit and a thorough one agree."""
    ranks = [rank for rank in ranks if not rank.attacker.endswith("_svm")]
    leaders = Counter(rank.leader for rank in ranks if rank.after > 1 and rank.leader)
    return next((name for name, count in leaders.items() if 2 * count > len(ranks)), None)


@dataclass(frozen=True)
class Auditor:
    space: FeatureSpace
    background: Background
    knowledge: Knowledge
    say: Wording

    def _attack(self, texts: list[str], samples: Samples | None, thorough: bool) -> tuple[list[Rank], int, list[str]]:
        knowledge, warnings = self.knowledge, []
        if knowledge.level == "text":
            knowledge = Knowledge("own", {str(knowledge.writer): [tokenize(_halves(texts[0])[0])]})
            texts, samples, warnings = [_halves(text)[1] for text in texts], None, [self.say("halves")]
        counts = np.concatenate([self.space.count_samples(tokenize(text)).toarray() for text in texts])
        if samples is None:
            words = int(self.space.total(counts[0], "words"))
            samples = knowledge.samples(self.space, self.background, words, np.random.default_rng(0))
        writer = find_writer(self.space, samples, knowledge.writer, counts[0])
        if knowledge.writer is None:
            warnings.append(self.say("guessed_writer", name=samples.names[writer]))
        scores = quick_scores(self.space, samples, counts)
        if thorough and knowledge.level == "suspects":
            scores |= svm_scores(knowledge, texts)
        return _ranks(scores, writer, samples.names), len(samples.names), warnings

    def audit(
        self,
        original: ParsedText,
        rewritten: ParsedText,
        review: Review,
        keep: Sequence[str] = (),
        samples: Samples | None = None,
        thorough: bool = False,
    ) -> Audit:
        """`samples` saves counting the known texts again."""
        say, level, words = self.say, self.knowledge.level, original.tokens.word_count()
        rankable = words >= (_SHORTEST_TO_HALVE if level == "text" else _SHORTEST_TO_RANK)
        texts = [original.text, rewritten.text]
        ranks, candidates, warnings = self._attack(texts, samples, thorough) if rankable else ([], 0, [])
        warnings += review.verdict.after.warnings
        if framed := _framed(ranks):
            warnings.append(say("points_at", name=framed))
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
            candidates=candidates,
            safe=tuple(ranks),
            points_at=framed,
            sound=tuple(sound),
            faults=faults,
            sensible=tuple(check_language(old, new)),
            words_kept=share_of_words_kept(old, new),
            facts=list_facts(rewritten),
            warnings=(*warnings, say("no_promise")),
            advice=(*advise(rewritten.text, review.findings, say), say("reread")),
            language=say.language,
        )
