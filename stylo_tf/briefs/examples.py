"""What the rewriter is trained on: passages of a corpus with their briefs, or a user's own summaries and texts."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, islice
from pathlib import Path

from stylo_tf.briefs.loose import LooseBriefer
from stylo_tf.briefs.pairs import Pair, read_pairs
from stylo_tf.briefs.plain import model_word
from stylo_tf.briefs.word_lists import synonyms
from stylo_tf.corpus.works import Work, find_works
from stylo_tf.errors import InputError
from stylo_tf.models.rewriter.architecture import MAX_PIECES
from stylo_tf.models.rewriter.batches import Example
from stylo_tf.models.rewriter.vocabulary import PLACEHOLDERS, Vocabulary
from stylo_tf.progress import notices, progress
from stylo_tf.text.morphology import load_morphology
from stylo_tf.text.tokens import tokenize
from stylo_tf.text.typography import is_word

_SHORTEST_PASSAGE, _LONGEST_PASSAGE = 4, 30
_JOINED_SHARE, _HIDDEN_NAME_SHARE, _UNSTYLED_SHARE = 0.3, 0.25, 0.5
_HELD_OUT_SHARE = 0.05
_CLAUSE_ENDS = (",", ";", ":")
_FOREIGN = re.compile("[a-zA-Z]")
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
            return
        yield sentence[: ends[-1]]
        sentence = sentence[ends[-1] :]
    yield sentence


def _passages(text: str, chance: random.Random) -> list[list[str]]:
    passages: list[list[str]] = []
    for group in chain.from_iterable(map(_clause_groups, tokenize(text).sentences())):
        if passages and len(passages[-1]) + len(group) <= _LONGEST_PASSAGE and chance.random() < _JOINED_SHARE:
            passages[-1] += group
        else:
            passages.append(group)
    return [forms for forms in passages if len(forms) >= _SHORTEST_PASSAGE and any(map(_RUSSIAN.match, forms))]


def _with_placeholders(forms: list[str], chance: random.Random) -> list[str]:
    """Hides foreign words and some names. Placeholders come in any order, so that they tell nothing of word order."""
    free = chance.sample(PLACEHOLDERS, len(PLACEHOLDERS))
    names = chance.random() < _HIDDEN_NAME_SHARE
    hidden = [
        bool(_FOREIGN.match(form)) or (names and place > 0 and form.istitle() and is_word(forms[place - 1]))
        for place, form in enumerate(forms)
    ]
    words: list[str] = []
    for hides, run in groupby(zip(hidden, forms, strict=True), lambda item: item[0]):
        words += [free.pop()] if hides and free else [model_word(form) for _, form in run]
    return words


def corpus_pairs(works: Sequence[Work], count: int | None, seed: int) -> Iterator[Pair]:
    """Each passage once, or about `count` pairs, as many from each author. A passage used again gets a new brief."""
    briefer, chance = LooseBriefer(load_morphology(), synonyms()), random.Random(seed)
    authors = sorted({work.author for work in works})
    for author in progress(authors, "Writing briefs"):
        passages = [forms for work in works if work.author == author for forms in _passages(work.read(), chance)]
        share = -(-count // len(authors)) if count and passages else len(passages)
        chance.shuffle(passages)
        for index in range(share):
            text = _with_placeholders(passages[index % len(passages)], chance)
            yield Pair(briefer(text, chance), text, None if chance.random() < _UNSTYLED_SHARE else author)


def encode_pairs(pairs: Iterable[Pair], vocabulary: Vocabulary, max_pieces: int) -> list[Example]:
    examples = [Example(vocabulary.inputs(pair.brief, pair.author), vocabulary.targets(pair.text)) for pair in pairs]
    kept = [example for example in examples if max(map(len, example)) <= max_pieces]
    if len(kept) < 0.9 * len(examples):
        notices.warning(
            "Left out %d of %d pairs: longer than %d pieces", len(examples) - len(kept), len(examples), max_pieces
        )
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
    max_pieces: int = MAX_PIECES,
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
