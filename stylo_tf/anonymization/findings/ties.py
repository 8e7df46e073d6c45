"""What a text shares with the writer's other texts, and other people seldom use."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from stylo_tf.anonymization.engine.statistics.features import Describer
from stylo_tf.anonymization.engine.wording import Wording
from stylo_tf.anonymization.findings.finding import Finding, make_finding
from stylo_tf.anonymization.findings.references import Commonness, Places, TextIndex, echo_in
from stylo_tf.anonymization.ru.giveaways.clues import Clue
from stylo_tf.anonymization.ru.giveaways.facts import find_names
from stylo_tf.anonymization.ru.giveaways.habits import MARKS, is_misspelled
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.anonymization.ru.syntax.protection import span_mask
from stylo_tf.text.tokens import split_forms
from stylo_tf.text.typography import is_word, normal_form

_LONGEST_PHRASE = 12
_INSIDE_PHRASE = (",", "—")
_LINKS = ("PREP", "CONJ", *_INSIDE_PHRASE)
# In nats: how unlikely it must be that a stranger's texts, as long as the writer's, have the words as often.
_LEAST_SURPRISE = 5.0
# The evidence at which a tie weighs one half.
_HALF_WEIGHT = 4.5
# What recurs in this many texts is a habit or a subject, even at a small ratio to other people's rate.
_HABIT_SPREAD, _WORD_RATIO, _PHRASE_RATIO = 4, 2.5, 5
# A phrase that fills its clause is a saying, which is rarer than the same words inside a sentence.
_SAYING_RARITY = 10
# A text has several times as many phrases as words to match by chance.
_PHRASES_TO_A_WORD = 3
_COMMON_RATE = 2e-4
# One shared use of a word as common as this is chance, however little the writer gave.
_COMMON_NOUN, _COMMON_OTHER = 6e-5, 1.5e-5
_SHARED_ERROR = 0.55
_LEAST_MARK_RATE = 1 / 3000


def _surprise(times: float, expected: float) -> float:
    """Minus the logarithm of the chance of so many uses. Rates differ between writers, so the law is geometric."""
    return times * math.log1p(1 / expected)


@dataclass(frozen=True, eq=False)
class TieFinder:
    index: TextIndex
    commonness: Commonness
    describer: Describer

    def _strength(self, places: Places, rate: float, times_here: int, habit_ratio: float) -> float:
        """From 0, for what may be chance, toward 1. Repeats within one text count little, since subjects cluster."""
        spread, expected = self.index.spread(places), rate * self.index.words
        is_habit = spread >= _HABIT_SPREAD and len(places) >= habit_ratio * expected
        if not is_habit and _surprise(math.sqrt(spread * len(places)), expected) < _LEAST_SURPRISE:
            return 0.0
        evidence = math.log(len(places) / expected) * math.log1p(spread) * (1 + math.log(times_here))
        return evidence / (evidence + _HALF_WEIGHT)

    def _finding(self, text: str, clue: Clue, places: Places, length: int, say: Wording) -> Finding:
        finding = make_finding(text, clue, say, count=len(places))
        return replace(finding, echo=self.index.echo(int(places[0]), length))

    def _words(self, parsed: ParsedText, forms: list[str], say: Wording) -> Iterator[Finding]:
        starts, ends = parsed.tokens.starts.tolist(), parsed.tokens.ends.tolist()
        named = span_mask(len(parsed.text), (entity[:2] for entity in find_names(parsed)))
        by_lemma = defaultdict(list)
        for at, form in enumerate(forms):
            if len(form) > 1 and any(map(str.isalpha, form)):
                by_lemma[self.describer.lemma(form)].append(at)
        for lemma, here in by_lemma.items():
            first, places = here[0], self.index.lemmas[lemma]
            if not len(places):
                continue
            form = forms[first]
            rate = self.commonness.of_lemma(lemma, form)
            if len(places) == 1 and rate > (_COMMON_NOUN if self.describer.tag(form) == "NOUN" else _COMMON_OTHER):
                continue
            if strength := self._strength(places, rate, len(here), _WORD_RATIO):
                kind = "shared_spelling" if is_misspelled(form, parsed) else "shared_word"
                clue = Clue("shared_name" if named[starts[first]] else kind, starts[first], ends[first], None, strength)
                finding = self._finding(parsed.text, clue, places, 1, say)
                yield replace(finding, repeats=tuple((starts[at], ends[at]) for at in here[1:]))

    def _is_whole(self, forms: list[str], tied: set[str]) -> bool:
        """Not a scrap such as «евро в», nor a word that is a tie by itself with a preposition."""
        tags = list(map(self.describer.tag, forms))
        lemmas = [self.describer.lemma(form) for form, tag in zip(forms, tags, strict=True) if tag not in _LINKS]
        is_scrap = (tags[-1] in ("PREP", "CONJ") and len(lemmas) < 2) or tags[-1] == "PREP"
        return not is_scrap and not any(map(str.isdigit, forms)) and not (len(lemmas) == 1 and lemmas[0] in tied)

    def _adds_nothing(self, forms: list[str], tied: set[str]) -> bool:
        """Any two texts share some short run of the commonest words, and a shared word often has the same neighbour."""
        words = list(filter(is_word, forms))
        if len(words) == 2 and sum(self.describer.lemma(word) in tied for word in words) == 1:
            return max(map(self.commonness.of_form, words)) > _COMMON_RATE
        return len(words) <= 3 and min(map(self.commonness.of_form, words)) > _COMMON_RATE

    def _phrases_from(
        self, first: int, last: int, forms: list[str], tied: set[str]
    ) -> Iterator[tuple[float, int, int, Places]]:
        places = self.index.forms[forms[first]]
        for end in range(first + 2, min(first + _LONGEST_PHRASE, last) + 1):
            places = self.index.continued(places, end - first - 1, forms[end - 1])
            if not len(places) or not (is_word(forms[end - 1]) or forms[end - 1] in _INSIDE_PHRASE):
                return
            stands_alone = not (first and is_word(forms[first - 1])) and (end == last or not is_word(forms[end]))
            if is_word(forms[end - 1]) and (stands_alone or self._is_whole(forms[first:end], tied)):
                if len(places) == 1 and not stands_alone and self._adds_nothing(forms[first:end], tied):
                    continue
                rate = self.commonness.of_phrase(forms[first:end])
                rate *= 1 / _SAYING_RARITY if stands_alone else _PHRASES_TO_A_WORD ** (len(places) == 1)
                yield self._strength(places, rate, 1, _PHRASE_RATIO), first, end, places

    def _phrases(self, parsed: ParsedText, forms: list[str], tied: set[str], say: Wording) -> Iterator[Finding]:
        starts, ends, bounds = parsed.tokens.starts, parsed.tokens.ends, parsed.sentence_bounds.tolist()
        for opening, last in pairwise(bounds):
            firsts = (first for first in range(opening, last) if is_word(forms[first]))
            found = [phrase for first in firsts for phrase in self._phrases_from(first, last, forms, tied) if phrase[0]]
            taken: set[int] = set()
            for strength, first, end, places in sorted(found, key=lambda phrase: (-phrase[0], phrase[1] - phrase[2])):
                if taken.isdisjoint(range(first, end)):
                    taken.update(range(first, end))
                    clue = Clue("shared_phrase", int(starts[first]), int(ends[end - 1]), None, strength)
                    yield self._finding(parsed.text, clue, places, end - first, say)

    def _shared_errors(self, parsed: ParsedText, errors: Iterable[Clue], say: Wording) -> Iterator[Finding]:
        """An error or a piece of slang is a tie however many people use it."""
        for error in (error for error in errors if error.kind in ("error", "manner")):
            forms = list(split_forms(parsed.text[error.start : error.end].lower()))
            places = self.index.phrase(forms)
            if len(places) and (len(forms) > 1 or error.kind == "manner" or is_misspelled(forms[0], parsed)):
                clue = error._replace(
                    kind="shared_spelling" if error.kind == "error" else "shared_phrase", strength=_SHARED_ERROR
                )
                yield self._finding(parsed.text, clue, places, len(forms), say)

    @cached_property
    def _marks(self) -> dict[str, list[tuple[int, int, int]]]:
        """Emoji, smileys and runs of marks, with the text and the span of each use."""
        uses = defaultdict(list)
        for number, tokens in enumerate(self.index.texts):
            for match in MARKS.finditer(tokens.text):
                uses[match[0]].append((number, *match.span()))
        return dict(uses)

    def _shared_marks(self, parsed: ParsedText, say: Wording) -> Iterator[Finding]:
        for match in MARKS.finditer(parsed.text):
            uses = self._marks.get(match[0], [])
            if len(uses) >= _LEAST_MARK_RATE * self.index.words and not parsed.frozen[match.start()]:
                number, start, end = uses[0]
                finding = make_finding(parsed.text, Clue("shared_mark", *match.span()), say, count=len(uses))
                echo = echo_in(self.index.texts[number].text, self.index.sources[number], start, end)
                yield replace(finding, echo=echo)

    def find(self, parsed: ParsedText, errors: Iterable[Clue], say: Wording) -> Iterator[Finding]:
        forms = [form.lower() for form in parsed.tokens.forms()]
        yield from (words := list(self._words(parsed, forms, say)))
        tied = {self.describer.lemma(normal_form(finding.text).lower()) for finding in words}
        yield from self._phrases(parsed, forms, tied, say)
        yield from self._shared_errors(parsed, errors, say)
        yield from self._shared_marks(parsed, say)
