"""The attackers. They share the front end with the anonymizer, and no feature list, weight or model."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from stylo_tf.text.russian import TAGS, RussianTagger
from stylo_tf.text.tokens import Tokens, tokenize

Scores = NDArray[np.float64]
_TAGGER = RussianTagger()


class Attacker(Protocol):
    def fit(self, texts: Sequence[str], authors: NDArray[np.int64]) -> object: ...

    def author_scores(self, texts: Sequence[str]) -> Scores: ...


@lru_cache(maxsize=2000)
def _tokens(text: str) -> Tokens:
    return tokenize(text)


def forms(text: str) -> list[str]:
    """With case, ё, quotes, dashes and ellipses normalised, so that the edition tells nothing."""
    return [form.lower() for form in _tokens(text).forms()]


def spaced(text: str) -> str:
    return " ".join(forms(text))


def tags(text: str) -> list[str]:
    return [TAGS[index] for index in _TAGGER.tag(_tokens(text))]


def words(text: str) -> list[str]:
    return [form for form in forms(text) if form[0].isalnum()]


class Svm:
    def __init__(self, **features: object) -> None:
        self._vectorizer = TfidfVectorizer(sublinear_tf=True, lowercase=False, token_pattern=None, **features)

    def fit(self, texts: Sequence[str], authors: NDArray[np.int64]) -> None:
        self._model = LinearSVC(random_state=0).fit(self._vectorizer.fit_transform(texts), authors)

    def author_scores(self, texts: Sequence[str]) -> Scores:
        return self._model.decision_function(self._vectorizer.transform(texts))


class CosineDelta:
    def fit(self, texts: Sequence[str], authors: NDArray[np.int64]) -> None:
        self._vectorizer = CountVectorizer(analyzer=words, max_features=1000)
        rates = normalize(self._vectorizer.fit_transform(texts).toarray(), "l1")
        self._mean, self._spread = rates.mean(axis=0), rates.std(axis=0) + 1e-12
        standard = (rates - self._mean) / self._spread
        self._profiles = normalize([standard[authors == author].mean(axis=0) for author in np.unique(authors)])

    def author_scores(self, texts: Sequence[str]) -> Scores:
        rates = normalize(self._vectorizer.transform(texts).toarray(), "l1")
        return normalize((rates - self._mean) / self._spread) @ self._profiles.T


class Ppm:
    """Minus the bits a character under each author's static PPM model of order 4, with interpolated escapes."""

    _ORDER, _BASE = 4, 2048

    def _grams(self, text: str) -> list[NDArray[np.int64]]:
        codes = np.frombuffer(spaced(text).encode("utf-32-le"), np.uint32).astype(np.int64) % self._BASE
        grams = [codes[self._ORDER :]]
        for back in range(1, self._ORDER + 1):
            grams.append(grams[-1] + codes[self._ORDER - back : -back] * self._BASE**back)
        return grams

    def fit(self, texts: Sequence[str], authors: NDArray[np.int64]) -> None:
        by_author = [
            self._grams(" ".join(texts[at] for at in np.flatnonzero(authors == one).tolist()))
            for one in np.unique(authors)
        ]
        self._tables = []
        for order in range(self._ORDER + 1):
            counted = [np.unique(grams[order], return_counts=True) for grams in by_author]
            keys = np.unique(np.concatenate([found for found, _ in counted]))
            contexts = np.unique(keys // self._BASE)
            # The last row, of zeros, serves what no author has.
            counts = np.zeros((len(keys) + 1, len(counted)), np.float32)
            totals, kinds = np.zeros((2, len(contexts) + 1, len(counted)), np.float32)
            for author, (found, times) in enumerate(counted):
                counts[keys.searchsorted(found), author] = times
                rows = contexts.searchsorted(found // self._BASE)
                totals[:, author] = np.bincount(rows, times, len(totals))
                kinds[:, author] = np.bincount(rows, minlength=len(totals))
            self._tables.append((keys, counts, contexts, totals, np.maximum(kinds, 1)))

    def author_scores(self, texts: Sequence[str]) -> Scores:
        def rows(keys: NDArray[np.int64], wanted: NDArray[np.int64]) -> NDArray[np.int64]:
            places = keys.searchsorted(wanted).clip(max=len(keys) - 1)
            return np.where(keys[places] == wanted, places, len(keys))

        scores = []
        for text in texts:
            chance: NDArray[np.floating] = np.full(1, 1 / 100, np.float32)
            for grams, (keys, counts, contexts, totals, kinds) in zip(self._grams(text), self._tables, strict=True):
                context = rows(contexts, grams // self._BASE)
                chance = (counts[rows(keys, grams)] + kinds[context] * chance) / (totals[context] + kinds[context])
            scores.append(np.log2(chance).mean(axis=0))
        return np.array(scores)


def _network() -> Attacker:
    from stylo_tf.attribution import SyntacticNetwork

    return SyntacticNetwork()


ATTACKERS: dict[str, Callable[[], Attacker]] = {
    "char": lambda: Svm(analyzer="char", preprocessor=spaced, ngram_range=(3, 4), max_features=20_000),
    "word": lambda: Svm(tokenizer=forms, ngram_range=(1, 2), max_features=5_000),
    "pos": lambda: Svm(tokenizer=tags, ngram_range=(1, 3)),
    "delta": CosineDelta,
    "ppm": Ppm,
    "network": _network,
}
