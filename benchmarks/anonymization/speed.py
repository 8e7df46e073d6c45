"""Speed and memory of the `anonymize` command on one core, start-up included, and the width of its choice."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.anonymization.samples import cut, load_split, take_samples
from stylo_tf.anonymization.engine.choices import Choices
from stylo_tf.anonymization.engine.pipeline import Engine
from stylo_tf.anonymization.engine.selection import STRENGTHS
from stylo_tf.anonymization.engine.statistics.background import load_background
from stylo_tf.anonymization.ru import DATED_BACKGROUND, RUSSIAN
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.reports.tables import text_table
from stylo_tf.text.morphology import load_morphology

# The peer: what any tool must spend to tag and parse the same text with natasha.
_PEER = """
import sys, natasha as n
embedding, document = n.NewsEmbedding(), n.Doc(open(sys.argv[1], encoding="utf-8").read())
document.segment(n.Segmenter())
document.tag_morph(n.NewsMorphTagger(embedding))
document.parse_syntax(n.NewsSyntaxParser(embedding))
"""


def _measure(*arguments: object) -> tuple[float, int]:
    """Processor seconds, and peak megabytes."""
    command = [sys.executable, *map(str, arguments)]
    environment = {**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"Failed: {command}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


def offered_words(choices: Choices, with_marks: bool = False) -> set[int]:
    """The words that some edit within reach of `standard` replaces, drops or moves, or puts a word beside.

    With `with_marks`, a mark that can change counts for the word before it.
    """
    words, offered = choices.passage.words, set()
    for edit in choices.edits:
        if edit.cost <= STRENGTHS["standard"].highest_cost and (with_marks or edit.family.name != "punctuation"):
            covered = {at for patch in edit.patches for at in range(patch.first, patch.last) if not words[at].is_mark}
            offered |= covered or {max(edit.patches[0].first - 1, 0)}
    return {at for at in offered if not words[at].is_mark}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    split = load_split(data, "test")
    novel, rows = "\n\n".join(split.known["Dostoevsky"]), []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "text.txt"
        for words, rewriter in ((300, "none"), (10_000, "none"), (100_000, "none"), (5000, "shipped")):
            path.write_text(cut(novel, words)[0], encoding="utf-8")
            seconds, megabytes = _measure("-m", "stylo_tf", "anonymize", path, f"--rewriter={rewriter}")
            peer, _ = _measure("-c", _PEER, path)
            rows.append([words, rewriter, f"{seconds:.1f}", round(words / seconds), megabytes, f"{seconds / peer:.1f}"])
    print(text_table(["words", "rewriter", "seconds", "words/s", "MB", "times natasha's time"], rows))

    engine = Engine(RUSSIAN, load_background(DATED_BACKGROUND), load_morphology())
    texts = {"ru-bench": [sample.text for sample in take_samples(split.questioned, 500, 1)]}
    texts["examples/post.txt"] = [(Path(__file__).parents[2] / "examples" / "post.txt").read_text(encoding="utf-8")]
    for name, some in texts.items():
        choices = [one for text in some for one in engine.choices(ParsedText(text, engine.morphology))]
        words = sum(one.word_count for one in choices)
        bare, marked = (sum(len(offered_words(one, marks)) for one in choices) / words for marks in (False, True))
        print(f"{name}: {bare:.1%} of words have an alternative; {marked:.1%} counting a word before a mark that has")


if __name__ == "__main__":
    main()
