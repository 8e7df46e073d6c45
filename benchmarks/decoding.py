"""How often `decode` reads a short real text rightly, in each encoding, with no byte-order mark."""

import argparse
import random
from pathlib import Path

from stylo_tf.corpus.works import find_files
from stylo_tf.errors import InputError
from stylo_tf.progress import notices
from stylo_tf.text.reading import decode, read_prose

LENGTHS = (15, 40, 150, 1000)
CASES = {
    "ru-bench/test": ("cp1251", "koi8-r", "cp866", "iso8859-5", "mac-cyrillic", "utf-16-le"),
    "pan12-I/test": ("cp1252", "cp1251", "utf-16-le"),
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


def _is_right(data: bytes, encoding: str) -> bool:
    try:
        return decode(data, "snippet") == data.decode(encoding)
    except InputError:
        return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds ru-bench/ and pan12-I/")
    parser.add_argument("--snippets", type=int, default=1000, help="for each cell")
    arguments = parser.parse_args()
    notices.disabled = True
    print(f"{'% right, by length':36}" + "".join(f"{length:>8}" for length in LENGTHS) + "  40, capitals")
    for corpus, encodings in CASES.items():
        texts = [read_prose(path) for path in find_files([arguments.data / corpus])]
        for encoding in encodings:
            print(f"{corpus:24}{encoding:12}", end="")
            for length, capitals in [*((length, False) for length in LENGTHS), (40, True)]:
                snippets = _snippets(texts, encoding, length, arguments.snippets, capitals)
                print(f"{100 * sum(_is_right(data, encoding) for data in snippets) / len(snippets):8.1f}", end="")
            print()


if __name__ == "__main__":
    main()
