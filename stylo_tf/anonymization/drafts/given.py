"""A rewrite that was made by other means, matched with the original's paragraphs."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from math import log

from stylo_tf.anonymization.drafts.paragraphs import find_paragraphs, one_line, sentence_spans
from stylo_tf.anonymization.drafts.sources import Check
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.errors import InputError
from stylo_tf.text.morphology import load_morphology
from stylo_tf.text.typography import folded

_WORD = re.compile(r"\w{4,}|\d+|[a-z]+")
_STEM_LETTERS = 4
# Rewards and costs, in words shared. That of length is for each character.
_LENGTH_COST = 0.012
_CUT_INSIDE_LINE = 2.0
_JOIN_OF_LINES = 0.8
_LINE_FOR_LINE = 0.6
# Only this many of the best partial matchings go on, which keeps time linear.
_BEAM = 12
_MOST_SKIPPED_LINES = 8

Stems = Counter[str]


def _stems(text: str) -> Stems:
    return Counter(word[:_STEM_LETTERS] for word in _WORD.findall(folded(text)))


class Alignment:
    """Gives each paragraph a run of the rewrite's sentences, in order, so that the most telling words are shared.

    `texts` has the run of each paragraph, or "". `left_over` are the rewrite's sentences that went to none.
    """

    def __init__(self, paragraphs: Sequence[str], rewritten: ParsedText, *, with_quoted: bool = False) -> None:
        lines = find_paragraphs(rewritten, with_quoted=with_quoted)
        spans = [(line.start, span) for line in lines for span in sentence_spans(rewritten, line.start, line.end)]
        self._sentences = [one_line(rewritten.text[start:end]) for _, (start, end) in spans]
        self._opens_line = [*(line_start == start for line_start, (start, _) in spans), True]
        self._offered, self._wanted = list(map(_stems, self._sentences)), list(map(_stems, paragraphs))
        self._sizes, self._wanted_sizes = ([len(text) for text in texts] for texts in (self._sentences, paragraphs))
        # The fewer lines a rewrite has, the more of them must have been joined.
        self._cut = _CUT_INSIDE_LINE * min(len(lines) / max(len(paragraphs), 1), 1) ** 2
        spread = Counter(stem for stems in self._wanted for stem in stems)
        self._worth = cache(lambda stem: 1 / (1 + log(spread[stem])))
        runs = self._best_runs()
        self.texts = [" ".join(self._sentences[number] for number in run) for run in runs]
        taken = {number for run in runs for number in run}
        self.left_over = [sentence for number, sentence in enumerate(self._sentences) if number not in taken]

    def _runs_from(self, first: int, wanted: Stems, wanted_size: int) -> Iterable[tuple[int, float]]:
        """Where a run that starts at sentence `first` could end, and its reward."""
        missing, size, shared, joins = wanted.copy(), 0, 0.0, 0
        for last in range(first + 1, len(self._sentences) + 1):
            found = self._offered[last - 1] & missing
            missing -= found
            size += self._sizes[last - 1]
            shared += sum(self._worth(stem) * count for stem, count in found.items())
            whole = self._opens_line[first] and self._opens_line[last]
            reward = shared - _LENGTH_COST * abs(size - wanted_size) - _JOIN_OF_LINES * joins
            yield last, reward + _LINE_FOR_LINE * whole - self._cut * (not self._opens_line[last])
            joins += self._opens_line[last]
            if size > 2 * wanted_size + 200 and (self._opens_line[last] or size > 6 * wanted_size + 1000):
                return

    def _starts(self, reached: int) -> Iterable[tuple[int, float]]:
        """Sentences may be passed over, but only up to the start of a line. Each start comes with that cost."""
        cost, lines = 0.0, 0
        for first in range(reached, len(self._sentences) + 1):
            if first == reached or self._opens_line[first]:
                yield first, cost
                if (lines := lines + 1) > _MOST_SKIPPED_LINES:
                    return
            if first < len(self._sentences):
                cost += _LENGTH_COST * self._sizes[first] + self._cut * (not self._opens_line[first])

    def _best_runs(self) -> list[range]:
        scores, steps = {0: 0.0}, []
        for wanted, size in zip(self._wanted, self._wanted_sizes, strict=True):
            # For each sentence reached: the score, the sentence reached before, and the run.
            best = {at: (score - _LENGTH_COST * size, at, range(0)) for at, score in scores.items()}
            openings: dict[int, tuple[float, int]] = {}
            for reached, score in scores.items():
                for first, cost in self._starts(reached):
                    openings[first] = max(openings.get(first, (score - cost, reached)), (score - cost, reached))
            for first, (score, reached) in openings.items():
                for last, reward in self._runs_from(first, wanted, size):
                    if last not in best or score + reward > best[last][0]:
                        best[last] = (score + reward, reached, range(first, last))
            kept = sorted(best, key=lambda at: -best[at][0])[:_BEAM]
            scores = {at: best[at][0] for at in kept}
            steps.append({at: best[at] for at in kept})
        at = max(scores, key=lambda at: scores[at] - max(cost for _, cost in self._starts(at)))
        runs = []
        for step in reversed(steps):
            _, at, run = step[at]
            runs.append(run)
        return runs[::-1]


class GivenDraft:
    """A whole rewritten text, in which paragraphs may have been joined, split or left out."""

    def __init__(self, text: str, name: str = "draft") -> None:
        if not any(map(str.isalpha, text)):
            raise InputError(name, "the draft has no words", "Give a rewrite of the text")
        self.text, self.name = text, name

    def drafts(self, paragraphs: Sequence[str], check: Check) -> list[list[str]]:
        aligned = Alignment(paragraphs, ParsedText(self.text, load_morphology()))
        return [[text] if text else [] for text in aligned.texts]
