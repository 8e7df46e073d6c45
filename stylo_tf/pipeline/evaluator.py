"""Blesses a model that meets its thresholds and is no worse than the last blessed one."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

from stylo_tf.atomic import write_text
from stylo_tf.errors import InputError
from stylo_tf.pipeline.artifacts import EVAL, Artifact, Examples, Model, ModelBlessing
from stylo_tf.pipeline.component import Component, Job
from stylo_tf.pipeline.components import Trainer
from stylo_tf.pipeline.example_gen import read_texts
from stylo_tf.stored import explaining_damage, require_known_version

_VERSION = 1


def _read_history(path: Path) -> list[dict[str, str]]:
    if not path.exists():
        return []
    with explaining_damage(path, "list of blessed models", "Delete it to bless on thresholds alone"):
        stored = json.loads(path.read_bytes())
        require_known_version(path, "list of blessed models", stored["version"], _VERSION)
        return [{"folder": str(own["folder"]), "sha256": str(own["sha256"])} for own in stored["models"]]


@dataclass(frozen=True, eq=False)
class Evaluator(Component):
    """`thresholds` are least accuracies and greatest errors. `tolerance` is how much worse than the baseline will do.

    Both models are measured now, on the works of the eval split that neither was trained on. With `for_serving`,
    they are measured as a `Pusher` exports them, and the baseline is the last model that was blessed for serving.
    """

    examples: Component
    model: Trainer
    thresholds: Mapping[str, float] = field(default_factory=dict)
    tolerance: float = 0.0
    for_serving: bool = False

    consumes: ClassVar[dict[str, type[Artifact]]] = {"examples": Examples, "model": Model}
    produces: ClassVar[type[Artifact]] = ModelBlessing

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in self.thresholds.keys() - self.model.task.metrics.keys():
            raise InputError(name, "no such metric", f"Choose among: {', '.join(self.model.task.metrics)}")

    def _history_file(self, root: Path, model: Model) -> Path:
        use = "-serving" if self.for_serving else ""
        return root / f"blessed-{self.model.task.name}-{model.summary['language']}{use}.json"

    def data(self, inputs: dict[str, Any], root: Path) -> dict[str, str] | None:
        """The baseline. A model is never its own, so that a repeated run finds the same one."""
        path = self._history_file(root, inputs["model"])
        baseline = next((own for own in _read_history(path)[::-1] if own["sha256"] != inputs["model"].sha256), None)
        if baseline and not (root / baseline["folder"]).is_dir():
            cause = f"the last blessed model, {baseline['folder']}, is gone"
            raise InputError(path, cause, "Restore it, or delete this file to bless on thresholds alone")
        return baseline

    def _objections(self, figures: list[dict[str, float]]) -> Iterator[str]:
        if not figures:
            yield "no held-out work is new to the models, so there is no fair test"
            return
        own, signs = figures[0], {name: 1 if more else -1 for name, more in self.model.task.metrics.items()}
        for name, bound in sorted(self.thresholds.items()):
            if not signs[name] * (own[name] - bound) >= 0:
                yield f"{name} is {own[name]:.4f}, and the threshold {bound:g}"
        main = next(iter(signs))
        for baseline in figures[1:]:
            if not signs[main] * (own[main] - baseline[main]) >= -self.tolerance:
                yield f"{main} is {own[main]:.4f}, and the last blessed model's {baseline[main]:.4f}"

    def run(self, job: Job) -> dict[str, Any]:
        models = [
            job.inputs["model"],
            *([Model(job.root / job.data["folder"], job.data["sha256"])] if job.data else []),
        ]
        seen = {digest for model in models for digest in model.summary["trained_on"]}
        shards = job.inputs["examples"].shards(EVAL)
        texts = [text for shard in shards for text in read_texts(shard) if text.sha256 not in seen]
        figures = self.model.task.measure([model.stored for model in models], texts, self.for_serving)
        objections = list(self._objections(figures))
        (job.folder / ("NOT_BLESSED" if objections else "BLESSED")).touch()
        measured = dict(zip(("metrics", "baseline_metrics"), figures, strict=False))
        return {"blessed": not objections, "objections": objections, "for_serving": self.for_serving, **measured}

    def finish(self, artifact: ModelBlessing, inputs: dict[str, Any], root: Path) -> None:
        path, model = self._history_file(root, inputs["model"]), inputs["model"]
        if artifact.blessed:
            others = [own for own in _read_history(path) if own["sha256"] != model.sha256]
            latest = {"folder": model.folder.relative_to(root).as_posix(), "sha256": model.sha256}
            write_text(path, json.dumps({"version": _VERSION, "models": [*others, latest]}, indent=1) + "\n")
