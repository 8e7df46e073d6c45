"""Speed and memory of the `anonymize` command on one core, start-up included."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.anonymization.samples import cut
from stylo_tf.reports.tables import text_table
from stylo_tf.text.reading import read_prose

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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--repeats", type=int, default=3, help="of the page; the quickest counts")
    arguments = parser.parse_args()
    threads, novel = (
        "\n\n".join(map(read_prose, sorted((arguments.data / folder).iterdir())))
        for folder in ("ru-threads/a008", "ru-bench/train/Dostoevsky")
    )
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "text.txt"
        for name, text, words in (("post", threads, 300), ("posts", threads, 3000), ("novel", novel, 10_000)):
            path.write_text(cut(text, words)[0], encoding="utf-8")
            runs = range(arguments.repeats if name == "post" else 1)
            ours, peers = zip(
                *((_measure("-m", "stylo_tf", "anonymize", path), _measure("-c", _PEER, path)) for _ in runs),
                strict=True,
            )
            (seconds, megabytes), (peer, _) = min(ours), min(peers)
            rows.append([name, words, f"{seconds:.1f}", megabytes, f"{seconds / peer:.1f}"])
    print(text_table(["text", "words", "seconds", "MB", "times natasha's time"], rows))


if __name__ == "__main__":
    main()
