"""Natasha's tagger and dependency parser, and the word counts of the news that they were trained on."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from navec import Navec
from slovnet import Morph, Syntax


class Guess(NamedTuple):
    """In Universal Dependencies' terms. `head` counts from 1, and 0 is the root."""

    pos: str
    features: dict[str, str]
    head: int
    relation: str


def _natasha_file(name: str) -> str:
    # Importing natasha itself would load pymorphy2 and a rule engine that we do not use.
    spec = find_spec("natasha")
    assert spec and spec.origin
    return str(Path(spec.origin).parent / "data" / name)


@cache
def _embeddings() -> Navec:
    return Navec.load(_natasha_file("emb/navec_news_v1_1B_250K_300d_100q.tar"))


@cache
def _models() -> tuple[Morph, Syntax]:
    tagger = Morph.load(_natasha_file("model/slovnet_morph_news_v1.tar"), batch_size=16)
    parser = Syntax.load(_natasha_file("model/slovnet_syntax_news_v1.tar"), batch_size=16)
    return tagger.navec(_embeddings()), parser.navec(_embeddings())


@cache
def _news_words() -> int:
    return sum(_embeddings().vocab.counts)


def news_rate(form: str) -> float:
    """How often today's news use this word form, per million words."""
    vocabulary = _embeddings().vocab
    return vocabulary.count(form) * 1e6 / _news_words() if form in vocabulary else 0.0


def guess_syntax(sentences: Sequence[list[str]]) -> list[list[Guess]]:
    tagger, parser = _models()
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
