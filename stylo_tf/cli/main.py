"""Parses the command line, runs a subcommand, and turns errors into messages and exit codes.

A subcommand's module has a one-line docstring, `add_arguments(parser)` and `run(arguments)`. It imports the library
inside `run`, which keeps `--help` light.
"""

import argparse
import importlib
import io
import os
import pkgutil
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress

from stylo_tf import __version__, cli
from stylo_tf.cli.language import Parser, language_of
from stylo_tf.errors import InputError
from stylo_tf.ledger import Ledger, keeping
from stylo_tf.terminal import VisibleStream, visible
from stylo_tf.translation import translate, translate_error, translate_notice

_NOT_COMMANDS = (
    *("analysis_options", "draft_options", "options", "report_options", "writer_options"),
    *("language", "main", "writer_files"),
)
EXIT_BAD_INPUT, EXIT_INTERRUPTED, EXIT_CLOSED_PIPE = 1, 130, 141
# Windows has no SIGHUP, which a closed terminal sends.
_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def _parser(language: str = "en") -> argparse.ArgumentParser:
    description = "Says who wrote a text, and rewrites Russian text so that this is harder to say."
    parser = Parser(prog="stylo-tf", description=description, language=language)
    parser.add_argument("--version", action="version", version=f"stylo-tf {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True, prog="stylo-tf")
    for found in pkgutil.iter_modules(cli.__path__):
        if found.name in _NOT_COMMANDS:
            continue
        name, module = found.name.replace("_", "-"), importlib.import_module(f"stylo_tf.cli.{found.name}")
        subparser = subparsers.add_parser(name, help=module.__doc__, description=module.__doc__, language=language)
        subparser.add_argument("--quiet", action="store_true", help="no progress or notices, only warnings")
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run)
    return parser


@contextmanager
def _printing_notices(quiet: bool, language: str) -> Iterator[None]:
    import logging  # Here, to keep it out of --help.

    class Translating(logging.Formatter):
        def format(self, record: logging.LogRecord) -> str:
            return translate_notice(record, language)

    notices = logging.getLogger("stylo_tf")
    handler, earlier_level = logging.StreamHandler(VisibleStream(sys.stderr)), notices.level
    handler.setFormatter(Translating())
    notices.addHandler(handler)
    notices.setLevel(logging.WARNING if quiet else logging.INFO)
    notices.propagate = False
    try:
        yield
    finally:
        notices.removeHandler(handler)
        notices.setLevel(earlier_level)
        notices.propagate = True


@contextmanager
def _tidying_up_when_terminated() -> Iterator[None]:
    """An exception lets a half-written draft be removed, which a signal's default action would not."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    # Under `nohup`, a hang-up stays ignored.
    heeded = [number for number in _ENDING_SIGNALS if in_main_thread and signal.getsignal(number) != signal.SIG_IGN]
    earlier = {number: signal.signal(number, lambda number, _: sys.exit(128 + number)) for number in heeded}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler or signal.SIG_DFL)


def _outcome(work: Callable[[], object], language: str) -> tuple[int, InputError | str | None]:
    """The exit code, and what stopped the work."""
    try:
        with _tidying_up_when_terminated(), redirect_stdout(VisibleStream(sys.stdout)):
            work()
            sys.stdout.flush()
    except InputError as error:
        return EXIT_BAD_INPUT, error
    except ModuleNotFoundError as error:
        cure = "Run `pip install .` in stylo-tf's folder, which installs everything"
        return EXIT_BAD_INPUT, InputError(error.name, "this needs a library that is not installed", cure)
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED, "interrupted"
    except MemoryError:
        return EXIT_BAD_INPUT, "out of memory. Give less text at once, or use a machine with more."
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return EXIT_CLOSED_PIPE, None
    except OSError as error:
        return EXIT_BAD_INPUT, f"{error.filename or 'output'}: {translate(str(error.strerror or error), language)}."
    return 0, None


def _complain(message: InputError | str, language: str) -> None:
    said = translate(message, language) if isinstance(message, str) else translate_error(message, language)
    # After a hang-up there may be no terminal to write to.
    with suppress(OSError):
        print(f"stylo-tf: {visible(said)}", file=sys.stderr)


def run_explaining_errors(work: Callable[[], object], quiet: bool = False, language: str = "en") -> int:
    """Runs the work of a command or a trainer, and returns the exit code."""
    ledger, code, stop = Ledger(), None, None
    try:
        with _printing_notices(quiet, language), keeping(ledger):
            code, stop = _outcome(work, language)
    finally:
        # A file may be read twice, and the last bad one may be what stopped the work.
        for error in {str(error): error for error in [*ledger.bad_files, stop] if error}.values():
            _complain(error, language)
        if code == 0 and ledger.bad_files:
            _complain("the files above were left out, and the rest were used.", language)
        for path in ledger.replaced if code != 0 else ():
            _complain(f"{path}: already replaced.", language)
    return code or (EXIT_BAD_INPUT if ledger.bad_files else 0)


def use_utf8() -> None:
    """The same bytes under any locale, and a rewritten text keeps its own line ends."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None and sys.getfilesystemencoding() == "ascii":
        # Under the C locale with Python's UTF-8 mode turned off, names and arguments would be unreadable.
        os.execve(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]], os.environ | {"PYTHONUTF8": "1"})
    use_utf8()
    language = language_of(sys.argv[1:] if argv is None else argv)
    arguments = _parser(language).parse_args(argv)
    return run_explaining_errors(lambda: arguments.run(arguments), arguments.quiet, language)
