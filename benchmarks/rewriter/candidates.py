"""How many held-out sentences get a candidate through the guards, and what the rewriter costs beside the parser."""

import argparse
import random
import time
from pathlib import Path

from benchmarks.rewriter.sentences import held_out
from stylo_tf.anonymization.engine.edits import Edit, apply_patches
from stylo_tf.anonymization.engine.guards import Guards
from stylo_tf.anonymization.engine.pipeline import Engine
from stylo_tf.anonymization.engine.selection import STRENGTHS
from stylo_tf.anonymization.engine.statistics.background import load_background
from stylo_tf.anonymization.pricing import Rewriter
from stylo_tf.anonymization.ru import DATED_BACKGROUND, RUSSIAN
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.text.morphology import load_morphology


def _measure(name: str, sentences: list[str], engine: Engine, rewriter: Rewriter, shown: int) -> None:
    parsed = ParsedText("\n\n".join(sentences), engine.morphology)
    started = time.process_time()
    contexts = list(engine.contexts(parsed))
    parsing = time.process_time() - started
    proposed = [list(rewriter.propose(context)) for context in contexts]
    searching = time.process_time() - started - parsing
    found: list[tuple[int, Edit]] = []
    for context, edits in zip(contexts, proposed, strict=True):
        guards = Guards(parsed, context.passage)
        passing = (edit for edit in edits if guards.admits(edit) and guards.reads_cleanly(edit, []))
        found += [(parsed.text.count("\n\n", 0, edit.patches[0].start), edit) for edit in passing]
    print(f"{name}, {len(sentences)} sentences")
    for kind, some in (("any candidate", found), ("another order", [one for one in found if not one[1].lemmas])):
        for level, strength in STRENGTHS.items():
            numbers = [number for number, edit in some if edit.cost <= strength.highest_cost]
            share, rate = len(set(numbers)) / len(sentences), 1000 * len(numbers) / parsed.tokens.word_count()
            print(f"  {kind}, {level}: {share:.1%} of sentences, {rate:.0f} candidates in 1,000 words")
    speed = parsed.tokens.word_count() / searching
    print(f"  {speed:.0f} words a CPU second, {searching / parsing:.1f} times the parser's time")
    for number, edit in random.Random(0).sample(found, min(shown, len(found))):
        rewritten = apply_patches(parsed.text, edit.patches).split("\n\n")[number]
        print(f"  {edit.cost:.1f}\t{sentences[number]}\n\t{rewritten}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds ru-bench/ and ru-grammar/")
    parser.add_argument("--rewriter", type=Path)
    parser.add_argument("--sentences", type=int, default=600)
    parser.add_argument("--show", type=int, default=0, help="print so many random candidates of each half")
    arguments = parser.parse_args()
    engine = Engine(RUSSIAN, load_background(DATED_BACKGROUND), load_morphology())
    rewriter = Rewriter(arguments.rewriter, max(strength.highest_cost for strength in STRENGTHS.values()))
    for name, sentences in held_out(arguments.data, arguments.sentences).items():
        _measure(name, sentences, engine, rewriter, arguments.show)


if __name__ == "__main__":
    main()
