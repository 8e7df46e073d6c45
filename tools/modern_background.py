"""Rebuilds the shipped statistics of today's Russian, from ru-threads and the Wikinews articles of ru-modern."""

import argparse
import math
import re
import shutil
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks.anonymization.samples import THREADS_DEVELOPMENT_AUTHORS
from stylo_tf.anonymization import build_background
from stylo_tf.anonymization.engine.statistics.background import load_background
from stylo_tf.anonymization.ru import DATED_BACKGROUND, MODERN_BACKGROUND
from stylo_tf.anonymization.ru.syntax.register import PERIOD_WORDS
from stylo_tf.atomic import write_text

# The threads are by living people, so nothing is kept that fewer than this many of them share.
_POOL = 5
# Articles have no one author. Dealt into a few stacks, they stand for formal prose.
_NEWS_STACKS = 15
_RARE = 2e-6


def _write_period_words() -> None:
    """For each common word, by how many nats old fiction is likelier to use it than a text of today."""
    dated, modern = map(load_background, (DATED_BACKGROUND, MODERN_BACKGROUND))
    by_weight = defaultdict(list)
    for form in sorted(filter(re.compile("[а-я-]+").fullmatch, {*dated.names["forms"], *modern.names["forms"]})):
        old, new = (side.usage.form(form) / side.usage.words + _RARE for side in (dated, modern))
        by_weight[round(math.log(old / new))].append(form)
    lines = (f"{weight} {' '.join(forms)}\n" for weight, forms in sorted(by_weight.items()) if weight)
    write_text(PERIOD_WORDS, "".join(lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    with tempfile.TemporaryDirectory() as corpus:
        for author in filter(Path.is_dir, (data / "ru-threads").iterdir()):
            if author.name not in THREADS_DEVELOPMENT_AUTHORS:
                shutil.copytree(author, Path(corpus, author.name))
        for number, article in enumerate(sorted((data / "ru-modern" / "wikinews").iterdir())):
            stack = Path(corpus, f"news{number % _NEWS_STACKS}")
            stack.mkdir(exist_ok=True)
            shutil.copy(article, stack)
        build_background(corpus, MODERN_BACKGROUND, pool=_POOL)
    _write_period_words()


if __name__ == "__main__":
    main()
