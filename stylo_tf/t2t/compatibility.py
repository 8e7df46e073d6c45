"""What tensor2tensor 1.15.7 needs from TensorFlow 2.22, and the parts of it that we leave unloaded."""

import functools
import importlib
import os
import sys
from importlib.util import find_spec, module_from_spec
from types import ModuleType, SimpleNamespace
from typing import Any

# Estimator imports these, and TensorFlow has dropped them. Doing without costs `tf.distribute` under Estimator.
_DROPPED = ("distribute.estimator_training", "tpu.tpu_embedding", "tpu.tpu_embedding_gradient", "tpu.session_support")
# The Universal Transformer uses none of these, and they fail at import even where they are installed.
_UNUSED = ("tensorflow_addons", "tensorflow_probability", "tensorflow_hub")


class _Absent(ModuleType):
    """Stands for a module or anything in it: naming it is harmless, calling it fails."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return _Absent(f"{self.__name__}.{name}")

    def __call__(self, *args: object, **kwargs: object) -> None:
        raise NotImplementedError(f"{self.__name__} is not available under stylo-tf's tensor2tensor layer")


def _provide(name: str, module: Any = None, **members: object) -> Any:
    module = module or _Absent(name)
    vars(module).update(members)
    sys.modules[name] = module
    parent, _, child = name.rpartition(".")
    if parent:
        setattr(importlib.import_module(parent), child, module)
    return module


def _skip_initialiser(package: str) -> None:
    spec = find_spec(package)
    assert spec
    _provide(package, module_from_spec(spec))


def _restore_estimator(tf: Any) -> None:
    from tensorflow.python.util import tf_export

    tf_export.ESTIMATOR_API_NAME = "estimator"
    for table, suffix in ((tf_export.API_ATTRS, ""), (tf_export.API_ATTRS_V1, "_v1")):
        names = (f"_estimator_api_names{suffix}", f"_estimator_api_constants{suffix}")
        table["estimator"] = type(table["tensorflow"])(*names)
    for name in _DROPPED:
        _provide(f"tensorflow.python.{name}")
    vars(sys.modules["tensorflow.python.distribute.estimator_training"]).update(
        init_run_config=lambda config, tf_config: None, should_run_distribute_coordinator=lambda config: False
    )
    tf.estimator = importlib.import_module("tensorflow_estimator.python.estimator.api._v1.estimator")
    sys.modules["tensorflow.compat.v1"].__dict__["estimator"] = tf.estimator


def _restore_tensorflow_1() -> Any:
    os.environ["TF_USE_LEGACY_KERAS"] = "1"
    # The graceful shutdown hook lived in a module that TensorFlow has dropped.
    os.environ.setdefault("TF_TPU_GRACEFUL_SHUTDOWN_MODE", "")
    import tensorflow
    import tensorflow.compat.v1 as tf
    from tensorflow.python.framework import ops

    tf.disable_v2_behavior()
    tensorflow.logging, tensorflow.app = tf.logging, tf.app
    ops.Tensor, ops.IndexedSlices = tf.Tensor, tf.IndexedSlices
    _restore_estimator(tf)
    return tf


def _restore_contrib(tf: Any) -> None:
    from tensor2tensor.utils import contrib
    from tensorflow_estimator.python.estimator.tpu import tpu_config, tpu_estimator

    tpu = SimpleNamespace(**{**vars(tf.tpu), **vars(tf.estimator.tpu)})
    contrib.tpu = lambda: tpu
    # ACT writes a summary inside the decoding loop, from where it could never be fetched.
    contrib.summary = lambda: SimpleNamespace(scalar=lambda name, tensor: None)
    contrib.cluster_resolver = lambda: tf.distribute.cluster_resolver
    for package in ("contrib", "contrib.tpu", "contrib.tpu.python", "contrib.tpu.python.tpu"):
        _provide(f"tensorflow.{package}", ModuleType(f"tensorflow.{package}"))
    _provide("tensorflow.contrib.tpu.python.tpu.tpu_config", tpu_config)
    _provide("tensorflow.contrib.tpu.python.tpu.tpu_estimator", tpu_estimator)


def _as_under_tensorflow_1(contrib: ModuleType, **members: object) -> SimpleNamespace:
    return SimpleNamespace(**{**vars(contrib), "is_tf2": False, **members})


def _repair_training(tf: Any) -> None:
    from tensor2tensor.utils import contrib, optimize, t2t_model, trainer_lib

    optimizers = SimpleNamespace(LazyAdamOptimizer=tf.train.AdamOptimizer)
    optimize.contrib = _as_under_tensorflow_1(contrib, opt=lambda: optimizers)
    t2t_model.T2TModel.call = tf.autograph.experimental.do_not_convert(t2t_model.T2TModel.call)

    # Under TensorFlow 2, `create_run_config` discards --master and fails on --cloud_tpu_name. Its other branch is
    # right for a TPU, provided that the plain RunConfig, which takes no master, is spared those arguments.
    def plain_run_config(master: str = "", evaluation_master: str = "", **arguments: object) -> Any:
        return tf.estimator.RunConfig(**arguments)

    learn = SimpleNamespace(RunConfig=plain_run_config, monitors=contrib.learn().monitors)
    trainer_lib.contrib = _as_under_tensorflow_1(contrib, learn=lambda: learn)


@functools.cache
def enable() -> None:
    """Call it once the `tensor2tensor` package is imported, and before any of its modules or TensorFlow is."""
    tf = _restore_tensorflow_1()
    for name in _UNUSED:
        _provide(name)
    # These would import every model and problem, with their reinforcement learning, video and cloud libraries.
    _skip_initialiser("tensor2tensor.models")
    _skip_initialiser("tensor2tensor.envs")
    _provide("tensor2tensor.envs.env_problem_utils")
    _provide("tensor2tensor.utils.cloud_mlengine", job_dir=lambda: "")
    importlib.import_module("tensor2tensor.data_generators.all_problems").ALL_MODULES.clear()
    _restore_contrib(tf)
    _repair_training(tf)
    from stylo_tf.t2t.conveniences import quieten, start_from_rewriters

    quieten(tf)
    start_from_rewriters(tf)
    importlib.import_module("tensor2tensor.models.research.universal_transformer")
