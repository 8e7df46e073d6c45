"""The network's input: windows of sentences, drawn from the documents as training asks for them."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from stylo_tf.attribution.members.base import Labels
from stylo_tf.corpus.documents import Document
from stylo_tf.models.recipes import Recipe

Numbers = NDArray[np.int32]
# Gives the network's input for a range of the tokens of the document with this index.
Reader = Callable[[int, slice], NDArray[np.integer]]


def positions(bounds: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each token's position in its sentence."""
    return np.arange(bounds[0], bounds[-1]) - np.repeat(bounds[:-1], np.diff(bounds))


def count_steps(documents: Sequence[Document], recipe: Recipe) -> int:
    if recipe.random_windows:
        examples = sum(max(document.sentence_count / recipe.sentences, 1) for document in documents)
    else:
        examples = sum(max(document.sentence_count // recipe.sentences, 1) for document in documents)
    return int(np.clip(np.ceil(recipe.epochs * examples / recipe.batch_size), *recipe.steps))


def _random_windows(
    sizes: Labels, labels: Labels, sentences: int, random: np.random.Generator
) -> Iterator[tuple[int, int]]:
    works = [np.flatnonzero(labels == author).tolist() for author in range(labels.max() + 1)]
    # By the square root of its length, so that one long work does not become its author's whole style.
    shares = [np.cumsum(np.sqrt(sizes[own])).tolist() for own in works]
    starts = (np.maximum(sizes - sentences, 0) + 1).tolist()
    while True:
        for author in random.permutation(len(works)).tolist():
            work = works[author][bisect_left(shares[author], random.random() * shares[author][-1])]
            yield work, int(random.integers(starts[work]))


def _fixed_segments(sizes: Labels, sentences: int, random: np.random.Generator) -> Iterator[tuple[int, int]]:
    segments = [(work, at * sentences) for work, size in enumerate(sizes) for at in range(max(size // sentences, 1))]
    while True:
        yield from (segments[at] for at in random.permutation(len(segments)))


def training_batches(
    documents: Sequence[Document], labels: Labels, read: Reader, recipe: Recipe, seed: int
) -> Iterator[tuple[Numbers, Numbers]]:
    """Endless batches of one shape: `(batch, sentences, tags)` padded with 0, and the authors' numbers."""
    random, sizes = np.random.default_rng(seed), np.array([document.sentence_count for document in documents])
    if recipe.random_windows:
        windows = _random_windows(sizes, labels, recipe.sentences, random)
    else:
        windows = _fixed_segments(sizes, recipe.sentences, random)
    width = min(recipe.sentences, sizes.max())
    while True:
        chosen = list(islice(windows, recipe.batch_size))
        bounds, tokens = [], []
        for work, first in chosen:
            own = documents[work].bounds[first : first + width + 1].tolist()
            bounds.append(own + own[-1:] * (width + 1 - len(own)))
            tokens.append(read(work, slice(own[0], own[-1])))
        lengths = np.diff(bounds).ravel()
        batch = np.zeros((len(lengths), recipe.tags), np.int32)
        kept = positions(np.append(0, np.cumsum(lengths))) < recipe.tags
        batch[np.arange(recipe.tags) < lengths[:, None]] = np.concatenate(tokens)[kept]
        yield batch.reshape(-1, width, recipe.tags), labels[[work for work, _ in chosen]].astype(np.int32)
