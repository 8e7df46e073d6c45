"""The components that hand their work to a task or to `export`."""

import json
import shutil
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from stylo_tf.atomic import atomic_file, require_local
from stylo_tf.pipeline.artifacts import (
    EVAL,
    TRAIN,
    Artifact,
    Examples,
    InferenceResult,
    Model,
    ModelBlessing,
    PushedModel,
    TransformedExamples,
)
from stylo_tf.pipeline.component import Component, Job
from stylo_tf.pipeline.example_gen import read_texts
from stylo_tf.pipeline.history import Entry, last_blessed, model_of
from stylo_tf.pipeline.records import lineage, pushed_model
from stylo_tf.pipeline.task import Task
from stylo_tf.pipeline.tfrecords import read_rows, write_rows
from stylo_tf.progress import notices
from stylo_tf.serving.exporting import export
from stylo_tf.serving.layout import versions

Consumes = dict[str, type[Artifact]]


def _transform_shard(task: Task, language: str, folder: Path, shard: Path) -> int:
    return write_rows(folder / shard.parent.name / shard.name, task.transform(read_texts(shard), language))


@dataclass(frozen=True, eq=False)
class Transform(Component):
    """Tags the attributor's texts, or writes the rewriter's briefs."""

    examples: Component
    task: Task

    consumes: ClassVar[Consumes] = {"examples": Examples}
    produces: ClassVar[type[Artifact]] = TransformedExamples

    def parameters(self) -> dict[str, Any]:
        return {"task": self.task.name, **self.task.reading()}

    def run(self, job: Job) -> dict[str, Any]:
        examples = job.inputs["examples"]
        language = examples.summary["language"]
        transform = partial(_transform_shard, self.task, language, job.folder)
        return {"language": language, "examples": sum(job.workers.map(transform, examples.shards(), job.scratch))}


@dataclass(frozen=True, eq=False)
class Trainer(Component):
    """Trains the `Transform`'s task on the train split."""

    examples: Transform

    consumes: ClassVar[Consumes] = {"examples": TransformedExamples}
    produces: ClassVar[type[Artifact]] = Model

    @property
    def task(self) -> Task:
        return self.examples.task

    def parameters(self) -> dict[str, Any]:
        return {"task": self.task.name, **self.task.training()}

    def run(self, job: Job) -> dict[str, Any]:
        examples, works = job.inputs["examples"], set()
        language = examples.summary["language"]

        def noted(row: dict[str, Any]) -> dict[str, Any]:
            works.update(row["sha256"])
            return row

        rows, held_out = map(noted, read_rows(*examples.shards(TRAIN))), read_rows(*examples.shards(EVAL))
        self.task.train(rows, held_out, language, Model(job.folder, "").stored, job.scratch)
        return {"task": self.task.name, "language": language, "trained_on": sorted(works)}


@dataclass(frozen=True, eq=False)
class _ForBlessed(Component):
    """Takes its model from the `Evaluator`, so that no blessing can be wired to another model."""

    blessing: Component

    consumes: ClassVar[Consumes] = {"blessing": ModelBlessing, "model": Model}

    @property
    def model(self) -> Trainer:
        return self.blessing.model  # type: ignore[attr-defined]


@dataclass(frozen=True, eq=False)
class Pusher(_ForBlessed):
    """Exports a blessed model as the next version in `serving_dir`, unless it is the newest there already."""

    serving_dir: str | Path

    produces: ClassVar[type[Artifact]] = PushedModel

    def __post_init__(self) -> None:
        super().__post_init__()
        require_local(self.serving_dir)

    def parameters(self) -> dict[str, Any]:
        return {"serving_dir": str(Path(self.serving_dir).resolve())}

    def _serving(self, sha256: str) -> Path | None:
        newest = versions(Path(self.serving_dir).resolve())[-1:]
        return newest[0] if newest and pushed_model(newest[0]) == sha256 else None

    def is_current(self, artifact: Artifact) -> bool:
        summary = artifact.summary
        return not summary["pushed"] or summary["pushed"] == str(self._serving(summary["model"]))

    def run(self, job: Job) -> dict[str, Any]:
        model, blessing = job.inputs["model"], job.inputs["blessing"]
        if not blessing.blessed:
            return {"pushed": None, "reason": "the model was not blessed"}
        if folder := self._serving(model.sha256):
            return {"pushed": str(folder), "model": model.sha256}
        records = list(map(asdict, lineage(blessing.folder)))
        result = export(model.stored, Path(self.serving_dir).resolve(), metadata={"lineage": records})
        return {"pushed": str(result.folder), "model": model.sha256, "notes": result.notes}


def _predict_shard(task: Task, model: Path, scratch: Path, shard: Path) -> tuple[str, int]:
    path, count = scratch / f"{shard.parent.name}-{shard.stem}.jsonl", 0
    with atomic_file(path) as stream:
        for prediction in task.predict(model, read_texts(shard)):
            stream.write(f"{json.dumps(prediction, ensure_ascii=False)}\n".encode())
            count += 1
    return str(path), count


@dataclass(frozen=True, eq=False)
class BulkInferrer(_ForBlessed):
    """Runs the model on every text of `examples` or, if it was refused, the last one that was blessed."""

    examples: Component

    consumes: ClassVar[Consumes] = {**_ForBlessed.consumes, "examples": Examples}
    produces: ClassVar[type[Artifact]] = InferenceResult

    def data(self, inputs: dict[str, Any], root: Path) -> Entry | None:
        """The model that stands in for a refused one."""
        blessing = inputs["blessing"]
        if blessing.blessed:
            return None
        return last_blessed(root, inputs["model"], blessing.summary["for_serving"])

    def run(self, job: Job) -> dict[str, Any]:
        if not job.inputs["blessing"].blessed and not job.data:
            return {"predictions": 0, "reason": "the model was not blessed, nor was an earlier one"}
        model = model_of(job.root, job.data) if job.data else job.inputs["model"]
        predict = partial(_predict_shard, self.model.task, model.stored, job.scratch)
        parts = job.workers.map(predict, job.inputs["examples"].shards(), job.scratch)
        with (job.folder / "predictions.jsonl").open("wb") as joined:
            for path, _ in parts:
                with open(path, "rb") as part:
                    shutil.copyfileobj(part, joined)
        stand_in = job.data["folder"] if job.data else None
        return {"predictions": sum(count for _, count in parts), "model": model.sha256, "stand_in": stand_in}

    def finish(self, artifact: InferenceResult, inputs: dict[str, Any], root: Path) -> None:
        if stand_in := artifact.summary.get("stand_in"):
            notices.warning("The new model was refused, so the last blessed one, %s, made the predictions.", stand_in)
