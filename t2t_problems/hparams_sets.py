"""Universal Transformers with adaptive computation time whose checkpoints stylo-tf can load."""

from dataclasses import asdict
from typing import Any

from tensor2tensor.models import transformer
from tensor2tensor.models.research import universal_transformer

from stylo_tf.models.rewriter.architecture import SIZES
from stylo_tf.models.rewriter.t2t_checkpoint import REQUIRED_HPARAMS
from stylo_tf.models.rewriter.vocabulary import BRIEF_VERSION


def _sized(size: str) -> Any:
    hparams = universal_transformer.adaptive_universal_transformer_base()
    for name, value in (asdict(SIZES[size]) | REQUIRED_HPARAMS).items():
        if name != "vocabulary_size":
            setattr(hparams, name, value)
    hparams.use_pad_remover = False
    # The problem supplies the length of its longest example.
    hparams.max_length = 0
    hparams.add_hparam("brief_version", BRIEF_VERSION)
    hparams.act_halting_bias_init = -1.0
    hparams.act_loss_weight = 0.001
    hparams.label_smoothing = 0.0
    hparams.layer_prepostprocess_dropout = 0.05
    hparams.attention_dropout = hparams.relu_dropout = 0.0
    return hparams


def _with_warmup(hparams: Any, peak_rate: float, steps: int) -> Any:
    hparams.learning_rate_schedule = "constant*linear_warmup*rsqrt_normalized_decay"
    hparams.learning_rate_constant = peak_rate
    hparams.learning_rate_warmup_steps = steps
    return hparams


def stylo_ut_test() -> Any:
    """Small enough to train in seconds on a CPU."""
    hparams = _with_warmup(_sized("test"), peak_rate=0.01, steps=20)
    hparams.batch_size = 256
    return hparams


def stylo_ut_base() -> Any:
    """The shipped model's size, for a GPU."""
    hparams = _with_warmup(_sized("base"), peak_rate=0.001, steps=1000)
    hparams.batch_size = 8192
    return hparams


def stylo_ut_tune() -> Any:
    """For `--warm_start_from=shipped`: a low rate, and batches that a CPU can take."""
    hparams = _with_warmup(_sized("base"), peak_rate=0.0001, steps=30)
    hparams.batch_size = 512
    hparams.layer_prepostprocess_dropout = 0.0
    return hparams


def stylo_ut_tpu() -> Any:
    """The same model with static shapes and Adafactor."""
    hparams = transformer.update_hparams_for_tpu(_sized("base"))
    hparams.max_length = 0
    return hparams
