"""Applies a function to shards: in this process, or on Apache Beam. Workers share the pipeline's file system."""

import importlib.util
import json
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from stylo_tf.atomic import write_text
from stylo_tf.errors import InputError
from stylo_tf.progress import progress

# Beam's own default downloads a program from the internet.
_LOCAL_RUNNER = "--runner=FnApiRunner"


def _work(function: Callable[[Any], Any], results: Path, numbered: tuple[int, Any]) -> None:
    """Bad input comes back as a result: a runner would retry it, and bury its message in a traceback."""
    number, item = numbered
    try:
        outcome = {"value": function(item)}
    except InputError as error:
        outcome = {"error": error.args}
    write_text(results / str(number), json.dumps(outcome))


def _on_beam(function: Callable[[Any], Any], items: Sequence[Any], results: Path, flags: Sequence[str]) -> None:
    import apache_beam as beam
    from apache_beam.options.pipeline_options import PipelineOptions

    defaults, given = [_LOCAL_RUNNER], " ".join(flags)
    if "DaskRunner" in given and "--dask_npartitions" not in given:
        # Left alone, it gives the first 128 shards to one worker.
        defaults.append("--dask_partition_size=1")
    try:
        pipeline = beam.Pipeline(options=PipelineOptions([*defaults, *flags]))
    except (ValueError, ImportError) as error:
        raise InputError(given, str(error).partition("\n")[0].rstrip("."), "Check Beam's options") from error
    work = partial(_work, function, results)
    with pipeline:
        # Only numbers are shuffled, since grouping by key is what every runner can spread over its workers.
        numbers = pipeline | beam.Create([(number, 0) for number in range(len(items))]) | beam.GroupByKey()
        _ = numbers | beam.Map(lambda group: work((group[0], items[group[0]])))


@dataclass(frozen=True)
class Workers:
    beam_options: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        if self.beam_options is not None and importlib.util.find_spec("apache_beam") is None:
            raise InputError("apache-beam", "it is not installed", "Run: pip install '.[beam]'")

    def map(self, function: Callable[[Any], Any], items: Sequence[Any], scratch: Path) -> list[Any]:
        """The results, which must be JSON values, in the items' order. `function` must be safe to repeat."""
        if self.beam_options is None:
            return [function(item) for item in progress(items, "Shards")]
        with tempfile.TemporaryDirectory(dir=scratch) as folder:
            _on_beam(function, items, Path(folder), self.beam_options)
            results = [Path(folder, str(number)) for number in range(len(items))]
            if not all(path.exists() for path in results):
                raise InputError(
                    scratch, "Beam's workers left no results here", "Put the root on a disk that they share"
                )
            outcomes = [json.loads(path.read_bytes()) for path in results]
        for outcome in outcomes:
            if "error" in outcome:
                raise InputError(*outcome["error"])
        return [outcome["value"] for outcome in outcomes]
