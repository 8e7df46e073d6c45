"""Write briefs of Russian texts, and pairs to train a rewriter on."""

import argparse
from pathlib import Path

from stylo_tf.cli import draft_options, options
from stylo_tf.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", metavar="PATH", help="a corpus, or one text")
    parser.add_argument("--output", metavar="FILE.jsonl", help="write pairs here; without it, print the briefs")
    parser.add_argument(
        "--kind",
        action="append",
        choices=("hinted", "lemmas", "keywords", "summary"),
        help="repeat it, and the kinds take turns; default: hinted and lemmas, or with --llm summary",
    )
    parser.add_argument("--unit", choices=("sentence", "paragraph"), help="default: sentence, or with --llm paragraph")
    options.add_overwrite_option(parser)
    draft_options.add_model_options(parser)


def run(arguments: argparse.Namespace) -> None:
    import json
    from dataclasses import asdict

    from stylo_tf.briefs.from_corpus import write_briefs
    from stylo_tf.outputs import require_replaceable, write_private
    from stylo_tf.progress import notices

    teacher = draft_options.local_model(arguments)
    pairs = write_briefs(arguments.corpus, kinds=arguments.kind or (), unit=arguments.unit, teacher=teacher)
    if not arguments.output:
        for pair in pairs:
            print(pair.summary)
        return
    if Path(arguments.output).resolve() == Path(arguments.corpus).resolve():
        raise InputError(arguments.output, "the pairs would overwrite the texts", "Give --output another name")
    require_replaceable(arguments.output, overwrite=arguments.overwrite)
    lines, finished = [], False
    try:
        for pair in pairs:
            lines.append(json.dumps(asdict(pair), ensure_ascii=False) + "\n")
        finished = True
    finally:
        # A teacher may have worked for hours before it stopped. Its part never replaces an earlier whole.
        if finished or (lines and teacher):
            path = arguments.output if finished else f"{arguments.output}.partial"
            write_private(path, "".join(lines))
            (notices.info if finished else notices.warning)("Wrote %d pairs to %s", len(lines), path)
