"""How closely an exported English attributor follows the same network in Python, and at what cost.

python -m benchmarks.serving --model MODEL --texts DIR
"""

import argparse
import tempfile
import time
from dataclasses import replace

from stylo_tf.attribution import attribute_text, load_model
from stylo_tf.corpus.works import find_files
from stylo_tf.serving import export
from stylo_tf.serving.runtime import import_tensorflow
from stylo_tf.text.reading import read_prose

# Short passages show differences that a whole novel's average would hide.
PASSAGE_CHARACTERS, PASSAGES_PER_TEXT = 1500, 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", required=True)
    parser.add_argument("--texts", required=True)
    arguments = parser.parse_args()
    model, tf = load_model(arguments.model), import_tensorflow()
    with tempfile.TemporaryDirectory() as folder:
        served = tf.saved_model.load(str(export(model, folder).folder))
    assert model.network is not None and model.network_calibration is not None
    alone = replace(model, members={"network": model.network}, calibration=model.network_calibration)
    wholes = [read_prose(path) for path in find_files([arguments.texts])]
    starts = [(text, len(text) * at // PASSAGES_PER_TEXT) for text in wholes for at in range(PASSAGES_PER_TEXT)]
    passages = [text[start : start + PASSAGE_CHARACTERS] for text, start in starts]
    for name, texts in (("passages", passages), ("whole texts", wholes)):
        began = time.process_time()
        found = served.signatures["serving_default"](text=tf.constant(texts))
        between = time.process_time()
        expected = [attribute_text(alone, text) for text in texts]
        ratio = (between - began) / (time.process_time() - between)
        rows = list(zip(expected, *(found[key].numpy() for key in ("author", "verdict", "probabilities")), strict=True))
        same = sum((own.author, own.verdict) == (author.decode(), verdict.decode()) for own, author, verdict, _ in rows)
        gap = max(abs(row[3] - [row[0].probabilities[author] for author in model.authors]).max() for row in rows)
        print(f"{len(texts)} {name}, {sum(own.words for own in expected):,} words: same author and verdict for {same},")
        print(f"  probabilities within {gap:.1e}, in {ratio:.1f} times Python's CPU time")


if __name__ == "__main__":
    main()
