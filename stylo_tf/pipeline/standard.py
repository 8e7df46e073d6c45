"""The usual wiring of the components."""

from collections.abc import Mapping
from pathlib import Path

from stylo_tf.pipeline.component import Component
from stylo_tf.pipeline.components import BulkInferrer, Pusher, Trainer, Transform
from stylo_tf.pipeline.evaluator import Evaluator
from stylo_tf.pipeline.example_gen import ExampleGen
from stylo_tf.pipeline.statistics_gen import StatisticsGen
from stylo_tf.pipeline.task import Task


def standard_pipeline(
    task: Task,
    corpus: str | Path,
    *,
    eval_share: float = 0.2,
    eval_corpus: str | Path | None = None,
    thresholds: Mapping[str, float] | None = None,
    tolerance: float = 0.0,
    serving_dir: str | Path | None = None,
    unlabelled: str | Path | None = None,
) -> list[Component]:
    """From a corpus to a blessing; with `serving_dir` to a push, and with `unlabelled` texts to predictions."""
    examples = ExampleGen(corpus, eval_share, eval_corpus=eval_corpus)
    blessing = Evaluator(examples, Trainer(Transform(examples, task)), thresholds or {}, tolerance, bool(serving_dir))
    # Read before training, so that a wrong path is found early.
    questioned = [ExampleGen(unlabelled, labelled=False)] if unlabelled else []
    pushers = [Pusher(blessing, serving_dir)] if serving_dir else []
    inferrers = [BulkInferrer(blessing, own) for own in questioned]
    return [examples, *questioned, StatisticsGen(examples), blessing, *pushers, *inferrers]
