"""Which files `anonymize` reads, and where each result goes."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from stylo_tf.anonymization.anonymizer import require_russian
from stylo_tf.anonymization.drafts.given import GivenDraft
from stylo_tf.atomic import require_local
from stylo_tf.corpus.works import find_files
from stylo_tf.errors import InputError
from stylo_tf.ledger import each_readable
from stylo_tf.outputs import require_replaceable
from stylo_tf.progress import notices
from stylo_tf.text.formats.omissions import Omitted, Reading
from stylo_tf.text.reading import decode, keeps_layout, read_document

STANDARD_INPUT = "-"


@dataclass(frozen=True)
class Job:
    """`name` is the text's place in a folder of outputs or drafts. `output` is None for standard output."""

    source: str
    name: Path
    output: Path | None = None
    text: str = ""
    left_out: frozenset[Omitted] = frozenset()
    drafts: tuple[GivenDraft, ...] = ()


def read_with_omissions(path: str | Path) -> Reading:
    return Reading(decode(sys.stdin.buffer.read(), "standard input")) if path == STANDARD_INPUT else read_document(path)


def read_input(path: str | Path) -> str:
    return read_with_omissions(path).text


def same_file(first: str | Path, second: str | Path) -> bool:
    first, second = Path(first), Path(second)
    return first.samefile(second) if first.exists() and second.exists() else first.resolve() == second.resolve()


def _find_inputs(paths: Sequence[str]) -> list[Job]:
    jobs = []
    for path in paths:
        if path == STANDARD_INPUT:
            jobs.append(Job(path, Path("stdin.txt")))
            continue
        for file in find_files([path]):
            jobs.append(Job(str(file), file.relative_to(path) if Path(path).is_dir() else Path(file.name)))
    return jobs


def _as_plain_text(name: Path) -> Path:
    return name if keeps_layout(name) else name.with_suffix(".txt")


def _with_outputs(jobs: Sequence[Job], paths: Sequence[str], output: str | None, overwrite: bool) -> list[Job]:
    if output is None or output == STANDARD_INPUT:
        if len(jobs) > 1:
            raise InputError(paths[0], f"there are {len(jobs)} texts to rewrite", "Name a folder with --output")
        return list(jobs)
    into_folder = len(jobs) > 1 or output.endswith(("/", "\\")) or any(Path(path).is_dir() for path in (output, *paths))
    if into_folder and Path(output).is_file():
        raise InputError(output, "it is a file, and these results need a folder", "Name a folder with --output")
    require_local(output)
    inputs = {Path(job.source).resolve() for job in jobs}
    planned: dict[Path, Job] = {}
    for job in jobs:
        target = Path(output) / _as_plain_text(job.name) if into_folder else Path(output)
        if not keeps_layout(target):
            raise InputError(target, "the result is plain text, which this name belies", "End the name in .txt or .md")
        if not overwrite and (target.resolve() in inputs or same_file(target, job.source)):
            raise InputError(target, "this would overwrite an input", "Choose another --output, or add --overwrite")
        require_replaceable(target, overwrite=overwrite)
        if target in planned:
            raise InputError(job.source, f"it and {planned[target].source} would both go to {target}", "Rename one")
        planned[target] = replace(job, output=target)
    return list(planned.values())


def _find_draft(path: str, job: Job) -> Path | str | None:
    if not Path(path).is_dir():
        return path
    names = (job.name, _as_plain_text(job.name))
    found = next((Path(path) / name for name in names if (Path(path) / name).is_file()), None)
    if not found:
        notices.warning("%s has no draft of %s", path, job.name)
    return found


def plan_jobs(
    paths: Sequence[str], output: str | None, overwrite: bool = False, drafts: Sequence[str] = ()
) -> list[Job]:
    """Checks every output and reads every input, so that a mistake stops the run before anything is written."""
    jobs = _with_outputs(_find_inputs(paths), paths, output, overwrite)
    if len(jobs) > 1 and (single := next((path for path in drafts if not Path(path).is_dir()), None)):
        cure = "Give --draft a folder with the same file names"
        raise InputError(single, f"it is no folder, and there are {len(jobs)} texts to rewrite", cure)
    if [*paths, *drafts].count(STANDARD_INPUT) > 1:
        raise InputError(STANDARD_INPUT, "standard input holds only one text", "Name a file")

    def read(job: Job) -> Job:
        reading = read_with_omissions(job.source)
        require_russian(reading.text, job.source)
        found = [file for path in drafts if (file := _find_draft(path, job))]
        if drafts and not found:
            raise InputError(job.source, "--draft has no file of this name", "Give its draft the same name")
        given = tuple(GivenDraft(read_input(file), str(file)) for file in found)
        return replace(job, text=reading.text, left_out=reading.left_out, drafts=given)

    return [job for _, job in each_readable(jobs, read)]
