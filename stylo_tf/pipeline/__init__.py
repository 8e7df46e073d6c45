"""TFX-style components for the attributor and the rewriter, and a small runner that caches and resumes."""

from stylo_tf.lazy import lazy_names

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
    "run_pipeline": ".runner",
    "standard_pipeline": ".standard",
}
__all__ = list(_HOMES)
__getattr__ = lazy_names(__name__, _HOMES)
