"""How closely an export follows `attribute`, in a process that cannot import this package, and how fast it answers.

python -m benchmarks.serving --model MODEL --texts DIR
"""

import argparse
import json
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.speed_processes import STYLO_TF, run
from stylo_tf.attribution import attribute, attribute_text, load_model
from stylo_tf.corpus.sampling import evenly
from stylo_tf.corpus.works import find_files
from stylo_tf.text.reading import read_editable

_LENGTHS, _PASSAGES_OF_A_LENGTH = (100, 500, 2000, 8000), (200, 200, 100, 20)
_SERVER = """
import json, sys, time
sys.modules["stylo_tf"] = None
import tensorflow as tf
model = tf.saved_model.load(sys.argv[1])
serve, results = model.signatures["serving_default"], []
for texts in json.load(open(sys.argv[2])):
    serve(text=tf.constant(texts[:1]))
    started = time.process_time()
    for text in texts[:20]:
        serve(text=tf.constant([text]))
    between = time.process_time()
    answers = {name: values.numpy().tolist() for name, values in serve(text=tf.constant(texts)).items()}
    results.append(answers | {"one": (between - started) / 20, "all": time.process_time() - between})
print(json.dumps(results, default=bytes.decode))
"""


def _passages(texts: list[list[str]], words: int, count: int) -> list[str]:
    """Cut at spaces, so they keep the files' line ends, and may start in the middle of a sentence."""
    starts = [(text, start) for text in texts for start in range(0, max(len(text) - words, 1), words)]
    return [
        " ".join(text[start : start + words]) for text, start in map(starts.__getitem__, evenly(len(starts), count))
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", required=True)
    parser.add_argument("--texts", required=True)
    arguments = parser.parse_args()
    model, texts = (
        load_model(arguments.model),
        [read_editable(path).split(" ") for path in find_files([arguments.texts])],
    )
    batches = [_passages(texts, *size) for size in zip(_LENGTHS, _PASSAGES_OF_A_LENGTH, strict=True)]
    with tempfile.TemporaryDirectory() as folder:
        exporting = run(*STYLO_TF, "export", f"--model={arguments.model}", f"--export_dir={folder}")
        megabytes = sum(path.stat().st_size for path in Path(folder).rglob("*")) / 1e6
        Path(folder, "requests.json").write_text(json.dumps(batches), encoding="utf-8")
        served = json.loads(run(sys.executable, "-c", _SERVER, Path(folder, "1"), Path(folder, "requests.json")).output)
    print(f"{exporting.output}\nExported in {exporting.cpu:.0f} s, {megabytes:.0f} MB")
    attribute_text(model, batches[0][0])
    for words, passages, found in zip(_LENGTHS, batches, served, strict=True):
        started = time.process_time()
        expected = attribute(model, passages)
        seconds = time.process_time() - started
        rows = zip(expected, found["author"], found["verdict"], strict=True)
        same = sum((own.author, own.verdict) == (author, verdict) for own, author, verdict in rows)
        gaps = np.abs(
            np.array([[own.probabilities[name] for name in model.authors] for own in expected]) - found["probabilities"]
        )
        print(
            f"{words:5} words: same author and verdict for {same} of {len(passages)}, "
            f"probabilities within {gaps.max():.1e}; {1000 * found['one']:.0f} ms for one, "
            f"{len(passages) / found['all']:.0f} a second in a batch, "
            f"{seconds / found['all']:.1f} times as many as Python"
        )


if __name__ == "__main__":
    main()
