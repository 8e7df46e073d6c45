"""English tags: those of Jafariakinabad et al. (2020), who count 47 and list 48."""

import pickle
from collections import defaultdict
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylo_tf.errors import InputError
from stylo_tf.text.perceptron import Perceptron
from stylo_tf.text.tokens import Tokens
from stylo_tf.text.typography import CLOSING_QUOTE, DASH, ELLIPSIS, OPENING_QUOTE, is_word

_WORD_TAGS = (
    "CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH "
    "VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB"
)
TAGS = (*_WORD_TAGS.split(), ",", ":", "...", ";", "?", "!", ".", "$", "(", ")", "``", "''")
WEIGHTS = ("aptagger", "nltk")

_TREEBANK_SPELLING = {OPENING_QUOTE: "``", CLOSING_QUOTE: "''", DASH: "--", ELLIPSIS: "..."}
# The perceptron merges these marks into two tags, where the paper keeps most of them apart.
MARK_TAGS = {mark: mark for mark in ",:;?!.$()"} | _TREEBANK_SPELLING | {DASH: ":", "£": "$", "€": "$"}

PerceptronData = tuple[dict[str, dict[str, float]], dict[str, str], set[str]]


class _PlainDataUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if module == "__builtin__" and name == "set":
            return set
        raise pickle.UnpicklingError(f"{module}.{name} has no place in a tagger's weights")


def load_weights(name: str) -> PerceptronData:
    """Weights, tag dictionary and classes, from the `textblob-aptagger` package or from NLTK's data."""
    if name == "aptagger":
        package = metadata.distribution("textblob-aptagger")
        with Path(str(package.locate_file("textblob_aptagger/trontagger-0.1.0.pickle"))).open("rb") as stream:
            return _PlainDataUnpickler(stream).load()
    if name != "nltk":
        raise InputError(name, "no such English tagger", f"Choose one of: {', '.join(WEIGHTS)}")
    from nltk.tag import PerceptronTagger

    try:
        tagger = PerceptronTagger()
    except LookupError as error:
        cure = "Run: python -m nltk.downloader averaged_perceptron_tagger_eng"
        raise InputError(name, "NLTK's tagger weights are not installed", cure) from error
    return tagger.model.weights, tagger.tagdict, tagger.classes


def treebank_spelling(form: str, weights: str) -> str:
    """A token's normal form as the perceptron's training data spell it."""
    if weights == "aptagger" and form in ("(", ")"):
        return "-LRB-" if form == "(" else "-RRB-"
    return _TREEBANK_SPELLING.get(form, form)


@cache
def load_perceptron(weights: str) -> Perceptron:
    return Perceptron(*load_weights(weights))


class EnglishTagger:
    language = "en"
    tags = TAGS

    def __init__(self, weights: str = WEIGHTS[0]) -> None:
        self.name = weights
        self._perceptron = load_perceptron(weights)

    def tag(self, tokens: Tokens) -> NDArray[np.uint8]:
        spellings = [treebank_spelling(form, self.name) for form in tokens.vocabulary]
        classes = self._perceptron.tag(spellings, tokens.ids, tokens.sentence_bounds)
        index = defaultdict(lambda: TAGS.index("SYM"), {tag: position for position, tag in enumerate(TAGS)})
        guessed = np.array([index[tag] for tag in self._perceptron.classes])[classes]
        # A lone apostrophe is the one mark that needs its context: it may be a possessive.
        fixed = np.array(
            [-1 if is_word(form) or form == "'" else index[MARK_TAGS.get(form, "SYM")] for form in tokens.vocabulary]
        )[tokens.ids]
        return np.where(fixed < 0, guessed, fixed).astype(np.uint8)
