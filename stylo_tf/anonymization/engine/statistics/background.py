"""The statistics of a background corpus, and their file."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.engine.statistics.usage import Usage
from stylo_tf.atomic import atomic_file
from stylo_tf.errors import InputError
from stylo_tf.stored import explaining_damage, require_known_version

FORMAT, VERSION = "stylo-tf background", 1
SAMPLE_WORDS = 2000
_SMALL_COUNTS = 64


@dataclass(frozen=True, eq=False)
class Background:
    """Columns follow a `FeatureSpace` of `names`.

    `totals` counts the whole corpus, and `samples` a few stretches of `SAMPLE_WORDS` by each author.
    `informative` marks the features that the fast correlation-based filter keeps for telling its authors apart.
    """

    names: dict[str, list[str]]
    totals: NDArray[np.float64]
    samples: NDArray[np.uint16]
    sample_authors: NDArray[np.int64]
    informative: NDArray[np.bool_]
    usage: Usage

    def save(self, path: str | Path) -> None:
        header = {"format": FORMAT, "version": VERSION, "words": self.usage.words, "names": self.names}
        with atomic_file(path) as stream:
            np.savez_compressed(
                stream,
                header=np.frombuffer(json.dumps(header, ensure_ascii=False).encode(), np.uint8),
                totals=self.totals,
                samples=self.samples,
                sample_authors=self.sample_authors,
                informative=self.informative,
                usage_key_steps=np.diff(self.usage.keys, prepend=np.uint32(0)),
                usage_counts=self.usage.counts,
            )

    def samples_like(self, words: int, random: np.random.Generator) -> NDArray[np.float32]:
        """The samples' counts, thinned to those of `words` words, since rare features depend on length."""
        if words >= 0.8 * SAMPLE_WORDS:
            return self.samples.astype(np.float32)
        return _thin(self.samples, words / SAMPLE_WORDS, random)


def _thin(counts: NDArray[np.uint16], share: float, random: np.random.Generator) -> NDArray[np.float32]:
    """Binomial draws. Most counts are small, and a table of quantiles serves those several times faster."""
    chances, quantiles = np.ones(1), np.empty((_SMALL_COUNTS, 256), np.float32)
    for count in range(_SMALL_COUNTS):
        quantiles[count] = chances.cumsum().searchsorted((np.arange(256) + 0.5) / 256)
        chances = np.convolve(chances, [1 - share, share])
    places = np.minimum(counts, _SMALL_COUNTS - 1) << 8
    places |= random.integers(256, size=counts.shape, dtype=np.uint8)
    thinned = quantiles.ravel()[places]
    large = counts >= _SMALL_COUNTS
    thinned[large] = random.binomial(counts[large], share)
    return thinned


def load_background(path: str | Path) -> Background:
    """The file that `build_background` wrote."""
    cure = "Make one with `stylo-tf background`"
    if not Path(path).exists():
        raise InputError(path, "no such file", cure)
    with explaining_damage(path, "file of background statistics", cure), np.load(path, allow_pickle=False) as stored:
        header = json.loads(stored["header"].tobytes())
        if header["format"] != FORMAT:
            raise KeyError("format")
        require_known_version(path, "file of background statistics", header["version"], VERSION)
        keys = np.cumsum(stored["usage_key_steps"], dtype=np.uint32)
        return Background(
            names=header["names"],
            totals=stored["totals"],
            samples=stored["samples"],
            sample_authors=stored["sample_authors"],
            informative=stored["informative"],
            usage=Usage(keys, stored["usage_counts"], header["words"]),
        )
