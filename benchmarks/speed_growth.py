"""CPU time and peak memory of whole commands, as the corpus, the number of authors and an unpunctuated text grow.

Copies of a novel have their words shuffled in fours, so that they share no text. Needs Linux or macOS.
"""

import argparse
import json
import random
import re
import tempfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from benchmarks.speed_processes import STYLO_TF, run
from stylo_tf.atomic import write_text
from stylo_tf.corpus.works import find_works

_WORKS_PER_AUTHOR, _WORDS_PER_WORK = 3, 400


def _shuffled(words: list[str], seed: int) -> str:
    shuffler = random.Random(seed)
    return " ".join(word for _, word in sorted((at // 4 + shuffler.random(), word) for at, word in enumerate(words)))


def _command(label: str, *arguments: object) -> str:
    done = run(*STYLO_TF, *arguments)
    print(f"{label:34}{arguments[0]!s:10}{done.cpu:7.1f} s {done.megabytes:6.0f} MB", flush=True)
    return done.output


def _train_and_attribute(label: str, folder: Path, architecture: str) -> None:
    model, label = f"--model={folder / 'model'}", f"{label}, {architecture}"
    _command(label, "train", f"--corpus={folder / 'train'}", model, f"--architecture={architecture}")
    answers = json.loads(_command(label, "attribute", model, "--format=json", folder / "test"))
    right = sum(Path(answer["file"]).parent.name == answer["author"] for answer in answers)
    print(f"{label:34}{right} of {len(answers)} right", flush=True)


def corpus(data: Path, scratch: Path, architecture: str) -> None:
    for times in (1, 10):
        for split in ("train", "test"):
            for work in find_works(data / "pan12-I" / split):
                for copy in range(times):
                    path = scratch / split / work.author / f"{copy}-{work.title}"
                    write_text(path, _shuffled(work.read().split(), copy))
        _train_and_attribute(f"PAN 2012 × {times}", scratch, architecture)


def _passages(novels: Path, words: int) -> Iterator[list[str]]:
    for work in cycle(find_works(novels)):
        own = work.read().split()
        yield from (own[at : at + words] for at in range(0, len(own) - words, words))


def write_authors(data: Path, scratch: Path, count: int) -> None:
    """An "author" is a stretch of a novel."""
    stretches = _passages(data / "pan12-I" / "train", (_WORKS_PER_AUTHOR + 1) * _WORDS_PER_WORK)
    for author, words in enumerate(islice(stretches, count)):
        for work in range(_WORKS_PER_AUTHOR + 1):
            path = scratch / ("train" if work else "test") / str(author) / f"{work}.txt"
            write_text(path, " ".join(words[work * _WORDS_PER_WORK :][:_WORDS_PER_WORK]))


def authors(data: Path, scratch: Path, architecture: str) -> None:
    for count in (250, 1000):
        write_authors(data, scratch, count)
        _train_and_attribute(f"{count:,} authors", scratch, architecture)


def _write_unpunctuated(path: Path, novels: Path, size: int) -> None:
    with path.open("wb") as stream:
        for words in _passages(novels, 1000):
            stream.write(re.sub(r"[\W_]+", " ", " ".join(words) + " ").encode())
            if stream.tell() >= size:
                return


def unpunctuated(data: Path, scratch: Path, architecture: str) -> None:
    model, text = f"--model={scratch / 'model'}", scratch / "text.txt"
    write_authors(data, scratch, 3)
    run(*STYLO_TF, "train", f"--corpus={scratch / 'train'}", model, f"--architecture={architecture}")
    for megabytes in (1.25, 5):
        label = f"{megabytes} MB with no punctuation"
        _write_unpunctuated(text, data / "pan12-I" / "test", int(megabytes * 2**20))
        _command(label, "attribute", model, text, f"--report={scratch / 'report.html'}")
        _write_unpunctuated(text, data / "ru-bench" / "test", int(megabytes * 2**20))
        _command(label, "profile", text)
        _command(label, "anonymize", text, f"--output={scratch / 'rewritten.txt'}")


PARTS = {"corpus": corpus, "authors": authors, "unpunctuated": unpunctuated}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds pan12-I/ and ru-bench/")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--architecture", default="ensemble")
    arguments = parser.parse_args()
    for part in arguments.parts:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[part](arguments.data, Path(scratch), arguments.architecture)


if __name__ == "__main__":
    main()
