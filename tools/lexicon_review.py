"""Shows what the lexicon and the rules offer on real texts, and how often it is chosen, so that it can be vetted."""

import argparse
import random
import re
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from stylo_tf.anonymization import Anonymizer
from stylo_tf.anonymization.engine.edits import Edit, apply_patches
from stylo_tf.anonymization.engine.selection import STRENGTHS, select_edits
from stylo_tf.anonymization.engine.sentence import Passage
from stylo_tf.text.reading import read_prose

_CONTEXT_TOKENS = 6


def _example(edit: Edit, passage: Passage) -> str:
    words, text = passage.words, passage.text
    marked = [patch._replace(text=f"[{text[patch.start : patch.end]}→{patch.text}]") for patch in edit.patches]
    first = words[max(edit.patches[0].first - _CONTEXT_TOKENS, 0)]
    last = words[min(edit.patches[-1].last + _CONTEXT_TOKENS, len(words) - 1)]
    return " ".join(apply_patches(text, marked, first.start, last.end).split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--match", default="", help="a regular expression for the rule's name, such as ^verbs")
    parser.add_argument("--examples", type=int, default=5, help="at most so many for each rule")
    arguments = parser.parse_args()
    anonymizer, strength = Anonymizer(), STRENGTHS["standard"]
    examples, chosen = defaultdict(list), Counter[str]()
    for file in arguments.files:
        plan = anonymizer.prepare(read_prose(file), file)
        _, levelled = plan.level(plan.parsed.text, strength)
        for choices in plan.engine.choices(levelled):
            chosen.update(edit.rule for edit in select_edits(choices, plan.guide, strength, np.random.default_rng(0)))
            for edit in choices.edits:
                examples[edit.rule].append(_example(edit, choices.passage))
    for rule, found in sorted(examples.items(), key=lambda item: -len(item[1])):
        if re.search(arguments.match, rule):
            print(f"## {rule}: {len(found)} offered, {chosen[rule]} chosen")
            print(*random.Random(0).sample(found, min(arguments.examples, len(found))), sep="\n")


if __name__ == "__main__":
    main()
