"""Which word and clause of a draft stands for which of the original.

It is the word alignment of statistical translation: a hidden Markov model that walks through the other text, mostly a
step at a time, and is drawn to like words. So a phrase with no word of its stand-in is placed by its neighbours.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.statements.account import Account
from stylo_tf.anonymization.ru.statements.similarity import SAME_ROOT, similarities

Matrix = NDArray[np.floating]

# Similarities: below the first, two words are unrelated; from the second, they say about the same.
RELATED, ALIKE = 0.3, 0.5
# Two stretches correspond from this share of either.
CORRESPONDS = 0.25

# How much more a word is drawn to its like than to any other: a telling word, and a function word.
_PULL, _FUNCTION_PULL = 150.0, 8.0
# The chance of a jump falls off over so many words: for a step, and for a phrase that has moved.
_STEP, _LEAP, _LEAP_SHARE, _ANYWHERE = 1.5, 8.0, 0.04, 1e-4
_LEAST_SCORE = 0.22
_NOTHING_SHARED, _ALL_SHARED = 0.2, 0.6


def _walk(pull: Matrix) -> Matrix:
    """For each word of one text, the chance that it stands for each of the other's."""
    height, width = pull.shape
    places = np.arange(width)
    jumps = np.abs(places - places[:, None] - 1)
    moves = np.exp(-jumps / _STEP) + _LEAP_SHARE * np.exp(-jumps / _LEAP) + _ANYWHERE
    moves /= moves.sum(axis=1, keepdims=True)
    forward, backward = np.empty_like(pull), np.empty_like(pull)
    ahead, behind = moves[0], moves[:, -1]
    for row in range(height):
        forward[row] = ahead * pull[row] / (ahead @ pull[row])
        ahead = forward[row] @ moves
        backward[-1 - row] = behind / behind.sum()
        behind = moves @ (backward[-1 - row] * pull[-1 - row])
    chances = forward * backward
    return chances / chances.sum(axis=1, keepdims=True)


@dataclass(frozen=True, eq=False)
class Matching:
    """The words of `account`, as found in `other`. `reversed` looks the other way.

    The matrices have a row for each of the first text's `wording`, and a column for each of the other's. A row of
    `sent` says where that word went, and a column of `received` where that word came from.
    """

    account: Account
    other: Account
    similarity: Matrix
    sent: Matrix
    received: Matrix

    @cached_property
    def reversed(self) -> "Matching":
        return Matching(self.other, self.account, self.similarity.T, self.received.T, self.sent.T)

    def between(self, word: Word, other: Word) -> float:
        return float(self.similarity[self.account.place[word], self.other.place[other]])

    @cached_property
    def _running_totals(self) -> Matrix:
        """Of `sent` and `received`, so that any block of them sums in four look-ups."""
        return np.pad(np.stack([self.sent, self.received], axis=-1), ((1, 0), (1, 0), (0, 0))).cumsum(0).cumsum(1)

    def overlap(self, words: Sequence[Word], others: Sequence[Word]) -> float:
        """How far two unbroken stretches correspond: the greater of the shares of each that went to the other."""
        rows, columns, totals = self.account.places(words), self.other.places(others), self._running_totals
        if not rows or not columns:
            return 0.0
        top, bottom, left, right = rows[0], rows[-1] + 1, columns[0], columns[-1] + 1
        sent, received = (
            totals[bottom, right] - totals[top, right] - totals[bottom, left] + totals[top, left]
        ).tolist()
        return max(sent / len(rows), received / len(columns))

    @cached_property
    def _counterparts(self) -> dict[Word, list[list[Word]]]:
        return {
            clause[0]: [other for other in self.other.clauses if self.overlap(clause, other) >= CORRESPONDS]
            for clause in self.account.clauses
        }

    def counterparts(self, clause: Sequence[Word]) -> list[list[Word]]:
        """The other text's clauses that this one corresponds to."""
        return self._counterparts[clause[0]]

    @cached_property
    def _partners(self) -> dict[Word, Word]:
        """Terms, one to one, the likeliest pairs first."""
        mine, theirs = self.account.terms, self.other.terms
        block = np.ix_(self.account.places(mine), self.other.places(theirs))
        placed = np.maximum(self.sent[block], self.received[block]) ** 0.25
        scores = np.where(self.similarity[block] >= RELATED, self.similarity[block] * (0.3 + 0.7 * placed), 0)
        partners, taken, pairs = {}, set(), np.argwhere(scores >= _LEAST_SCORE)
        for row, column in pairs[np.argsort(-scores[tuple(pairs.T)], kind="stable")].tolist():
            if mine[row] not in partners and column not in taken:
                partners[mine[row]] = theirs[column]
                taken.add(column)
        return partners

    def likeness(self, word: Word) -> float:
        """How near a term's partner is."""
        return self.between(word, self._partners[word]) if word in self._partners else 0.0

    def partner(self, word: Word, least: float = 0.0) -> Word | None:
        return self._partners.get(word) if self.likeness(word) >= least else None

    @cached_property
    def lacking(self) -> Matrix:
        """For each word, the part of its weight that the other text does not answer."""
        likeness = np.array([self.likeness(word) for word in self.account.wording])
        return self.account.weights * (
            1 - np.clip((likeness - _NOTHING_SHARED) / (_ALL_SHARED - _NOTHING_SHARED), 0, 1)
        )

    def has_anywhere(self, word: Word) -> bool:
        return bool(self.similarity[self.account.place[word]].max() >= SAME_ROOT)


def match_words(original: Account, draft: Account) -> Matching:
    """Both texts have words."""
    similarity = similarities(original.wording, draft.wording)
    telling = np.minimum(original.weights[:, None], draft.weights)
    pull = 1 + np.where(telling > 0, _PULL * telling * similarity**3, _FUNCTION_PULL * (similarity >= SAME_ROOT))
    return Matching(original, draft, similarity, _walk(pull), _walk(pull.T).T)
