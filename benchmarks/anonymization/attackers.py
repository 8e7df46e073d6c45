"""The attackers. They share the front end with the anonymizer, and no feature list, weight or model."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer, TfidfTransformer
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from stylo_tf.text.russian import TAGS, RussianTagger
from stylo_tf.text.tokens import Tokens, tokenize

Scores = NDArray[np.float64]
_TAGGER = RussianTagger()
_FUNCTION_TAGS = {"NPRO", "PREP", "CONJ", "PRCL", "INTJ", "PRED", "ADVB"}


class Attacker(Protocol):
    def fit(self, texts: Sequence[str], authors: NDArray[np.int64]) -> object: ...

    def author_scores(self, texts: Sequence[str]) -> Scores: ...


@lru_cache(maxsize=2000)
def _tokens(text: str) -> Tokens:
    return tokenize(text)


@lru_cache(maxsize=2000)
def forms(text: str) -> list[str]:
    """With case, ё, quotes, dashes and ellipses normalised, so that the edition tells nothing."""
    return [form.lower() for form in _tokens(text).forms()]


def spaced(text: str) -> str:
    return " ".join(forms(text))


@lru_cache(maxsize=2000)
def tags(text: str) -> list[str]:
    return [TAGS[index] for index in _TAGGER.tag(_tokens(text))]


def words(text: str) -> list[str]:
    return [form for form in forms(text) if form[0].isalnum()]


@cache
def _is_function_word(form: str) -> bool:
    tag = TAGS[_TAGGER.tag_of(form)]
    return tag in _FUNCTION_TAGS or (tag == "ADJF" and "Apro" in _TAGGER.morphology.parse(form)[0].grammemes)


def masked(text: str) -> list[str]:
    """Content words give way to their tags."""
    return [form if _is_function_word(form) else tag for form, tag in zip(forms(text), tags(text), strict=True)]


def nouns(text: str) -> list[str]:
    return [_TAGGER.lemma_of(form) for form, tag in zip(forms(text), tags(text), strict=True) if tag == "NOUN"]


class Linear:
    """A linear classifier on tf-idf. Each text is counted once, however many folds it is in."""

    def __init__(self, model: Any, min_df: int = 1, max_features: int | None = None, **analysis: object) -> None:
        hasher = HashingVectorizer(
            lowercase=False, token_pattern=None, n_features=2**21, norm=None, alternate_sign=False, **analysis
        )
        self._model, self._min_df, self._max_features = model, min_df, max_features
        self._row = cache(lambda text: hasher.transform([text]))

    def _counts(self, texts: Sequence[str]) -> sparse.csr_matrix:
        return sparse.vstack(list(map(self._row, texts)), format="csr")

    def fit(self, texts: Sequence[str], authors: NDArray[np.int64]) -> None:
        counts = self._counts(texts)
        columns = np.flatnonzero(np.bincount(counts.indices) >= self._min_df)
        commonest = np.argsort(-np.bincount(counts.indices, counts.data)[columns], kind="stable")[: self._max_features]
        self._columns, self._weighting = np.sort(columns[commonest]), TfidfTransformer(sublinear_tf=True)
        self._model.fit(self._weighting.fit_transform(counts[:, self._columns]), authors)

    def author_scores(self, texts: Sequence[str]) -> Scores:
        return self._model.decision_function(self._weighting.transform(self._counts(texts)[:, self._columns]))


class Ridge:
    """Solved in the dual, since samples are far fewer than features."""

    def fit(self, rows: sparse.csr_matrix, authors: NDArray[np.int64]) -> None:
        members = (authors[:, None] == np.unique(authors)).astype(float)
        self._rows = rows.astype(np.float32)
        kernel = (self._rows @ self._rows.T).toarray() + np.eye(len(authors))
        self._dual = np.linalg.solve(kernel, members - members.mean(axis=0))

    def decision_function(self, rows: sparse.csr_matrix) -> Scores:
        return rows @ (self._rows.T @ self._dual)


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


def _post_attacker(**features: Any) -> Callable[[], Attacker]:
    return lambda: Linear(Ridge(), min_df=2, **features)


def _fiction_attacker(**features: Any) -> Callable[[], Attacker]:
    return lambda: Linear(LinearSVC(random_state=0), **features)


POST_ATTACKERS = {
    "char": _post_attacker(analyzer="char", preprocessor=spaced, ngram_range=(3, 4)),
    "word": _post_attacker(tokenizer=forms, ngram_range=(1, 2)),
    "style": _post_attacker(tokenizer=masked, ngram_range=(1, 2)),
    "tags": _post_attacker(tokenizer=tags, ngram_range=(1, 3)),
}
FICTION_ATTACKERS = {
    "char": _fiction_attacker(analyzer="char", preprocessor=spaced, ngram_range=(3, 4), max_features=20_000),
    "word": _fiction_attacker(tokenizer=forms, ngram_range=(1, 2), max_features=5_000),
    "tags": _fiction_attacker(tokenizer=tags, ngram_range=(1, 3)),
    "delta": CosineDelta,
    "ppm": Ppm,
}
# What the subject alone gives away, which no rewrite that keeps the meaning can hide.
FLOOR = _post_attacker(tokenizer=nouns)
