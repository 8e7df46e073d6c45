"""Held-out sentences of 5 to 25 words: the rewriter has seen neither ru-bench nor Universal Dependencies."""

import random
from pathlib import Path

from stylo_tf.corpus.works import find_works
from stylo_tf.text.tokens import tokenize

_PREFIX = "# text = "


def _is_whole(sentence: str) -> bool:
    """A quotation that is left open would freeze the sentences after it."""
    closed = sentence.count('"') % 2 == 0 and sentence.count("«") == sentence.count("»") and "``" not in sentence
    tokens = tokenize(sentence)
    one = len(tokens.sentence_bounds) == 2 and sentence[0].isupper() and sentence[-1] in ".!?…"
    return closed and one and 5 <= tokens.word_count() <= 25


def _draw(sentences: list[str], count: int, chance: random.Random) -> list[str]:
    return [one for one in chance.sample(sentences, min(len(sentences), 8 * count)) if _is_whole(one)][:count]


def held_out(data: Path, count: int, seed: int = 0) -> dict[str, list[str]]:
    """Half from old prose, half from today's encyclopedia, news and social media."""
    chance, old = random.Random(seed), []
    for work in find_works(data / "ru-bench" / "test"):
        tokens = tokenize(work.read()[:60_000])
        firsts, lasts = tokens.starts[tokens.sentence_bounds[:-1]], tokens.ends[tokens.sentence_bounds[1:] - 1]
        old += [" ".join(tokens.text[start:end].split()) for start, end in zip(firsts, lasts, strict=True)]
    files = sorted((data / "ru-grammar").glob("ud_*/*test*"))
    lines = [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    modern = [line.removeprefix(_PREFIX) for line in lines if line.startswith(_PREFIX)]
    return {"old": _draw(old, count // 2, chance), "modern": _draw(modern, count // 2, chance)}
