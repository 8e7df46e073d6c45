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
    from stylo_tf.reports.attribution.parts import rates_table
    from stylo_tf.serving import export

    result = export(arguments.model, arguments.export_dir)
    if arguments.format == "json":
        print(json.dumps(asdict(result), ensure_ascii=False, indent=2, default=str))
        return
    print(f"Exported the {result.kind} to {result.folder}")
    for name, inputs in result.signatures.items():
        print(f"\n{name}({', '.join(inputs)})")
        if rates := result.accuracy.get(name):
            print(f"On held-out passages:\n{rates_table(rates).text()}")
    if result.notes:
        print("", *result.notes, sep="\n")
