"""How many held-out sentences get a candidate through the guards, and what the search costs beside the parser."""

import argparse
import random
import time
from pathlib import Path

from benchmarks.rewriter.sentences import held_out
from stylo_tf.anonymization.edits.base import apply_patches
from stylo_tf.anonymization.engine import Engine
from stylo_tf.anonymization.guards import Guards
from stylo_tf.anonymization.rewriter import Rewriter
from stylo_tf.anonymization.selection import STRENGTHS
from stylo_tf.anonymization.statistics.background import load_background
from stylo_tf.anonymization.syntax.parser import ParsedText
from stylo_tf.text.morphology import load_morphology


def _measure(name: str, sentences: list[str], engine: Engine, rewriter: Rewriter, shown: int) -> None:
    parsed = ParsedText("\n\n".join(sentences), engine.morphology)
    started = time.process_time()
    contexts = list(engine.contexts(parsed))
    parsing = time.process_time() - started
    proposed = [list(rewriter.propose(context)) for context in contexts]
    searching = time.process_time() - started - parsing
    cheapest: dict[int, float] = {}
    lines = []
    for context, edits in zip(contexts, proposed, strict=True):
        guards = Guards(parsed, context.passage)
        for edit in edits:
            if guards.admits(edit) and guards.reads_cleanly(edit, []):
                number = parsed.text.count("\n\n", 0, edit.patches[0].start)
                cheapest[number] = min(edit.cost, cheapest.get(number, edit.cost))
                rewritten = apply_patches(parsed.text, edit.patches).split("\n\n")[number]
                lines.append(f"  {edit.cost:.1f}\t{sentences[number]}\n\t{rewritten}")
    shares = (
        f"{level} {sum(cost <= strength.highest_cost for cost in cheapest.values()) / len(sentences):.1%}"
        for level, strength in STRENGTHS.items()
    )
    print(f"{name}, {len(sentences)} sentences with a candidate: {', '.join(shares)}")
    speed = parsed.tokens.word_count() / searching
    print(f"  {speed:.0f} words a CPU second, {searching / parsing:.1f} times the parser's time")
    print(*random.Random(0).sample(lines, min(shown, len(lines))), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds ru-bench/ and ru-grammar/")
    parser.add_argument("--rewriter", type=Path)
    parser.add_argument("--sentences", type=int, default=600)
    parser.add_argument("--show", type=int, default=0, help="print so many random candidates of each half")
    arguments = parser.parse_args()
    engine = Engine(load_background(), load_morphology())
    rewriter = Rewriter(arguments.rewriter, max(strength.highest_cost for strength in STRENGTHS.values()))
    for name, sentences in held_out(arguments.data, arguments.sentences).items():
        _measure(name, sentences, engine, rewriter, arguments.show)


if __name__ == "__main__":
    main()
