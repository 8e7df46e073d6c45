"""Reads and writes tensor2tensor's checkpoints. It takes TensorFlow, and not tensor2tensor itself."""

import json
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np

from stylo_tf.atomic import write_text
from stylo_tf.errors import InputError
from stylo_tf.models.backend import import_keras
from stylo_tf.models.rewriter.architecture import Architecture
from stylo_tf.models.rewriter.store import StoredRewriter, from_t2t_names
from stylo_tf.models.rewriter.vocabulary import BRIEF_VERSION, Vocabulary
from stylo_tf.stored import require_known_version

STYLES_FILE = "styles.json"
# Under any other value, tensor2tensor computes something that our port does not.
REQUIRED_HPARAMS = {
    "recurrence_type": "act",
    "act_type": "basic",
    "act_epsilon": 0.01,
    "num_inrecurrence_layers": 1,
    "mix_with_transformer": None,
    "pos": None,
    "add_position_timing_signal": True,
    "position_start_index": None,
    "add_step_timing_signal": True,
    "step_timing_signal_type": "learned",
    "add_or_concat_timing_signal": "add",
    "add_sru": False,
    "transformer_ffn_type": "fc",
    "ffn_layer": "dense_relu_dense",
    "self_attention_type": "dot_product",
    "proximity_bias": False,
    "layer_preprocess_sequence": "n",
    "layer_postprocess_sequence": "da",
    "norm_type": "layer",
    "norm_epsilon": 1e-6,
    "multiply_embedding_mode": "sqrt_depth",
    "shared_embedding_and_softmax_weights": True,
    "symbol_modality_num_shards": 1,
    "use_target_space_embedding": False,
}


def _tensorflow(folder: Path) -> Any:
    try:
        import_keras()
        import tensorflow
    except ImportError as error:
        raise InputError(
            folder, "a tensor2tensor checkpoint needs TensorFlow", "Run: pip install tensorflow"
        ) from error
    return tensorflow


def read_t2t_checkpoint(folder: Path) -> StoredRewriter:
    """The latest checkpoint in `t2t-trainer`'s `--output_dir`, which may have been moved or copied."""
    hparams = json.loads((folder / "hparams.json").read_text(encoding="utf-8"))
    for name, value in REQUIRED_HPARAMS.items():
        if hparams.get(name) != value:
            cause = f"this model has {name}={hparams.get(name)}, and stylo-tf runs only {name}={value}"
            raise InputError(folder, cause, "Train with --hparams_set=stylo_ut_base or stylo_ut_tpu")
    # The `checkpoint` file is no guide: it may name the place where the model was trained.
    indexes = sorted(folder.glob("model.ckpt-*.index"), key=lambda path: int(path.stem.rpartition("-")[2]))
    if not indexes:
        raise InputError(folder, "there is no checkpoint here yet", "Let t2t-trainer run until it saves one")
    styles = Path(hparams.get("data_dir") or folder) / STYLES_FILE
    briefs = hparams.get("brief_version", 1)
    require_known_version(folder, "rewriter", briefs, BRIEF_VERSION)
    vocabulary = Vocabulary.shipped().with_styles(json.loads(styles.read_bytes()) if styles.is_file() else [])
    sizes = {**hparams, "vocabulary_size": len(vocabulary)}
    architecture = Architecture(**{field.name: sizes[field.name] for field in fields(Architecture)})
    tf = _tensorflow(folder)
    try:
        reader = tf.train.load_checkpoint(str(indexes[-1].with_suffix("")))
        variables = {name: reader.get_tensor(name) for name in map(architecture.t2t_name, architecture.weight_shapes())}
    except (tf.errors.OpError, IndexError) as error:
        raise ValueError(getattr(error, "message", str(error))) from error
    return StoredRewriter(architecture, vocabulary, from_t2t_names(architecture, variables), brief_version=briefs)


def saving(rewriter: StoredRewriter, prefix: str) -> Any:
    """Writes a checkpoint's files or, in graph mode, gives the op that will."""
    import tensorflow as tf

    variables: dict[str, Any] = {
        rewriter.architecture.t2t_name(name): value for name, value in rewriter.weights.items()
    }
    variables["global_step"] = np.int64(0)
    return tf.raw_ops.SaveV2(
        prefix=prefix,
        tensor_names=list(variables),
        shape_and_slices=[""] * len(variables),
        tensors=[tf.constant(value) for value in variables.values()],
    )


def write_t2t_checkpoint(rewriter: StoredRewriter, folder: str | Path) -> None:
    """Writes step 0 of a checkpoint that `t2t-decoder --output_dir` and `t2t-trainer --warm_start_from` take."""
    folder = Path(folder)
    _tensorflow(folder)
    folder.mkdir(parents=True, exist_ok=True)
    saving(rewriter, str(folder / "model.ckpt-0"))
    write_text(folder / "checkpoint", 'model_checkpoint_path: "model.ckpt-0"\n')
