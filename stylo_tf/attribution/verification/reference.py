"""The reference texts of a verification: which of them may be used, and how they fall into works."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from stylo_tf.attribution.verification.samples import Text
from stylo_tf.corpus.audit import families, find_overlaps, some_of
from stylo_tf.corpus.documents import Document
from stylo_tf.corpus.folds import find_units
from stylo_tf.corpus.in_memory import Given, labelled_works, questioned_works
from stylo_tf.corpus.loading import Corpus, corpus_works, unlabelled_works
from stylo_tf.corpus.overlaps import FingerprintIndex
from stylo_tf.corpus.pieces import find_pieces
from stylo_tf.corpus.sampling import evenly
from stylo_tf.corpus.works import Work
from stylo_tf.errors import InputError
from stylo_tf.progress import notices

FEWEST_AUTHORS, AMPLE_AUTHORS, _MOST_AUTHORS = 4, 15, 100


def find_reference(reference: Given) -> list[Work]:
    """Bare files are unlabelled, unless their names give several authors. So are bare strings."""
    if isinstance(reference, list | tuple) and all(isinstance(text, str | os.PathLike) for text in reference):
        return questioned_works(reference)
    if not isinstance(reference, str | os.PathLike) or not (folder := Path(reference)).is_dir():
        return labelled_works(reference)
    try:
        works = corpus_works(folder)
    except InputError:
        if any(child.is_dir() for child in folder.iterdir()):
            raise
        return unlabelled_works([folder])
    flat = all(work.path.parent == folder and work.text is None for work in works)
    return unlabelled_works([folder]) if flat and len({work.author for work in works}) == 1 else works


@dataclass(frozen=True, eq=False)
class Panel:
    """Each author's works. Pieces of one work, and texts on one subject, count as one.

    Unless `by_work`, most authors had one work, which was cut into parts.
    """

    name: str
    works: dict[str, list[list[Text]]]
    by_work: bool


class Population:
    """A corpus of other people. An unlabelled text counts as one person."""

    def __init__(self, corpus: Corpus, role: str) -> None:
        named = [replace(source, author=source.author or source.name) for source in corpus.sources]
        self.corpus, self.role = replace(corpus, sources=named), role

    @cached_property
    def _index(self) -> FingerprintIndex:
        return FingerprintIndex.of(self.corpus.documents)

    def _sharing_text(self, documents: Sequence[Document]) -> set[int]:
        return {overlap.first for document in documents for overlap in self._index.overlaps_with(document)}

    def case_texts(
        self, known: Sequence[Document], name: str, questioned: Sequence[Document], warnings: list[str]
    ) -> frozenset[int]:
        """The known author must not be an impostor against themselves, nor the questioned text its own impostor."""
        sources, opening = self.corpus.sources, f"Left out of the {self.role}, for"
        authors = {sources[at].author for at in self._sharing_text(known)}
        if authors:
            warnings.append(f"{opening} sharing text with the known author: {some_of(sorted(authors))}.")
        if namesakes := {author for author in self.corpus.authors if author.casefold() == name.casefold()} - authors:
            warnings.append(f"{opening} having the known author's name: {some_of(sorted(namesakes))}.")
        left_out = {at for at, source in enumerate(sources) if source.author in authors | namesakes}
        if copies := self._sharing_text(questioned) - left_out:
            names = some_of(sources[at].name for at in sorted(copies))
            warnings.append(f"{opening} sharing text with the questioned text: {names}.")
        if (
            usable := len({sources[at].author for at in set(range(len(sources))) - left_out - copies})
        ) < FEWEST_AUTHORS:
            # These say why an author was not usable, and no result will carry them.
            for warning in warnings:
                notices.warning("Warning: %s", warning)
            cause = f"it has {usable} usable authors, and the {self.role} needs {FEWEST_AUTHORS}"
            raise InputError(
                self.corpus.name, cause, f"Give texts by {AMPLE_AUTHORS} or more other people, two works each"
            )
        return frozenset(left_out | copies)

    def panel(self, left_out: frozenset[int]) -> Panel:
        sources, documents = self.corpus.sources, self.corpus.documents
        authors = sorted({source.author for at, source in enumerate(sources) if at not in left_out})
        chosen = {authors[at] for at in evenly(len(authors), _MOST_AUTHORS)}
        kept = [at for at, source in enumerate(sources) if at not in left_out and source.author in chosen]
        corpus = replace(self.corpus, sources=[sources[at] for at in kept], documents=[documents[at] for at in kept])
        overlaps = find_overlaps(corpus, FingerprintIndex.of(corpus.documents))
        sharing = families(corpus, overlaps)
        units = find_units(corpus.documents, corpus.labels, sharing, find_pieces(corpus, sharing))
        works: dict[str, defaultdict[int, list[Text]]] = {author: defaultdict(list) for author in corpus.authors}
        for unit in np.argsort(units.works, kind="stable"):
            source = corpus.sources[units.works[unit]]
            works[source.author][units.families[unit]].append(Text(source.name, units.documents[unit]))
        return Panel(corpus.name, {author: list(own.values()) for author, own in works.items()}, units.by_work)
