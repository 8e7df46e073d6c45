"""Checks any rewrite of a whole text against its original."""

from collections.abc import Sequence

from stylo_tf.anonymization.drafts.checks import Checker
from stylo_tf.anonymization.drafts.drafting import placed
from stylo_tf.anonymization.drafts.faults import Fault, make_fault
from stylo_tf.anonymization.drafts.given import Alignment
from stylo_tf.anonymization.drafts.paragraphs import find_paragraphs
from stylo_tf.anonymization.ru.syntax.parser import ParsedText


def compare_texts(original: ParsedText, rewritten: ParsedText, keep: Sequence[str] = ()) -> tuple[Fault, ...]:
    """Where the two differ in meaning, in the original's order. To keep the original's wording is no fault here."""
    checker, paragraphs = Checker(original, keep), find_paragraphs(original, with_quoted=True)
    aligned = Alignment([paragraph.text for paragraph in paragraphs], rewritten, with_quoted=True)
    faults = []
    for paragraph, text in zip(paragraphs, aligned.texts, strict=True):
        lost = [make_fault("statement", fatal=True, before=paragraph.text)]
        faults += [placed(fault, paragraph) for fault in (checker.compare(paragraph.text, text) if text else lost)]
    return (*faults, *(make_fault("statement", fatal=True, after=sentence) for sentence in aligned.left_over))
