"""The rewriter in a pipeline."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, ClassVar

from stylo_tf.briefs.examples import corpus_pairs, encode_pairs
from stylo_tf.briefs.pairs import Pair
from stylo_tf.briefs.plain import model_word, plain_brief
from stylo_tf.corpus.works import Work
from stylo_tf.errors import InputError
from stylo_tf.models.backend import import_keras
from stylo_tf.models.rewriter.architecture import MAX_PIECES, SIZES
from stylo_tf.models.rewriter.decoding import greedy
from stylo_tf.models.rewriter.inference import Network
from stylo_tf.models.rewriter.recipe import Recipe
from stylo_tf.models.rewriter.store import StoredRewriter, load_rewriter, load_starting_point, save_rewriter
from stylo_tf.models.rewriter.vocabulary import BRIEF_VERSION, SHIPPED, Vocabulary
from stylo_tf.pipeline.example_gen import Text
from stylo_tf.pipeline.records import folder_digest
from stylo_tf.pipeline.task import Figures
from stylo_tf.pipeline.tfrecords import Row
from stylo_tf.text.language import require_language
from stylo_tf.text.tokens import tokenize

_HELD_OUT_PAIRS = 500
_CURE = "The rewriter takes Russian texts only: remove this file"


def _pairs(text: Text, count: int | None, seed: int) -> Iterator[Pair]:
    require_language(text.text, "ru", text.source, _CURE)
    return corpus_pairs([Work(text.author, text.title, text.source, Path(text.source), text.text)], count, seed)


@dataclass(frozen=True)
class RewriterTask:
    """`init_from` is a rewriter's folder or "shipped"; without it, a model of `size` trains from scratch."""

    recipe: Recipe = field(default_factory=Recipe)
    size: str = "base"
    init_from: str | Path | None = None
    examples_per_work: int | None = None

    name: ClassVar[str] = "rewriter"
    metrics: ClassVar[dict[str, bool]] = {"cross_entropy": False, "kl_divergence": False}
    default_thresholds: ClassVar[dict[str, float]] = {}

    def __post_init__(self) -> None:
        if self.size not in SIZES:
            raise InputError(self.size, "no such size", f"Choose one of: {', '.join(SIZES)}")
        # A bad folder is reported before the corpus is read.
        self._start()

    def _start_folder(self) -> Path | None:
        return SHIPPED if self.init_from == "shipped" else Path(self.init_from) if self.init_from else None

    def _start(self) -> StoredRewriter | None:
        folder = self._start_folder()
        return None if folder is None else load_starting_point(folder, self.recipe.seed)

    def reading(self) -> dict[str, Any]:
        return {"examples_per_work": self.examples_per_work, "seed": self.recipe.seed, "briefs": BRIEF_VERSION}

    def training(self) -> dict[str, Any]:
        folder = self._start_folder()
        start = {"size": self.size} if folder is None else {"init_from": folder_digest(folder)}
        return asdict(replace(self.recipe, minutes=None)) | start

    def judging(self) -> dict[str, Any]:
        return {}

    def transform(self, texts: Iterable[Text], language: str) -> Iterator[Row]:
        for text in texts:
            for pair in _pairs(text, self.examples_per_work, self.recipe.seed):
                yield {"sha256": text.sha256, "brief": pair.brief, "text": pair.text, "style": pair.author or ""}

    def train(self, rows: Iterable[Row], held_out: Iterable[Row], language: str, model: Path, scratch: Path) -> None:
        import_keras()
        from stylo_tf.models.rewriter.training import train, untrained

        pairs = [Pair(row["brief"], row["text"], row["style"][0] or None) for row in rows]
        watched = [Pair(row["brief"], row["text"]) for row in held_out]
        start = self._start() or untrained(SIZES[self.size], Vocabulary.shipped(), self.recipe.seed)
        vocabulary = start.vocabulary.with_styles(pair.author for pair in pairs if pair.author)
        parts = pairs, watched[:: max(len(watched) // _HELD_OUT_PAIRS, 1)]
        examples, unseen = (encode_pairs(part, vocabulary, MAX_PIECES) for part in parts)
        if not examples or not unseen:
            raise InputError("the corpus", "there is too little text to train on some and hold some out", "Add works")
        result = train(replace(start, vocabulary=vocabulary), examples, unseen, scratch, self.recipe)
        if not result.finished:
            raise InputError(scratch, f"training ran out of time at step {result.steps}", "Run the pipeline again")
        save_rewriter(load_rewriter(scratch), model)

    def measure(self, models: list[Path], texts: list[Text]) -> list[Figures]:
        import_keras()
        from stylo_tf.models.rewriter.builder import keras_model
        from stylo_tf.models.rewriter.training import evaluate

        count = -(-_HELD_OUT_PAIRS // max(len(texts), 1))
        pairs = [Pair(pair.brief, pair.text) for text in texts for pair in _pairs(text, count, seed=0)]
        rewriters = list(map(load_rewriter, models))
        examples = [encode_pairs(pairs, own.vocabulary, MAX_PIECES) for own in rewriters]
        if not all(examples):
            return []
        scores = map(evaluate, map(keras_model, rewriters), examples)
        return [Figures(works=len(texts), metrics=asdict(held_out)) for held_out in scores]

    def predict(self, model: Path, texts: Iterable[Text]) -> Iterator[dict[str, Any]]:
        """Each sentence, decoded greedily from its brief. It shows what the network writes: no anonymizing."""
        network = Network(load_rewriter(model))
        for text in texts:
            require_language(text.text, "ru", text.source, _CURE)
            briefs = [plain_brief(list(map(model_word, forms))) for forms in tokenize(text.text).sentences()]
            for brief, found in zip(briefs, greedy(network, list(map(network.vocabulary.inputs, briefs))), strict=True):
                written = " ".join(network.vocabulary.words(found.pieces))
                yield {"file": text.source, "brief": " ".join(brief), "text": written}
