"""Natasha's tagger and dependency parser, and the word counts of the news that they were trained on."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from stylo_tf.anonymization.syntax.natasha_models import load_embeddings, load_models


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


def guess_syntax(sentences: Sequence[list[str]]) -> list[list[Guess]]:
    tagger, parser = load_models()
    # Batches of like length waste nothing on padding.
    order = sorted(range(len(sentences)), key=lambda index: len(sentences[index]))
    ordered = [sentences[index] for index in order]
    guesses: list[list[Guess]] = [[] for _ in sentences]
    for index, tagged, parsed in zip(order, tagger.map(ordered), parser.map(ordered), strict=True):
        guesses[index] = [
            Guess(token.pos, token.feats, int(node.head_id), node.rel)
            for token, node in zip(tagged.tokens, parsed.tokens, strict=True)
        ]
    return guesses
