"""Shows the edits that the lexicon and the rules offer on real text, commonest first, so that they can be vetted.

`collect` parses texts once and stores the candidates; `show` lists them with examples.
"""

import argparse
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from stylo_tf.anonymization.engine.choices import Choices
from stylo_tf.anonymization.engine.edits import Edit, apply_patches
from stylo_tf.anonymization.engine.pipeline import Engine
from stylo_tf.anonymization.engine.selection import STRENGTHS
from stylo_tf.anonymization.engine.statistics.background import load_background
from stylo_tf.anonymization.ru import DATED_BACKGROUND, RUSSIAN
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.text.morphology import load_morphology
from stylo_tf.text.reading import read_prose

_CONTEXT_TOKENS = 6


def offered_words(choices: Choices, with_marks: bool = False) -> set[int]:
    """The words that some edit within reach of `standard` replaces, drops or moves, or puts a word beside.

    With `with_marks`, a mark that can change counts for the word before it.
    """
    words, offered = choices.passage.words, set()
    for edit in choices.edits:
        if edit.cost <= STRENGTHS["standard"].highest_cost and (with_marks or edit.family != "punctuation"):
            covered = {at for patch in edit.patches for at in range(patch.first, patch.last) if not words[at].is_mark}
            offered |= covered or {max(edit.patches[0].first - 1, 0)}
    return {at for at in offered if not words[at].is_mark}


def _example(edit: Edit, choices: Choices) -> str:
    words, text = choices.passage.words, choices.passage.text
    marked = [patch._replace(text=f"[{text[patch.start : patch.end]}→{patch.text}]") for patch in edit.patches]
    first = words[max(edit.patches[0].first - _CONTEXT_TOKENS, 0)]
    last = words[min(edit.patches[-1].last + _CONTEXT_TOKENS, len(words) - 1)]
    return " ".join(apply_patches(text, marked, first.start, last.end).split())


def _all_choices(files: list[Path]) -> Iterator[Choices]:
    engine = Engine(RUSSIAN, load_background(DATED_BACKGROUND), load_morphology())
    for file in files:
        yield from engine.choices(ParsedText(read_prose(file), engine.morphology))


def collect(arguments: argparse.Namespace) -> None:
    examples, bare = defaultdict(list), Counter[str]()
    words = covered = 0
    for choices in _all_choices(arguments.files):
        offered = offered_words(choices)
        words, covered = words + choices.word_count, covered + len(offered)
        bare.update(w.lemma for w in choices.passage.words if not (w.is_mark or w.is_name or w.index in offered))
        for edit in choices.edits:
            examples[f"{edit.family}: {edit.rule}"].append(_example(edit, choices))
    arguments.store.write_text(json.dumps({"examples": examples, "bare": bare}, ensure_ascii=False), encoding="utf-8")
    print(f"{words:,} words, {covered / words:.1%} with an alternative")


def show(arguments: argparse.Namespace) -> None:
    stored = json.loads(arguments.store.read_text(encoding="utf-8"))
    if arguments.bare:
        print(*(f"{lemma} {count}" for lemma, count in Counter(stored["bare"]).most_common(arguments.top)), sep=", ")
        return
    matching = [item for item in stored["examples"].items() if re.search(arguments.match, item[0])]
    for rule, examples in sorted(matching, key=lambda item: -len(item[1]))[arguments.skip : arguments.top]:
        print(f"## {rule} ({len(examples)})")
        print(*random.Random(arguments.seed).sample(examples, min(arguments.examples, len(examples))), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    collecting, showing = commands.add_parser("collect"), commands.add_parser("show")
    for subparser, run in ((collecting, collect), (showing, show)):
        subparser.add_argument("store", type=Path, help="a scratch JSON file")
        subparser.set_defaults(run=run)
    collecting.add_argument("files", type=Path, nargs="+")
    showing.add_argument("--match", default="", help="a regular expression for the rule's name, such as verbs_")
    showing.add_argument("--bare", action="store_true", help="list the commonest lemmas left with no alternative")
    for flag, default in (("--skip", 0), ("--top", 50), ("--examples", 5), ("--seed", 0)):
        showing.add_argument(flag, type=int, default=default)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
