"""Which works the shipped rewriter was fine-tuned on, and the sentences that it is measured on."""

import random
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from stylo_tf.corpus.works import Work, find_works
from stylo_tf.text.tokens import tokenize

DEVELOPMENT_AUTHORS = [
    "Avenarius",
    "Apuhtin",
    "Bryusov",
    "Geintse",
    "Gorky",
    "Kriukov",
    "Narezhnyi",
    "Pomialovskiy",
    "Pushkin",
    "Shkliarevskiy",
    "Sollogub",
    "SolovjovVs",
]
MODERN = ("tatoeba", "wikinews")
_PARTS = {7: "development", 13: "test"}


def works(data: Path, source: str, part: str) -> list[Work]:
    """Of every twenty modern files, one is for development and one for the test.

    Pretraining saw all of ru-background, so the test's old prose is ru-bench.
    """
    if source in MODERN:
        found = [work for work in find_works(data / "ru-modern") if work.author == source]
        return [work for place, work in enumerate(found) if _PARTS.get(place % 20, "training") == part]
    if part == "test":
        return find_works(data / "ru-bench" / "test")
    found = find_works(data / "ru-background")
    return [work for work in found if (work.author in DEVELOPMENT_AUTHORS) == (part == "development")]


def held_out_lines(data: Path) -> set[str]:
    """Tatoeba's files overlap, so training leaves out these lines wherever they stand."""
    unseen = [work for source in MODERN for part in _PARTS.values() for work in works(data, source, part)]
    return {line for work in unseen for line in work.read().splitlines()}


def sentences(paragraphs: Iterable[str], shortest: int, longest: int) -> Iterator[str]:
    """Whole sentences of so many words."""
    for paragraph in paragraphs:
        tokens = tokenize(paragraph)
        bounds = tokens.sentence_bounds
        for first, last in pairwise(bounds):
            text = tokens.text[tokens.starts[first] : tokens.ends[last - 1]]
            closed = text.count('"') % 2 == 0 and all(
                text.count(left) == text.count(right) for left, right in ("«»", "()")
            )
            length = sum(word[0].isalnum() or word[-1].isalnum() for word in text.split())
            if closed and text[0].isupper() and text[-1] in ".!?…" and shortest <= length <= longest:
                yield text


def paragraphs(work: Work, most: int, chance: random.Random) -> list[str]:
    lines = [line for line in work.read().splitlines() if line.strip()]
    return chance.sample(lines, min(most, len(lines)))


def held_out(data: Path, part: str, count: int = 300) -> dict[str, list[str]]:
    """Sentences of 5 to 14 words: half old, a quarter from Tatoeba and a quarter from Wikinews."""
    chance, drawn = random.Random(0), {}
    for source, share in (("tatoeba", 4), ("wikinews", 4), ("old", 2)):
        most = 400 if source in MODERN else 12
        lines = [line for work in works(data, source, part) for line in paragraphs(work, most, chance)]
        drawn[source] = chance.sample(sorted(set(sentences(lines, 5, 14))), count // share)
    return drawn
