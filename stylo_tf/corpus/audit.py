"""What about a corpus could mislead an attribution: lengths, imbalance, and text that works share."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from stylo_tf.corpus.loading import Corpus
from stylo_tf.corpus.overlaps import FingerprintIndex, Overlap

_FEW_WORDS_FOR_AN_AUTHOR, _FEW_WORDS_FOR_A_WORK = 2500, 100
_IMBALANCE = 5
_DUPLICATE_SHARE = 0.9
_NAMES_LISTED = 5


@dataclass(frozen=True)
class AuthorShare:
    """Pieces of one work, and works on one subject, count as one of the `separate_works`."""

    author: str
    works: int
    words: int
    separate_works: int


@dataclass(frozen=True)
class CorpusAudit:
    authors: tuple[AuthorShare, ...]
    warnings: tuple[str, ...]


def some_of(names: Iterable[str], separator: str = ", ") -> str:
    names = list(names)
    more = f"{separator}and {len(names) - _NAMES_LISTED:,} more" if len(names) > _NAMES_LISTED else ""
    return separator.join(names[:_NAMES_LISTED]) + more


def find_overlaps(corpus: Corpus, index: FingerprintIndex) -> list[Overlap]:
    """Those that the index finds, and exact copies, which may be too short or too many for it."""
    overlaps = {(overlap.first, overlap.second): overlap for overlap in index.overlaps_within()}
    first_with: dict[int, int] = {}
    for work, document in enumerate(corpus.documents):
        first = first_with.setdefault(hash((document.ids.tobytes(), *document.vocabulary)), work)
        if first != work:
            overlaps[first, work] = Overlap(first, work, document.word_count, 1.0)
    return sorted(overlaps.values(), key=lambda overlap: (-overlap.share, overlap.first, overlap.second))


def families(corpus: Corpus, overlaps: list[Overlap]) -> NDArray[np.intp]:
    """For each work, a number that it shares with the same author's works that overlap it."""
    labels = corpus.labels
    pairs = [(overlap.first, overlap.second) for overlap in overlaps if labels[overlap.first] == labels[overlap.second]]
    graph = sparse.coo_matrix((np.ones(len(pairs)), np.array(pairs, int).reshape(-1, 2).T), (len(labels), len(labels)))
    return connected_components(graph, directed=False)[1].astype(np.intp)


def _balance_warnings(shares: list[AuthorShare]) -> Iterable[str]:
    if thin := [share.author for share in shares if share.words < _FEW_WORDS_FOR_AN_AUTHOR]:
        yield f"Under {_FEW_WORDS_FOR_AN_AUTHOR:,} words, which is little to learn a style from: {some_of(thin)}."
    least, most = (pick(shares, key=lambda share: share.words) for pick in (min, max))
    if most.words > _IMBALANCE * least.words:
        yield (
            f"The corpus is imbalanced: {most.author} has {most.words:,} words, and {least.author} {least.words:,}. "
            "Authors count equally in training, but one with little text is recognised less often."
        )


def _overlap_warnings(corpus: Corpus, overlaps: list[Overlap], for_training: bool) -> Iterable[str]:
    own: list[str] = []
    crossed: list[str] = []
    for overlap in overlaps:
        first, second = corpus.sources[overlap.first], corpus.sources[overlap.second]
        how = "are duplicates" if overlap.share >= _DUPLICATE_SHARE else f"overlap by about {overlap.words:,} words"
        (own if first.author == second.author else crossed).append(f"{first.name} and {second.name} {how}")
    if crossed:
        yield f"Different authors share text, so check the labels: {some_of(crossed, '; ')}."
    if own:
        effect = "are held out together" if for_training else "count more than once"
        yield f"Works that share text {effect}: {some_of(own, '; ')}."


def _piece_warnings(corpus: Corpus, pieces: NDArray[np.intp], sharing: NDArray[np.intp]) -> Iterable[str]:
    groups = (np.flatnonzero(pieces == group) for group in np.flatnonzero(np.bincount(pieces) > 1))
    described = [
        f"{corpus.sources[group[0]].name} and {len(group) - 1:,} more"
        for group in groups
        if len(set(sharing[group])) > 1
    ]
    if described:
        yield f"Pieces of one work, or works on one subject, are held out together: {some_of(described, '; ')}."


def audit_corpus(corpus: Corpus, overlaps: list[Overlap], pieces: NDArray[np.intp] | None = None) -> CorpusAudit:
    """`pieces`, from `find_pieces`, are given for a corpus to train on."""
    labels, for_training = corpus.labels, pieces is not None
    works, words = np.bincount(labels), np.bincount(labels, [source.words for source in corpus.sources])
    separate = works if pieces is None else np.bincount(labels[np.unique(pieces, return_index=True)[1]])
    shares = [
        AuthorShare(author=name, works=int(works[at]), words=int(words[at]), separate_works=int(separate[at]))
        for at, name in enumerate(corpus.authors)
    ]
    warnings = []
    if pieces is not None:
        warnings += [*_balance_warnings(shares), *_piece_warnings(corpus, pieces, families(corpus, overlaps))]
    if short := [source.name for source in corpus.sources if source.words < _FEW_WORDS_FOR_A_WORK]:
        warnings.append(f"Works under {_FEW_WORDS_FOR_A_WORK} words: {some_of(short)}.")
    return CorpusAudit(tuple(shares), (*warnings, *_overlap_warnings(corpus, overlaps, for_training)))
