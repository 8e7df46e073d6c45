"""Runs components in order. A result is kept under its inputs' content, its parameters and our version."""

import shutil
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from stylo_tf import __version__
from stylo_tf.atomic import atomic_folder, require_local
from stylo_tf.errors import InputError
from stylo_tf.pipeline.artifacts import Artifact, write_summary
from stylo_tf.pipeline.component import Component, Job
from stylo_tf.pipeline.records import Record, folder_digest, read_record, value_digest, write_record
from stylo_tf.pipeline.workers import Workers
from stylo_tf.progress import notices

_LOCK, _SCRATCH = ".stylo-tf-pipeline", ".scratch"


@dataclass(frozen=True)
class Step:
    component: str
    artifact: Any
    cached: bool


@contextmanager
def owning(root: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with a process that is killed."""
    if root.exists() and not (root / _LOCK).exists() and (not root.is_dir() or any(root.iterdir())):
        raise InputError(root, "it exists, and is no pipeline's root", "Name a new or an empty folder")
    # It keeps a copy of the texts.
    root.mkdir(0o700, parents=True, exist_ok=True)
    try:
        lock = sqlite3.connect(root / _LOCK, timeout=0)
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        cause = "another run is using it" if "locked" in str(error) else f"cannot be written ({error})"
        raise InputError(root, cause, "Wait, or name another root") from error
    with closing(lock):
        for leftover in (*root.glob("*/.*.partial"), *root.glob("*/.*.earlier")):
            shutil.rmtree(leftover, ignore_errors=True)
        yield


def _earlier_result(component: Component, folder: Path) -> Artifact | None:
    if not folder.exists():
        return None
    artifact = component.produces(folder, folder_digest(folder))
    try:
        intact = read_record(folder).sha256 == artifact.sha256
    except InputError:
        intact = False
    if not intact:
        notices.warning("%s has changed since it was made, so it is made again.", folder)
    return artifact if intact and component.is_current(artifact) else None


def _step(component: Component, inputs: dict[str, Artifact], root: Path, workers: Workers) -> Step:
    name, parameters, data = type(component).__name__, component.parameters(), component.data(inputs, root)
    key = value_digest([__version__, name, parameters, data, {role: own.sha256 for role, own in inputs.items()}])[:16]
    folder, scratch = root / name / key, root / _SCRATCH / key
    artifact = earlier = _earlier_result(component, folder)
    if artifact is None:
        notices.info("Running %s", name)
        scratch.mkdir(parents=True, exist_ok=True)
        with atomic_folder(folder) as draft:
            write_summary(draft, component.run(Job(inputs, data, draft, scratch, root, workers)))
            artifact = component.produces(folder, folder_digest(draft))
            made = datetime.now(UTC).isoformat(timespec="seconds")
            sources = {role: own.folder.relative_to(root).as_posix() for role, own in inputs.items()}
            kind = component.produces.__name__
            write_record(draft, Record(name, kind, __version__, made, parameters, data, sources, artifact.sha256))
    shutil.rmtree(scratch, ignore_errors=True)
    component.finish(artifact, inputs, root)
    return Step(name, artifact, cached=earlier is not None)


def run_pipeline(
    components: Iterable[Component], root: str | Path, beam_options: Sequence[str] | None = None
) -> dict[Component, Step]:
    """Runs the components and all that they need, keeping artifacts under `root`. The result is in running order.

    With `beam_options`, even empty, the data-parallel steps run on Apache Beam.
    """
    require_local(root)
    root, steps = Path(root).resolve(), {}  # type: ignore[var-annotated]
    workers = Workers(None if beam_options is None else tuple(beam_options))

    def artifact_of(component: Component) -> Artifact:
        if component not in steps:
            inputs = {role: artifact_of(getattr(component, role)) for role in component.consumes}
            steps[component] = _step(component, inputs, root, workers)
        return steps[component].artifact

    with owning(root):
        for component in components:
            artifact_of(component)
    return steps
