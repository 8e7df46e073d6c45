"""`--method=paper`: steps 2 and 3 of Romanov et al. (2019), which move informative features to the corpus average."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.engine.choices import Choices
from stylo_tf.anonymization.engine.selection import Strength
from stylo_tf.anonymization.engine.statistics.background import Background
from stylo_tf.anonymization.engine.statistics.features import PAPER_FAMILIES, FeatureSpace
from stylo_tf.anonymization.engine.statistics.frequencies import unit_totals


class Smoother:
    """Prices an edit by how much nearer to the average it brings the `informative` features.

    That one measure yields three of the paper's rules: synonyms with other n-grams, marks of the same group, and
    equivalent structures. The fourth, the rarest synonym for an overused word, is `adapt`.
    """

    def __init__(
        self,
        space: FeatureSpace,
        background: Background,
        informative: NDArray[np.bool_],
        word_shares: Mapping[str, float] | None = None,
    ) -> None:
        self._space, self._usage, self._word_shares = space, background.usage, word_shares
        self.informative = informative
        self.averages = background.totals / unit_totals(space, background.totals)
        if word_shares is not None:
            known = zip(space.names["words"], self.averages[space.columns["words"]], strict=True)
            self.averages[space.columns["words"]] = [word_shares.get(lemma, share) for lemma, share in known]
        samples = background.samples.astype(np.float32)
        self.spreads = (samples / unit_totals(space, samples)).std(axis=0) + 1e-5
        self._weights = informative / self.spreads**2
        for family in PAPER_FAMILIES:
            columns = space.columns[family]
            self._weights[columns] /= max(informative[columns].sum(), 1)

    def _share(self, lemma: str) -> float:
        if self._word_shares is None:
            return self._usage.lemma(lemma) / self._usage.words
        return self._word_shares.get(lemma, 0.0)

    def adapt(self, choices: Choices) -> Choices:
        """Leaves each overused informative word only its rarest synonym."""
        columns = self._space.columns["words"]
        above = (choices.counts / unit_totals(self._space, choices.counts) > self.averages) & self.informative
        overused = {lemma for lemma, high in zip(self._space.names["words"], above[columns], strict=True) if high}
        rarest: dict[int, tuple[float, int]] = {}
        kept = []
        for index, edit in enumerate(choices.edits):
            if edit.lemmas and edit.lemmas[0] in overused:
                place, offer = edit.patches[-1].last, (self._share(edit.lemmas[1]), index)
                rarest[place] = min(rarest.get(place, offer), offer)
            else:
                kept.append(index)
        kept += [index for _, index in rarest.values()]
        return replace(choices, edits=[choices.edits[index] for index in kept], changes=choices.changes[kept])

    def gains(self, choices: Choices, counts: NDArray[np.float32], strength: Strength) -> NDArray[np.floating]:
        totals = unit_totals(self._space, counts)
        changes = choices.changes.copy()
        deviations = (counts / totals - self.averages)[changes.indices]
        changes.data = deviations**2 - (deviations + changes.data / totals[changes.indices]) ** 2
        return changes @ self._weights
