"""The second paper's relative frequencies, and its choice of informative features."""

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.engine.statistics.features import PAPER_FAMILIES, FeatureSpace

# What each family is counted against. These units give the magnitudes of the paper's Table 1.
UNITS = {
    "letters": "letters",
    "trigrams": "words",
    "words": "words",
    "punctuation": "sentences",
    "parts_of_speech": "words",
}
_FILTERED_PER_FAMILY = 500
_DEVIATIONS_ABOVE_CHANCE = 4


def unit_totals(space: FeatureSpace, counts: NDArray[np.floating]) -> NDArray[np.floating]:
    """What to divide `counts` by, in the same shape."""
    totals = np.ones_like(counts)
    for family, unit in UNITS.items():
        totals[..., space.columns[family]] = space.total(counts, unit)[..., None]
    return totals


def informative_features(space: FeatureSpace, samples: NDArray[np.floating], labels: NDArray) -> NDArray[np.bool_]:
    """Filters each family apart, so that every smoothing rule has features to work on."""
    from stylo_tf.anonymization.engine.statistics.fcbf import FastCorrelationFilter  # scikit-learn is slow to import

    frequencies = samples / unit_totals(space, samples)
    shuffled = np.random.default_rng(0).permutation(labels)
    kept = np.zeros(space.size, bool)
    for family in PAPER_FAMILIES:
        # Names are in order of frequency, and the rare ones are mostly absent from a sample.
        columns = np.arange(space.size)[space.columns[family]][:_FILTERED_PER_FAMILY]
        # With many authors and few samples, even noise seems informative. Shuffled labels show by how much.
        by_chance = FastCorrelationFilter(threshold=1).fit(frequencies[:, columns], shuffled).scores_
        threshold = by_chance.mean() + _DEVIATIONS_ABOVE_CHANCE * by_chance.std()
        kept[columns] = FastCorrelationFilter(threshold=threshold).fit(frequencies[:, columns], labels).get_support()
    return kept
