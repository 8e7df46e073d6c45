"""Which files `anonymize` reads, and where each result goes."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from stylo_tf.corpus.works import find_files
from stylo_tf.errors import InputError
from stylo_tf.text.reading import decode, keeps_layout, read_editable

STANDARD_INPUT = "-"


@dataclass(frozen=True)
class Job:
    """`output` is None for standard output."""

    source: str
    text: str
    output: Path | None


def read_input(path: str | Path) -> str:
    return decode(sys.stdin.buffer.read(), "standard input") if path == STANDARD_INPUT else read_editable(path)


def same_file(first: str | Path, second: str | Path) -> bool:
    first, second = Path(first), Path(second)
    return first.samefile(second) if first.exists() and second.exists() else first.resolve() == second.resolve()


def _names_under(paths: Sequence[str]) -> list[tuple[str, Path]]:
    """Each input, and its name inside a folder of outputs."""
    named = []
    for path in paths:
        if path == STANDARD_INPUT:
            named.append((path, Path("stdin.txt")))
            continue
        for file in find_files([path]):
            name = file.relative_to(path) if Path(path).is_dir() else Path(file.name)
            named.append((str(file), name if keeps_layout(file) else name.with_suffix(".txt")))
    return named


def plan_jobs(paths: Sequence[str], output: str | None, overwrite: bool = False) -> list[Job]:
    """Reads every input and checks every output, so that a mistake stops the run before anything is written."""
    named = _names_under(paths)
    if output is None or output == STANDARD_INPUT:
        if len(named) > 1:
            raise InputError(paths[0], f"there are {len(named)} texts to rewrite", "Name a folder with --output")
        return [Job(named[0][0], read_input(named[0][0]), None)]
    into_folder = (
        len(named) > 1 or output.endswith(("/", "\\")) or any(Path(path).is_dir() for path in (output, *paths))
    )
    if into_folder and Path(output).is_file():
        raise InputError(output, "it is a file, and these results need a folder", "Name a folder with --output")
    inputs = {Path(source).resolve() for source, _ in named}
    jobs: dict[Path, Job] = {}
    for source, name in named:
        target = Path(output) / name if into_folder else Path(output)
        if not keeps_layout(target):
            raise InputError(target, "the result is plain text, which this name belies", "End the name in .txt or .md")
        if not overwrite and (target.resolve() in inputs or same_file(target, source)):
            raise InputError(target, "this would overwrite an input", "Choose another --output, or add --overwrite")
        if target in jobs:
            raise InputError(source, f"it and {jobs[target].source} would both go to {target}", "Rename one")
        jobs[target] = Job(source, read_input(source), target)
    return list(jobs.values())
