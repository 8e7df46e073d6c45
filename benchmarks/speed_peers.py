"""The peers of `benchmarks.speed`, written as their libraries' manuals suggest. Only the sizes are ours.

`python -m benchmarks.speed_peers delta|our_delta|default PAN_FOLDER` goes from raw files to verdicts, and prints JSON.
"""

import json
import sys
import time
from pathlib import Path
from typing import Any

from stylo_tf.models.recipes import NetworkShape, Recipe

_SEGMENT_SENTENCES = 100


def plain_network(tag_count: int, author_count: int) -> Any:
    """Our default network from stock layers, on padded windows, compiled for labels that are numbers."""
    import keras
    from keras import layers

    shape, recipe = NetworkShape(), Recipe()
    sentence = keras.Input((recipe.tags,), dtype="int32")
    embedded = layers.Embedding(tag_count + 1, shape.embedding_width)(sentence)
    convolutions = [
        layers.Conv1D(shape.filters, size, padding="same", activation="relu") for size in shape.receptive_fields
    ]
    pooled = layers.Concatenate()([layers.GlobalMaxPooling1D()(own(embedded)) for own in convolutions])
    window = keras.Input((recipe.sentences, recipe.tags), dtype="int32")
    hidden = layers.Dropout(shape.dropout)(layers.TimeDistributed(keras.Model(sentence, pooled))(window))
    hidden = layers.Bidirectional(layers.LSTM(shape.sentence_units, return_sequences=True))(hidden)
    matches = layers.Dense(1, use_bias=False)(layers.Dense(shape.attention_units, "tanh")(hidden))
    document = keras.ops.sum(hidden * layers.Softmax(axis=1)(matches), axis=1)
    model = keras.Model(window, layers.Dense(author_count, "softmax")(document))
    optimizer = keras.optimizers.AdamW(recipe.learning_rate, weight_decay=recipe.weight_decay)
    model.compile(optimizer, "sparse_categorical_crossentropy")
    return model


def padded_windows(sentences: list[Any]) -> Any:
    from keras.utils import pad_sequences

    recipe = Recipe()
    whole = sentences[: len(sentences) - len(sentences) % recipe.sentences]
    return pad_sequences(whole, recipe.tags, padding="post", truncating="post").reshape(
        -1, recipe.sentences, recipe.tags
    )


def plain_epoch(model: Any, windows: Any, authors: Any) -> tuple[int, float]:
    """The steps and the CPU seconds of one epoch, once the step has been traced."""
    size = Recipe().batch_size
    model.fit(windows[: 2 * size + 1], authors[: 2 * size + 1], size, verbose=0)
    started = time.process_time()
    model.fit(windows, authors, size, verbose=0)
    return -(-len(windows) // size), time.process_time() - started


def _novels(folder: Path) -> list[tuple[str, str]]:
    paths = sorted(folder.glob("*/*"))
    return [(path.parent.name, path.read_text(encoding="utf-8", errors="replace")) for path in paths]


def delta(pan: Path) -> dict[str, Any]:
    from faststylometry import Corpus, calculate_burrows_delta, tokenise_remove_pronouns_en

    known, asked = Corpus(), Corpus()
    for corpus, folder in ((known, "train"), (asked, "test")):
        for number, (author, text) in enumerate(_novels(pan / folder)):
            corpus.add_book(author, str(number), text)
        corpus.tokenise(tokenise_remove_pronouns_en)
    return {"authors": calculate_burrows_delta(known, asked, vocab_size=1000).idxmin().tolist()}


def our_delta(pan: Path) -> dict[str, Any]:
    from stylo_tf.attribution import Delta
    from stylo_tf.attribution.members.pronouns import PRONOUNS

    authors, texts = zip(*_novels(pan / "train"), strict=True)
    member = Delta(excluded_words=PRONOUNS["en"]).fit(texts, authors)
    return {"authors": member.predict([text for _, text in _novels(pan / "test")]).tolist()}


def default(pan: Path) -> dict[str, Any]:
    """The network trains for one epoch. `unspent` is what the rest of the recipe's steps would take at that pace."""
    import nltk
    import numpy as np
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    nltk.data.path.append(str(pan.parent / "nltk_data"))
    numbers: dict[str, int] = {}

    def tagged(text: str) -> list[list[int]]:
        sentences = [nltk.word_tokenize(sentence, preserve_line=True) for sentence in nltk.sent_tokenize(text)]
        return [[numbers.setdefault(tag, len(numbers) + 1) for _, tag in own] for own in nltk.pos_tag_sents(sentences)]

    def segments(sentences: list[list[int]]) -> list[str]:
        parts = (sentences[at : at + _SEGMENT_SENTENCES] for at in range(0, len(sentences), _SEGMENT_SENTENCES))
        return [" ".join(str(tag) for sentence in part for tag in sentence) for part in parts]

    known, asked = ([(author, tagged(text)) for author, text in _novels(pan / name)] for name in ("train", "test"))
    tagging, authors = time.process_time(), sorted({author for author, _ in known})

    def examples(cut: Any) -> Any:
        return zip(*((part, authors.index(author)) for author, own in known for part in cut(own)), strict=True)

    svm = make_pipeline(TfidfVectorizer(token_pattern=r"\S+", ngram_range=(1, 3), sublinear_tf=True), LinearSVC())
    svm.fit(*examples(segments))
    network = plain_network(len(numbers), len(authors))
    steps, seconds = plain_epoch(network, *map(np.array, examples(padded_windows)))
    scores = [
        svm.decision_function(segments(own)).mean(axis=0)
        + np.log(network.predict(padded_windows(own), 256, verbose=0)).mean(axis=0)
        for _, own in asked
    ]
    recipe = Recipe()
    unspent = (np.clip(recipe.epochs * steps, *recipe.steps) / steps - 1) * seconds
    return {"authors": [authors[own.argmax()] for own in scores], "unspent": float(unspent), "tagging": tagging}


if __name__ == "__main__":
    print(json.dumps({"delta": delta, "our_delta": our_delta, "default": default}[sys.argv[1]](Path(sys.argv[2]))))
