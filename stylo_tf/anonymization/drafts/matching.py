"""Which word of a draft stands for which word of the original."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.statements.account import Account
from stylo_tf.anonymization.ru.statements.similarity import SAME_ROOT, similarities

# Similarities: below the first, two words are unrelated; from the second, they say about the same.
RELATED, ALIKE = 0.3, 0.5

_NEIGHBOURS = 3
_NOTHING_SHARED, _ALL_SHARED = 0.2, 0.6
_REPEATED = 0.35
# Words that are merely alike pair up only about this many terms from where the sure pairs would put them.
_REACH = 6
_LEAST_SCORE = 0.22


@dataclass(frozen=True, eq=False)
class Matching:
    """The terms of `account`, as found in `other`. `reversed` looks the other way.

    `similarity` has a row for each term of the first. `partners` pair terms one to one, by their places in `terms`.
    """

    account: Account
    other: Account
    similarity: NDArray[np.float32]
    partners: dict[int, int]

    @cached_property
    def reversed(self) -> "Matching":
        partners = {column: row for row, column in self.partners.items()}
        return Matching(self.other, self.account, self.similarity.T, partners)

    @cached_property
    def place(self) -> dict[Word, int]:
        return {term: place for place, term in enumerate(self.account.terms)}

    @cached_property
    def clause_of(self) -> dict[Word, int]:
        """A mark goes with the clause before it."""
        numbers = {word: number for number, clause in enumerate(self.account.clauses) for word in clause}
        last = 0
        for word in self.account.words:
            last = numbers.setdefault(word, last)
        return numbers

    @cached_property
    def sentence_of(self) -> dict[Word, int]:
        return {word: number for number, sentence in enumerate(self.account.sentences) for word in sentence.words}

    @cached_property
    def lacking(self) -> NDArray[np.float64]:
        """For each term, the part of its weight that the other text does not answer."""
        likeness = np.array([self.likeness(term) for term in self.account.terms])
        answered = np.clip((likeness - _NOTHING_SHARED) / (_ALL_SHARED - _NOTHING_SHARED), 0, 1)
        # A word that is said twice may be said once in a draft, or by a pronoun.
        repeated = _REPEATED * (self.similarity.max(axis=1, initial=0) >= SAME_ROOT)
        return self.account.weights * (1 - np.maximum(answered, repeated))

    def partner(self, word: Word, least: float = 0.0) -> Word | None:
        column = self.partners.get(self.place.get(word, -1))
        return None if column is None or self.likeness(word) < least else self.other.terms[column]

    def likeness(self, word: Word) -> float:
        """How near a term's partner is."""
        row = self.place.get(word, -1)
        return float(self.similarity[row, self.partners[row]]) if row in self.partners else 0.0

    def between(self, word: Word, other: Word) -> float:
        row, column = self.place.get(word), self.reversed.place.get(other)
        return (
            float(word.lemma == other.lemma) if row is None or column is None else float(self.similarity[row, column])
        )

    def images(self, words: Iterable[Word]) -> list[Word]:
        return [partner for word in words if (partner := self.partner(word))]

    def gap(self, words: Sequence[Word]) -> list[Word]:
        """The other text's words from the partner of the nearest term before these to that of the nearest after."""
        terms = self.account.terms
        before = self.images(term for term in terms if term.start < words[0].start and self.likeness(term) >= ALIKE)
        after = self.images(term for term in terms if term.start > words[-1].start and self.likeness(term) >= ALIKE)
        edges = sorted([before[-1].start if before else 0, after[0].start if after else len(self.other.text)])
        return [word for word in self.other.words if edges[0] <= word.start <= edges[1]]

    def region(self, words: Sequence[Word]) -> set[int]:
        """The other text's clauses that these words went to."""
        images = self.images(words)
        if sum(self.likeness(word) >= ALIKE for word in words) < 2:
            images += self.gap(words)
        return {self.reversed.clause_of[word] for word in images}


def _support(similarity: NDArray[np.float32]) -> NDArray[np.float32]:
    """For each pair of terms, how well their neighbours match too."""
    height, width = similarity.shape
    padded = np.pad(np.where(similarity >= ALIKE, similarity, 0), _NEIGHBOURS)
    shifts = [shift for shift in range(2 * _NEIGHBOURS + 1) if shift != _NEIGHBOURS]
    across = np.max([padded[:, shift : shift + width] for shift in shifts], axis=0)
    return np.minimum(np.sum([across[shift : shift + height] for shift in shifts], axis=0) / _NEIGHBOURS, 1)


def _nearness(similarity: NDArray[np.float32]) -> NDArray[np.float64]:
    """For each pair of terms, how well it fits the order of the words that each text has once."""
    height, width = similarity.shape
    same = similarity >= SAME_ROOT
    sure = np.argwhere(same & (same.sum(axis=0) == 1) & (same.sum(axis=1, keepdims=True) == 1)).tolist()
    chains = [[(-1, -1)]]
    for row, column in [*sure, (height, width)]:
        chains.append([*max((chain for chain in chains if chain[-1][1] < column), key=len), (row, column)])
    expected = np.interp(np.arange(height), *zip(*chains[-1], strict=True))
    return np.exp(-(((expected[:, None] - np.arange(width)) / _REACH) ** 2) / 2)


def match_terms(original: Account, draft: Account) -> Matching:
    """The likeliest pairs first. Of two equal words, the one among the right neighbours wins."""
    similarity, partners, taken = similarities(original.terms, draft.terms), dict[int, int](), set[int]()
    if similarity.size:
        scores = similarity * (0.3 + 0.3 * _support(similarity) + 0.4 * _nearness(similarity))
        pairs = np.argwhere((scores >= _LEAST_SCORE) & (similarity >= RELATED))
        for row, column in pairs[np.argsort(-scores[tuple(pairs.T)], kind="stable")].tolist():
            if row not in partners and column not in taken:
                partners[row] = column
                taken.add(column)
    return Matching(original, draft, similarity, partners)
