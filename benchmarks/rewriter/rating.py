"""A sheet for rating sentences blind, and its score.

python -m benchmarks.rewriter.rating --data=DIR --outputs=FILE --sheet=FILE --key=FILE
python -m benchmarks.rewriter.rating --key=FILE --answers=FILE
"""

import argparse
import json
import random
import re
from collections import defaultdict
from pathlib import Path

from benchmarks.rewriter import split
from stylo_tf.briefs.compressed import Compressor
from stylo_tf.briefs.restating import Restater
from stylo_tf.briefs.writing import joined
from stylo_tf.models.rewriter import Network, load_rewriter
from stylo_tf.text.morphology import load_morphology
from stylo_tf.text.tokens import split_forms

_QUESTION = """Is each sentence grammatical Russian: right agreement, cases and prepositions, a possible word order,
and no necessary word missing? Ignore commas, ё, dated words, and whether it is true.
Answer a line each: `12 yes` or `12 no`.
"""
_CONTROLS = 40


def _controls(data: Path) -> list[tuple[str, str]]:
    """Real sentences, and bare briefs."""
    compressor = Compressor(load_morphology())
    texts = [text for texts in split.held_out(data, "development", _CONTROLS).values() for text in texts]
    briefs = [compressor.compress(split_forms(text), "hinted") for text in texts[1::2]]
    bare = [joined(compressor.model_words(brief)[1:]) for brief in briefs]
    return [*(("control: real", text) for text in texts[::2]), *(("control: bare brief", text) for text in bare)]


def write_sheet(data: Path, outputs: Path, sheet: Path, key: Path) -> None:
    records = map(json.loads, outputs.read_text(encoding="utf-8").splitlines())
    hinted = [record for record in records if (record["kind"], record["method"]) == ("hinted", "both")]
    others = [text for texts in split.held_out(data, "development").values() for text in texts]
    restated = Restater(Network(load_rewriter()), load_morphology())(others)
    items = [(f"hinted: {record['source']}", record["output"]) for record in hinted]
    items += [*_controls(data), *(("restated", drafts[0]) for drafts in restated if drafts)]
    random.Random(0).shuffle(items)
    lines = (f"{number}. {text}\n" for number, (_, text) in enumerate(items, start=1))
    sheet.write_text(f"{_QUESTION}\n{''.join(lines)}", encoding="utf-8")
    key.write_text("".join(f"{group}\n" for group, _ in items), encoding="utf-8")


def print_score(key: Path, answers: Path) -> None:
    groups, verdicts = key.read_text(encoding="utf-8").splitlines(), defaultdict(list)
    for number, answer in re.findall(r"(?im)^(\d+)\W+(yes|no)\b", answers.read_text(encoding="utf-8")):
        group = groups[int(number) - 1]
        for name in {group, "hinted" if group.startswith("hinted") else group}:
            verdicts[name].append(answer.lower() == "yes")
    for name, found in sorted(verdicts.items()):
        print(f"{name}: {sum(found)} of {len(found)} grammatical ({sum(found) / len(found):.0%})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for flag in ("data", "outputs", "sheet", "answers"):
        parser.add_argument(f"--{flag}", type=Path)
    parser.add_argument("--key", type=Path, required=True)
    arguments = parser.parse_args()
    if arguments.answers:
        print_score(arguments.key, arguments.answers)
    else:
        write_sheet(arguments.data, arguments.outputs, arguments.sheet, arguments.key)
