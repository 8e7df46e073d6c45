"""Time and memory of the readers and the front end as their input grows fourfold, and of refusals past the limits.

Each figure comes from a process of its own. Needs Linux or macOS.
"""

import argparse
import csv
import html
import multiprocessing
import re
import resource
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

from stylo_tf.corpus.works import find_works
from stylo_tf.errors import InputError
from stylo_tf.text.formats.limits import MB
from stylo_tf.text.reading import read_prose


def _write(path: Path, paragraphs: list[str]) -> None:
    escaped = map(html.escape, paragraphs)
    if path.suffix == ".docx":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            body = "".join(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in escaped)
            archive.writestr("word/document.xml", f"<w:body>{body}</w:body>")
    elif path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows(
                [("author", "text"), *((row % 1000, text) for row, text in enumerate(paragraphs))]
            )
    elif path.suffix == ".html":
        path.write_text("".join(f"<p>{text}</p>" for text in escaped), encoding="utf-8")
    elif path.stem == "unpunctuated":
        path.write_text(re.sub(r"\W+", " ", " ".join(paragraphs)), encoding="utf-8")
    else:
        path.write_text("\n\n".join(paragraphs), encoding="utf-8")


def _prepare(path: Path, novels: Path, size: int) -> None:
    text = "\n\n".join(work.read() for work in find_works(novels))
    _write(path, (text * (size // len(text) + 1))[:size].split("\n\n"))


def _prepare_bomb(path: Path) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive, archive.open("word/document.xml", "w") as member:
        for _ in range(500):
            member.write(b" " * MB)


def _measure(path: Path) -> None:
    started, outcome = time.process_time(), ""
    try:
        texts = [work.read() for work in find_works(path)] if path.suffix == ".csv" else [read_prose(path)]
    except InputError as error:
        texts, outcome = [], error.cause
    if path.stem == "unpunctuated":
        from stylo_tf.text.tagging import load_tagger
        from stylo_tf.text.tokens import tokenize

        tagger = load_tagger("en")
        started, outcome = time.process_time(), "text to tags"
        tagger.tag(tokenize(texts[0]))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (MB if sys.platform == "darwin" else 1024)
    seconds, size = time.process_time() - started, path.stat().st_size / MB
    print(f"{path.name:18}{size:8.1f} MB {seconds:7.2f} s {peak:6.0f} MB at the peak  {outcome}", flush=True)


def _apart(function: Callable[..., None], *arguments: object) -> None:
    process = multiprocessing.get_context("spawn").Process(target=function, args=arguments)
    process.start()
    process.join()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds british-fiction/")
    novels = parser.parse_args().data / "british-fiction"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file in ("novel.txt", "novel.md", "novel.html", "novel.docx", "1000-authors.csv", "unpunctuated.txt"):
            for size in (3 * MB, 12 * MB) if file.endswith(".md") else (5 * MB, 20 * MB):
                _apart(_prepare, folder / file, novels, size)
                _apart(_measure, folder / file)
        with (folder / "huge.txt").open("wb") as stream:
            stream.truncate(4096 * MB)
        _apart(_prepare_bomb, folder / "bomb.docx")
        for file in ("huge.txt", "bomb.docx"):
            _apart(_measure, folder / file)


if __name__ == "__main__":
    main()
