"""A rewriter on disk: a folder of versioned JSON, arrays under tensor2tensor's names, and the vocabulary."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylo_tf.atomic import atomic_file, require_local, write_text
from stylo_tf.errors import InputError
from stylo_tf.models.rewriter.architecture import Architecture
from stylo_tf.models.rewriter.vocabulary import BRIEF_VERSION, KIND_MARKS, SHIPPED, VOCABULARY_FILE, Vocabulary
from stylo_tf.stored import explaining_damage, require_known_version

FORMAT_VERSION = 1
MANIFEST_FILE, WEIGHTS_FILE = "rewriter.json", "weights.npz"
Weights = dict[str, NDArray[np.float32]]


@dataclass(frozen=True, eq=False)
class StoredRewriter:
    """A trained model, apart from any framework. `weights` are named as in `Architecture.weight_shapes`."""

    architecture: Architecture
    vocabulary: Vocabulary
    weights: Weights = field(repr=False)
    training: Mapping[str, Any] = field(default_factory=dict)
    brief_version: int = BRIEF_VERSION


def from_t2t_names(architecture: Architecture, variables: Mapping[str, Any]) -> Weights:
    weights = {}
    for name, shape in architecture.weight_shapes().items():
        weights[name] = np.asarray(variables[architecture.t2t_name(name)], np.float32)
        if weights[name].shape != shape or not np.isfinite(weights[name]).all():
            raise ValueError(f"{name} is not a finite array of shape {shape}")
    return weights


def _read(
    folder: Path, architecture: Architecture, styles: list[str], training: dict[str, Any], briefs: int
) -> StoredRewriter:
    vocabulary = Vocabulary((folder / VOCABULARY_FILE).read_bytes(), styles)
    if len(vocabulary) != architecture.vocabulary_size:
        raise ValueError(f"{VOCABULARY_FILE} belongs to another model")
    with np.load(folder / WEIGHTS_FILE, allow_pickle=False) as arrays:
        return StoredRewriter(architecture, vocabulary, from_t2t_names(architecture, arrays), training, briefs)


def load_rewriter(folder: str | Path | None = None) -> StoredRewriter:
    """Loads the shipped rewriter, one that `trainers.rewriter` made, or the `--output_dir` of `t2t-trainer`."""
    folder = SHIPPED if folder is None else Path(folder)
    require_local(folder)
    with explaining_damage(folder, "rewriter", "Copy it again, or train it anew"):
        if (folder / MANIFEST_FILE).is_file():
            manifest = json.loads((folder / MANIFEST_FILE).read_text(encoding="utf-8"))
            require_known_version(folder, "rewriter", manifest["version"], FORMAT_VERSION)
            briefs = manifest.get("brief_version", 1)
            require_known_version(folder, "rewriter", briefs, BRIEF_VERSION)
            architecture = Architecture(**manifest["architecture"])
            return _read(folder, architecture, manifest["styles"], manifest["training"], briefs)
        if (folder / "hparams.json").is_file():
            from stylo_tf.models.rewriter.t2t_checkpoint import read_t2t_checkpoint

            return read_t2t_checkpoint(folder)
    cause = "there is no rewriter here" if folder.exists() else "no such folder"
    raise InputError(folder, cause, "Give the --output_dir of `python -m trainers.rewriter` or of t2t-trainer")


def load_starting_point(folder: str | Path | None = None, seed: int = 0) -> StoredRewriter:
    """A rewriter that is ready to learn today's briefs."""
    start = load_rewriter(folder)
    if start.brief_version < BRIEF_VERSION:
        # Pieces that never occurred have nearly equal rows, which a short training run could not tell apart.
        table, rows = start.weights["embedding"], [start.vocabulary.special_ids[mark] for mark in KIND_MARKS.values()]
        table[rows] = np.random.default_rng(seed).normal(table.mean(0), table.std(0), (len(rows), table.shape[1]))
    return replace(start, brief_version=BRIEF_VERSION)


def save_rewriter(rewriter: StoredRewriter, folder: str | Path) -> None:
    """Writes the weights in float16. Other files in the folder stay."""
    folder, architecture = Path(folder), rewriter.architecture
    arrays: dict[str, Any] = {
        architecture.t2t_name(name): weight.astype(np.float16) for name, weight in rewriter.weights.items()
    }
    with atomic_file(folder / VOCABULARY_FILE) as stream:
        stream.write(rewriter.vocabulary.model)
    with atomic_file(folder / WEIGHTS_FILE) as stream:
        np.savez_compressed(stream, **arrays)
    manifest = {
        "version": FORMAT_VERSION,
        "brief_version": rewriter.brief_version,
        "architecture": asdict(architecture),
        "training": dict(rewriter.training),
        "styles": rewriter.vocabulary.styles,
    }
    write_text(folder / MANIFEST_FILE, json.dumps(manifest, ensure_ascii=False, indent=1) + "\n")
