"""Drafts from the rewriter, a sentence at a time."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from stylo_tf.anonymization.drafts.checks import Checker
from stylo_tf.anonymization.drafts.paragraphs import find_paragraphs, sentence_spans
from stylo_tf.anonymization.drafts.sources import Check, DraftSource
from stylo_tf.anonymization.engine.changes import Change, make_change
from stylo_tf.anonymization.engine.edits import Replacement
from stylo_tf.anonymization.pricing.rewriter import Rewriter
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.briefs.restating import Restater
from stylo_tf.text.morphology import load_morphology

FAMILY = "transformer"


class TransformerDrafts:
    """A source whose units are sentences. `rewriter` is a trained rewriter's folder; the default is the shipped one."""

    name = "transformer"

    def __init__(self, rewriter: str | Path | None = None) -> None:
        self._restate = Restater(Rewriter(rewriter).network, load_morphology())

    def drafts(self, paragraphs: Sequence[str], check: Check) -> list[list[str]]:
        return self._restate(paragraphs)


def sentence_changes(parsed: ParsedText, source: DraftSource, checker: Checker) -> Iterator[Change]:
    """Puts over each of the writer's own sentences the first of its drafts in which the checks find no fault."""
    spans = [span for start, end, _ in find_paragraphs(parsed) for span in sentence_spans(parsed, start, end)]
    sentences = {start: parsed.text[start:end].rstrip() for start, end in spans if not parsed.frozen[start:end].any()}
    offered = source.drafts(list(sentences.values()), checker.compare)
    for (start, sentence), drafts in zip(sentences.items(), offered, strict=True):
        if draft := next((draft for draft in drafts if not checker.compare(sentence, draft)), None):
            yield make_change(parsed.text, FAMILY, source.name, [Replacement(start, start + len(sentence), draft)])
