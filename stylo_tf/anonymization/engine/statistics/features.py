"""Counts of style features: the second paper's five families, and five more for the guide."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from stylo_tf.text.tokens import Tokens

PAPER_FAMILIES = ("letters", "trigrams", "words", "punctuation", "parts_of_speech")
FAMILIES = (*PAPER_FAMILIES, "forms", "form_pairs", "tag_runs", "fragments", "seams", "totals")
TOTALS = ("letters", "words", "sentences")


class Describer(Protocol):
    """What a language says of a lower-case token, whatever its neighbours."""

    def tag(self, form: str) -> str: ...

    def lemma(self, form: str) -> str: ...

    def features(self, form: str) -> Iterator[tuple[str, str]]:
        """The family and name of each."""


class Run(NamedTuple):
    """A kind of feature of neighbouring tokens. Its name is what `parts` take from each, with a tab between."""

    family: str
    parts: tuple[Callable[[str], str], ...]

    def names_in(self, forms: Sequence[str]) -> Iterator[str]:
        return map("\t".join, zip(*(map(part, forms[at:]) for at, part in enumerate(self.parts)), strict=False))


def run_kinds(tag: Callable[[str], str]) -> list[Run]:
    """Seams are the three or four characters around a space."""

    def head(size: int) -> Callable[[str], str]:
        return lambda form: f"{form} "[:size]

    def tail(size: int) -> Callable[[str], str]:
        return lambda form: f" {form}"[-size:]

    seams = [Run("seams", (tail(left), head(right))) for left, right in ((1, 1), (2, 1), (1, 2))]
    return [Run("form_pairs", (str, str)), Run("tag_runs", (tag, tag)), Run("tag_runs", (tag, tag, tag)), *seams]


class _RunTable:
    """Looks up the columns of one family's runs of one length, for whole arrays of tokens."""

    def __init__(self, names: Sequence[str], first_column: int, length: int) -> None:
        runs = {column: name.split("\t") for column, name in enumerate(names, first_column)}
        runs = {column: parts for column, parts in runs.items() if len(parts) == length}
        self._ids = [
            {part: index for index, part in enumerate({parts[place] for parts in runs.values()}, start=1)}
            for place in range(length)
        ]
        self._columns = np.full([len(ids) + 1 for ids in self._ids], -1, np.int32)
        for column, parts in runs.items():
            self._columns[tuple(map(dict.__getitem__, self._ids, parts))] = column

    def columns(self, kind: Run, forms: Sequence[str], ids: NDArray[np.integer]) -> NDArray[np.int32]:
        """The column of the run that starts at each token, or -1."""
        runs = max(len(ids) - len(kind.parts) + 1, 0)
        keys = (
            np.array([known.get(part(form), 0) for form in forms], int)[ids[place : place + runs]]
            for place, (part, known) in enumerate(zip(kind.parts, self._ids, strict=True))
        )
        return self._columns[tuple(keys)]


class FeatureSpace:
    """Gives each named feature a column, and counts them in many token sequences at once."""

    def __init__(self, names: Mapping[str, Sequence[str]], describer: Describer) -> None:
        self.names = names
        self.describer = describer
        bounds = np.cumsum([0, *(len(names[family]) for family in FAMILIES)]).tolist()
        self.columns = {family: slice(*span) for family, span in zip(FAMILIES, pairwise(bounds), strict=True)}
        self.size = bounds[-1]
        self._column = {
            (family, name): column
            for family in FAMILIES
            for column, name in enumerate(names[family], start=self.columns[family].start)
        }
        self._columns_of_form: dict[str, list[int]] = {}
        self._kinds = run_kinds(describer.tag)
        self._tables = {
            (family, length): _RunTable(names[family], self.columns[family].start, length)
            for family, length in {(kind.family, len(kind.parts)) for kind in self._kinds}
        }

    def column(self, family: str, name: str) -> int:
        return self._column[family, name]

    def _form_matrix(self, forms: Sequence[str]) -> sparse.csr_array:
        for form in forms:
            if form not in self._columns_of_form:
                found = map(self._column.get, self.describer.features(form))
                self._columns_of_form[form] = [column for column in found if column is not None]
        rows = [self._columns_of_form[form] for form in forms]
        columns = np.array([column for row in rows for column in row], np.int32)
        bounds = np.cumsum([0, *map(len, rows)])
        return sparse.csr_array((np.ones(len(columns), np.float32), columns, bounds), (len(forms), self.size))

    def count_ids(self, forms: Sequence[str], ids: NDArray[np.integer], bounds: Sequence[int]) -> sparse.csr_array:
        """A row of counts for each stretch of `ids`, which index the lower-case `forms`."""
        height = len(bounds) - 1
        ids = ids[bounds[0] : bounds[-1]]
        rows = np.repeat(np.arange(height), np.diff(bounds))

        def tally(rows: NDArray[np.integer], columns: NDArray[np.integer], width: int) -> sparse.csr_array:
            return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), (height, width))

        counts = tally(rows, ids, len(forms)) @ self._form_matrix(forms)
        for kind in self._kinds:
            columns = self._tables[kind.family, len(kind.parts)].columns(kind, forms, ids)
            starts = rows[: len(columns)]
            kept = (columns >= 0) & (starts == rows[len(kind.parts) - 1 :])
            counts += tally(starts[kept], columns[kept], self.size)
        return counts

    def count(self, sequences: Sequence[Sequence[str]]) -> sparse.csr_array:
        """A row of counts for each sequence of lower-case forms."""
        index: dict[str, int] = {}
        ids = np.array([index.setdefault(form, len(index)) for sequence in sequences for form in sequence], int)
        return self.count_ids(list(index), ids, np.cumsum([0, *map(len, sequences)]).tolist())

    def count_samples(
        self, tokens: Tokens, sample_words: int | None = None, most: int | None = None
    ) -> sparse.csr_array:
        """Cuts a text into equal samples of about `sample_words`, or leaves it whole. Past `most`, spreads them out."""
        count = max(1, round(tokens.word_count() / sample_words)) if sample_words else 1
        samples = np.array_split(tokens.ids, count)
        if most and count > most:
            samples = [samples[int((place + 0.5) * count / most)] for place in range(most)]
        used, ids = np.unique(np.concatenate(samples), return_inverse=True)
        forms = [tokens.vocabulary[index].lower() for index in used.tolist()]
        return self.count_ids(forms, ids, np.cumsum([0, *map(len, samples)]).tolist())

    def total(self, counts: NDArray[np.floating], name: str) -> NDArray[np.floating]:
        """The letters, words or sentences in each row of dense counts; at least one."""
        return np.maximum(counts[..., self.column("totals", name)], 1)
