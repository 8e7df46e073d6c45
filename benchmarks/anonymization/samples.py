"""The works that attackers and the guide may know, and samples of other works to anonymize."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from stylo_tf.text.reading import read_prose
from stylo_tf.text.tokens import tokenize
from stylo_tf.text.typography import is_word

# Both kinds are left out of the shipped statistics, so that methods can be tuned on them.
FICTION_DEVELOPMENT_AUTHORS = (
    *("Apuhtin", "Avenarius", "Bryusov", "Geintse", "Gorky", "Kriukov", "Narezhnyi", "Pomialovskiy"),
    *("Pushkin", "Shkliarevskiy", "Sollogub", "SolovjovVs"),
)
THREADS_DEVELOPMENT_AUTHORS = tuple(f"a{number:03}" for number in range(4, 164, 4))
THREADS = ("threads", "threads-2", "threads-3")
SPLITS = ("posts", *THREADS, "fiction", "fiction-dev")
POST_WORDS, FICTION_WORDS = 280, 2000
_WORK_WORDS = 40_000
_AUTHORS_IN_GROUP, _QUESTIONED_THREADS = 12, 7

Texts = dict[str, list[str]]


@dataclass(frozen=True)
class Sample:
    """`work` numbers the author's text that it was cut from."""

    key: str
    author: str
    work: int
    text: str


@dataclass(frozen=True)
class Split:
    """No work is on both sides. Samples have about `words` words."""

    known: Texts
    questioned: list[Sample]
    words: int

    @property
    def is_fiction(self) -> bool:
        return self.words == FICTION_WORDS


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


def take_samples(texts: Texts, words: int, per_work: int | None = None) -> list[Sample]:
    """All the stretches of each work, or the middle 1, 3 or 5 of five that are spread evenly through it."""
    samples = []
    for author, works in texts.items():
        for number, work in enumerate(works):
            pieces = cut(work, words)
            places: Iterable[int] = range(len(pieces))
            if per_work:
                fifths = range(2 - per_work // 2, 3 + per_work // 2)
                places = sorted({int((fifth + 0.5) * len(pieces) / 5) for fifth in fifths})
            samples += [Sample(f"{author}-{number}-{words}-{place}", author, number, pieces[place]) for place in places]
    return samples


def _by_author(folder: Path, authors: Iterable[str] | None = None) -> Texts:
    names = authors or sorted(path.name for path in folder.iterdir() if path.is_dir())
    return {author: list(map(read_prose, sorted((folder / author).glob("*.txt")))) for author in names}


def _posts(data: Path) -> Split:
    """A sample's key is its path under `questioned/`, and so under the folders of drafts."""
    root = data / "ru-posts"
    questioned = [
        Sample(f"{folder.name}/{path.name}", folder.name, number, path.read_text(encoding="utf-8"))
        for folder in sorted((root / "questioned").iterdir())
        for number, path in enumerate(sorted(folder.iterdir()))
    ]
    return Split(_by_author(root / "known"), questioned, POST_WORDS)


def _threads(data: Path, group: int) -> Split:
    """In the shape of ru-posts: twelve authors, with up to 14 excerpts each from their last seven long texts."""
    known, questioned = {}, []
    for author, texts in _by_author(
        data / "ru-threads", THREADS_DEVELOPMENT_AUTHORS[group::3][:_AUTHORS_IN_GROUP]
    ).items():
        long = [text for text in texts if cut(text, POST_WORDS)]
        chosen = long[-min(_QUESTIONED_THREADS, len(texts) // 2) :]
        known[author] = [text for text in texts if text not in chosen]
        questioned += [
            Sample(f"{author}/{number}-{place}.txt", author, number, piece)
            for number, text in enumerate(chosen)
            for place, piece in enumerate(cut(text, POST_WORDS)[:2])
        ]
    return Split(known, questioned, POST_WORDS)


def _fiction_development(data: Path) -> tuple[Texts, Texts]:
    known, questioned = {}, {}
    for author, texts in _by_author(data / "ru-background", FICTION_DEVELOPMENT_AUTHORS).items():
        first, second, *rest = ((cut(text, _WORK_WORDS) or [text])[0] for text in sorted(texts, key=len)[:-5:-1])
        known[author], questioned[author] = [first, *rest], [second]
    return known, questioned


def load_split(data: Path, name: str, per_work: int = 5) -> Split:
    """`name` is one of `SPLITS`. `per_work` is for fiction."""
    if name == "posts":
        return _posts(data)
    if name in THREADS:
        return _threads(data, THREADS.index(name))
    if name == "fiction":
        known, questioned = (_by_author(data / "ru-bench" / side) for side in ("train", "test"))
    else:
        known, questioned = _fiction_development(data)
    return Split(known, take_samples(questioned, FICTION_WORDS, per_work), FICTION_WORDS)
