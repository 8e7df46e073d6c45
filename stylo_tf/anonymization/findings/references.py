"""The writer's other texts, indexed once, and how often other people use a word or a phrase."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.engine.statistics.background import Background
from stylo_tf.anonymization.engine.statistics.features import Describer, FeatureSpace
from stylo_tf.anonymization.findings.finding import Echo
from stylo_tf.anonymization.ru.syntax.neural import news_rate
from stylo_tf.text.spans import words_around
from stylo_tf.text.tokens import Tokens
from stylo_tf.text.typography import is_word

Places = NDArray[np.int64]

_CONTEXT = 60
# A long text counts as several, so that a diary in one file shows what recurs in it.
_STRETCH_TOKENS = 1200
# What a word or a pair that the background lacks is taken to count there.
_UNSEEN_WORD, _UNSEEN_PAIR = 1.5, 0.7
# Of the times that two lemmas stand near each other, about this share are in given forms and order.
_SHARE_OF_PAIR = 0.5


class Postings:
    """For each key, the places that hold it."""

    def __init__(self, keys: Sequence[str], ids: NDArray[np.integer]) -> None:
        self.numbers = {key: number for number, key in enumerate(dict.fromkeys(keys))}
        self.ids = np.array([self.numbers[key] for key in keys], int)[ids]
        self._order = self.ids.argsort(kind="stable")
        self._bounds = self.ids[self._order].searchsorted(np.arange(len(self.numbers) + 1))

    def __getitem__(self, key: str) -> Places:
        number = self.numbers.get(key)
        return self._order[:0] if number is None else self._order[self._bounds[number] : self._bounds[number + 1]]


class TextIndex:
    """Texts laid end to end, a place for each token, by lower-case form and by lemma."""

    def __init__(self, texts: Sequence[Tokens], sources: Sequence[str], describer: Describer) -> None:
        self.texts, self.sources = texts, sources
        numbers: dict[str, int] = {}
        renumbered = [
            np.array([numbers.setdefault(form.lower(), len(numbers)) for form in tokens.vocabulary], int)[tokens.ids]
            for tokens in texts
        ]
        ids = np.concatenate(renumbered)
        self.forms = Postings(list(numbers), ids)
        self.lemmas = Postings([describer.lemma(form) for form in numbers], ids)
        self.words = sum(tokens.word_count() for tokens in texts)
        self._firsts = np.cumsum([0, *map(len, texts)])
        self._stretches = np.concatenate([np.arange(*span, _STRETCH_TOKENS) for span in pairwise(self._firsts)])

    def continued(self, places: Places, offset: int, form: str) -> Places:
        """Those of `places` that have `form` at `offset` tokens on."""
        places = places[places + offset < len(self.forms.ids)]
        return places[self.forms.ids[places + offset] == self.forms.numbers.get(form, -1)]

    def phrase(self, forms: Sequence[str]) -> Places:
        places = self.forms[forms[0]]
        for offset, form in enumerate(forms[1:], start=1):
            places = self.continued(places, offset, form)
        return places

    def spread(self, places: Places) -> int:
        """In how many texts, or stretches of long ones, the places lie."""
        return len(np.unique(self._stretches.searchsorted(places, "right")))

    def echo(self, place: int, length: int) -> Echo:
        number = int(self._firsts.searchsorted(place, "right")) - 1
        tokens, first = self.texts[number], place - self._firsts[number]
        return echo_in(
            tokens.text, self.sources[number], tokens.starts[first], tokens.ends[min(first + length, len(tokens)) - 1]
        )


def echo_in(text: str, source: str, start: int, end: int) -> Echo:
    """The line around a span, cut at whole words."""
    left, right = words_around(text, start, end, _CONTEXT, "…")
    shared = " ".join(text[start:end].split())
    return Echo(source=source, line=left + shared + right, start=len(left), end=len(left) + len(shared))


class Commonness:
    """Rates a word among other people: the highest of the background's, the news' and the other suspects'."""

    def __init__(self, space: FeatureSpace, background: Background, rivals: TextIndex | None = None) -> None:
        self._usage, self._lemma, self._rivals = background.usage, space.describer.lemma, rivals
        self._counts: Counter[str] = Counter()
        for family in ("forms", "form_pairs"):
            self._counts.update(dict(zip(space.names[family], background.totals[space.columns[family]], strict=True)))
        self._rarest_pair = min(background.totals[space.columns["form_pairs"]], default=0)

    def _count(self, form: str) -> float:
        return max(self._usage.form(form), self._counts[form], _UNSEEN_WORD)

    def of_form(self, form: str) -> float:
        rate = max(self._count(form) / self._usage.words, news_rate(form) / 1e6)
        return max(rate, len(self._rivals.forms[form]) / self._rivals.words) if self._rivals else rate

    def of_lemma(self, lemma: str, form: str = "") -> float:
        rate = max(self._usage.lemma(lemma) / self._usage.words, self.of_form(lemma), self.of_form(form or lemma))
        return max(rate, len(self._rivals.lemmas[lemma]) / self._rivals.words) if self._rivals else rate

    def _pair(self, first: str, second: str) -> float:
        if count := self._counts[f"{first}\t{second}"]:
            return count
        if not (is_word(first) and is_word(second)):
            return min(self._count(first) / 4, self._count(second) / 4, self._rarest_pair)
        near = _SHARE_OF_PAIR * self._usage.pair(self._lemma(first), self._lemma(second))
        return min(max(near, _UNSEEN_PAIR), self._count(first), self._count(second))

    def of_phrase(self, forms: Sequence[str]) -> float:
        """Words of set phrases follow each other more surely than pairs predict, so each further pair counts half."""
        pairs = [self._pair(*pair) for pair in pairwise(forms)]
        rarest = int(np.argmin(pairs))
        count = pairs[rarest]
        for at, pair in enumerate(pairs):
            if at != rarest:
                count *= min(pair / self._count(forms[at + (at < rarest)]), 1) ** 0.5
        rate = max(count, _UNSEEN_PAIR / len(forms)) / self._usage.words
        return max(rate, len(self._rivals.phrase(forms)) / self._rivals.words) if self._rivals else rate
