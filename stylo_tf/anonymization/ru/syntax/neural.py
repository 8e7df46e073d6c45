"""Natasha's taggers and dependency parser, and the word counts of the news that they were trained on."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.ru.syntax.natasha_models import load_embeddings, load_entity_tagger, load_models
from stylo_tf.text.typography import CLOSING_QUOTE, ELLIPSIS, OPENING_QUOTE

_NEWS_SPELLING = {OPENING_QUOTE: "«", CLOSING_QUOTE: "»", ELLIPSIS: "..."}


class Guess(NamedTuple):
    """In Universal Dependencies' terms. `head` counts from 1, and 0 is the root."""

    pos: str
    features: dict[str, str]
    head: int
    relation: str


@cache
def _news_words() -> int:
    return sum(load_embeddings().vocab.counts)


def news_rate(form: str) -> float:
    """How often today's news use this word form, per million words."""
    vocabulary = load_embeddings().vocab
    return vocabulary.count(form) * 1e6 / _news_words() if form in vocabulary else 0.0


def _batches(sentences: Sequence[Sequence[str]]) -> tuple[list[int], list[list[str]]]:
    """The sentences' places and the sentences, shortest first: batches of like length waste nothing on padding."""
    order = sorted(range(len(sentences)), key=lambda index: len(sentences[index]))
    return order, [[_NEWS_SPELLING.get(form, form) for form in sentences[index]] for index in order]


def guess_syntax(sentences: Sequence[Sequence[str]]) -> list[list[Guess]]:
    tagger, parser = load_models()
    order, ordered = _batches(sentences)
    guesses: list[list[Guess]] = [[] for _ in sentences]
    for index, tagged, parsed in zip(order, tagger.map(ordered), parser.map(ordered), strict=True):
        guesses[index] = [
            Guess(token.pos, token.feats, int(node.head_id), node.rel)
            for token, node in zip(tagged.tokens, parsed.tokens, strict=True)
        ]
    return guesses


def guess_entities(sentences: Sequence[Sequence[str]]) -> list[list[str]]:
    """Tags such as "B-PER", "I-PER" and "O"."""
    tagger = load_entity_tagger()
    order, ordered = _batches(sentences)
    tags = dict(zip(order, tagger.decoder(tagger.process(tagger.encoder(ordered))), strict=True))
    return [tags[index] for index in range(len(sentences))]


def word_vector(form: str) -> NDArray[np.float32] | None:
    """Of unit length, so that a dot product is a cosine. None for a word that the news lack."""
    embeddings = load_embeddings()
    if form not in embeddings.vocab:
        return None
    quantised = embeddings.pq
    vector = quantised.codes[np.arange(quantised.qdim), quantised.indexes[embeddings.vocab[form]]].ravel()
    return vector / np.linalg.norm(vector)
