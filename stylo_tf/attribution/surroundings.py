"""Where a text lies among the known ones, whoever wrote it: how near in subject, and how odd in manner."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from stylo_tf.attribution.measures import Measures
from stylo_tf.attribution.members.base import Scores
from stylo_tf.attribution.members.delta import word_frequencies
from stylo_tf.attribution.members.vocabulary import common_forms
from stylo_tf.corpus.documents import Document
from stylo_tf.corpus.folds import Units
from stylo_tf.corpus.subjects import ContentWords, SubjectIndex

_COMMONEST = 40


def _rates(documents: Sequence[Document], forms: Sequence[str], pooled: Sequence[str]) -> Scores:
    frequencies = word_frequencies(documents, [*forms, *pooled])
    return np.column_stack([frequencies[:, : len(forms)], frequencies[:, len(forms) :].sum(axis=1)])


@dataclass(frozen=True, eq=False)
class Manner:
    """The rates of the commonest words and marks, and last that of the `pooled` words together.

    Those are the personal pronouns: how many a text has tells genres apart, but which ones only tells who narrates.
    """

    forms: tuple[str, ...]
    pooled: tuple[str, ...]
    rates: tuple[float, ...]

    @classmethod
    def of(cls, units: Units, excluded: Sequence[str]) -> "Manner":
        pooled = tuple(dict.fromkeys(word.lower() for word in excluded))
        common = (count.form for count in common_forms(units.documents) if count.form not in pooled)
        forms = tuple(islice(common, _COMMONEST))
        shares = 1 / np.bincount(units.labels)[units.labels]
        rates = np.average(_rates(units.documents, forms, pooled), axis=0, weights=shares)
        return cls(forms=forms, pooled=pooled, rates=tuple(rates.tolist()))

    def distances(self, documents: Sequence[Document]) -> Scores:
        """Hellinger's, but for a constant."""
        return np.linalg.norm(np.sqrt(_rates(documents, self.forms, self.pooled)) - np.sqrt(self.rates), axis=1)


@dataclass(frozen=True, eq=False)
class Surroundings:
    subjects: SubjectIndex
    manner: Manner

    @classmethod
    def of(cls, units: Units, excluded: Sequence[str]) -> "Surroundings":
        subjects = SubjectIndex.of(ContentWords.of(units.documents), units.labels)
        return cls(subjects=subjects, manner=Manner.of(units, excluded))

    def locate(self, measures: Measures, documents: Sequence[Document]) -> Measures:
        nearness = self.subjects.nearest(ContentWords.of(documents))
        return replace(measures, nearness=nearness, distances=self.manner.distances(documents))
