"""Trains the Universal Transformer rewriter. KERAS_BACKEND chooses tensorflow or jax.

    python -m trainers.rewriter --corpus=DIR --output_dir=DIR [--init_from=DIR]

Run the same command again to resume.
"""

import json
import logging
from dataclasses import asdict, fields, replace

from absl import app, flags

from stylo_tf.briefs.competence import warn_if_untrained
from stylo_tf.briefs.examples import training_data
from stylo_tf.cli.main import run_explaining_errors, use_utf8
from stylo_tf.models.distribution import using
from stylo_tf.models.rewriter.architecture import MAX_PIECES, SIZES
from stylo_tf.models.rewriter.inference import Network
from stylo_tf.models.rewriter.recipe import PRECISIONS, Recipe
from stylo_tf.models.rewriter.store import load_rewriter, load_starting_point
from stylo_tf.models.rewriter.vocabulary import Vocabulary
from stylo_tf.outputs import require_folder
from trainers.hardware import chosen_hardware

FLAGS = flags.FLAGS
flags.DEFINE_string("output_dir", None, "Gets the rewriter, its checkpoint and TensorBoard's logs.", required=True)
flags.DEFINE_string("corpus", None, "Russian texts, as DIR/<author>/<work>. Their briefs are derived.")
flags.DEFINE_string("pairs", None, "Your own summaries and texts: TSV, or JSON Lines with `summary` and `text`.")
flags.DEFINE_string("init_from", None, "A rewriter to fine-tune, or `shipped`. Without it, training is from scratch.")
flags.DEFINE_enum("size", "base", list(SIZES), "The size of a new model.")
flags.DEFINE_integer(
    "examples", None, "How many passages to draw from the corpus. The default is each once.", lower_bound=1
)
flags.DEFINE_integer("held_out_examples", 500, "How many to hold out.", lower_bound=1)
flags.DEFINE_list("held_out_authors", [], "Authors to hold out. The default is a twentieth of the works.")
flags.DEFINE_integer("max_pieces", MAX_PIECES, "Longer briefs and texts are left out, with a warning.", lower_bound=4)
flags.DEFINE_integer("steps", Recipe.steps, "The length of the schedule.", lower_bound=1)
flags.DEFINE_integer("batch_positions", Recipe.batch_positions, "Target pieces in a batch.", lower_bound=1)
flags.DEFINE_float("learning_rate", Recipe.learning_rate, "The peak rate.", lower_bound=0)
flags.DEFINE_integer("warmup_steps", Recipe.warmup_steps, "Steps to the peak rate.", lower_bound=0)
flags.DEFINE_float("weight_decay", Recipe.weight_decay, "AdamW's decay.", lower_bound=0)
flags.DEFINE_float("dropout", Recipe.dropout, "The dropout rate.", lower_bound=0, upper_bound=0.9)
flags.DEFINE_enum("precision", Recipe.precision, PRECISIONS, "Mixed precision pays on a GPU or a TPU.")
flags.DEFINE_integer("checkpoint_steps", Recipe.checkpoint_steps, "Steps between checkpoints.", lower_bound=1)
flags.DEFINE_float("minutes", Recipe.minutes, "Write a checkpoint and stop after so long.", lower_bound=0)
flags.DEFINE_integer("seed", Recipe.seed, "Seeds the briefs, their order and new weights.", lower_bound=0)


def _run() -> None:
    require_folder(FLAGS.output_dir)
    hardware, folder = chosen_hardware(), None if FLAGS.init_from == "shipped" else FLAGS.init_from
    start = load_starting_point(folder, FLAGS.seed) if FLAGS.init_from else None
    data = training_data(
        start.vocabulary if start else Vocabulary.shipped(),
        FLAGS.corpus,
        FLAGS.pairs,
        count=FLAGS.examples,
        held_out_count=FLAGS.held_out_examples,
        held_out_authors=FLAGS.held_out_authors,
        max_pieces=FLAGS.max_pieces,
        seed=FLAGS.seed,
    )
    recipe = Recipe(**{field.name: getattr(FLAGS, field.name) for field in fields(Recipe)})
    with using(hardware):
        from stylo_tf.models.rewriter.training import train, untrained

        start = replace(start or untrained(SIZES[FLAGS.size], data.vocabulary, FLAGS.seed), vocabulary=data.vocabulary)
        print(json.dumps(asdict(train(start, data.training, data.held_out, FLAGS.output_dir, recipe))))
    warn_if_untrained(Network(load_rewriter(FLAGS.output_dir)), FLAGS.output_dir)


def main(argv: list[str]) -> int:
    if argv[1:]:
        raise app.UsageError(f"Unexpected arguments: {' '.join(argv[1:])}")
    # absl lowers the root logger's level, which would let the backends' start-up lines through.
    logging.getLogger().setLevel(logging.WARNING)
    use_utf8()
    return run_explaining_errors(_run)


if __name__ == "__main__":
    app.run(main)
