"""The writer's style and subjects, as their other texts show them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from stylo_tf.anonymization.engine.statistics.background import Background
from stylo_tf.anonymization.engine.statistics.features import FeatureSpace
from stylo_tf.anonymization.findings.references import Commonness, TextIndex
from stylo_tf.anonymization.review.resemblance import Position, View, position
from stylo_tf.text.russian import MARKS
from stylo_tf.text.tokens import Tokens

FEWEST_WORDS = 1000
# A score grows with length, so the writer's texts are cut to the nearest of these, and so is a longer text.
_SAMPLE_WORDS = (160, 210, 280, 370)
_MOST_STRETCHES = 40
_FUNCTION_TAGS = {"NPRO", "PREP", "CONJ", "PRCL", "INTJ", "PRED", "ADVB", "NUMR", "NUMB", "SYM", *MARKS}
_STYLE, _CONTENT = ("forms", "form_pairs", "tag_runs", "seams"), ("fragments", "lemmas")
# The background counts as this many words beside the other suspects', which may be few.
_BACKGROUND_WORDS = 5000
# Columns for a stretch's lemmas that the writer never used, and their rate.
_SPARE_COLUMNS, _SPARE_RATE = 600, 1e-6


class Likeness(NamedTuple):
    style: Position
    content: Position
    both: Position


def _bounds(tokens: int, words: int, length: int) -> list[int]:
    return np.linspace(0, tokens, max(round(words / length), 1) + 1).astype(int).tolist()


class Portrait:
    """Style is function words, marks, parts of speech and word endings. Content is the other words and their parts."""

    def __init__(
        self,
        index: TextIndex,
        rivals: TextIndex | None,
        commonness: Commonness,
        space: FeatureSpace,
        background: Background,
    ) -> None:
        self._index, self._space = index, space
        self._others = background.totals + 0.5
        if rivals:
            pooled = space.count_ids(list(rivals.forms.numbers), rivals.forms.ids, [0, len(rivals.forms.ids)])
            self._others = pooled.toarray()[0] + self._others * _BACKGROUND_WORDS / background.usage.words
        self._columns = {family: self._columns_of(family) for family in (*_STYLE, "fragments")}
        lemmas = filter(self._is_content, dict.fromkeys([*index.lemmas.numbers, *space.names["words"]]))
        self._lemmas = {lemma: column for column, lemma in enumerate(lemmas)}
        self._lemma_rates = np.array([*map(commonness.of_lemma, self._lemmas), *[_SPARE_RATE] * _SPARE_COLUMNS])
        self._views: dict[int, dict[str, View]] = {}

    def _is_content(self, form: str) -> bool:
        return self._space.describer.tag(form) not in _FUNCTION_TAGS

    def _columns_of(self, family: str) -> NDArray[np.int64]:
        columns = np.arange(self._space.size)[self._space.columns[family]]
        if family not in ("forms", "form_pairs"):
            return columns
        return columns[[not any(map(self._is_content, name.split("\t"))) for name in self._space.names[family]]]

    def _lemmas_present(self, forms: Sequence[str], ids: NDArray[np.integer], bounds: list[int]) -> sparse.csr_array:
        lemmas = list(map(self._space.describer.lemma, forms))
        rows = []
        for start, end in pairwise(bounds):
            present = set(filter(self._is_content, {lemmas[at] for at in ids[start:end].tolist()}))
            known = sorted(self._lemmas[lemma] for lemma in present if lemma in self._lemmas)
            unknown = min(len(present) - len(known), _SPARE_COLUMNS)
            rows.append([*known, *range(len(self._lemmas), len(self._lemmas) + unknown)])
        columns, ends = [column for row in rows for column in row], np.cumsum([0, *map(len, rows)])
        return sparse.csr_array((np.ones(len(columns), np.float32), columns, ends), (len(rows), len(self._lemma_rates)))

    def _count(self, forms: Sequence[str], ids: NDArray[np.integer], bounds: list[int]) -> dict[str, sparse.csr_array]:
        counts = self._space.count_ids(forms, ids, bounds)
        by_family = {family: counts[:, columns] for family, columns in self._columns.items()}
        return by_family | {"lemmas": self._lemmas_present(forms, ids, bounds)}

    def _views_at(self, length: int) -> dict[str, View]:
        if length not in self._views:
            forms = self._index.forms
            samples = self._count(list(forms.numbers), forms.ids, _bounds(len(forms.ids), self._index.words, length))
            others = {family: self._others[columns] for family, columns in self._columns.items()}
            others["lemmas"] = self._lemma_rates
            self._views[length] = {family: View(samples[family], others[family]) for family in samples}
        return self._views[length]

    def likeness(self, tokens: Tokens) -> Likeness:
        words = tokens.word_count()
        bounds = _bounds(len(tokens), words, _SAMPLE_WORDS[-2])
        length = min(_SAMPLE_WORDS, key=lambda length: abs(length - words / (len(bounds) - 1)))
        counts = self._count([form.lower() for form in tokens.vocabulary], tokens.ids, bounds)
        step = 1 + len(bounds) // _MOST_STRETCHES
        scores = {name: view.scores(counts[name][::step].toarray()) for name, view in self._views_at(length).items()}
        return Likeness(*(position([scores[name] for name in names]) for names in (_STYLE, _CONTENT, scores)))
