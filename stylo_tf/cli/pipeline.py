"""Train, evaluate, push and apply a model in cached steps, show which data made one, or roll it back."""

import argparse
import json
import os
import shlex
from dataclasses import asdict
from typing import Any

from stylo_tf.cli import options
from stylo_tf.cli.analysis_options import add_settings, settings_from


def _threshold(value: str) -> tuple[str, float]:
    name, _, bound = value.partition("=")
    try:
        return name, float(bound)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{value} is not METRIC=NUMBER") from None


def _count(value: str) -> int:
    if not value.isdecimal() or not int(value):
        raise argparse.ArgumentTypeError(f"{value} is not a positive whole number")
    return int(value)


def _add_run_options(parser: argparse.ArgumentParser, metrics: str) -> None:
    add = parser.add_argument
    add("--corpus", metavar="DIR", required=True, help="labelled works, as for `train`")
    add("--root", metavar="DIR", required=True, help="keeps every step's result, with a copy of the texts")
    add("--serving_dir", metavar="DIR", help="a blessed model is exported here")
    add("--unlabelled", metavar="PATH", help="texts to run a blessed model on")
    add("--eval_share", type=float, default=0.2, metavar="SHARE", help="of the works to hold out; default: 0.2")
    add("--eval_corpus", metavar="DIR", help="a fixed evaluation set, in place of a share of --corpus")
    add("--threshold", type=_threshold, action="append", default=[], metavar="METRIC=BOUND", help=metrics)
    add("--tolerance", type=float, default=0.0, help="how much worse than the last blessed model will do; default: 0")
    add("--beam", type=shlex.split, nargs="?", const=[], metavar="OPTIONS", help="run on Beam: --beam='--runner=…'")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    attributor = actions.add_parser("attributor", help="run the attributor's pipeline", allow_abbrev=False)
    greatest = "calibration_error, shortest_words, refusals (default: 0.75) or wrong_names (default: 0.1)"
    _add_run_options(attributor, f"the least accuracy or segment_accuracy, or the greatest {greatest}")
    attributor.add_argument(
        "--passage_words", type=_count, default=1000, metavar="N", help="the length to judge verdicts at; default: 1000"
    )
    add_settings(attributor)
    rewriter = actions.add_parser("rewriter", help="run the rewriter's pipeline", allow_abbrev=False)
    _add_run_options(rewriter, "the greatest cross_entropy or kl_divergence")
    rewriter.add_argument("--init_from", metavar="DIR", help="a rewriter to fine-tune, or shipped")
    rewriter.add_argument("--size", choices=("base", "test"), default="base", help="of a new model; default: base")
    rewriter.add_argument("--examples_per_work", type=_count, metavar="N", help="default: each passage once")
    for name in ("steps", "batch_positions", "warmup_steps", "checkpoint_steps"):
        rewriter.add_argument(f"--{name}", type=_count, metavar="N", help="as for trainers.rewriter")
    rewriter.add_argument("--learning_rate", type=float, metavar="RATE", help="as for trainers.rewriter")
    rewriter.add_argument("--seed", type=options.seed, default=0, metavar="N", help="default: 0")
    history = actions.add_parser("lineage", help="show what an artifact was made from", allow_abbrev=False)
    history.add_argument("path", metavar="PATH", help="an artifact's folder, or a pushed model")
    back = actions.add_parser("rollback", help="go back to the blessed model before the last", allow_abbrev=False)
    back.add_argument("--root", metavar="DIR", required=True, help="the pipeline's")
    back.add_argument("--kind", help="where the root has several kinds of model: attributor-en, for one")
    for action in (attributor, rewriter, history, back):
        action.add_argument("--format", choices=("text", "json"), default="text", help="default: text")
        action.add_argument("--quiet", action="store_true", default=argparse.SUPPRESS, help="only warnings")


def _task(arguments: argparse.Namespace) -> Any:
    from stylo_tf import pipeline
    from stylo_tf.models.rewriter import Recipe

    if arguments.action == "attributor":
        return pipeline.AttributorTask(settings_from(arguments), arguments.passage_words)
    given = {name: getattr(arguments, name, None) for name in Recipe.__dataclass_fields__}
    recipe = Recipe(**{name: value for name, value in given.items() if value is not None})
    return pipeline.RewriterTask(recipe, arguments.size, arguments.init_from, arguments.examples_per_work)


def run(arguments: argparse.Namespace) -> None:
    from stylo_tf.pipeline import lineage, rollback, run_pipeline, standard_pipeline
    from stylo_tf.pipeline.wording import describe_lineage, describe_rollback, describe_steps

    rows: Any
    if arguments.action == "lineage":
        records = lineage(arguments.path)
        rows, text = list(map(asdict, records)), describe_lineage(records)
    elif arguments.action == "rollback":
        result = rollback(arguments.root, arguments.kind)
        rows, text = asdict(result), describe_rollback(result)
    else:
        if arguments.serving_dir:
            os.environ["KERAS_BACKEND"] = "tensorflow"
        names = ("eval_share", "eval_corpus", "tolerance", "serving_dir", "unlabelled")
        chosen = {name: getattr(arguments, name) for name in names}
        components = standard_pipeline(
            _task(arguments), arguments.corpus, thresholds=dict(arguments.threshold), **chosen
        )
        steps = list(run_pipeline(components, arguments.root, arguments.beam).values())
        rows, text = [asdict(step) | {"summary": step.artifact.summary} for step in steps], describe_steps(steps)
    print(json.dumps(rows, ensure_ascii=False, indent=2, default=str) if arguments.format == "json" else text)
