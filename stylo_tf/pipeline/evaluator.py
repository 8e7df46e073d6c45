"""Blesses a model that meets its thresholds and is no worse than the last blessed one."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, ClassVar

from stylo_tf.errors import InputError
from stylo_tf.pipeline.artifacts import EVAL, Artifact, Examples, Model, ModelBlessing
from stylo_tf.pipeline.component import Component, Job
from stylo_tf.pipeline.components import Trainer
from stylo_tf.pipeline.example_gen import read_texts
from stylo_tf.pipeline.history import add_to_history, history_file, last_blessed, model_of, withdrawn
from stylo_tf.pipeline.task import Figures


@dataclass(frozen=True, eq=False)
class Evaluator(Component):
    """`thresholds` are least accuracies and greatest errors. `tolerance` is how much worse than the baseline will do.

    Both models are measured now, on the works of the eval split that neither was trained on. With `for_serving`,
    the baseline is the last model that was blessed for serving.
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

    @property
    def _bounds(self) -> dict[str, float]:
        return {**self.model.task.default_thresholds, **self.thresholds}

    def parameters(self) -> dict[str, Any]:
        return super().parameters() | {"thresholds": self._bounds, "judging": self.model.task.judging()}

    def data(self, inputs: dict[str, Any], root: Path) -> dict[str, Any] | None:
        """The baseline, unless the model was rolled back."""
        if inputs["model"].sha256 in withdrawn(root):
            return {"withdrawn": True}
        return last_blessed(root, inputs["model"], self.for_serving)

    def _objections(self, figures: list[Figures]) -> Iterator[str]:
        if not figures:
            yield "no held-out work is new to the models, so there is no fair test (give one with --eval_corpus)"
            return
        found, signs = figures[0].metrics, {name: 1 if more else -1 for name, more in self.model.task.metrics.items()}
        for name, bound in sorted(self._bounds.items()):
            if not signs[name] * (found[name] - bound) >= 0:
                yield f"{name} is {found[name]:.4g}, and the threshold {bound:g}"
        main = next(iter(signs))
        for baseline in figures[1:]:
            # A verdict's rate rests on few texts, so it is worse only beyond the baseline's interval.
            worst = {name: share.interval[signs[name] < 0] for name, share in baseline.shares.items()}
            limits = {name: worst[name] for name in self.model.task.default_thresholds} | {main: baseline.metrics[main]}
            for name, limit in limits.items():
                if not signs[name] * (found[name] - limit) >= -self.tolerance:
                    yield f"{name} is {found[name]:.4g}, and the last blessed model's {baseline.metrics[name]:.4g}"

    def _measure(self, job: Job) -> list[Figures]:
        models = [job.inputs["model"], *([model_of(job.root, job.data)] if job.data else [])]
        seen = {digest for model in models for digest in model.summary["trained_on"]}
        shards = job.inputs["examples"].shards(EVAL)
        texts = [text for shard in shards for text in read_texts(shard) if text.sha256 not in seen]
        return self.model.task.measure([model.stored for model in models], texts)

    def run(self, job: Job) -> dict[str, Any]:
        rolled_back = job.data and job.data.get("withdrawn")
        figures = [] if rolled_back else self._measure(job)
        objections = ["this model was rolled back"] if rolled_back else list(self._objections(figures))
        (job.folder / ("NOT_BLESSED" if objections else "BLESSED")).touch()
        summary = {"blessed": not objections, "objections": objections, "for_serving": self.for_serving}
        for prefix, measured in zip(("", "baseline_"), figures, strict=False):
            summary |= {prefix + name: value for name, value in asdict(measured).items()}
        return summary | self.model.task.judging()

    def finish(self, artifact: ModelBlessing, inputs: dict[str, Any], root: Path) -> None:
        if artifact.blessed:
            model = inputs["model"]
            latest = {"folder": model.folder.relative_to(root).as_posix(), "sha256": model.sha256}
            add_to_history(history_file(root, model, self.for_serving), latest)
