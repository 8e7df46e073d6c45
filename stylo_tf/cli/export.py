"""Write a model as a SavedModel for TensorFlow Serving."""

import argparse
import json
import os
from dataclasses import asdict


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", required=True, help="an attributor's or a rewriter's folder, or shipped-rewriter")
    parser.add_argument("--export_dir", metavar="DIR", required=True, help="gets DIR/<next version>/saved_model.pb")
    parser.add_argument("--format", choices=("text", "json"), default="text", help="default: text")


def run(arguments: argparse.Namespace) -> None:
    from stylo_tf.outputs import require_folder

    require_folder(arguments.export_dir)
    # Stored models belong to no backend, and only this one builds SavedModels.
    os.environ["KERAS_BACKEND"] = "tensorflow"
    from stylo_tf.serving import export

    result = export(arguments.model, arguments.export_dir)
    if arguments.format == "json":
        print(json.dumps(asdict(result), ensure_ascii=False, indent=2, default=str))
        return
    print(f"Exported the {result.kind} to {result.folder}")
    for name, inputs in result.signatures.items():
        print(f"  {name}({', '.join(inputs)})")
    for note in result.notes:
        print(note)
    if result.accuracy:
        print("Accuracy on held-out passages:")
    for row in result.accuracy:
        beside = "" if row.ensemble is None else f", ensemble {row.ensemble:4.0%}"
        print(f"  {row.words:5,} words: network {row.network:4.0%}{beside}")
