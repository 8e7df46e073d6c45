"""Members' scores for texts that they were not trained on: as a candidate's, and as a stranger's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_softmax

from stylo_tf.attribution.members.base import Labels, Member, Scores, mean_by_document
from stylo_tf.corpus.documents import Document
from stylo_tf.corpus.folds import NEVER_HELD_OUT, Units
from stylo_tf.corpus.sampling import draw_passages
from stylo_tf.progress import notices

LENGTHS = (50, 100, 250, 500, 1000, 2000, 4000)
# In place of a length: a whole work, and one of the paper's segments.
WHOLE, SEGMENT = 0, -1
SEGMENT_SENTENCES = 100

_SAMPLES = 600
_SHORTEST_SHARE_OF_LENGTH, _LEAST_SHARE_OF_WORKS = 0.7, 0.2
_FOLDS, _COSTLY_FOLDS, _STRANGER_GROUPS = 5, 3, 4


@dataclass(frozen=True, eq=False)
class Samples:
    """Passages of documents. `sources` says of which; `lengths` is the size aimed at, `WHOLE` or `SEGMENT`."""

    documents: list[Document]
    sources: Labels
    lengths: Labels

    @property
    def words(self) -> Labels:
        return np.array([document.word_count for document in self.documents], np.intp)


@dataclass(frozen=True, eq=False)
class HeldOut:
    """A row for each sample. Scores are `(samples, members, authors)`.

    `scores` is NaN for a sample that could not be held out. `stranger_scores` comes from members that never saw the
    sample's author, and is NaN for the authors left out; with two authors it is all NaN.
    """

    authors: Labels
    units: Labels
    lengths: Labels
    words: Labels
    scores: Scores
    stranger_scores: Scores

    def rows(self, kept: NDArray[np.bool_]) -> "HeldOut":
        return HeldOut(*(values[kept] for values in vars(self).values()))

    def members(self, kept: Sequence[int]) -> "HeldOut":
        return replace(self, scores=self.scores[:, kept], stranger_scores=self.stranger_scores[:, kept])

    @property
    def as_candidate(self) -> NDArray[np.bool_]:
        return np.isfinite(self.scores.sum(axis=(1, 2)))

    @property
    def as_stranger(self) -> NDArray[np.bool_]:
        return np.isfinite(self.stranger_scores).sum(axis=2).min(axis=1) > 0


def draw_samples(documents: Sequence[Document], labels: Labels, whole: bool = False) -> Samples:
    """Passages of each length that most authors reach. `whole` adds each document entire, and all its segments."""
    rows = []
    for source, document in enumerate(documents if whole else []):
        rows += [(document, source, WHOLE), *((part, source, SEGMENT) for part in document.segments(SEGMENT_SENTENCES))]
    authors, sizes = len(np.unique(labels)), np.array([document.word_count for document in documents])
    for length in LENGTHS:
        long_enough = np.flatnonzero(sizes >= _SHORTEST_SHARE_OF_LENGTH * length)
        reaching = len(np.unique(labels[long_enough]))
        if reaching < max(authors / 2, min(authors, 2)) or len(long_enough) < _LEAST_SHARE_OF_WORKS * len(sizes):
            break
        chosen = [documents[at] for at in long_enough.tolist()]
        passages, at = draw_passages(chosen, labels[long_enough], length, _SAMPLES)
        rows += [(passage, source, length) for passage, source in zip(passages, long_enough[at], strict=True)]
    rows.sort(key=lambda row: row[1])
    sources, lengths = np.array([row[1:] for row in rows], np.intp).reshape(-1, 2).T
    return Samples([row[0] for row in rows], sources, lengths)


def scores_by_pieces(member: Member, documents: Sequence[Document], piece_words: int) -> Scores:
    """A long text gets the mean of its pieces' scores, which keeps it on a scale that was calibrated."""
    if not documents:
        return np.zeros((0, len(member.classes_)))
    pieces = [document.split(piece_words) for document in documents]
    flat = [piece for own in pieces for piece in own]
    weights = [max(piece.word_count, 1) for piece in flat]
    return mean_by_document(member.author_scores(flat), weights, list(map(len, pieces)))


def _fit_and_score(member: Member, units: Units, taught: NDArray[np.bool_], samples: Samples) -> tuple[Labels, Scores]:
    """Trains a copy on the `taught` units, and scores the samples of all the others."""
    copy = member.for_folds()
    copy.fit([units.documents[unit] for unit in np.flatnonzero(taught)], units.labels[taught])
    rows = np.flatnonzero(~taught[samples.sources])
    scores = np.full((len(rows), units.labels.max() + 1), np.nan)
    longest = int(samples.lengths.max(initial=WHOLE)) or LENGTHS[-1]
    scores[:, copy.classes_] = scores_by_pieces(copy, [samples.documents[row] for row in rows], longest)
    return rows, scores


def member_scores(member: Member, units: Units, samples: Samples, folds: int | None = None) -> tuple[Scores, Scores]:
    """One member's columns of `HeldOut.scores` and `HeldOut.stranger_scores`."""
    author_count = int(units.labels.max()) + 1
    known, strange = np.full((2, len(samples.documents), author_count), np.nan)
    fold_of = units.folds(folds or units.fold_count(_COSTLY_FOLDS if member.costly else _FOLDS))
    for fold in np.setdiff1d(fold_of, [NEVER_HELD_OUT]):
        rows, scores = _fit_and_score(member, units, fold_of != fold, samples)
        known[rows] = scores
    if author_count < 3:
        return known, strange
    group_of = np.arange(author_count) % _STRANGER_GROUPS
    if member.costly:
        # Training it again for each group costs too much. Its softmax over the other authors stands in for that.
        present = group_of != group_of[units.labels[samples.sources], None]
        return known, np.where(present, log_softmax(np.where(present, known, -np.inf), axis=1), np.nan)
    for group in np.unique(group_of):
        rows, scores = _fit_and_score(member, units, group_of[units.labels] != group, samples)
        strange[rows] = scores
    return known, strange


def hold_out(members: Mapping[str, Member], units: Units, whole: bool = False, folds: int | None = None) -> HeldOut:
    """`whole` is as in `draw_samples`. `folds` overrides the number of folds, but not an ensemble's network's."""
    samples = draw_samples(units.documents, units.labels, whole)
    columns = []
    for name, member in members.items():
        notices.info("Testing %s on held-out %s", name, "works" if units.by_work else "passages")
        too_slow = member.costly and len(members) > 1
        columns.append(member_scores(member, units, samples, None if too_slow else folds))
    known, strange = (np.stack(scores, axis=1) for scores in zip(*columns, strict=True))
    return HeldOut(units.labels[samples.sources], samples.sources, samples.lengths, samples.words, known, strange)
