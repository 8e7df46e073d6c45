"""All that is measured of a text before it is judged."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylo_tf.attribution.members.base import Flags, Labels, Scores, mean_by_document
from stylo_tf.corpus.documents import Document


@dataclass(frozen=True, eq=False)
class Measures:
    """A row for each text. `scores` is `(texts, members, authors)`, and NaN for an author whom the members lacked.

    `nearness` is that of its subject to the nearest known work's, from 0 to about 1. `distances` are those of its
    manner from the known texts'. Both are 0 where a model does not measure them.
    """

    scores: Scores
    words: Labels
    nearness: Scores
    distances: Scores

    @classmethod
    def unlocated(cls, scores: Scores, words: Labels) -> "Measures":
        return cls(scores=scores, words=words, nearness=np.zeros(len(words)), distances=np.zeros(len(words)))

    def rows(self, kept: Flags | Labels) -> "Measures":
        return Measures(**{name: values[kept] for name, values in vars(self).items()})

    def alone(self, member: int) -> "Measures":
        return Measures.unlocated(self.scores[:, [member]], self.words)

    def followed_by(self, others: "Measures") -> "Measures":
        return Measures(
            **{name: np.concatenate([values, getattr(others, name)]) for name, values in vars(self).items()}
        )

    def joined(self, counts: Sequence[int]) -> "Measures":
        """Of the texts whose pieces these are: the first `counts[0]`, the next `counts[1]`, and so on."""
        shares = np.maximum(self.words, 1)
        return Measures(
            scores=mean_by_document(self.scores, shares, counts),
            words=np.diff(np.append(0, np.cumsum(self.words))[np.cumsum([0, *counts])]),
            nearness=mean_by_document(self.nearness, shares, counts),
            distances=mean_by_document(self.distances, shares, counts),
        )


def word_counts(documents: Sequence[Document]) -> Labels:
    return np.array([document.word_count for document in documents], np.intp)


def in_pieces(documents: Sequence[Document], piece_words: int) -> tuple[list[Document], list[int]]:
    """The pieces, and how many each text has. The mean of its pieces keeps a long text on a calibrated scale."""
    pieces = [document.split(piece_words) for document in documents]
    return [piece for parts in pieces for piece in parts], list(map(len, pieces))
