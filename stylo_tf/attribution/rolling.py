"""Who wrote which part: probabilities in a window that moves along the text, and the stretches that they suggest."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from stylo_tf.attribution.calibration import Verdict
from stylo_tf.attribution.member import Labels, Scores
from stylo_tf.attribution.model import Attributor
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


def roll(model: Attributor, document: Document, window_words: int | None = None) -> Rolling:
    """By default the window is as long as the text allows, up to 2,000 words."""
    shortest = max(_SHORTEST_WINDOW, model.calibration.fewest_words)
    window = window_words or max(min(int(round(document.word_count / _WINDOWS_WANTED, -1)), _USUAL_WINDOW), shortest)
    steps = int(np.clip(_MOST_STEPS * window // max(document.word_count, 1), 1, _STEPS_PER_WINDOW))
    cuts = document.cuts(max(window // steps, 1))
    spans = list(zip(cuts, cuts[steps:], strict=False)) or [(0, document.sentence_count)]
    windows = [document.part(*span) for span in spans]
    scores, words = model.scores(windows), [own.word_count for own in windows]
    probabilities = model.calibration.probabilities(scores, words)
    centres = document.word_bounds[np.array(spans)].sum(axis=1) // 2

    authors = _likeliest_path(probabilities, steps)
    # A stranger's part may have the same nearest candidate as its neighbours, so refusals get a path of their own.
    refusals = np.split(np.eye(2)[model.calibration.refuses(scores, words) * 1], np.flatnonzero(np.diff(authors)) + 1)
    path = list(zip(authors, np.concatenate([_likeliest_path(own, steps) for own in refusals]), strict=True))
    borders = [0, *((centres[1:] + centres[:-1]) // 2).tolist(), document.word_count]
    stretches = []
    for (author, refused), run in groupby(range(len(path)), key=path.__getitem__):
        rows = list(run)
        first, last, mean = borders[rows[0]], borders[rows[-1] + 1], float(probabilities[rows, author].mean())
        verdict = Verdict.NONE_OF_THESE if refused else Verdict.ATTRIBUTED
        stretches.append(Stretch(model.authors[author], first, last, mean, verdict))
    return Rolling(window, model.authors, centres, probabilities, tuple(stretches))
