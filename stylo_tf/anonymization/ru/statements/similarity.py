"""How near two words are in meaning, and whether they are opposites."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from math import log10

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.syntax.natasha_models import load_embeddings
from stylo_tf.anonymization.ru.syntax.neural import word_vector
from stylo_tf.anonymization.ru.syntax.word_classes import DATA

SAME_ROOT = 0.9

_SYNONYM = 0.8
_HIGHEST_COSINE = 0.8
_ENDING = re.compile(
    r"(?<=...)(?:(?:[иы]з?ир)?[ое]ва(?:ть|ние)|[иы]ва(?:ть|ние)|[аеиуыя]?ть|[ае]ние|ти|чь|ость|[ыио]й|[аяоеьыий])(?:ся|сь)?$"
)
_ASPECT_PREFIX = re.compile(r"^(?:по|с|на|про|за|у|о|вы|из|ис|раз|рас)(?=....)")
_OPPOSED_PREFIXES = [
    {"при", "у"}, {"в", "вы"}, {"за", "от"}, {"под", "от"}, {"за", "раз"}, {"за", "рас"}, {"с", "раз"}, {"со", "раз"},
    {"недо", "пере"}, {"за", "вы"}, {"при", "от"}, {"на", "раз"}, {"им", "экс"}, {"микро", "макро"},
    {"", "не"}, {"", "без"}, {"", "бес"}, {"", "анти"}, {"", "де"}, {"", "дез"}, {"", "а"}, {"", "мало"},
]  # fmt: skip
# The vectors come from a thousand million words of news. A word this rare in them, or rarer, has its full weight.
_TELLING_COUNT, _COMMONEST_COUNT = 3e4, 3e7
_CACHED_WORDS = 20_000


@lru_cache(_CACHED_WORDS)
def root(lemma: str) -> str:
    return _ENDING.sub("", lemma)


@lru_cache(_CACHED_WORDS)
def _vector(form: str, lemma: str) -> NDArray[np.float32]:
    found = (vector for vector in map(word_vector, {form, lemma}) if vector is not None)
    total = sum(found, np.zeros(load_embeddings().pq.dim, np.float32))
    return total / (np.linalg.norm(total) or 1)


def weight(word: Word) -> float:
    """From 0.3 for the commonest words to 1."""
    vocabulary = load_embeddings().vocab
    count = max(vocabulary.counts[vocabulary[text]] if text in vocabulary else 1 for text in (word.form, word.lemma))
    return float(np.clip(log10(_COMMONEST_COUNT / count) / log10(_COMMONEST_COUNT / _TELLING_COUNT), 0.3, 1))


@cache
def _poles() -> dict[str, set[tuple[int, int]]]:
    """For each lemma, the lines of `opposites.txt` that it is in, and on which side."""
    poles = defaultdict(set)
    for number, line in enumerate((DATA / "opposites.txt").read_text(encoding="utf-8").splitlines()):
        for side, words in enumerate(line.split("|") if not line.startswith("#") else ()):
            for lemma in words.split():
                poles[lemma].add((number, side))
    return dict(poles)


@lru_cache(_CACHED_WORDS)
def _poles_of(form: str, lemma: str) -> set[tuple[int, int]]:
    """An adverb goes with its adjective, and a reflexive verb with the plain one."""
    adjectives = (lemma[:-1] + ending for ending in ("ый", "ий", "ой")) if lemma.endswith(("о", "е")) else ()
    known = (_poles().get(word) for word in (form, lemma, lemma.removesuffix("ся"), *adjectives))
    return next(filter(None, known), set())


def _shared_letters(first: str, second: str) -> int:
    return next(
        (at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), min(len(first), len(second))
    )


def _opposed_by_prefix(first: str, second: str) -> bool:
    shared = _shared_letters(first[::-1], second[::-1])
    splits = ({first[:-size], second[:-size]} for size in range(5, shared + 1))
    return any(split in _OPPOSED_PREFIXES for split in splits)


def are_opposites(first: Word, second: Word) -> bool:
    poles, others = _poles_of(first.form, first.lemma), _poles_of(second.form, second.lemma)
    if first.lemma == second.lemma and not (poles and others):
        return False
    listed = not poles & others and any(line == other for line, _ in poles for other, _ in others)
    return listed or (not poles & others and _opposed_by_prefix(first.lemma, second.lemma))


def _share_root(first: str, second: str) -> bool:
    shared = _shared_letters(first, second)
    if shared >= max(4, min(len(first), len(second)) - 1, max(len(first), len(second)) - 4):
        return True
    return first == second or _ASPECT_PREFIX.sub("", first) == second or first == _ASPECT_PREFIX.sub("", second)


def _kinship(first: Word, second: Word) -> float:
    if first.lemma == second.lemma or first.form == second.form:
        return 1.0
    if _share_root(root(first.lemma), root(second.lemma)):
        return SAME_ROOT
    return _SYNONYM if _poles_of(first.form, first.lemma) & _poles_of(second.form, second.lemma) else 0.0


def similarities(firsts: Sequence[Word], seconds: Sequence[Word]) -> NDArray[np.float32]:
    """1 for one lemma, `SAME_ROOT` for one root, and else the vectors' cosine, which is high for opposites too."""
    if not firsts or not seconds:
        return np.zeros((len(firsts), len(seconds)), np.float32)
    rows, columns = (np.array([_vector(word.form, word.lemma) for word in words]) for words in (firsts, seconds))
    kin = np.array([[_kinship(first, second) for second in seconds] for first in firsts], np.float32)
    return np.maximum(kin, (rows @ columns.T).clip(0, _HIGHEST_COSINE))
