"""pymorphy's dictionary as one sorted array of numbers, which a graph can search."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

from stylo_tf.text.morphology import Pymorphy
from stylo_tf.text.russian import TAGS, RussianTagger

Numbers = NDArray[np.int64]

# An entry is a word's hash, then the tag that it lends to a word with a prefix before it, then its own tag.
TAG_BITS = len(TAGS).bit_length()
NO_TAG = 2**TAG_BITS - 1
_HASHES = 2 ** (63 - 2 * TAG_BITS)
# Before an ending, from which the tag of an unknown word is guessed.
ANY_STEM = "*"
_WORDS_AT_ONCE = 200_000


def hashes(words: Any) -> tf.Tensor:
    return tf.strings.to_hash_bucket_fast(words, _HASHES)


def _hashed(words: list[str]) -> Numbers:
    return hashes(tf.constant("\n".join(words).replace("ё", "е").encode().split(b"\n"))).numpy()


class _Paradigms:
    """For each form of each paradigm: its tag, and whether new words may take it."""

    def __init__(self, dictionary: Any) -> None:
        sizes = [len(paradigm) // 3 for paradigm in dictionary.paradigms]
        readings = [dictionary.build_tag_info(at, form) for at, size in enumerate(sizes) for form in range(size)]
        self.starts = np.cumsum([0, *sizes])
        self.tags = np.array([TAGS.index(str(reading.POS or "UNKN")) for reading in readings])
        self.productive = np.array([reading.is_productive() for reading in readings])


def _readings(entries: Iterator[tuple[str, tuple[int, ...]]], mark: str = "") -> tuple[Numbers, Numbers]:
    """Each entry's hash, and its numbers. The last two are those of a paradigm and a form."""
    keys, records = [], []
    while block := list(islice(entries, _WORDS_AT_ONCE)):
        keys.append(_hashed([mark + word for word, _ in block]))
        records.append(np.array([record for _, record in block], np.int32))
    return np.concatenate(keys), np.concatenate(records)


def _firsts(keys: Numbers, tags: Numbers) -> tuple[Numbers, Numbers]:
    keys, rows = np.unique(keys, return_index=True)
    return keys, tags[rows]


def _words(morphology: Pymorphy, paradigms: _Paradigms) -> Numbers:
    """A word's likeliest reading is its first, but for those that were counted in a corpus."""
    analyzer, tagger = morphology.analyzer, RussianTagger(morphology)
    keys, records = _readings(analyzer.dictionary.words.iteritems())
    forms = paradigms.starts[records[:, 0]] + records[:, 1]
    tags, productive = paradigms.tags[forms], paradigms.productive[forms]
    counted = sorted({key.rpartition(":")[0] for key in analyzer.prob_estimator.p_t_given_w.keys()})  # noqa: SIM118
    counted = [word for word in counted if word and "ё" not in word]
    counted_tags = np.array(list(map(tagger.tag_of, counted)))
    words, own = _firsts(np.concatenate([_hashed(counted), keys]), np.concatenate([counted_tags, tags]))
    lenders, lent_tags = _firsts(keys[productive], tags[productive])
    lent = np.full(len(words), NO_TAG)
    lent[np.searchsorted(words, lenders)] = lent_tags
    return (words << TAG_BITS | lent) << TAG_BITS | own


def _endings(morphology: Pymorphy, paradigms: _Paradigms) -> Numbers:
    """Each with the tag of the form that most often has it."""
    keys, records = _readings(morphology.analyzer.dictionary.prediction_suffixes_dawgs[0].iteritems(), ANY_STEM)
    forms = paradigms.starts[records[:, 1]] + records[:, 2]
    order = np.argsort(-records[:, 0], kind="stable")
    order = order[paradigms.productive[forms[order]]]
    endings, tags = _firsts(keys[order], paradigms.tags[forms[order]])
    return (endings << TAG_BITS | tags) << TAG_BITS | tags


def dictionary_entries(morphology: Pymorphy) -> Numbers:
    paradigms = _Paradigms(morphology.analyzer.dictionary)
    return np.sort(np.concatenate([_words(morphology, paradigms), _endings(morphology, paradigms)]))
