"""The reference texts of a verification: which of them may be used, and in what pieces."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from stylo_tf.corpus.audit import families, find_overlaps, some_of
from stylo_tf.corpus.documents import Document
from stylo_tf.corpus.folds import Units, find_units
from stylo_tf.corpus.loading import Corpus, corpus_works, unlabelled_works
from stylo_tf.corpus.overlaps import FingerprintIndex
from stylo_tf.corpus.sampling import evenly
from stylo_tf.corpus.works import Work
from stylo_tf.errors import InputError
from stylo_tf.progress import notices

SEGMENTS_PER_PROFILE = 40

_FEWEST_AUTHORS, _AMPLE_AUTHORS = 4, 15
_MOST_SEGMENTS, _MOST_AUTHORS, _WORKS_PER_AUTHOR = 5000, 200, 12


def find_reference(reference: Path) -> list[Work]:
    """A folder of bare files is unlabelled, unless their names give several authors."""
    if not reference.is_dir():
        return corpus_works(reference)
    try:
        works = corpus_works(reference)
    except InputError:
        if any(child.is_dir() for child in reference.iterdir()):
            raise
        return unlabelled_works([reference])
    flat = all(work.path.parent == reference and work.text is None for work in works)
    return unlabelled_works([reference]) if flat and len({work.author for work in works}) == 1 else works


def without_case_texts(reference: Corpus, case: Sequence[Document], warnings: list[str]) -> Corpus:
    """The known author must not be an impostor against themselves, nor the questioned text its own impostor."""
    index = FingerprintIndex.of(reference.documents)
    *known, questioned = ({overlap.first for overlap in index.overlaps_with(document)} for document in case)
    authors = {reference.sources[at].author for at in set().union(*known)}
    if authors:
        warnings.append(
            f"Left out of the reference, for sharing text with the known author: {some_of(sorted(authors))}."
        )
    if questioned:
        names = some_of(reference.sources[at].name for at in sorted(questioned))
        warnings.append(f"Left out of the reference, for sharing text with the questioned text: {names}.")
    kept = [at for at, source in enumerate(reference.sources) if source.author not in authors and at not in questioned]
    return replace(
        reference, sources=[reference.sources[at] for at in kept], documents=[reference.documents[at] for at in kept]
    )


def reference_units(reference: Corpus, warnings: list[str]) -> Units:
    if len(reference.authors) < _FEWEST_AUTHORS:
        # These say why an author was not usable, and no result will carry them.
        for warning in warnings:
            notices.warning("Warning: %s", warning)
        cause = f"it has {len(reference.authors)} usable authors, and calibration needs {_FEWEST_AUTHORS}"
        raise InputError(reference.name, cause, f"Give texts by {_AMPLE_AUTHORS} or more other people, two works each")
    if len(reference.authors) < _AMPLE_AUTHORS:
        warnings.append(
            f"With only {len(reference.authors)} reference authors, the ratio and its error rates are rough."
        )
    overlaps = find_overlaps(reference, FingerprintIndex.of(reference.documents))
    units = find_units(reference.documents, reference.labels, families(reference, overlaps))
    if not units.by_work:
        warnings.append(
            "Most reference authors have one work, so same-author trials compare parts of one work. The error rates "
            "are optimistic, and the ratio leans towards different authors. Add a second work by each to cure that."
        )
    return units


def reference_segments(units: Units, words: int) -> list[list[list[Document]]]:
    """By author and then by work, with overlapping works as one, and within bounds that keep a run to seconds."""
    authors = np.unique(units.labels)
    authors = authors[evenly(len(authors), _MOST_AUTHORS)]
    by_author = []
    for author in authors:
        kinds = np.unique(units.families[units.labels == author])
        kinds = kinds[evenly(len(kinds), _WORKS_PER_AUTHOR)]
        most = int(np.clip(_MOST_SEGMENTS // len(authors) // len(kinds), 2, SEGMENTS_PER_PROFILE))
        works = [[units.documents[at] for at in np.flatnonzero(units.families == kind)] for kind in kinds]
        segments = [[part for document in work for part in document.split(words)] for work in works]
        by_author.append([own[max(len(own) - most, 0) // 2 :][:most] for own in segments])
    return by_author
