"""Parses the command line, runs a subcommand, and turns errors into messages and exit codes.

A subcommand's module has a one-line docstring, `add_arguments(parser)` and `run(arguments)`. It imports the library
inside `run`, which keeps `--help` light.
"""

import argparse
import importlib
import io
import logging
import os
import pkgutil
import sys
from collections.abc import Sequence

from stylo_tf import __version__, cli
from stylo_tf.errors import InputError

_NOT_COMMANDS = ("main", "options")
EXIT_BAD_INPUT, EXIT_INTERRUPTED, EXIT_CLOSED_PIPE = 1, 130, 141


def _parser() -> argparse.ArgumentParser:
    description = "Says who wrote a text, and rewrites Russian text so that this is harder to say."
    parser = argparse.ArgumentParser(prog="stylo-tf", description=description, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"stylo-tf {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for found in pkgutil.iter_modules(cli.__path__):
        if found.name in _NOT_COMMANDS:
            continue
        name, module = found.name.replace("_", "-"), importlib.import_module(f"stylo_tf.cli.{found.name}")
        subparser = subparsers.add_parser(name, help=module.__doc__, description=module.__doc__, allow_abbrev=False)
        subparser.add_argument("--quiet", action="store_true", help="no progress or notices, only warnings")
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # The same bytes under any locale, and a rewritten text keeps its own line ends.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    arguments = _parser().parse_args(argv)
    notices = logging.getLogger("stylo_tf")
    handler, level = logging.StreamHandler(sys.stderr), notices.level
    notices.addHandler(handler)
    notices.setLevel(logging.WARNING if arguments.quiet else logging.INFO)
    notices.propagate = False
    try:
        arguments.run(arguments)
        sys.stdout.flush()
    except InputError as error:
        print(f"stylo-tf: {error}", file=sys.stderr)
        return EXIT_BAD_INPUT
    except KeyboardInterrupt:
        print("stylo-tf: interrupted", file=sys.stderr)
        return EXIT_INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return EXIT_CLOSED_PIPE
    except OSError as error:
        print(f"stylo-tf: {error.filename or 'output'}: {error.strerror}.", file=sys.stderr)
        return EXIT_BAD_INPUT
    finally:
        notices.removeHandler(handler)
        notices.setLevel(level)
        notices.propagate = True
    return 0
