"""Drafts from a language model, by two routes: a direct retelling, and a text written from a brief alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice

import numpy as np

from stylo_tf.anonymization.drafts.faults import Fault, make_fault, verdict
from stylo_tf.anonymization.drafts.paragraphs import sentence_spans
from stylo_tf.anonymization.drafts.server import Answer, LocalModel, ServerError
from stylo_tf.anonymization.drafts.shielding import Shield, as_context
from stylo_tf.anonymization.drafts.sources import Check
from stylo_tf.anonymization.ru.statements.prompts import leans_on_context, prompt, read_objection, tagged, untagged
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.errors import InputError
from stylo_tf.progress import notices, progress
from stylo_tf.text.morphology import load_morphology

# Small models shorten a longer passage, and Ollama silently cuts a request that outgrows its context.
_LONGEST_PIECE_WORDS = 120
_CONTEXT_WORDS = 50
_SHORTEST_BRIEFED_WORDS = 12
_MOST_REASONS = 4
# With no usable draft of so many paragraphs, more waiting is in vain.
_HOPELESS_PARAGRAPHS = 6
_HOPELESS_FAILURES = 2
_LINE_MARK = re.compile(r"^[ \t]*(?:[-*•]|\d+[.)])[ \t]+", re.MULTILINE)


@dataclass(frozen=True)
class _Attempt:
    text: str
    faults: Sequence[Fault]

    @property
    def rank(self) -> tuple[bool, int]:
        return verdict(self.faults) == "failed", len(self.faults)


def _pieces(paragraph: str) -> list[str]:
    words = len(paragraph.split())
    if words <= _LONGEST_PIECE_WORDS:
        return [paragraph]
    pieces, size = [""], words / -(-words // _LONGEST_PIECE_WORDS)
    for start, end in sentence_spans(ParsedText(paragraph, load_morphology()), 0, len(paragraph)):
        if pieces[-1] and len(pieces[-1].split()) + len(paragraph[start:end].split()) / 2 > size:
            pieces.append("")
        pieces[-1] += paragraph[start:end]
    return [piece.strip() for piece in pieces]


class ModelDrafts:
    """Asks a model for drafts, and for its opinion of them. It sends the text under study and nothing else.

    Finished paragraphs are remembered, so a rewrite that the server broke off resumes when it is asked for again.

    Args:
        model: The server.
        count: Drafts of each paragraph, by the two routes in turn.
        retries: How many times a draft that does not pass is asked for again, with the reason.
        seed: For the model's sampling.
    """

    def __init__(self, model: LocalModel, *, count: int = 2, retries: int = 2, seed: int | None = None) -> None:
        if count < 1:
            raise InputError("--llm_drafts", f"{count} drafts are too few", "Ask for one or more")
        self.name, self.model, self.count, self.retries = "llm", model, count, retries
        self._random = np.random.default_rng(seed)
        self._finished: dict[str, list[_Attempt]] = {}
        self._objections: dict[tuple[str, str], str | None] = {}

    def _ask(self, task: str, request: str, size: int, temperature: float = 0.7) -> Answer:
        seed = int(self._random.integers(2**31 - 1))
        return self.model.ask(prompt(task), request, temperature=temperature, max_tokens=100 + size, seed=seed)

    def objection(self, paragraph: str, draft: str) -> str | None:
        if (paragraph, draft) not in self._objections:
            shield = Shield(paragraph)
            request = tagged(original=shield.text, retelling=shield.cover(draft))
            try:
                answer = self._ask("compare", request, 0, temperature=0.0).text
            except ServerError as error:
                notices.warning("The model did not compare a draft with its original. %s", error)
                answer = ""
            self._objections[paragraph, draft] = read_objection(answer)
        return self._objections[paragraph, draft]

    def _attempt(self, piece: str, context: str, by_brief: bool, last: _Attempt | None, check: Check) -> _Attempt:
        shield, size = Shield(piece), len(piece)
        reasons = shield.cover("\n".join(fault.ru for fault in last.faults[:_MOST_REASONS])) if last else ""
        request = tagged(context=context, mistakes=reasons, text=shield.text)
        answer = self._ask("brief" if by_brief else "retell", request, size)
        if by_brief and answer.text and answer.complete:
            answer = self._ask("expand", tagged(brief=untagged(answer.text)), size)
        text = " ".join(shield.restore(_LINE_MARK.sub("", untagged(answer.text))).split("\n"))
        if not answer.complete:
            return _Attempt("", [make_fault("cut_off", fatal=True)])
        return _Attempt(text, check(piece, text))

    def _draft_piece(self, piece: str, before: str, check: Check) -> list[_Attempt]:
        context = " ".join(as_context(before).split()[-_CONTEXT_WORDS:]) if leans_on_context(piece) else ""
        routes = (False, len(piece.split()) >= _SHORTEST_BRIEFED_WORDS)
        results: list[_Attempt] = []
        for by_brief in islice(cycle(routes), self.count):
            tries = [self._attempt(piece, context, by_brief, None, check)]
            while tries[-1].faults and len(tries) <= self.retries:
                tries.append(self._attempt(piece, context, by_brief, tries[-1], check))
            results.append(min(tries, key=lambda attempt: attempt.rank))
        return results

    def _draft(self, paragraph: str, before: str, check: Check) -> list[_Attempt]:
        pieces = _pieces(paragraph)
        for piece, previous in zip(pieces, [before, *pieces], strict=False):
            if piece not in self._finished or all(attempt.rank[0] for attempt in self._finished[piece]):
                self._finished[piece] = self._draft_piece(piece, previous, check)
        # One bad piece need not spoil a long paragraph, if the other route did better there.
        columns = [
            [min(attempts, key=lambda other: other.rank) if mine.faults and pieces[1:] else mine for mine in attempts]
            for attempts in map(self._finished.__getitem__, pieces)
        ]
        return [
            _Attempt(" ".join(part.text for part in row).strip(), [fault for part in row for fault in part.faults])
            for row in zip(*columns, strict=True)
        ]

    def drafts(self, paragraphs: Sequence[str], check: Check) -> Iterator[list[str]]:
        """Raises ServerError if not one usable draft can be had."""
        usable, failures, faults = 0, 0, list[Fault]()
        for number, paragraph in enumerate(progress(paragraphs, "Drafting")):
            attempts: list[_Attempt] = []
            try:
                if failures < _HOPELESS_FAILURES:
                    attempts, failures = self._draft(paragraph, paragraphs[number - 1] if number else "", check), 0
            except ServerError as error:
                failures += 1
                if not usable and (failures == _HOPELESS_FAILURES or number == len(paragraphs) - 1):
                    raise
                notices.warning("Paragraph %d: %s", number + 1, error)
            usable += any(not attempt.rank[0] for attempt in attempts)
            faults += [fault for attempt in attempts for fault in attempt.faults if fault.fatal]
            if not usable and number + 1 in (_HOPELESS_PARAGRAPHS, len(paragraphs)):
                labels = "; ".join(list(dict.fromkeys(fault.label("en") for fault in faults))[:_MOST_REASONS])
                cure = "Use a larger model that writes Russian well, or leave out --llm to have the rules alone"
                raise ServerError(self.model.url, f"the model gave no usable draft ({labels})", cure)
            yield [attempt.text for attempt in attempts if attempt.text]
