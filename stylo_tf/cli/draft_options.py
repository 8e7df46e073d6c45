"""Flags that name a local language model."""

import argparse
from typing import TYPE_CHECKING

from stylo_tf.errors import InputError

if TYPE_CHECKING:
    from stylo_tf.anonymization.drafts.server import LocalModel


def add_model_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--llm", metavar="URL", help="a local model's server, such as http://127.0.0.1:11434/v1")
    parser.add_argument("--llm_model", metavar="NAME", help="needed where the server has several models")
    parser.add_argument(
        "--llm_timeout", metavar="SECONDS", type=float, default=300, help="for one answer; default: 300"
    )
    parser.add_argument(
        "--send_text_off_machine",
        action="store_true",
        help="let --llm be another machine or a cloud model, which then sees your original text",
    )


def local_model(arguments: argparse.Namespace) -> "LocalModel | None":
    from stylo_tf.anonymization.drafts.server import LocalModel

    if arguments.llm is None:
        if arguments.llm_model:
            raise InputError("--llm_model", "it names a model on a server", "Give the server's address with --llm")
        return None
    return LocalModel(
        arguments.llm,
        arguments.llm_model,
        timeout=arguments.llm_timeout,
        send_text_off_machine=arguments.send_text_off_machine,
    )
