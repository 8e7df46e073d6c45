"""Frequencies for scikit-learn's pipelines."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from stylo_tf.corpus.function_words import read_word_list
from stylo_tf.corpus.in_memory import questioned_works
from stylo_tf.corpus.loading import choose_front_end
from stylo_tf.errors import InputError
from stylo_tf.exploration.choices import FEATURES, require_choice, require_range
from stylo_tf.exploration.counting import (
    LONGEST_NGRAM,
    Counts,
    Matrix,
    count_features,
    most_frequent,
    relative_frequencies,
)
from stylo_tf.text.reading import clean_prose


def _strings(texts: Any) -> list[str]:
    if hasattr(texts, "columns") and len(texts.columns) == 1:
        texts = texts[texts.columns[0]]
    if isinstance(texts, str | bytes) or hasattr(texts, "columns") or not isinstance(texts, Iterable):
        raise InputError("the texts", f"they are {type(texts).__name__}", "Give a list, or one column, of strings")
    strings = list(texts)
    for number, text in enumerate(strings, start=1):
        if not isinstance(text, str):
            raise InputError(f"text {number}", f"it is {type(text).__name__}, not a string", "Fill it in, or drop it")
    if not strings:
        raise InputError("the texts", "none is given", "Give a list of strings")
    return strings


class Frequencies(TransformerMixin, BaseEstimator):
    """Strings to the relative frequencies that `explore` uses: a row for each, with the commonest feature first.

    The parameters are those of `explore`. Follow it with `StandardScaler` for Delta's z-scores.
    """

    def __init__(
        self,
        frequent_words: int = 1000,
        *,
        features: str = "words",
        ngrams: int = 1,
        culling: float = 0.0,
        word_list: Sequence[str] | None = None,
        excluded_words: Sequence[str] | None = None,
        topic_blind: bool = False,
        function_words: Sequence[str] | None = None,
        language: str | None = None,
        analyser: str | None = None,
    ) -> None:
        self.frequent_words, self.features, self.ngrams, self.culling = frequent_words, features, ngrams, culling
        self.word_list, self.excluded_words = word_list, excluded_words
        self.topic_blind, self.function_words = topic_blind, function_words
        self.language, self.analyser = language, analyser

    def _count(self, texts: Sequence[str]) -> list[Counts]:
        return [count_features(self.front_end_.read(clean_prose(text)), self.features, self.ngrams) for text in texts]

    def _fit(self, texts: Sequence[str]) -> list[Counts]:
        require_choice("features", self.features, FEATURES)
        require_range("ngrams", self.ngrams, 1, LONGEST_NGRAM)
        require_range("frequent_words", self.frequent_words, 1)
        require_range("culling", self.culling, 0, 100, whole=False)
        if self.word_list is not None and (self.features, self.ngrams) != ("words", 1):
            raise InputError("the word list", "it names words, and other features are counted", "Count single words")
        self.front_end_ = choose_front_end(
            questioned_works(dict(enumerate(texts, start=1))),
            language=self.language,
            analyser=self.analyser,
            tagged=self.features == "tags",
            masked=self.topic_blind,
            function_words=self.function_words,
        )
        if self.features == "tags" and not self.front_end_.tagged:
            raise InputError("the texts", "only English and Russian can be tagged", "Count words or characters")
        counts, excluded = self._count(texts), read_word_list(self.excluded_words) if self.excluded_words else ()
        if self.word_list is None:
            self.features_ = most_frequent(counts, self.frequent_words, [self.culling], excluded)
        else:
            self.features_ = [word for word in read_word_list(self.word_list) if word not in excluded]
        if not self.features_:
            raise InputError("the texts", "no feature is left to count", "Cull less, or exclude fewer words")
        return counts

    def fit(self, X: Any, y: object = None) -> "Frequencies":
        self._fit(_strings(X))
        return self

    def fit_transform(self, X: Any, y: object = None) -> Matrix:
        counts = self._fit(_strings(X))
        return relative_frequencies(counts, self.features_)

    def transform(self, X: Any) -> Matrix:
        check_is_fitted(self)
        return relative_frequencies(self._count(_strings(X)), self.features_)

    def get_feature_names_out(self, input_features: object = None) -> NDArray[Any]:
        check_is_fitted(self)
        return np.array(self.features_, object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags
