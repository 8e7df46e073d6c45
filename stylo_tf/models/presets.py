"""Pretrained style encoders, by name."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylo_tf.atomic import atomic_folder
from stylo_tf.corpus.documents import Document
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.corpus.loading import read_text
from stylo_tf.errors import InputError
from stylo_tf.models.backend import import_keras
from stylo_tf.models.recipes import NetworkShape
from stylo_tf.stored import explaining_damage, require_known_version
from stylo_tf.text.reading import clean_prose

PRESETS = ("style_en", "style_ru")
SHIPPED = Path(__file__).parents[1] / "data" / "presets"

_VERSION = 1
_DESCRIPTION, _WEIGHTS = "preset.json", "weights.npz"
_WINDOWS_PER_BATCH = 256


@dataclass(frozen=True, eq=False)
class Preset:
    """An encoder's weights, and how it reads: windows of `sentences` sentences, each cut to `tags` tags."""

    language: str
    analyser: str
    tag_names: tuple[str, ...]
    sentences: int
    tags: int
    shape: NetworkShape
    weights: dict[str, NDArray[np.float32]] = field(repr=False)

    def encoder(self, pretrained: bool = True) -> Any:
        """A new `keras.Model` from `windows` to vectors, to use or to fine-tune in a model of your own."""
        import_keras()
        from stylo_tf.models.attributor import build_style_encoder
        from stylo_tf.models.weights import assign_weights

        model = build_style_encoder(len(self.tag_names), self.shape)
        assign_weights(model, self.weights if pretrained else {})
        return model

    def windows(self, text: str | Document) -> NDArray[np.int32]:
        """The whole text as the encoder's input: `(windows, sentences, tags)`, padded with 0."""
        if isinstance(text, str):
            front_end = FrontEnd(self.language, self.analyser)
            text = read_text(clean_prose(text), "the text", front_end, "Choose the preset for its language").document
        if not text.word_count:
            raise InputError("the text", "it has no words", "Leave it out")
        rows = np.zeros((-(-text.sentence_count // self.sentences) * self.sentences, self.tags), np.int32)
        places = text.bounds[:-1, None] + np.arange(self.tags)
        present = places < text.bounds[1:, None]
        rows[: text.sentence_count][present] = text.required_tags()[places[present]].astype(np.int32) + 1
        return rows.reshape(-1, self.sentences, self.tags)

    def embed(self, texts: Iterable[str | Document], encoder: Any = None) -> NDArray[np.float32]:
        """A row for each text: the mean of its windows' vectors. `encoder` replaces the pretrained one."""
        if isinstance(texts, str | Document):
            raise TypeError("Expected a list of texts. Received one text.")
        encoder = _pretrained_encoder(self) if encoder is None else encoder
        windows = [self.windows(text) for text in texts]
        if not windows:
            return np.zeros((0, encoder.output_shape[-1]), np.float32)
        vectors = encoder.predict(np.concatenate(windows), batch_size=_WINDOWS_PER_BATCH, verbose=0)
        by_text = np.split(np.asarray(vectors, np.float32), np.cumsum([len(own) for own in windows])[:-1])
        sizes = [own.any(axis=2).sum(axis=1) for own in windows]
        means = [np.average(own, axis=0, weights=size) for own, size in zip(by_text, sizes, strict=True)]
        return np.array(means, np.float32)


@cache
def _pretrained_encoder(preset: Preset) -> Any:
    return preset.encoder()


@cache
def load_preset(name: str) -> Preset:
    """`name` is "style_en" or "style_ru"."""
    if name not in PRESETS:
        raise InputError(name, "no such preset", f"Choose one of: {', '.join(PRESETS)}")
    with explaining_damage(name, "preset", "Install stylo-tf again"):
        stored = json.loads((SHIPPED / name / _DESCRIPTION).read_bytes())
        require_known_version(name, "preset", stored.pop("version"), _VERSION)
        shape = NetworkShape(**stored["shape"] | {"receptive_fields": tuple(stored["shape"]["receptive_fields"])})
        with np.load(SHIPPED / name / _WEIGHTS, allow_pickle=False) as arrays:
            weights = {key: array.astype(np.float32) for key, array in arrays.items()}
        return Preset(**stored | {"shape": shape, "tag_names": tuple(stored["tag_names"]), "weights": weights})


def save_preset(preset: Preset, folder: Path) -> None:
    description = {"version": _VERSION, **asdict(preset)}
    arrays = {name: array.astype(np.float16) for name, array in description.pop("weights").items()}
    with atomic_folder(folder) as draft:
        np.savez(draft / _WEIGHTS, **arrays)
        (draft / _DESCRIPTION).write_text(json.dumps(description, indent=1) + "\n", encoding="utf-8")


def embed(texts: Iterable[str], preset: str = "style_en") -> NDArray[np.float32]:
    """Style vectors, `(texts, 96)`, from the texts' part-of-speech tags alone."""
    return load_preset(preset).embed(texts)
