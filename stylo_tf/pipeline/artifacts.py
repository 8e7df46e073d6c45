"""What components pass to each other: folders of known kinds."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from stylo_tf.atomic import write_text

_SUMMARY = "summary.json"
TRAIN, EVAL, UNLABELLED = "train", "eval", "unlabelled"


def as_json(value: Any, **options: Any) -> str:
    return json.dumps(value, sort_keys=True, default=str, **options)


def write_summary(folder: Path, summary: Any) -> None:
    write_text(folder / _SUMMARY, as_json(summary, indent=1) + "\n")


@dataclass(frozen=True)
class Artifact:
    """`sha256` is that of everything in `folder` but its record."""

    folder: Path
    sha256: str

    @property
    def summary(self) -> dict[str, Any]:
        return json.loads((self.folder / _SUMMARY).read_bytes())

    def shards(self, split: str = "*") -> list[Path]:
        return sorted(self.folder.glob(f"Split-{split}/*.gz"))


class Examples(Artifact):
    """A `tf.Example` for each work: `author`, `title`, `source`, `sha256` and `text`."""


class ExampleStatistics(Artifact):
    """Works, sentences and words, by split and by author."""


class TransformedExamples(Artifact):
    """`tf.Example`s as a task's model reads them."""


class Model(Artifact):
    @property
    def stored(self) -> Path:
        """The folder that `--model` or `--rewriter` takes."""
        return self.folder / "model"


class ModelBlessing(Artifact):
    """Holds a file named BLESSED or NOT_BLESSED. The summary has the figures and the reasons."""

    @property
    def blessed(self) -> bool:
        return (self.folder / "BLESSED").exists()


class PushedModel(Artifact):
    """The summary names the version that was pushed, or says why none was."""


class InferenceResult(Artifact):
    """Holds `predictions.jsonl`."""
