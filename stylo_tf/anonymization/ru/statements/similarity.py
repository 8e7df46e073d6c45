"""How near two words are in meaning, and whether they are opposites."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import log10

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.lexicon.groups import load_lexicon
from stylo_tf.anonymization.ru.syntax.natasha_models import load_embeddings
from stylo_tf.anonymization.ru.syntax.neural import word_vector
from stylo_tf.anonymization.ru.syntax.word_classes import DATA
from stylo_tf.text.spans import shared_length

SAME_ROOT = 0.9

_SYNONYM = 0.8
_HIGHEST_COSINE = 0.8
_SHORTEST_ROOT, _ROOT_LETTERS = 4, 6
_NEAR_A_POLE, _POLE_MARGIN, _PREFIX_MARGIN = 0.45, 0.15, 0.1
_ENDING = re.compile(
    r"(?<=...)(?:(?:[иы]з?ир)?[ое]ва(?:ть|ние)|[иы]ва(?:ть|ние)|[аеиуыя]?ть|[ае]ние|ти|чь|ость|[ыио][йе]|[аяоеьыий])(?:ся|сь)?$"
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
def _vector(form: str, lemma: str) -> NDArray[np.floating]:
    found = (vector for vector in map(word_vector, {form, lemma}) if vector is not None)
    total = sum(found, np.zeros(load_embeddings().pq.dim, np.float32))
    return total / (np.linalg.norm(total) or 1)


def weight(word: Word) -> float:
    """From 0.3 for the commonest words to 1."""
    vocabulary = load_embeddings().vocab
    count = max(vocabulary.counts[vocabulary[text]] if text in vocabulary else 1 for text in (word.form, word.lemma))
    return float(np.clip(log10(_COMMONEST_COUNT / count) / log10(_COMMONEST_COUNT / _TELLING_COUNT), 0.3, 1))


@cache
def _lines(scales: bool = False) -> list[list[list[str]]]:
    """The sides of each line of `opposites.txt`: of those that are `scales`, or of the others."""
    lines = (DATA / "opposites.txt").read_text(encoding="utf-8").splitlines()
    chosen = (line.lstrip("~") for line in lines if not line.startswith("#") and line.startswith("~") == scales)
    return [[side.split() for side in line.split("|")] for line in chosen]


def _lemmas(form: str, lemma: str) -> list[str]:
    """An adverb goes with its adjective, and a reflexive verb with the plain one. «Лёгкие» need not be lungs."""
    stem = lemma[:-2] if lemma.endswith("ое") else lemma[:-1] if lemma.endswith(("о", "е")) else ""
    return [form, lemma, lemma.removesuffix("ся"), *(stem + ending for ending in ("ый", "ий", "ой") if stem)]


@cache
def _poles() -> dict[str, set[tuple[int, int]]]:
    """For each lemma, the lines of `opposites.txt` that it is in, and on which side."""
    poles = defaultdict(set)
    for number, sides in enumerate(_lines()):
        for side, lemmas in enumerate(sides):
            for lemma in lemmas:
                poles[lemma].add((number, side))
    return dict(poles)


@lru_cache(_CACHED_WORDS)
def _poles_of(form: str, lemma: str) -> set[tuple[int, int]]:
    if poles := next(filter(None, map(_poles().get, _lemmas(form, lemma))), None):
        return poles
    # «Неясный» is on the other side from «ясный».
    plain = _poles_of(form[2:], lemma[2:]) if lemma.startswith("не") and len(lemma) > _ROOT_LETTERS else set()
    return {(line, 1 - side) for line, side in plain if len(_lines()[line]) == 2}


def _opposed_by_prefix(first: str, second: str) -> bool:
    shared = shared_length(first[::-1], second[::-1])
    splits = ({first[:-size], second[:-size]} for size in range(5, shared + 1))
    return any(split in _OPPOSED_PREFIXES for split in splits)


def are_opposites(first: Word, second: Word) -> bool:
    poles, others = _poles_of(first.form, first.lemma), _poles_of(second.form, second.lemma)
    if first.lemma == second.lemma and not (poles and others):
        return False
    listed = not poles & others and any(line == other for line, _ in poles for other, _ in others)
    return listed or (not poles & others and not first.has("Apro") and _opposed_by_prefix(first.lemma, second.lemma))


@lru_cache(_CACHED_WORDS)
def _kin(form: str, lemma: str) -> dict[object, float]:
    """Keys that a word shares with its kin, and how near that makes them."""
    stem = root(lemma)
    roots = {stem, _ASPECT_PREFIX.sub("", stem), *([stem[:_ROOT_LETTERS]] if len(stem) >= _ROOT_LETTERS else [])}
    if len(stem) > _SHORTEST_ROOT:
        roots.add(stem[:-1])
    synonyms: dict[object, float] = dict.fromkeys(_poles_of(form, lemma), _SYNONYM)
    return {**synonyms, **dict.fromkeys((("root", text) for text in roots), SAME_ROOT), form: 1.0, lemma: 1.0}


def similarities(firsts: Sequence[Word], seconds: Sequence[Word]) -> NDArray[np.float32]:
    """1 for one lemma, `SAME_ROOT` for one root, and else the vectors' cosine, which is high for opposites too."""
    rows, columns = (np.array([_vector(word.form, word.lemma) for word in words]) for words in (firsts, seconds))
    similarity, having = (rows @ columns.T).clip(0, _HIGHEST_COSINE), defaultdict(list)
    for column, word in enumerate(seconds):
        for key in _kin(word.form, word.lemma):
            having[key].append(column)
    for row, word in enumerate(firsts):
        listed = (synonym.text for group in load_lexicon().inflected_at(word) for synonym in group.synonyms)
        for key, nearness in (dict.fromkeys(listed, _SYNONYM) | _kin(word.form, word.lemma)).items():
            for column in having.get(key, ()):
                similarity[row, column] = max(similarity[row, column], nearness)
    return similarity


def _nearest(word: Word, lemmas: Iterable[str]) -> float:
    return max((float(_vector(word.form, word.lemma) @ _vector(lemma, lemma)) for lemma in lemmas), default=0.0)


def are_far_on_a_scale(first: Word, second: Word) -> bool:
    """«Очень» and «мало», or «позор» and «хороший»."""
    for sides in _lines(scales=True):
        ends = [
            [not set(side).isdisjoint(_lemmas(word.form, word.lemma)) for side in sides] for word in (first, second)
        ]
        if sorted(ends) == [[False, True], [True, False]]:
            return True
    return False


def leans_to_opposite(word: Word, other: Word) -> bool:
    """Whether `other` is plainly nearer to a word's opposites than to the word's own side."""
    poles = _poles_of(word.form, word.lemma)
    if word.has("Apro"):
        return False
    if poles and not _poles_of(other.form, other.lemma):
        sides = [(number == side, lemmas) for line, side in poles for number, lemmas in enumerate(_lines()[line])]
        near, far = ([lemma for own, lemmas in sides if own == wanted for lemma in lemmas] for wanted in (True, False))
        margin = _POLE_MARGIN
    elif not poles and word.lemma.startswith("не") != other.lemma.startswith("не"):
        near, margin = [word.lemma], _PREFIX_MARGIN
        far = [word.lemma[2:] if word.lemma.startswith("не") else f"не{word.lemma}"]
    else:
        return False
    return _nearest(other, far) >= max(_NEAR_A_POLE, _nearest(other, near) + margin)
