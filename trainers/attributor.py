"""Trains the attribution network. KERAS_BACKEND chooses tensorflow or jax.

    python -m trainers.attributor --corpus=DIR --model=OUT [--recipe=paper] [--test_corpus=DIR]

The model is the kind that `stylo-tf train` writes. Flags for sizes and training override the recipe.
"""

import hashlib
import sys
from contextlib import nullcontext
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from absl import app, flags

from stylo_tf.attribution.members.specs import MEMBERS
from stylo_tf.attribution.settings import Settings
from stylo_tf.cli.main import run_explaining_errors, use_utf8
from stylo_tf.models.checkpoints import keeping_checkpoints
from stylo_tf.models.distribution import using
from stylo_tf.models.recipes import RECIPES, NetworkShape
from stylo_tf.models.rewriter.recipe import PRECISIONS
from trainers.hardware import chosen_hardware

FLAGS = flags.FLAGS
flags.DEFINE_string("corpus", None, "Labelled works, or a masked file.", required=True)
flags.DEFINE_string("model", None, "The folder to write.", required=True)
flags.DEFINE_string("test_corpus", None, "Other works by the same authors, to score the model on.")
flags.DEFINE_enum(
    "architecture", "cnn_lstm", [name for name, spec in MEMBERS.items() if spec.member_class.costly], "Which network."
)
flags.DEFINE_enum("recipe", "default", list(RECIPES), "`paper` is Nadam and L2, for 30 epochs of 100 × 30 segments.")
flags.DEFINE_string("analyser", None, "The tagger, as for `stylo-tf train`.")
flags.DEFINE_string("word_vectors", None, "GloVe-format vectors, for the lexical networks.")
flags.DEFINE_integer("seed", 0, "Seeds the weights and the order of examples.", lower_bound=0, upper_bound=2**32 - 1)
flags.DEFINE_enum("precision", PRECISIONS[0], PRECISIONS, "Mixed precision pays on a GPU or a TPU.")
flags.DEFINE_string("checkpoint_dir", None, "Gets checkpoints and TensorBoard's logs. The same command resumes.")

flags.DEFINE_integer("sentences", None, "Sentences in an example.", lower_bound=1)
flags.DEFINE_integer("tags", None, "Tags kept of each sentence.", lower_bound=1)
flags.DEFINE_float("epochs", None, "Passes over the corpus. This lifts the recipe's bounds on steps.", lower_bound=0)
flags.DEFINE_integer("batch_size", None, "Examples in a batch.", lower_bound=1)
flags.DEFINE_enum("optimizer", None, ["adamw", "nadam"], "The optimizer.")
flags.DEFINE_float("learning_rate", None, "The peak rate.", lower_bound=0)
flags.DEFINE_float("weight_decay", None, "Decoupled decay.", lower_bound=0)
flags.DEFINE_float("l2", None, "The L2 penalty on kernels.", lower_bound=0)

flags.DEFINE_integer("embedding_width", None, "The size of a tag's vector.", lower_bound=1)
flags.DEFINE_integer("filters", None, "Filters for each receptive field.", lower_bound=1)
flags.DEFINE_multi_integer("receptive_fields", None, "A window's width; repeat the flag for several.", lower_bound=1)
flags.DEFINE_integer("depth", None, "Convolutions stacked for each receptive field.", lower_bound=1)
flags.DEFINE_integer("pos_units", None, "The state of the LSTM over tags.", lower_bound=1)
flags.DEFINE_integer("sentence_units", None, "The state of the LSTM over sentences.", lower_bound=1)
flags.DEFINE_integer("attention_units", None, "The size of the context vector.", lower_bound=1)
flags.DEFINE_float("dropout", None, "On the sentences' vectors.", lower_bound=0, upper_bound=0.9)


def _overridden(defaults: Any) -> Any:
    given = {field.name: FLAGS[field.name].value for field in fields(defaults) if field.name in FLAGS}
    return replace(defaults, **{name: value for name, value in given.items() if value is not None})


def _checkpoints(corpus: Any, settings: Settings) -> Any:
    """Each corpus and setting has its own folder, so that no run resumes from another's."""
    if not FLAGS.checkpoint_dir:
        return nullcontext()
    run = repr((settings, FLAGS.precision, [(source.author, source.sha256) for source in corpus.sources]))
    return keeping_checkpoints(Path(FLAGS.checkpoint_dir, hashlib.sha256(run.encode()).hexdigest()[:12]))


def _run() -> None:
    from stylo_tf.attribution import evaluate, save_model, train
    from stylo_tf.attribution.storage import require_replaceable
    from stylo_tf.attribution.training import read_corpus
    from stylo_tf.reports.attribution import evaluation, training

    recipe = _overridden(RECIPES[FLAGS.recipe])
    if FLAGS.epochs is not None:
        recipe = replace(recipe, steps=(1, sys.maxsize))
    require_replaceable(FLAGS.model)
    chosen: dict[str, Any] = {name: FLAGS[name].value for name in ("architecture", "seed", "analyser", "word_vectors")}
    settings = Settings(**chosen, shape=_overridden(NetworkShape()), recipe=recipe)
    with using(chosen_hardware(FLAGS.precision)):
        corpus = read_corpus(FLAGS.corpus, settings)
        with _checkpoints(corpus, settings):
            model = train(corpus, settings)
    save_model(model, FLAGS.model)
    print(training.as_text(model), end="")
    if FLAGS.test_corpus:
        print(f"\n{evaluation.as_text(evaluate(FLAGS.test_corpus, model))}", end="")


def main(argv: list[str]) -> int:
    if argv[1:]:
        raise app.UsageError(f"Unexpected arguments: {' '.join(argv[1:])}")
    use_utf8()
    return run_explaining_errors(_run)


if __name__ == "__main__":
    app.run(main)
