"""Checks any rewrite of a whole text against its original."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from stylo_tf.anonymization.drafts.checks import Checker
from stylo_tf.anonymization.drafts.drafting import placed
from stylo_tf.anonymization.drafts.faults import Fault, make_fault
from stylo_tf.anonymization.drafts.given import Alignment
from stylo_tf.anonymization.drafts.paragraphs import find_paragraphs
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.anonymization.ru.syntax.protection import span_mask


def _verbatim_lines(parsed: ParsedText) -> dict[str, tuple[int, int]]:
    """Lines that belong to no paragraph: code, block quotations, bare links and bare numbers."""
    outside = ~span_mask(len(parsed.text), (found[:2] for found in find_paragraphs(parsed, with_quoted=True)))
    lines = re.finditer(r"\S.*\S|\S", parsed.text)
    return {line[0]: line.span() for line in lines if outside[slice(*line.span())].all() and re.search(r"\w", line[0])}


def _verbatim_faults(original: ParsedText, rewritten: ParsedText) -> Iterator[Fault]:
    """Such a line may have been joined to a paragraph, so it is looked for in the whole text."""
    before = _verbatim_lines(original)
    lost = [line for line in before if line not in rewritten.text]
    added = [line for line in _verbatim_lines(rewritten) if line not in original.text]
    for old, new in zip_longest(lost, added, fillvalue=""):
        start, end = before.get(old, (0, 0))
        kind = "quotation" if (old or new).startswith(">") else "link"
        yield make_fault(kind, fatal=True, before=old, after=new, start=start, end=end)


def compare_texts(original: ParsedText, rewritten: ParsedText, keep: Sequence[str] = ()) -> tuple[Fault, ...]:
    """Where the two differ in meaning, in the original's order. To keep the original's wording is no fault here."""
    checker, paragraphs = Checker(original, keep), find_paragraphs(original, with_quoted=True)
    aligned = Alignment([paragraph.text for paragraph in paragraphs], rewritten, with_quoted=True)
    faults = []
    for paragraph, text in zip(paragraphs, aligned.texts, strict=True):
        lost = [make_fault("statement", fatal=True, before=paragraph.text)]
        faults += [placed(fault, paragraph) for fault in (checker.compare(paragraph.text, text) if text else lost)]
    faults += [make_fault("statement", fatal=True, after=sentence) for sentence in aligned.left_over]
    return (*faults, *_verbatim_faults(original, rewritten))
