"""Who wrote which part: probabilities in a window that moves along the text, and the stretches that they suggest."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from stylo_tf.attribution.member import Labels, Scores
from stylo_tf.attribution.model import Attributor
from stylo_tf.corpus.documents import Document

_USUAL_WINDOW, _SHORTEST_WINDOW, _WINDOWS_WANTED = 2000, 250, 6
_STEPS_PER_WINDOW, _MOST_STEPS = 4, 400
# In nats. One window counts for at most log(1 / floor), so a change of author takes more than one odd window.
_COST_OF_A_CHANGE, _PROBABILITY_FLOOR = 5.0, 0.01


@dataclass(frozen=True)
class Stretch:
    """The words from `first_word` up to `last_word`; `probability` is the author's mean over its windows."""

    author: str
    first_word: int
    last_word: int
    probability: float


@dataclass(frozen=True, eq=False)
class Rolling:
    """`probabilities` is `(windows, authors)`. `centres` are the windows' middles, in words."""

    window_words: int
    authors: tuple[str, ...]
    centres: Labels
    probabilities: Scores
    stretches: tuple[Stretch, ...]


def _likeliest_path(gains: Scores) -> Labels:
    """Viterbi's, with one cost for every change of author."""
    totals, origins = gains[0], []
    for gain in gains[1:]:
        changed = totals.max() - _COST_OF_A_CHANGE
        origins.append(np.where(totals >= changed, np.arange(len(totals)), totals.argmax()))
        totals = np.maximum(totals, changed) + gain
    path = [totals.argmax()]
    for origin in reversed(origins):
        path.append(origin[path[-1]])
    return np.array(path[::-1])


def roll(model: Attributor, document: Document, window_words: int | None = None) -> Rolling:
    """By default the window is as long as the text allows, up to 2,000 words."""
    shortest = max(_SHORTEST_WINDOW, model.calibration.fewest_words)
    window = window_words or max(min(int(round(document.word_count / _WINDOWS_WANTED, -1)), _USUAL_WINDOW), shortest)
    steps = int(np.clip(_MOST_STEPS * window // max(document.word_count, 1), 1, _STEPS_PER_WINDOW))
    cuts = document.cuts(max(window // steps, 1))
    spans = list(zip(cuts, cuts[steps:], strict=False)) or [(0, document.sentence_count)]
    probabilities = model.probabilities([document.part(*span) for span in spans])
    centres = document.word_bounds[np.array(spans)].sum(axis=1) // 2

    path = _likeliest_path(np.log(np.maximum(probabilities, _PROBABILITY_FLOOR)) / steps)
    borders = [0, *((centres[1:] + centres[:-1]) // 2).tolist(), document.word_count]
    stretches = []
    for author, run in groupby(range(len(path)), key=path.__getitem__):
        rows = list(run)
        mean = float(probabilities[rows, author].mean())
        stretches.append(Stretch(model.authors[author], borders[rows[0]], borders[rows[-1] + 1], mean))
    return Rolling(window, model.authors, centres, probabilities, tuple(stretches))
