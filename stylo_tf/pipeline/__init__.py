"""TFX-style components for the attributor and the rewriter, and a small runner that caches and resumes."""

from typing import TYPE_CHECKING

from stylo_tf.lazy import lazy_exports

if TYPE_CHECKING:
    from stylo_tf.pipeline.attributor_task import AttributorTask as AttributorTask
    from stylo_tf.pipeline.components import BulkInferrer as BulkInferrer
    from stylo_tf.pipeline.components import Pusher as Pusher
    from stylo_tf.pipeline.components import Trainer as Trainer
    from stylo_tf.pipeline.components import Transform as Transform
    from stylo_tf.pipeline.evaluator import Evaluator as Evaluator
    from stylo_tf.pipeline.example_gen import ExampleGen as ExampleGen
    from stylo_tf.pipeline.records import lineage as lineage
    from stylo_tf.pipeline.rewriter_task import RewriterTask as RewriterTask
    from stylo_tf.pipeline.runner import run_pipeline as run_pipeline
    from stylo_tf.pipeline.standard import standard_pipeline as standard_pipeline
    from stylo_tf.pipeline.statistics_gen import StatisticsGen as StatisticsGen
    from stylo_tf.pipeline.withdrawal import rollback as rollback

_HOMES = {
    "AttributorTask": ".attributor_task",
    "BulkInferrer": ".components",
    "Evaluator": ".evaluator",
    "ExampleGen": ".example_gen",
    "Pusher": ".components",
    "RewriterTask": ".rewriter_task",
    "StatisticsGen": ".statistics_gen",
    "Trainer": ".components",
    "Transform": ".components",
    "lineage": ".records",
    "rollback": ".withdrawal",
    "run_pipeline": ".runner",
    "standard_pipeline": ".standard",
}
__all__ = list(_HOMES)
__getattr__, __dir__ = lazy_exports(__name__, _HOMES)
