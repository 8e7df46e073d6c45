"""Who wrote which part: probabilities in a window that moves along the text, and the stretches that they suggest."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
from scipy.special import softmax

from stylo_tf.attribution.calibration import Verdict
from stylo_tf.attribution.members.base import Labels, Scores
from stylo_tf.attribution.model import Attributor
from stylo_tf.attribution.rates import ErrorRates
from stylo_tf.corpus.documents import Document

_USUAL_WINDOW, _SHORTEST_WINDOW, _WINDOWS_WANTED = 2000, 250, 6
_STEPS_PER_WINDOW, _MOST_STEPS = 4, 400
# In nats. One window counts for at most log(1 / floor), so a change of author takes more than one odd window.
_COST_OF_A_CHANGE, _PROBABILITY_FLOOR = 5.0, 0.01


@dataclass(frozen=True)
class Stretch:
    """The words from `first_word` up to `last_word`; `probability` is the author's mean over its windows.

    `author` is the top candidate whatever the verdict, as in an `Attribution`.
    """

    author: str
    first_word: int
    last_word: int
    probability: float
    verdict: Verdict


@dataclass(frozen=True, eq=False)
class Rolling:
    """`probabilities` is `(windows, authors)`. `centres` are the windows' middles, in words."""

    window_words: int
    authors: tuple[str, ...]
    centres: Labels
    probabilities: Scores
    stretches: tuple[Stretch, ...]


def _likeliest_path(probabilities: Scores, steps: int) -> Labels:
    """Viterbi's, with one cost for every change of column. So many `steps` make a window."""
    gains = np.log(np.maximum(probabilities, _PROBABILITY_FLOOR)) / steps
    totals, origins = gains[0], []
    for gain in gains[1:]:
        changed = totals.max() - _COST_OF_A_CHANGE
        origins.append(np.where(totals >= changed, np.arange(len(totals)), totals.argmax()))
        totals = np.maximum(totals, changed) + gain
    path = [totals.argmax()]
    for origin in reversed(origins):
        path.append(origin[path[-1]])
    return np.array(path[::-1])


def _runs(values: Sequence[Any]) -> list[tuple[Any, Labels]]:
    """Each run of one value, with its places."""
    return [(value, np.array(list(run))) for value, run in groupby(range(len(values)), values.__getitem__)]


def _refusal_likelihoods(rates: ErrorRates | None) -> Scores:
    """Rows: a window is accepted, or refused. Columns: it is a candidate's, or a stranger's."""
    own = min(rates.refused, 0.5) if rates else 0.0
    foreign = max(rates.strangers_refused or 0.0, own + 0.1) if rates else 0.1
    return np.array([[1 - own, 1 - foreign], [own, foreign]])


def _between(document: Document, first_word: int, last_word: int) -> Document:
    first, last = np.searchsorted(document.word_bounds, [first_word, last_word]).tolist()
    first = min(first, document.sentence_count - 1)
    return document.part(first, max(last, first + 1))


def roll(model: Attributor, document: Document, window_words: int | None = None, closed_set: bool = False) -> Rolling:
    """By default the window is as long as the text allows, up to 2,000 words."""
    calibration = model.calibration
    shortest = max(_SHORTEST_WINDOW, calibration.fewest_words)
    window = window_words or max(min(int(round(document.word_count / _WINDOWS_WANTED, -1)), _USUAL_WINDOW), shortest)
    steps = int(np.clip(_MOST_STEPS * window // max(document.word_count, 1), 1, _STEPS_PER_WINDOW))
    cuts = document.cuts(max(window // steps, 1))
    spans = list(zip(cuts, cuts[steps:], strict=False)) or [(0, document.sentence_count)]
    windows = [document.part(*span) for span in spans]
    measures = model.measure(windows)
    probabilities = calibration.probabilities(measures, closed_set)
    centres = document.word_bounds[np.array(spans)].sum(axis=1) // 2
    borders = [0, *((centres[1:] + centres[:-1]) // 2).tolist(), document.word_count]

    likelihoods = _refusal_likelihoods(calibration.rates_near(window))[calibration.refuses(measures, closed_set) * 1]
    path: list[tuple[int, Verdict]] = []
    for author, rows in _runs(_likeliest_path(softmax(calibration.logits(measures), axis=1), steps).tolist()):
        # A stranger's part may have the same top candidate as its neighbours, so refusals get a path of their own.
        for _, part in _runs(_likeliest_path(likelihoods[rows], steps).tolist()):
            own = rows[part]
            stretch = _between(document, borders[own[0]], borders[own[-1] + 1])
            path += [(author, calibration.verdicts(model.measure([stretch]), closed_set)[0])] * len(own)
    stretches = []
    for (author, verdict), rows in _runs(path):
        mean = float(probabilities[rows, author].mean())
        stretches.append(Stretch(model.authors[author], borders[rows[0]], borders[rows[-1] + 1], mean, verdict))
    return Rolling(window, model.authors, centres, probabilities, tuple(stretches))
