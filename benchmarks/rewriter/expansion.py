"""How many of a held-out sentence's words come back, in the right form, from its brief.

python -m benchmarks.rewriter.expansion --data=DIR [--part=development] [--rewriter=DIR] [--outputs=FILE]
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from benchmarks.rewriter import split
from stylo_tf.briefs.plain import model_words
from stylo_tf.briefs.word_lists import FUNCTION_WORDS
from stylo_tf.briefs.writing import SentenceWriter, joined
from stylo_tf.models.rewriter import beam_search, load_rewriter
from stylo_tf.text.tokens import split_forms
from stylo_tf.text.typography import is_word

# Under constraints, the weights of the transformer and the agreement model.
WEIGHTS = {"transformer": (1.0, 0.0), "agreement": (0.0, 1.0), "both": ()}
METHODS = ("copied", "free", *WEIGHTS)


def _words(text: str) -> Counter[str]:
    return Counter(filter(is_word, model_words(text)))


def figures(references: Sequence[str], outputs: Sequence[str]) -> dict[str, float]:
    """In percent: the references' words that came back, the written words that are theirs, and whole sentences."""
    wanted, written = list(map(_words, references)), list(map(_words, outputs))
    shared = sum((ours & theirs for ours, theirs in zip(written, wanted, strict=True)), Counter[str]())
    everything = sum(wanted, Counter[str]())

    def recall(function_words: bool) -> float:
        words = [word for word in everything if (word in FUNCTION_WORDS) == function_words]
        return sum(shared[word] for word in words) / sum(everything[word] for word in words)

    shares = {
        "words": shared.total() / everything.total(),
        "content": recall(False),
        "function": recall(True),
        "precision": shared.total() / sum(words.total() for words in written),
        "whole": sum(ours == theirs for ours, theirs in zip(written, wanted, strict=True)) / len(wanted),
    }
    return {name: round(100 * share, 1) for name, share in shares.items()}


def _written(writer: SentenceWriter, briefs: Sequence, method: str) -> list[str]:
    words, vocabulary = list(map(writer.compressor.model_words, briefs)), writer.network.vocabulary
    if method == "copied":
        return [joined(brief[1:]) for brief in words]
    if method == "free":
        beams = beam_search(writer.network, list(map(vocabulary.inputs, words)), extra_pieces=15)
        return [joined(vocabulary.words(beam[0].pieces)) for beam in beams]
    return [sentences[0].text for sentences in writer.write(briefs)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--part", choices=("development", "test"), default="test")
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--rewriter")
    parser.add_argument("--kinds", nargs="+", default=["lemmas", "hinted", "keywords"])
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS)
    parser.add_argument("--outputs", type=Path, help="gets every brief and sentence, as JSON Lines")
    arguments = parser.parse_args()
    held_out, rewriter = (
        split.held_out(arguments.data, arguments.part, arguments.count),
        load_rewriter(arguments.rewriter),
    )
    sources = [source for source, texts in held_out.items() for _ in texts]
    references, records = [text for texts in held_out.values() for text in texts], []
    for method in arguments.methods:
        writer = SentenceWriter(rewriter, *WEIGHTS.get(method, ()))
        for kind in arguments.kinds:
            briefs = [writer.compressor.compress(split_forms(text), kind) for text in references]
            started = time.process_time()
            outputs = _written(writer, briefs, method)
            rate = len(briefs) / (time.process_time() - started)
            by_source = {
                source: figures(texts, outputs[sources.index(source) :][: len(texts)])["words"]
                for source, texts in held_out.items()
            }
            print(kind, method, figures(references, outputs), by_source, f"{rate:.1f} sentences/s", flush=True)
            rows = zip(sources, map(str, briefs), references, outputs, strict=True)
            names = ("source", "brief", "reference", "output")
            records += [{"kind": kind, "method": method, **dict(zip(names, row, strict=True))} for row in rows]
    if arguments.outputs:
        lines = [json.dumps(record, ensure_ascii=False) + "\n" for record in records]
        arguments.outputs.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
