"""What the components need to know about a kind of model. TFX keeps this in a module file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Protocol

from stylo_tf.pipeline.example_gen import Text
from stylo_tf.pipeline.tfrecords import Row


@dataclass(frozen=True)
class Share:
    """`interval` is of 95%. It counts works, since the passages of one work err together."""

    count: int
    of: int
    interval: tuple[float, float]


@dataclass(frozen=True)
class Figures:
    """One model's `metrics` on `works` works, and the counts behind those that are `shares`."""

    works: int
    metrics: dict[str, float]
    shares: dict[str, Share] = field(default_factory=dict)


class Task(Protocol):
    name: ClassVar[str]
    # Whether more is better. The first one is compared with the last blessed model's.
    metrics: ClassVar[dict[str, bool]]
    # Of shares that always count: against these bounds unless others are given, and against the last blessed model.
    default_thresholds: ClassVar[dict[str, float]]

    def reading(self) -> dict[str, Any]:
        """The settings that `transform` depends on."""

    def training(self) -> dict[str, Any]:
        """The settings that `train` depends on, with a digest for each file among them."""

    def judging(self) -> dict[str, Any]:
        """The settings that `measure` depends on."""

    def transform(self, texts: Iterable[Text], language: str) -> Iterator[Row]:
        """Each row has the `sha256` of its work."""

    def train(
        self, rows: Iterable[Row], held_out: Iterable[Row], language: str, model: Path, scratch: Path
    ) -> None: ...

    def measure(self, models: list[Path], texts: list[Text]) -> list[Figures]:
        """Each model's figures on the same works, or nothing if none of them is a fair test."""

    def predict(self, model: Path, texts: Iterable[Text]) -> Iterator[dict[str, Any]]: ...
