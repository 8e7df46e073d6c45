"""The paper's networks as scikit-learn estimators. Training needs Keras; scoring needs only NumPy."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_softmax

from stylo_tf.attribution.members.base import Labels, Member, Scores, mean_by_document
from stylo_tf.attribution.members.vocabulary import common_forms
from stylo_tf.attribution.members.windows import Reader, count_steps, positions, training_batches
from stylo_tf.attribution.members.word_vectors import read_word_vectors
from stylo_tf.corpus.documents import Document, number_vocabulary
from stylo_tf.corpus.sampling import training_segments
from stylo_tf.models.backend import import_keras
from stylo_tf.models.inference import Floats, run_network
from stylo_tf.models.recipes import NetworkShape, Recipe
from stylo_tf.text.morphology import Morphology

_SENTENCES_PER_BLOCK = 2000
# Networks in folds only set weights and temperatures, so they get a shorter training.
_FOLD_EFFORT, _FOLD_STEPS = 0.5, 600
_READOUT_WORDS, _READOUT_SEGMENTS = 500, 3000
# In mean variances of the features.
_READOUT_PENALTY = 0.1
_NESTED = ("shape", "recipe")


@dataclass(eq=False, repr=False)
class Network(Member):
    """A text scores the mean log-probability of its windows of `recipe.sentences` sentences."""

    shape: NetworkShape = field(default=NetworkShape())
    recipe: Recipe = field(default=Recipe())
    seed: int = 0

    stored = ("names_", "weights_")
    costly = True

    def for_folds(self) -> Self:
        return super().for_folds().set_params(recipe=self.recipe.shortened(_FOLD_EFFORT, _FOLD_STEPS))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """With `deep`, also the fields of `shape` and `recipe`, as in `recipe__learning_rate`."""
        nested = {f"{name}__{key}": value for name in _NESTED for key, value in vars(getattr(self, name)).items()}
        return super().get_params(deep=False) | (nested if deep else {})

    def set_params(self, **params: Any) -> Self:
        nested = {key: params[key] for key in self.get_params() if "__" in key and key in params}
        super().set_params(**{key: value for key, value in params.items() if key not in nested})
        for key, value in nested.items():
            name, _, setting = key.partition("__")
            setattr(self, name, replace(getattr(self, name), **{setting: value}))
        return self

    def _prepare(self, documents: Sequence[Document]) -> dict[str, Floats]:
        """Sets `names_`, the names of inputs 1, 2 and so on. Returns any weights that training should start from."""
        raise NotImplementedError

    def _reader(self, documents: Sequence[Document]) -> Reader:
        raise NotImplementedError

    def _shape_for(self, weights: dict[str, Floats]) -> NetworkShape:
        """Word vectors bring their own width."""
        width = weights["embedding/table"].shape[1] if weights else self.shape.embedding_width
        return replace(self.shape, embedding_width=width, receptive_fields=tuple(self.shape.receptive_fields))

    def _fit(self, documents: Sequence[Document], labels: Labels) -> None:
        start = self._prepare(documents)
        import_keras()
        from stylo_tf.models.training import train_attributor

        self.weights_ = train_attributor(
            training_batches(documents, labels, self._reader(documents), self.recipe, self.seed),
            count_steps(documents, self.recipe),
            tag_count=len(self.names_),
            author_count=len(self.classes_),
            shape=self._shape_for(start),
            recipe=self.recipe,
            seed=self.seed,
            start=start,
        )
        if self.recipe.random_windows:
            self._refit_classifier(documents, labels)

    def _refit_classifier(self, documents: Sequence[Document], labels: Labels) -> None:
        """By ridge regression on whole segments.

        A short window says little, and adding up many overcounts what they share, such as being dialogue.
        """
        segments, sources = training_segments(documents, labels, _READOUT_WORDS, _READOUT_SEGMENTS)
        kernel, labels = self.weights_["classifier/kernel"], labels[sources]
        bare = {
            "classifier/kernel": np.eye(len(kernel), dtype=np.float32),
            "classifier/bias": np.zeros_like(kernel[:, 0]),
        }
        features = self._mean_by_text(self._outputs(segments, self.weights_ | bare), segments)
        shares = 1 / np.bincount(labels)[labels] / kernel.shape[1]
        mean = shares @ features
        weighted = (features - mean) * shares[:, None]
        covariance = weighted.T @ (features - mean)
        covariance += (_READOUT_PENALTY * covariance.diagonal().mean() + 1e-9) * np.eye(len(kernel))
        refitted = np.linalg.solve(covariance, weighted.T @ np.eye(kernel.shape[1])[labels])
        # The outputs stay on the scale of logits.
        refitted *= ((features - mean) @ kernel).std() / max(((features - mean) @ refitted).std(), 1e-9)
        self.weights_["classifier/kernel"] = refitted.astype(np.float32)
        self.weights_["classifier/bias"] = (-mean @ refitted).astype(np.float32)

    def keras_model(self) -> Any:
        """The trained network as a `keras.Model`. Its input number `i` stands for `names_[i - 1]`."""
        import_keras()
        from stylo_tf.models.attributor import build_attributor
        from stylo_tf.models.weights import assign_weights

        model = build_attributor(len(self.names_), len(self.classes_), self._shape_for(self.weights_))
        assign_weights(model, self.weights_)
        return model

    def _cuts(self, document: Document) -> list[int]:
        count = max(round(document.sentence_count / self.recipe.sentences), 1)
        return (np.arange(count + 1) * document.sentence_count // count).tolist()

    def _run(self, documents: Sequence[Document], weights: dict[str, Floats]) -> Iterator[tuple[Floats, Floats]]:
        """The logits and the attention of every window, a block of windows at a time."""
        read, most = self._reader(documents), self.recipe.tags
        per_block = max(_SENTENCES_PER_BLOCK // self.recipe.sentences, 1)
        inputs, lengths, sizes = [], [], []
        for at, document in enumerate(documents):
            cuts = self._cuts(document)
            for first in range(0, len(cuts) - 1, per_block):
                own = cuts[first : first + per_block + 1]
                bounds = document.bounds[own[0] : own[-1] + 1]
                inputs.append(read(at, slice(bounds[0], bounds[-1]))[positions(bounds) < most])
                lengths.append(np.minimum(np.diff(bounds), most))
                sizes += np.diff(own).tolist()
                if len(sizes) >= per_block or (at == len(documents) - 1 and own[-1] == cuts[-1]):
                    packed = np.concatenate(inputs), np.concatenate(lengths), np.array(sizes)
                    yield run_network(weights, self.shape, *packed)
                    inputs, lengths, sizes = [], [], []

    def _outputs(self, documents: Sequence[Document], weights: dict[str, Floats]) -> Floats:
        return np.concatenate([logits for logits, _ in self._run(documents, weights)])

    def _mean_by_text(self, by_window: Floats, documents: Sequence[Document]) -> Scores:
        counts = [len(self._cuts(document)) - 1 for document in documents]
        return mean_by_document(by_window, np.ones(len(by_window)), counts)

    def _score(self, documents: Sequence[Document]) -> Scores:
        return self._mean_by_text(log_softmax(self._outputs(documents, self.weights_), axis=1), documents)

    def attention(self, document: Document) -> NDArray[np.float64]:
        """The weight that attention gives each sentence, where an even share of its window is 1."""
        sizes = np.diff(self._cuts(document))
        return np.concatenate([weights for _, weights in self._run([document], self.weights_)]) * np.repeat(
            sizes, sizes
        )


@dataclass(eq=False, repr=False)
class SyntacticNetwork(Network):
    """Reads tags alone. `NetworkShape(encoder="lstm")` makes it the LSTM-LSTM."""

    analyser: str | Morphology | None = None

    reads_tags = True

    def _prepare(self, documents: Sequence[Document]) -> dict[str, Floats]:
        self.names_ = list(documents[0].tag_names)
        return {}

    def _reader(self, documents: Sequence[Document]) -> Reader:
        return lambda at, tokens: documents[at].required_tags()[tokens].astype(np.int32) + 1


@dataclass(eq=False, repr=False)
class LexicalNetwork(Network):
    """The same network on words. Their vectors start from the GloVe-format file `word_vectors`, or at random."""

    frequent_words: int = 20_000
    excluded_words: Sequence[str] = ()
    word_vectors: str | Path | None = None

    def _prepare(self, documents: Sequence[Document]) -> dict[str, Floats]:
        excluded = {word.lower() for word in self.excluded_words}
        forms = [own.form for own in common_forms(documents) if own.form not in excluded]
        self.names_ = ["_", *forms[: self.frequent_words]]
        if self.word_vectors is None:
            return {}
        vectors = read_word_vectors(self.word_vectors, set(self.names_))
        given = np.array(list(vectors.values()))
        table = np.random.default_rng(self.seed).normal(0, given.std(), (len(self.names_) + 1, given.shape[1]))
        for row, name in enumerate(self.names_, start=1):
            table[row] = vectors.get(name, table[row])
        return {"embedding/table": table.astype(np.float32)}

    def _reader(self, documents: Sequence[Document]) -> Reader:
        index = {name: number for number, name in enumerate(self.names_, start=1)}
        owners = {id(document.vocabulary): document for document in documents}
        tables = {key: number_vocabulary(document, index, 1) for key, document in owners.items()}
        return lambda at, tokens: tables[id(documents[at].vocabulary)][documents[at].ids[tokens]]
