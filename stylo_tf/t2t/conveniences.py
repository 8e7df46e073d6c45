"""What the t2t-* commands gain here: a log that can be read, and a start from one of our rewriters."""

import functools
import logging
import os
import sys
from pathlib import Path
from typing import Any

from stylo_tf.errors import InputError

SHIPPED = "shipped"
# tensor2tensor and Estimator report every step of building a graph. These are the lines that tell of progress.
_PROGRESS = (
    "loss",
    "global_step",
    "global step",
    "Saving checkpoints",
    "Restoring parameters",
    "Starting from",
    "Trainable Variables Total",
    "Inference results",
    "Writing decodes",
    "SavedModel written",
    "pairs",
    "Registry",
)


def _worth_reading(record: logging.LogRecord) -> bool:
    return record.levelno > logging.INFO or any(part in record.getMessage() for part in _PROGRESS)


def quieten(tf: Any) -> None:
    """`STYLO_T2T_VERBOSE=1` keeps the whole log."""
    from tensor2tensor.utils import devices
    from tensorflow.python.util import deprecation

    data_parallelism = devices.data_parallelism

    # The default of one GPU makes a machine without any report each op that it cannot place there.
    @functools.wraps(data_parallelism)
    def on_present_devices(**options: Any) -> Any:
        alone = options.get("worker_replicas", 1) == 1 and not options.get("ps_replicas")
        absent = alone and not tf.config.list_physical_devices("GPU")
        return data_parallelism(**options | {"worker_gpu": 0} if absent else options)

    devices.data_parallelism = on_present_devices
    if not os.environ.get("STYLO_T2T_VERBOSE"):
        deprecation._PRINT_DEPRECATION_WARNINGS = False
        # Or absl would print each line again.
        tf.get_logger().propagate = False
        tf.get_logger().addFilter(_worth_reading)


def start_from_rewriters(tf: Any) -> None:
    """Lets `--warm_start_from` be `shipped`, or a folder that our own trainer wrote."""
    from tensor2tensor.utils import t2t_model

    from stylo_tf.models.rewriter.store import MANIFEST_FILE, load_starting_point
    from stylo_tf.models.rewriter.t2t_checkpoint import saving

    def as_checkpoint(source: str, hparams: Any) -> str:
        try:
            start = load_starting_point(None if source == SHIPPED else source)
        except InputError as error:
            sys.exit(f"--warm_start_from: {error}")
        for name, size in vars(start.architecture).items():
            if hparams.get(name, size) != size:
                sys.exit(f"--warm_start_from: {source} has {name}={size}, and this run {hparams.get(name)}")
        prefix = os.path.join(hparams.model_dir, "start", "model.ckpt-0")
        with tf.Graph().as_default(), tf.Session() as session:
            session.run(saving(start, prefix))
        return prefix

    def initialize(ckpt_dir: str, hparams: Any) -> None:
        if tf.train.latest_checkpoint(hparams.model_dir):
            return
        tf.logging.info("Starting from %s", ckpt_dir)
        if ckpt_dir == SHIPPED or (Path(ckpt_dir) / MANIFEST_FILE).is_file():
            ckpt_dir = as_checkpoint(ckpt_dir, hparams)
        stored = tf.train.load_checkpoint(ckpt_dir)
        variables = {variable.op.name: variable for variable in tf.trainable_variables()}
        if missing := [name for name in variables if not stored.has_tensor(name)]:
            tf.logging.warning(
                "%s lacks %d of %d variables, which start afresh", ckpt_dir, len(missing), len(variables)
            )
        tf.train.init_from_checkpoint(ckpt_dir, {name: variables[name] for name in variables.keys() - missing})

    t2t_model.initialize_from_ckpt = initialize
