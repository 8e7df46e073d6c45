"""Pretrained style encoders, by name or from a folder."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import cache, lru_cache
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

HEAD = "classifier/"

_VERSION = 1
_DESCRIPTION, _WEIGHTS = "preset.json", "weights.npz"
_WINDOWS_PER_BATCH = 256


@dataclass(frozen=True, eq=False)
class Preset:
    """An encoder's weights, and how it reads: windows of `sentences` sentences, each cut to `tags` tags.

    A classifier's preset also has its settings in `task`, and weights whose names start with `HEAD`.
    """

    language: str
    analyser: str
    tag_names: tuple[str, ...]
    sentences: int
    tags: int
    shape: NetworkShape
    weights: dict[str, NDArray[np.float32]] = field(repr=False)
    task: dict[str, Any] | None = None

    @property
    def encoder_weights(self) -> dict[str, NDArray[np.float32]]:
        return {key: values for key, values in self.weights.items() if not key.startswith(HEAD)}

    def encoder(self, pretrained: bool = True, name: str | None = None) -> Any:
        """A new `keras.Model` from `windows` to vectors, to use or to fine-tune in a model of your own."""
        keras = import_keras()
        from stylo_tf.models.attributor import build_style_encoder
        from stylo_tf.models.weights import assign_weights

        model = build_style_encoder(len(self.tag_names), self.shape)
        model.name = name or f"style_{keras.backend.get_uid('style')}"
        if pretrained:
            assign_weights(model, self.encoder_weights)
        return model

    def windows(self, text: str | bytes | Document, source: str = "the text") -> NDArray[np.int32]:
        """The whole text as the encoder's input: `(windows, sentences, tags)`, padded with 0.

        Bytes are UTF-8. An error calls the text `source`.
        """
        if isinstance(text, bytes):
            text = text.decode(errors="replace")
        if not isinstance(text, str | Document):
            raise InputError(source, f"it is {type(text).__name__}, not a string", "Leave it out")
        if isinstance(text, str):
            front_end = FrontEnd(self.language, self.analyser)
            text = read_text(clean_prose(text), source, front_end, "Choose the preset for its language").document
        if not text.word_count:
            raise InputError(source, "it has no words", "Leave it out")
        rows = np.zeros((-(-text.sentence_count // self.sentences) * self.sentences, self.tags), np.int32)
        places = text.bounds[:-1, None] + np.arange(self.tags)
        present = places < text.bounds[1:, None]
        rows[: text.sentence_count][present] = text.required_tags()[places[present]].astype(np.int32) + 1
        return rows.reshape(-1, self.sentences, self.tags)

    def embed(self, texts: Iterable[str | Document], encoder: Any = None) -> NDArray[np.float32]:
        """A row for each text: the mean of its windows' vectors. `encoder` replaces the pretrained one."""
        if isinstance(texts, str | bytes | Document):
            raise TypeError("Expected a list of texts. Received one text.")
        encoder = _pretrained_encoder(self) if encoder is None else encoder
        windows = [self.windows(text, f"text {number}") for number, text in enumerate(texts, start=1)]
        if not windows:
            return np.zeros((0, encoder.output_shape[-1]), np.float32)
        vectors = encoder.predict(np.concatenate(windows), batch_size=_WINDOWS_PER_BATCH, verbose=0)
        by_text = np.split(np.asarray(vectors, np.float32), np.cumsum([len(own) for own in windows])[:-1])
        sizes = [own.any(axis=2).sum(axis=1) for own in windows]
        means = [np.average(own, axis=0, weights=size) for own, size in zip(by_text, sizes, strict=True)]
        return np.array(means, np.float32)


@lru_cache(maxsize=4)
def _pretrained_encoder(preset: Preset) -> Any:
    return preset.encoder()


def _read(folder: Path, cure: str) -> Preset:
    with explaining_damage(folder, "preset", cure):
        stored = json.loads((folder / _DESCRIPTION).read_bytes())
        require_known_version(folder, "preset", stored.pop("version"), _VERSION)
        shape = NetworkShape(**stored["shape"] | {"receptive_fields": tuple(stored["shape"]["receptive_fields"])})
        with np.load(folder / _WEIGHTS, allow_pickle=False) as arrays:
            weights = {key: array.astype(np.float32) for key, array in arrays.items()}
        return Preset(**stored | {"shape": shape, "tag_names": tuple(stored["tag_names"]), "weights": weights})


@cache
def _shipped(name: str) -> Preset:
    return _read(SHIPPED / name, "Install stylo-tf again")


def load_preset(name: str | Path) -> Preset:
    """`name` is "style_en", "style_ru", or a folder that `save_preset` wrote."""
    if name in PRESETS:
        return _shipped(str(name))
    if not Path(name, _DESCRIPTION).is_file():
        raise InputError(name, "no such preset", f"Give a preset's folder, or one of: {', '.join(PRESETS)}")
    return _read(Path(name), "Save it again")


def save_preset(preset: Preset, folder: str | Path, dtype: str = "float32") -> None:
    """Replaces an earlier preset in `folder`, and nothing else."""
    if Path(folder).is_dir() and {child.name for child in Path(folder).iterdir()} - {_DESCRIPTION, _WEIGHTS}:
        raise InputError(folder, "it holds other files than a preset's", "Name a new or an empty folder")
    description = {"version": _VERSION, **{key: value for key, value in asdict(preset).items() if value is not None}}
    arrays = {name: array.astype(dtype) for name, array in description.pop("weights").items()}
    with atomic_folder(folder) as draft:
        np.savez(draft / _WEIGHTS, **arrays)
        (draft / _DESCRIPTION).write_text(json.dumps(description, indent=1) + "\n", encoding="utf-8")


def embed(texts: Iterable[str], preset: str | Path = "style_en") -> NDArray[np.float32]:
    """Style vectors, `(texts, 96)`, from the texts' part-of-speech tags alone."""
    return load_preset(preset).embed(texts)
