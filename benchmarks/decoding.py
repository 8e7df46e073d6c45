"""How often `decode` reads a short real text rightly, in each encoding, with no byte-order mark."""

import argparse
import random
from collections import Counter
from logging import NullHandler
from logging.handlers import BufferingHandler
from pathlib import Path

from stylo_tf.corpus.works import find_files
from stylo_tf.errors import InputError
from stylo_tf.progress import notices
from stylo_tf.text.reading import decode, read_prose

LENGTHS = (15, 40, 150, 1000)
CASES = {
    "ru-bench/test": ("cp1251", "koi8-r", "cp866", "iso8859-5", "mac-cyrillic", "utf-16-le"),
    "pan12-I/test": ("cp1252", "utf-16-le"),
}


def _snippets(texts: list[str], encoding: str, length: int, count: int, capitals: bool) -> list[bytes]:
    """Only those that plain ASCII would not do for."""
    generator = random.Random(0)
    found: list[bytes] = []
    while len(found) < count:
        text = generator.choice(texts)
        start = generator.randrange(len(text) - length)
        snippet = text[start : start + length]
        data = (snippet.upper() if capitals else snippet).encode(encoding, "ignore")
        if snippet.strip() and (not data.isascii() or b"\0" in data):
            found.append(data)
    return found


def _outcome(data: bytes, encoding: str) -> str:
    """A wrong text is "silent" if no warning came with it."""
    warnings = BufferingHandler(10)
    notices.addHandler(warnings)
    try:
        return "right" if decode(data, "snippet") == data.decode(encoding) else "told" if warnings.buffer else "silent"
    except InputError:
        return "told"
    finally:
        notices.removeHandler(warnings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds ru-bench/ and pan12-I/")
    parser.add_argument("--snippets", type=int, default=300, help="for each cell")
    arguments = parser.parse_args()
    notices.propagate = False
    notices.addHandler(NullHandler())
    print(
        f"{'% right (silently wrong), by length':36}"
        + "".join(f"{length:>14}" for length in LENGTHS)
        + "  40, capitals"
    )
    for corpus, encodings in CASES.items():
        texts = [read_prose(path) for path in find_files([arguments.data / corpus])]
        for encoding in encodings:
            print(f"{corpus:24}{encoding:12}", end="")
            for length, capitals in [*((length, False) for length in LENGTHS), (40, True)]:
                snippets = _snippets(texts, encoding, length, arguments.snippets, capitals)
                outcomes = Counter(_outcome(data, encoding) for data in snippets)
                right, silent = (100 * outcomes[name] / len(snippets) for name in ("right", "silent"))
                print(f"{right:7.1f} ({silent:4.1f})", end="")
            print()


if __name__ == "__main__":
    main()
