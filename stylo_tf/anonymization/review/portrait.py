"""The writer's style and subjects, as their other texts show them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from stylo_tf.anonymization.engine.statistics.background import Background
from stylo_tf.anonymization.engine.statistics.features import FeatureSpace
from stylo_tf.anonymization.findings.references import Commonness, TextIndex
from stylo_tf.anonymization.review.resemblance import Resemblance
from stylo_tf.text.tokens import Tokens

FEWEST_WORDS = 600
_SAMPLE_WORDS = 280
_STYLE, _SUBJECT = ("forms", "form_pairs", "tag_runs", "seams"), ("words",)


@dataclass(frozen=True, eq=False)
class Portrait:
    space: FeatureSpace
    views: dict[str, Resemblance]

    @classmethod
    def of(
        cls,
        index: TextIndex,
        rivals: TextIndex | None,
        commonness: Commonness,
        space: FeatureSpace,
        background: Background,
    ) -> Self | None:
        """None where the writer's texts are too few to show anything."""
        if index.words < FEWEST_WORDS:
            return None

        def counted(texts: TextIndex) -> sparse.csr_array:
            ids = texts.forms.ids
            bounds = np.linspace(0, len(ids), max(texts.words // _SAMPLE_WORDS, 1) + 1).astype(int).tolist()
            return space.count_ids(list(texts.forms.numbers), ids, bounds)

        samples, others = counted(index), counted(rivals).sum(axis=0) if rivals else background.totals
        columns = space.columns
        return cls(
            space, {name: Resemblance(samples[:, columns[name]], others[columns[name]]) for name in _STYLE + _SUBJECT}
        )

    def resemblance(self, tokens: Tokens) -> tuple[float, float]:
        """Of style and of subject."""
        counts = self.space.count_samples(tokens).toarray()[0]
        values = {name: view.position(counts[self.space.columns[name]]).value for name, view in self.views.items()}
        style, subject = (round(float(np.mean([values[name] for name in names])), 2) for names in (_STYLE, _SUBJECT))
        return style, subject
