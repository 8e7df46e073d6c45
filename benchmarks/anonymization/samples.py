"""The works that attackers and the guide may know, and samples of other works to anonymize."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from stylo_tf.corpus.works import Work, find_works
from stylo_tf.text.tokens import tokenize
from stylo_tf.text.typography import is_word

# These authors of ru-background are left out of the shipped statistics, so that methods can be tuned on them.
DEVELOPMENT_AUTHORS = (
    *("Apuhtin", "Avenarius", "Bryusov", "Geintse", "Gorky", "Kriukov", "Narezhnyi", "Pomialovskiy"),
    *("Pushkin", "Shkliarevskiy", "Sollogub", "SolovjovVs"),
)
_WORK_WORDS = 40_000


@dataclass(frozen=True)
class Split:
    """Texts by author. No work is on both sides."""

    known: dict[str, list[str]]
    questioned: dict[str, list[str]]


@dataclass(frozen=True)
class Sample:
    key: str
    author: str
    text: str


def cut(text: str, words: int) -> list[str]:
    """Whole stretches of `words` words, each running on to its sentence's end."""
    tokens = tokenize(text)
    bounds = tokens.sentence_bounds
    counted = np.concatenate([[0], np.cumsum(tokens.where(is_word))])[bounds]
    pieces, first = [], 0
    while (last := int(counted.searchsorted(counted[first] + words))) < len(bounds):
        pieces.append(text[tokens.starts[bounds[first]] : tokens.ends[bounds[last] - 1]])
        first = last
    return pieces


def take_samples(texts: dict[str, list[str]], words: int, per_work: int | None = None) -> list[Sample]:
    """All the stretches of each work, or the middle 1, 3 or 5 of five that are spread evenly through it."""
    samples = []
    for author, works in texts.items():
        for number, work in enumerate(works):
            pieces = cut(work, words)
            places: Iterable[int] = range(len(pieces))
            if per_work:
                fifths = range(2 - per_work // 2, 3 + per_work // 2)
                places = sorted({int((fifth + 0.5) * len(pieces) / 5) for fifth in fifths})
            samples += [Sample(f"{author}-{number}-{words}-{place}", author, pieces[place]) for place in places]
    return samples


def _by_author(works: list[Work]) -> dict[str, list[str]]:
    texts: dict[str, list[str]] = {}
    for work in works:
        texts.setdefault(work.author, []).append(work.read())
    return texts


def load_split(data: Path, name: str) -> Split:
    if name == "test":
        return Split(*(_by_author(find_works(data / "ru-bench" / side)) for side in ("train", "test")))
    works = _by_author([work for work in find_works(data / "ru-background") if work.author in DEVELOPMENT_AUTHORS])
    known, questioned = {}, {}
    for author, texts in works.items():
        first, second, *rest = ((cut(text, _WORK_WORDS) or [text])[0] for text in sorted(texts, key=len)[:-5:-1])
        known[author], questioned[author] = [first, *rest], [second]
    return Split(known, questioned)
