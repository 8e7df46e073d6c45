"""Attackers that the selection of edits did not use."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.engine.knowledge import Knowledge, Samples
from stylo_tf.anonymization.engine.statistics.features import FeatureSpace
from stylo_tf.progress import progress
from stylo_tf.text.tokens import Tokens
from stylo_tf.text.typography import is_word

Matrix = NDArray[np.floating]
# From rows of counts to rows of scores by candidate, the likeliest highest.
Attack = Callable[[Matrix], Matrix]

_BURROWS_WORDS, _COSINE_WORDS = 200, 1000
_PRIOR_SHARE = 0.5


def _by_author(rows: Matrix, samples: Samples) -> Matrix:
    return np.stack([rows[samples.authors == author].mean(axis=0) for author in range(len(samples.names))])


def _delta(space: FeatureSpace, samples: Samples, size: int, cosine: bool) -> Attack:
    columns = [space.column("forms", form) for form in space.names["forms"] if is_word(form)][:size]

    def rates(counts: Matrix) -> Matrix:
        return counts[:, columns] / space.total(counts, "words")[:, None]

    known = rates(samples.counts)
    mean, spread = _by_author(known, samples).mean(axis=0), known.std(axis=0)
    scale = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 0)
    profiles = (_by_author(known, samples) - mean) * scale

    def attack(counts: Matrix) -> Matrix:
        standard = (rates(counts) - mean) * scale
        if cosine:
            return standard @ profiles.T / (np.linalg.norm(profiles, axis=1) + 1e-9)
        return -np.abs(standard[:, None] - profiles).mean(axis=2)

    return attack


def _naive_bayes(space: FeatureSpace, samples: Samples, family: str) -> Attack:
    columns = space.columns[family]
    means = _by_author(samples.counts[:, columns], samples) + 1e-3
    shares = means / means.sum(axis=1, keepdims=True)
    logs = np.log((1 - _PRIOR_SHARE) * shares + _PRIOR_SHARE * shares.mean(axis=0))
    return lambda counts: counts[:, columns] @ logs.T


def _quick_attacks(space: FeatureSpace, samples: Samples) -> dict[str, Attack]:
    """Four attackers that need only counts, and so can set a writer against the background's authors too."""
    return {
        "burrows_delta": _delta(space, samples, _BURROWS_WORDS, cosine=False),
        "cosine_delta": _delta(space, samples, _COSINE_WORDS, cosine=True),
        "letter_bayes": _naive_bayes(space, samples, "fragments"),
        "tag_bayes": _naive_bayes(space, samples, "tag_runs"),
    }


class Lineup:
    """The quick attackers, trained once on the samples' authors. `writer` is the writer's place among `names`."""

    def __init__(self, space: FeatureSpace, samples: Samples, writer: int) -> None:
        self.names, self.writer = samples.names, writer
        self._space, self._attacks = space, _quick_attacks(space, samples)

    def scores(self, texts: Sequence[Tokens]) -> dict[str, Matrix]:
        """By attacker, with a row for each text."""
        counts = np.concatenate([self._space.count_samples(tokens).toarray() for tokens in texts])
        return {name: attack(counts) for name, attack in self._attacks.items()}

    def names_writer(self, tokens: Tokens) -> bool:
        """Whether at least half of them do."""
        leaders = [int(scores.argmax()) for scores in self.scores([tokens]).values()]
        return 2 * leaders.count(self.writer) >= len(leaders)


def find_writer(space: FeatureSpace, samples: Samples, name: str | None, counts: Matrix) -> int:
    """The writer's place among the samples' authors. With no `name`, it is whom the text's `counts` point at."""
    if name is not None:
        return samples.names.index(name)
    ranks = sum((-attack(counts[None])[0]).argsort().argsort() for attack in _quick_attacks(space, samples).values())
    return int(np.argmin(ranks))


def svm_scores(knowledge: Knowledge, texts: Sequence[str]) -> dict[str, Matrix]:
    """The attributor's own SVMs, trained on the suspects. They share not even a feature list with the guide."""
    from stylo_tf.attribution import CharSvm, PosSvm, WordSvm  # scikit-learn is slow to import

    known = [(tokens.text, author) for author, works in enumerate(knowledge.texts.values()) for tokens in works]
    models = {"char_svm": CharSvm(), "word_svm": WordSvm(), "pos_svm": PosSvm()}
    return {
        name: model.fit(*zip(*known, strict=True)).author_scores(texts)
        for name, model in progress(models.items(), "Training attackers")
    }
