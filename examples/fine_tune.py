"""Fine-tunes a pretrained style encoder inside another model: one that says whether two passages share an author.

python examples/fine_tune.py CORPUS [--preset=style_ru]
"""

import argparse

import numpy as np

from stylo_tf.corpus.works import find_works
from stylo_tf.models.backend import import_keras
from stylo_tf.models.presets import PRESETS, load_preset

keras = import_keras()
WINDOWS = 4  # in a passage


def pair_model(encoder, window_shape):
    pairs = keras.Input((2, WINDOWS, *window_shape), dtype="int32")
    vectors = encoder(keras.ops.reshape(pairs, (-1, *window_shape)))
    passages = keras.ops.mean(keras.ops.reshape(vectors, (-1, 2, WINDOWS, vectors.shape[-1])), axis=2)
    distances = keras.ops.abs(passages[:, 0] - passages[:, 1])
    head = keras.layers.Dense(1, kernel_initializer="zeros")
    return keras.Model(pairs, head(keras.layers.BatchNormalization(momentum=0.8)(distances)))


def draw_pairs(windows_by_author, count, random):
    """Half of the pairs are by one author."""
    pairs, same = [], np.arange(count) % 2
    for shared in same:
        first, other = random.choice(len(windows_by_author), 2, replace=False)
        both = windows_by_author[first], windows_by_author[first if shared else other]
        pairs.append([windows[random.choice(len(windows), WINDOWS)] for windows in both])
    return np.array(pairs), same.astype("float32")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="<author>/<work> files: two authors or more, with two works or more each")
    parser.add_argument("--preset", choices=PRESETS, default=PRESETS[0])
    parser.add_argument("--pairs", type=int, default=4000)
    arguments = parser.parse_args()
    preset, random, works = load_preset(arguments.preset), np.random.default_rng(0), {}
    for work in find_works(arguments.corpus):
        works.setdefault(work.author, []).append(preset.windows(work.read()))
    # Each author's last work is held out.
    authors = [own for own in works.values() if len(own) > 1]
    if len(authors) < 2:
        parser.error("the corpus needs two authors with two works each")
    training = draw_pairs([np.concatenate(own[:-1]) for own in authors], arguments.pairs, random)
    held_out = draw_pairs([own[-1] for own in authors], 320, random)

    keras.utils.set_random_seed(0)
    model = pair_model(preset.encoder(), (preset.sentences, preset.tags))
    loss, accuracy = keras.losses.BinaryCrossentropy(from_logits=True), keras.metrics.BinaryAccuracy(threshold=0)
    model.compile(keras.optimizers.Adam(0.002), loss, metrics=[accuracy])
    model.fit(*training, batch_size=16, verbose=0)
    print(f"Held-out pairs judged rightly: {model.evaluate(*held_out, batch_size=16, verbose=0)[1]:.0%}")


if __name__ == "__main__":
    main()
