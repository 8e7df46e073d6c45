"""Members' scores for texts that they were not trained on: as a candidate's, and as a stranger's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import log_softmax

from stylo_tf.attribution.measures import Measures, in_pieces, word_counts
from stylo_tf.attribution.members.base import Flags, Labels, Member, Refits, Scores
from stylo_tf.attribution.surroundings import Manner
from stylo_tf.corpus.documents import Document
from stylo_tf.corpus.folds import NEVER_HELD_OUT, Units
from stylo_tf.corpus.sampling import draw_passages
from stylo_tf.corpus.subjects import ContentWords, SubjectIndex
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


@dataclass(frozen=True, eq=False)
class HeldOut:
    """A row for each sample. Samples of one of the `families` are of one work, and so no independent trials.

    The scores of `known` are NaN for a sample that could not be held out. Those of `strange` come from members that
    never saw the sample's author; with two authors they are all NaN.
    """

    authors: Labels
    units: Labels
    families: Labels
    lengths: Labels
    known: Measures
    strange: Measures

    def rows(self, kept: Flags) -> "HeldOut":
        return HeldOut(
            authors=self.authors[kept],
            units=self.units[kept],
            families=self.families[kept],
            lengths=self.lengths[kept],
            known=self.known.rows(kept),
            strange=self.strange.rows(kept),
        )

    def alone(self, member: int) -> "HeldOut":
        """For a model of one member, which does not locate its texts."""
        return replace(self, known=self.known.alone(member), strange=self.strange.alone(member))

    def with_strangers(self, writers: Labels, lengths: Labels, measures: Measures) -> "HeldOut":
        """Adds samples by people who are no candidates, numbered from 0 in `writers`."""
        nowhere = np.full(len(writers), NEVER_HELD_OUT)
        return HeldOut(
            authors=np.concatenate([self.authors, writers + measures.scores.shape[2]]),
            units=np.concatenate([self.units, nowhere]),
            families=np.concatenate([self.families, nowhere]),
            lengths=np.concatenate([self.lengths, lengths]),
            known=self.known.followed_by(replace(measures, scores=np.full_like(measures.scores, np.nan))),
            strange=self.strange.followed_by(measures),
        )

    @property
    def as_candidate(self) -> Flags:
        return np.isfinite(self.known.scores.sum(axis=(1, 2)))

    @property
    def as_stranger(self) -> Flags:
        return np.isfinite(self.strange.scores).sum(axis=2).min(axis=1) > 0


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


def _stranger_groups(units: Units) -> Labels:
    """For each author. With two authors nobody can be left out."""
    count = int(units.labels.max()) + 1
    return np.arange(count) % _STRANGER_GROUPS if count > 2 else np.full(count, NEVER_HELD_OUT)


def _taught_sets(groups: Labels) -> list[Flags]:
    return [groups != group for group in np.setdiff1d(groups, [NEVER_HELD_OUT])]


class Trials:
    """Passages of a corpus, and the ways to hold them out: with their works, and with all of their author's.

    `whole` is as in `draw_samples`. `folds` overrides the number of folds.
    """

    def __init__(self, units: Units, whole: bool = False, folds: int | None = None) -> None:
        self._units, self._folds = units, folds
        self._samples = draw_samples(units.documents, units.labels, whole)
        longest = int(self._samples.lengths.max(initial=WHOLE)) or LENGTHS[-1]
        self._pieces, self._piece_counts = in_pieces(self._samples.documents, longest)
        self._sources = np.repeat(self._samples.sources, self._piece_counts)
        self._without_works = _taught_sets(units.folds(folds or units.fold_count(_FOLDS)))
        self._without_authors = _taught_sets(_stranger_groups(units)[units.labels])

    def _scores(self, refits: Refits, taught_sets: list[Flags]) -> Scores:
        labels = self._units.labels
        scores = np.full((len(self._pieces), labels.max() + 1), np.nan)
        for taught in taught_sets:
            if len(rows := np.flatnonzero(~taught[self._sources])):
                scores[np.ix_(rows, np.unique(labels[taught]))] = refits.scores(taught, rows)
        return scores

    def _try(self, refits: Refits, alone: bool) -> tuple[Scores, Scores]:
        """A member's scores for the pieces as a candidate's, and as a stranger's."""
        if not refits.member.costly:
            return self._scores(refits, self._without_works), self._scores(refits, self._without_authors)
        units = self._units
        count = (alone and self._folds) or units.fold_count(_COSTLY_FOLDS)
        known = self._scores(refits, _taught_sets(units.folds(count)))
        # Training it again for each group costs too much. Its softmax over the other authors stands in for that.
        groups = _stranger_groups(units)
        present = groups != groups[units.labels[self._sources], None]
        if not present.any():
            return known, np.full_like(known, np.nan)
        return known, np.where(present, log_softmax(np.where(present, known, -np.inf), axis=1), np.nan)

    def _nearness(self, works: ContentWords, pieces: ContentWords, taught_sets: list[Flags]) -> Scores:
        nearness = np.zeros(len(self._pieces))
        for taught in taught_sets:
            rows = np.flatnonzero(~taught[self._sources])
            subjects = SubjectIndex.of(works.rows(np.flatnonzero(taught)), self._units.labels[taught])
            nearness[rows] = subjects.nearest(pieces.rows(rows))
        return nearness

    def run(self, members: Mapping[str, Member], manner: Manner | None, then_fit: bool = False) -> HeldOut:
        """Without `manner`, the texts are not located. `then_fit` leaves each member fitted to the whole corpus."""
        units, columns = self._units, []
        for name, member in members.items():
            notices.info("Testing %s on held-out %s", name, "works" if units.by_work else "passages")
            refits = member.refits(units.documents, units.labels, self._pieces)
            columns.append(self._try(refits, alone=len(members) == 1))
            if then_fit:
                notices.info("Training %s", name)
                refits.fit_all()
            del refits  # Its counts are large, and the next member's should not lie beside them.
        distances = np.zeros(len(self._pieces))
        nearness = [distances, distances]
        if manner and self._pieces:
            distances = manner.distances(self._pieces)
            works, pieces = ContentWords.of(units.documents), ContentWords.of(self._pieces)
            nearness = [self._nearness(works, pieces, sets) for sets in (self._without_works, self._without_authors)]
        words, sources = word_counts(self._pieces), self._samples.sources
        known, strange = (
            Measures(scores=np.stack(scores, axis=1), words=words, nearness=near, distances=distances)
            for scores, near in zip(zip(*columns, strict=True), nearness, strict=True)
        )
        return HeldOut(
            authors=units.labels[sources],
            units=sources,
            families=units.wholes[sources],
            lengths=self._samples.lengths,
            known=known.joined(self._piece_counts),
            strange=strange.joined(self._piece_counts),
        )
