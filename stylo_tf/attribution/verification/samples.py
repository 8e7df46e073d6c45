"""What the methods of verification compare: samples of text, of the same lengths for a case and for its trials."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from stylo_tf.attribution.members.base import Scores
from stylo_tf.corpus.documents import Document

SEGMENT_WORDS = 500


class Text(NamedTuple):
    file: str
    document: Document


@dataclass(frozen=True, eq=False)
class Sample:
    """A probe stands for a questioned text, and a profile for known texts. `author` is empty for a case's samples."""

    author: str
    files: tuple[str, ...]
    document: Document

    @cached_property
    def segments(self) -> list[Document]:
        return self.document.split(SEGMENT_WORDS)


class Pair(NamedTuple):
    probe: Sample
    profile: Sample


@dataclass(frozen=True, eq=False)
class Crowd:
    """The reference authors: a profile and a few probes of each."""

    profiles: list[Sample]
    probes: list[Sample]

    @cached_property
    def segments(self) -> list[Document]:
        """What features are chosen by."""
        return [segment for sample in (*self.profiles, *self.probes) for segment in sample.segments]


class Method(Protocol):
    def scores(self, pairs: Sequence[Pair]) -> Scores:
        """Higher for the same author. A pair's own authors are never among the crowd that it is measured against."""


def strangers(pairs: Sequence[Pair], samples: Sequence[Sample]) -> NDArray[np.bool_]:
    """`(pairs, samples)`: whether the sample is by neither author of the pair."""
    authors = np.array([sample.author for sample in samples])
    return np.array([(authors != pair.probe.author) & (authors != pair.profile.author) for pair in pairs])


def word_count(texts: Sequence[Text]) -> int:
    return sum(text.document.word_count for text in texts)


def _joined(parts: Sequence[Document]) -> Document:
    index: dict[str, int] = {}
    ids = []
    for part in parts:
        used, places = np.unique(part.ids, return_inverse=True)
        ids.append(np.array([index.setdefault(part.vocabulary[at], len(index)) for at in used.tolist()])[places])
    return Document(
        vocabulary=list(index),
        lower_case=list(map(str.lower, index)),
        ids=np.concatenate(ids).astype(np.int32),
        bounds=np.cumsum(np.concatenate([[0], *(np.diff(part.bounds) for part in parts)])),
        word_bounds=np.cumsum(np.concatenate([[0], *(np.diff(part.word_bounds) for part in parts)])),
        tags=None if parts[0].tags is None else np.concatenate([part.required_tags() for part in parts]),
        tag_names=parts[0].tag_names,
    )


def _excerpt(author: str, texts: Sequence[Text], start: int, words: int) -> Sample:
    """The whole sentences that cover so many words from `start`, with the texts laid end to end."""
    kept = []
    for file, document in texts:
        if start < document.word_count and start + words > 0:
            first = int(np.searchsorted(document.word_bounds, max(start, 0), side="right")) - 1
            last = min(int(np.searchsorted(document.word_bounds, start + words)), document.sentence_count)
            kept.append(Text(file, document.part(first, last)))
        start -= document.word_count
    return Sample(author, tuple(sorted({text.file for text in kept})), _joined([text.document for text in kept]))


def samples_to_cover(texts: Sequence[Text], words: int) -> int:
    """A small remainder is not worth another."""
    return max(ceil(word_count(texts) / words - 0.1), 1)


def cut_probes(author: str, texts: Sequence[Text], words: int, number: int) -> list[Sample]:
    """Runs of `words` words, spread evenly over the texts."""
    spare = max(word_count(texts) - words, 0)
    starts = np.linspace(0, spare, number) if number > 1 else [spare / 2]
    return [_excerpt(author, texts, int(start), words) for start in starts]


def cut_profiles(author: str, texts: Sequence[Text], words: int, most: int = 1) -> list[Sample]:
    """As many samples as cover the texts, up to `most`, each drawn from all over them."""
    segments = [Text(file, part) for file, document in texts for part in document.split(SEGMENT_WORDS)]
    needed = samples_to_cover(texts, words)
    dealt = [segment for first in range(needed) for segment in segments[first::needed]]
    return cut_probes(author, dealt, words, min(needed, most))
