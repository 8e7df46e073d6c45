"""The attributor in a pipeline."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from stylo_tf.attribution.answers import attribute_text
from stylo_tf.attribution.architectures import wants_tags
from stylo_tf.attribution.settings import Settings
from stylo_tf.attribution.storage import load_model, save_model
from stylo_tf.attribution.training import train
from stylo_tf.corpus.documents import Document
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.corpus.function_words import read_word_list
from stylo_tf.corpus.loading import MIXED_CURE, Corpus, Source, choose_front_end, file_digest, read_text
from stylo_tf.corpus.spill import Spill
from stylo_tf.corpus.works import Work
from stylo_tf.errors import InputError
from stylo_tf.models.checkpoints import keeping_checkpoints
from stylo_tf.pipeline.attributor_figures import attributor_figures
from stylo_tf.pipeline.example_gen import Text
from stylo_tf.pipeline.task import Figures
from stylo_tf.pipeline.tfrecords import Row

_NAMES = ("author", "title", "source", "sha256")


def _read(text: Text, front_end: FrontEnd) -> Document:
    document = read_text(text.text, text.source, front_end, MIXED_CURE).document
    if not document.word_count:
        raise InputError(text.source, "the text has no words", "Remove it")
    return document


def _document(row: Row) -> Document:
    document = Document.from_forms(row["vocabulary"], row["ids"].astype(np.int32), row["sentence_bounds"])
    if "tags" not in row:
        return document
    return replace(document, tags=row["tags"].astype(np.uint8), tag_names=tuple(row["tag_names"]))


@dataclass(frozen=True)
class AttributorTask:
    """Verdicts are judged on passages of about `passage_words` words: give the length of the texts that you expect."""

    settings: Settings = field(default_factory=Settings)
    passage_words: int = 1000

    name: ClassVar[str] = "attributor"
    metrics: ClassVar[dict[str, bool]] = {
        "segment_accuracy": True,
        "accuracy": True,
        "calibration_error": False,
        "refusals": False,
        "wrong_names": False,
        "shortest_words": False,
    }
    default_thresholds: ClassVar[dict[str, float]] = {"refusals": 0.75, "wrong_names": 0.1}

    def __post_init__(self) -> None:
        if not isinstance(self.settings.analyser, str | None):
            raise InputError("analyser", "a pipeline cannot record your own analyser", "Name a built-in one")
        if self.passage_words < 1:
            raise InputError("passage_words", f"{self.passage_words} is too few", "Try 1000")

    def reading(self) -> dict[str, Any]:
        own = self.settings
        tagged = wants_tags(own.architecture)
        reading = {"language": own.language, "analyser": own.analyser, "tagged": tagged, "masked": own.topic_blind}
        return reading | ({"function_words": list(read_word_list(own.function_words))} if own.function_words else {})

    def training(self) -> dict[str, Any]:
        vectors = self.settings.word_vectors
        settings = {name: value for name, value in asdict(self.settings).items() if name != "function_words"}
        return settings | {"word_vectors": vectors and file_digest(Path(vectors))}

    def judging(self) -> dict[str, Any]:
        return {"passage_words": self.passage_words}

    def _front_end(self, language: str) -> FrontEnd:
        reading: dict[str, Any] = self.reading() | {"language": self.settings.language or language}
        if reading["masked"] and reading["language"] == "other" and not self.settings.function_words:
            cause = "a pipeline reads the corpus in shards, and so cannot derive its function words"
            raise InputError("topic_blind", cause, "List them in a file, and give it as --function_words")
        return choose_front_end([Work("", "", "the corpus", Path())], **reading)

    def transform(self, texts: Iterable[Text], language: str) -> Iterator[Row]:
        front_end = self._front_end(language)
        for text in texts:
            document = _read(text, front_end)
            row = {name: getattr(text, name) for name in _NAMES}
            row |= {"vocabulary": document.vocabulary, "ids": document.ids, "sentence_bounds": document.bounds}
            yield row if document.tags is None else row | {"tags": document.tags, "tag_names": document.tag_names}

    def train(self, rows: Iterable[Row], held_out: Iterable[Row], language: str, model: Path, scratch: Path) -> None:
        corpus, spill = Corpus("the training split", self._front_end(language), [], []), Spill()
        for row in rows:
            author, title, source, sha256 = (row[name][0] for name in _NAMES)
            corpus.documents.append(spill.keep(_document(row)))
            corpus.sources.append(Source(author, title, source, sha256, corpus.documents[-1].word_count))
        with keeping_checkpoints(scratch):
            save_model(train(corpus, self.settings), model)

    def measure(self, models: list[Path], texts: list[Text]) -> list[Figures]:
        """An author whom the first model lacks is a stranger to all of them."""
        loaded = list(map(load_model, models))
        read = [[_read(text, model.front_end) for text in texts] for model in loaded]
        seen = [list(map(model.overlap_warning, own)) for model, own in zip(loaded, read, strict=True)]
        fair = [at for at, text in enumerate(texts) if not any(own[at] for own in seen)]
        candidates = loaded[0].authors
        if not any(texts[at].author in candidates for at in fair):
            return []
        return [
            attributor_figures(model, [(texts[at], documents[at]) for at in fair], candidates, self.passage_words)
            for model, documents in zip(loaded, read, strict=True)
        ]

    def predict(self, model: Path, texts: Iterable[Text]) -> Iterator[dict[str, Any]]:
        attributor = load_model(model)
        for text in texts:
            try:
                answer = attribute_text(attributor, text.text)
            except InputError as error:
                raise InputError(text.source, error.cause, error.cure) from error
            yield asdict(replace(answer, file=text.source, sha256=text.sha256))
