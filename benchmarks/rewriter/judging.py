"""The share of edits that the rewriter drops: of three kinds of bad ones, and of those that the engine offers."""

import argparse
import csv
import random
import time
from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path

from benchmarks.rewriter.sentences import held_out
from stylo_tf.anonymization.engine.pipeline import Engine
from stylo_tf.anonymization.engine.statistics.background import load_background
from stylo_tf.anonymization.pricing.judging import Rewording, rewording, unnatural
from stylo_tf.anonymization.ru import DATED_BACKGROUND, RUSSIAN
from stylo_tf.anonymization.ru.context import Context
from stylo_tf.anonymization.ru.syntax.inflection import form_of
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.anonymization.ru.syntax.seams import replace
from stylo_tf.briefs.plain import model_words
from stylo_tf.models.rewriter import Network, load_rewriter
from stylo_tf.text.morphology import load_morphology


def _ungrammatical(folder: Path) -> Iterator[Rewording]:
    for file in sorted(folder.glob("*.csv")):
        with file.open(encoding="utf-8", newline="") as stream:
            for row in islice(csv.DictReader(stream), 25):
                yield Rewording.between(model_words(row["source_sentence"]), model_words(row["target_sentence"]))


def _swaps(context: Context) -> Iterator[Rewording]:
    for left, right in pairwise(context.passage.words):
        if not left.is_mark and not right.is_mark:
            yield rewording(context.passage, [replace(left, right, f"{right.text} {left.text}")])


def _thesaurus(path: Path) -> dict[str, list[str]]:
    lines = [line.split("|") for line in path.read_text(encoding="utf-8-sig").splitlines()]
    return {head[0]: entry[1:] for head, entry in pairwise(lines) if entry[0] == "(синоним)"}


def _synonyms(context: Context, thesaurus: dict[str, list[str]]) -> Iterator[Rewording]:
    for word in context.passage.words:
        for lemma in thesaurus.get(word.lemma, ()):
            form = context.inflector.inflect(lemma, form_of(word.readings[0]))
            if form and form.word != word.form:
                yield rewording(context.passage, [replace(word, word, form.word)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds ru-bench/, ru-grammar/ and ru-lexicons/")
    parser.add_argument("--rewriter", type=Path)
    parser.add_argument("--edits", type=int, default=300, help="at most so many of each kind")
    arguments = parser.parse_args()
    network, engine = (
        Network(load_rewriter(arguments.rewriter)),
        Engine(RUSSIAN, load_background(DATED_BACKGROUND), load_morphology()),
    )
    text = "\n\n".join(one for half in held_out(arguments.data, 300).values() for one in half)
    parsed = ParsedText(text, engine.morphology)
    contexts = [Context.of(parsed, passage, engine.background.usage) for passage in parsed.passages()]
    thesaurus = _thesaurus(arguments.data / "ru-lexicons" / "abramov" / "th_ru_RU_v2.dat")
    kinds = {
        "two neighbours swapped": [change for context in contexts for change in _swaps(context)],
        "unvetted dictionary synonyms": [change for context in contexts for change in _synonyms(context, thesaurus)],
        "errors of agreement and government": list(_ungrammatical(arguments.data / "ru-grammar" / "rublimp")),
        "the engine's": [
            rewording(some.passage, edit.patches) for some in engine.choices(parsed) for edit in some.edits
        ],
    }
    for kind, changes in kinds.items():
        drawn, started = random.Random(0).sample(changes, min(arguments.edits, len(changes))), time.process_time()
        share = unnatural(network, drawn).mean()
        speed = len(drawn) / (time.process_time() - started)
        print(f"{kind}: {share:.1%} of {len(drawn)} dropped, {speed:.0f} a CPU second")


if __name__ == "__main__":
    main()
