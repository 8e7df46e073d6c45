"""What the rewriter is trained on: passages of a corpus with their briefs, or a user's own summaries and texts."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from stylo_tf.briefs.drawing import Drawer, Passage
from stylo_tf.briefs.pairs import Pair, read_pairs
from stylo_tf.corpus.works import Work, find_works
from stylo_tf.errors import InputError
from stylo_tf.models.rewriter.architecture import MAX_PIECES
from stylo_tf.models.rewriter.batches import Example
from stylo_tf.models.rewriter.vocabulary import Vocabulary
from stylo_tf.progress import notices, progress
from stylo_tf.text.tokens import tokenize
from stylo_tf.text.typography import is_word

_LONGEST_PASSAGE = 30
_HELD_OUT_SHARE = 0.05
_CLAUSE_ENDS = (",", ";", ":")
_RUSSIAN = re.compile("[а-яА-Я]")


@dataclass(frozen=True)
class TrainingData:
    vocabulary: Vocabulary
    training: list[Example]
    held_out: list[Example]


def _clause_groups(sentence: list[str]) -> Iterator[list[str]]:
    while len(sentence) > _LONGEST_PASSAGE:
        ends = [place + 1 for place, form in enumerate(sentence[:_LONGEST_PASSAGE]) if form in _CLAUSE_ENDS]
        if not ends:
            break
        yield sentence[: ends[-1]]
        sentence = sentence[ends[-1] :]
    yield sentence


def corpus_pairs(works: Sequence[Work], count: int | None, seed: int) -> Iterator[Pair]:
    """Each passage once, or about `count` pairs, as many from each author. A passage used again gets a new brief."""
    drawer, chance = Drawer(), random.Random(seed)
    authors, foreign = sorted({work.author for work in works}), 0
    for author in progress(authors, "Writing briefs"):
        sentences = (forms for work in works if work.author == author for forms in tokenize(work.read()).sentences())
        groups = [forms for forms in chain.from_iterable(map(_clause_groups, sentences)) if any(map(is_word, forms))]
        passages = [Passage(forms, author) for forms in groups if any(map(_RUSSIAN.match, forms))]
        foreign += len(groups) - len(passages)
        share = -(-count // len(authors)) if count and passages else len(passages)
        chance.shuffle(passages)
        yield from (drawer(passages[index % len(passages)], chance) for index in range(share))
    if foreign:
        notices.warning("Left out %d passages that have no Russian word", foreign)


def encode_pairs(pairs: Iterable[Pair], vocabulary: Vocabulary, max_pieces: int | None) -> list[Example]:
    examples = [Example(vocabulary.inputs(pair.brief, pair.author), vocabulary.targets(pair.text)) for pair in pairs]
    kept = [example for example in examples if max_pieces is None or max(map(len, example)) <= max_pieces]
    if len(kept) < len(examples):
        longest = max(len(side) for example in examples for side in example)
        message = "Left out %d of %d pairs: longer than %d pieces. The longest has %d"
        notices.warning(message, len(examples) - len(kept), len(examples), max_pieces, longest)
    return kept


def _split_works(
    corpus: str | Path, works: list[Work], authors: Sequence[str], seed: int
) -> tuple[list[Work], list[Work]]:
    if unknown := set(authors) - {work.author for work in works}:
        raise InputError(corpus, f"it has no author {', '.join(sorted(unknown))}", "Check --held_out_authors")
    held_out = [work for work in works if work.author in authors]
    held_out = held_out or random.Random(seed).sample(works, max(1, int(len(works) * _HELD_OUT_SHARE)))
    return [work for work in works if work not in held_out], held_out


def training_data(
    vocabulary: Vocabulary,
    corpus: str | Path | None = None,
    pairs: str | Path | None = None,
    *,
    count: int | None = None,
    held_out_count: int = 500,
    held_out_authors: Sequence[str] = (),
    max_pieces: int | None = MAX_PIECES,
    seed: int = 0,
) -> TrainingData:
    """Examples from a corpus, a file of pairs, or both. What is held out of a corpus is whole works.

    `count` and `held_out_count` are numbers of corpus passages. Of the pairs, the last twentieth is held out.
    """
    if not corpus and not pairs:
        raise InputError(
            "rewriter", "there is nothing to train on", "Give a corpus of Russian texts, or a file of pairs"
        )
    works, own = find_works(corpus) if corpus else [], read_pairs(pairs) if pairs else []
    vocabulary = vocabulary.with_styles({work.author for work in works} | {pair.author for pair in own if pair.author})
    cut = len(own) - max(1, min(held_out_count, int(len(own) * _HELD_OUT_SHARE)))
    training: Iterable[Pair] = islice(own, max(cut, 0))
    held_out: Iterable[Pair] = own[cut:]
    if corpus:
        training_works, held_out_works = _split_works(corpus, works, held_out_authors, seed)
        training = chain(training, corpus_pairs(training_works, count, seed))
        unseen = corpus_pairs(held_out_works, held_out_count, seed)
        held_out = chain(held_out, (Pair(pair.brief, pair.text) for pair in unseen))
    data = TrainingData(vocabulary, *(encode_pairs(part, vocabulary, max_pieces) for part in (training, held_out)))
    if not data.training or not data.held_out:
        cause = "there is too little Russian text to train on some and hold some out"
        raise InputError(
            corpus or pairs, cause, f"Give at least two works, or two pairs of at most {max_pieces} pieces"
        )
    return data
