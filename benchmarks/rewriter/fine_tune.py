"""Rebuilds the shipped rewriter from the first release's. Run the same command again to resume.

python -m benchmarks.rewriter.fine_tune --data=DIR --init_from=DIR --output_dir=DIR
"""

import logging
import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from absl import app, flags

from benchmarks.rewriter import split
from stylo_tf.briefs.drawing import Drawer, DrawnExamples, Passage
from stylo_tf.models.rewriter.recipe import Recipe
from stylo_tf.models.rewriter.store import StoredRewriter, load_rewriter, load_starting_point, save_rewriter
from stylo_tf.progress import notices
from stylo_tf.text.tokens import split_forms

_FIRST = Recipe(
    steps=4200, batch_positions=768, learning_rate=0.0007, warmup_steps=60, dropout=0.0, checkpoint_steps=300
)
# Each with the paragraphs to draw from an old work: about as many as its steps read.
ROUNDS = ((_FIRST, 820), (replace(_FIRST, steps=3200, batch_positions=1536, checkpoint_steps=200, seed=1), 1500))
_ALL_PARAGRAPHS = 10_000


def passages(data: Path, old_paragraphs: int, seed: int) -> list[Passage]:
    chance, found = random.Random(seed), []
    banned = split.held_out_lines(data)
    for source, most in (dict.fromkeys(split.MODERN, _ALL_PARAGRAPHS) | {"old": old_paragraphs}).items():
        drawn = []
        for work in split.works(data, source, "training"):
            lines = [line for line in split.paragraphs(work, most, chance) if line not in banned]
            texts = split.sentences(["\n\n".join(lines)], 4, 24 if source == "wikinews" else 16)
            drawn += [(text, work.author) for text in texts]
        found += chance.sample(drawn, len(drawn))
        notices.info("%s: %d sentences", source, len(drawn))
    return [Passage(split_forms(text), author) for text, author in found]


def rounded(rewriter: StoredRewriter) -> StoredRewriter:
    """Keeps 7 of float16's 10 bits of precision, as bfloat16 does, so that the file is a quarter smaller."""
    bits = {name: weight.astype(np.float16).view(np.uint16) for name, weight in rewriter.weights.items()}
    weights = {name: ((array + 4) & 0xFFF8).view(np.float16).astype(np.float32) for name, array in bits.items()}
    return replace(rewriter, weights=weights)


def fine_tune(data: Path, start_folder: str, folder: Path, recipe: Recipe, training: Sequence[Passage]) -> None:
    from stylo_tf.models.rewriter.training import train

    start = load_starting_point(start_folder)
    start = replace(start, vocabulary=start.vocabulary.with_styles(split.MODERN))
    texts = [text for texts in split.held_out(data, "development", 120).values() for text in texts]
    development = [Passage(split_forms(text), None) for text in texts]
    examples, held_out = (
        DrawnExamples(part, Drawer(), start.vocabulary, recipe.seed) for part in (training, development)
    )
    print(train(start, examples, list(held_out), folder, recipe))


def main(_: list[str]) -> None:
    notices.setLevel(logging.INFO)
    data, start, output = Path(flags.FLAGS.data), flags.FLAGS.init_from, Path(flags.FLAGS.output_dir)
    for number, (recipe, old_paragraphs) in enumerate(ROUNDS, start=1):
        folder = output / f"round-{number}"
        fine_tune(data, start, folder, recipe, passages(data, old_paragraphs, recipe.seed))
        start = str(folder)
    save_rewriter(rounded(load_rewriter(start)), output / "shipped")


if __name__ == "__main__":
    flags.DEFINE_string("data", None, "The folder with ru-background and ru-modern.", required=True)
    flags.DEFINE_string("init_from", None, "The rewriter of the first release.", required=True)
    flags.DEFINE_string("output_dir", None, "Gets the rounds, and in shipped/ the rewriter.", required=True)
    app.run(main)
