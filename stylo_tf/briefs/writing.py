"""Writes sentences from compressed briefs: every item in one of its own forms, with only function words between."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np

from stylo_tf.briefs.agreement.features import Features, cell_of
from stylo_tf.briefs.agreement.judging import AgreementJudge, Outcomes
from stylo_tf.briefs.agreement.network import shipped_agreement
from stylo_tf.briefs.compressed import INNER_MARKS, PROPER, UNUSUAL, Brief, Compressor, Item, is_russian
from stylo_tf.briefs.word_lists import CASES_AFTER, DATED_FUNCTION_WORDS, FUNCTION_WORDS, PRONOUN_LEMMAS
from stylo_tf.models.rewriter.constrained import Choices, Constraint, Written, constrained_search
from stylo_tf.models.rewriter.inference import Network
from stylo_tf.models.rewriter.store import StoredRewriter
from stylo_tf.models.rewriter.vocabulary import PLACEHOLDERS
from stylo_tf.text.morphology import load_morphology
from stylo_tf.text.typography import CLOSING_QUOTE, OPENING_QUOTE, is_word

_ADDED_MARKS = (",", "—", ":")
# Forms such as «водою» share their cell with the usual one.
_AVOIDED, _AVOIDED_COST = UNUSUAL - {"Supr"} | {"V-ey", "V-oy"}, 3.0
# In nats. The chance that some word is added is split among many, so the likeliest sentence would have too few.
_PREPOSITION_BONUS, _WORD_BONUS = 1.0, 0.6
_NO_SPACE_BEFORE = frozenset({",", ".", ":", ";", "?", "!", "…", ")", "»", "%"})


@dataclass(frozen=True)
class Sentence:
    """`score` is a weighted sum of the two models' log-probabilities."""

    text: str
    score: float


def joined(words: Sequence[str]) -> str:
    """Tokens as a text, with Russian quotation marks and a capital at the start of each sentence."""
    text, opens_sentence, in_quotation = "", True, False
    for word in words:
        if word in ('"', OPENING_QUOTE, CLOSING_QUOTE):
            word, in_quotation = "»" if in_quotation else "«", not in_quotation
        if opens_sentence and is_word(word):
            word, opens_sentence = word[0].upper() + word[1:] if is_russian(word[0]) else word, False
        opens_sentence = opens_sentence or word in (".", "?", "!")
        text += word if not text or word in _NO_SPACE_BEFORE or text[-1] in "«(" else f" {word}"
    return text


def _with_placeholders(brief: Brief) -> Brief:
    """The model knows a foreign word as a placeholder."""
    free, items = list(PLACEHOLDERS), []
    for item in brief.items:
        foreign = item.word[0].isascii() and item.word[0].isalpha()
        items.append(replace(item, word=free.pop(0), spelling=item.spelled(item.word)) if foreign and free else item)
    return replace(brief, items=tuple(items))


class SentenceWriter:
    """The weights say how much the transformer and the agreement model count."""

    def __init__(
        self, rewriter: StoredRewriter, transformer_weight: float = 0.3, agreement_weight: float = 1.0
    ) -> None:
        self.network = Network(rewriter)
        self.compressor = Compressor(load_morphology())
        self._features, self._agreement = Features(self.compressor.morphology), shipped_agreement()
        self._transformer_weight, self._agreement_weight = transformer_weight, agreement_weight
        self._knows_kinds = rewriter.brief_version > 1
        self._slot = lru_cache(maxsize=512)(self._new_slot)
        self._fillers = cache(self._new_fillers)

    def _outcomes(self, cells: Sequence[frozenset[str]], costs: Sequence[float], is_item: bool) -> Outcomes:
        flags = np.array(list(map(self._agreement.multi_hot, cells)))
        return Outcomes(flags=flags, costs=np.array(costs, np.float32), is_item=is_item)

    def _new_fillers(self, kind: str) -> tuple[Choices, Outcomes]:
        words = FUNCTION_WORDS.union(_ADDED_MARKS) - DATED_FUNCTION_WORDS
        if kind == "keywords":
            words |= {form.word for lemma in PRONOUN_LEMMAS for form in self.compressor.forms(Item(lemma))}
        choices = Choices(words.intersection(self._agreement.outcomes), self.network.vocabulary)
        bonuses = [_PREPOSITION_BONUS if word in CASES_AFTER else _WORD_BONUS * is_word(word) for word in choices.words]
        costs = [-bonus * (self._transformer_weight + self._agreement_weight) for bonus in bonuses]
        return choices, self._outcomes([frozenset({word}) for word in choices.words], costs, False)

    def _lemma(self, item: Item) -> str:
        inflected = item.fixed and is_russian(item.word)
        return self.compressor.morphology.parse(item.word)[0].lemma if inflected else item.word

    def _new_slot(self, item: Item, is_last: bool = False) -> tuple[Choices, Outcomes]:
        forms = self.compressor.forms(item) or self.compressor.forms(Item(item.word))
        choices = Choices({form.word for form in forms}, self.network.vocabulary)
        if item.fixed and not is_last and (item.word in FUNCTION_WORDS or item.word in INNER_MARKS):
            return choices, self._outcomes([frozenset({item.word})], [0.0], False)
        if item.fixed:
            return choices, self._outcomes([self._features.cells(item.word, self._lemma(item))], [0.0], True)
        cells, usual = defaultdict(set), {form.word for form in forms if not form.grammemes & _AVOIDED}
        for form in self.compressor.forms(Item(item.word)):
            cells[form.word].add(cell_of(form))
        costs = [0.0 if word in usual else _AVOIDED_COST for word in choices.words]
        return choices, self._outcomes([frozenset(cells[word]) for word in choices.words], costs, True)

    def _constraint(self, brief: Brief, style: str | None) -> Constraint:
        stop = Item("?" if brief.question else ".", fixed=True)
        slots = [*map(self._slot, brief.items), self._slot(stop, True)]
        seen = [
            self._features.of(Item(self._lemma(item), item.hints), brief.kind)
            for item, (_, outcomes) in zip([*brief.items, stop], slots, strict=True)
            if outcomes.is_item
        ]
        words, (fillers, added) = self.compressor.model_words(brief), self._fillers(brief.kind)
        return Constraint(
            inputs=self.network.vocabulary.inputs(words if self._knows_kinds else words[1:], style),
            slots=[choices for choices, _ in slots],
            fillers=fillers,
            judge=AgreementJudge(
                start=self._agreement.start(seen),
                slots=[outcomes for _, outcomes in slots],
                fillers=added,
                weight=self._agreement_weight,
            ),
        )

    def _spelled(self, item: Item, word: str) -> str:
        spelling = item.spelled(word)
        readings = self.compressor.morphology.parse(word)
        is_name = all(reading.known and reading.grammemes & PROPER for reading in readings)
        return spelling.title() if is_name and spelling.islower() else spelling

    def _without_opening_capital(self, item: Item) -> Item:
        """A word may be added before the brief's first, whose capital then stays only if it may be a name's."""
        readings = self.compressor.morphology.parse(item.word)
        is_common = all(reading.known and not reading.grammemes & PROPER for reading in readings)
        return replace(item, spelling=item.spelling.lower()) if is_common and item.spelling.istitle() else item

    def _sentence(self, brief: Brief, written: Written) -> Sentence:
        items = dict(enumerate([*map(self._without_opening_capital, brief.items[:1]), *brief.items[1:]]))
        words = [self._spelled(items[slot], word) if slot in items else word for word, slot in written.words]
        return Sentence(text=joined(words), score=written.score)

    def write(self, briefs: Sequence[Brief], style: str | None = None, width: int = 4) -> list[list[Sentence]]:
        """At least one sentence for each brief, the best first."""
        briefs = list(map(_with_placeholders, briefs))
        constraints = [self._constraint(brief, style) for brief in briefs]
        found = constrained_search(self.network, constraints, width, self._transformer_weight)
        return [
            [self._sentence(brief, written) for written in texts] for brief, texts in zip(briefs, found, strict=True)
        ]
