import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from stylo_tf.errors import InputError
from stylo_tf.pipeline import AttributorTask, Evaluator, ExampleGen, Trainer, Transform, lineage, run_pipeline, runner
from stylo_tf.pipeline.artifacts import Examples
from stylo_tf.pipeline.component import Component
from stylo_tf.pipeline.example_gen import split_works


@dataclass(frozen=True, eq=False)
class Lower(Component):
    path: Path
    produces = Examples

    def data(self, inputs, root):
        return self.path.read_text(encoding="utf-8")

    def run(self, job):
        return {"text": job.data.lower()}


@dataclass(frozen=True, eq=False)
class Repeat(Component):
    examples: Component
    times: int = 2
    consumes = {"examples": Examples}  # noqa: RUF012
    produces = Examples

    def run(self, job):
        return {"text": job.inputs["examples"].summary["text"] * self.times, "resumed": any(job.scratch.iterdir())}


@dataclass(frozen=True, eq=False)
class Nested(Component):
    produces = Examples

    def run(self, job):
        run_pipeline([], job.root)


@pytest.fixture
def source(tmp_path):
    (tmp_path / "source.txt").write_text("ab", encoding="utf-8")
    return tmp_path / "source.txt"


def run(source, **parameters):
    return list(run_pipeline([Repeat(Lower(source), **parameters)], source.with_name("root")).values())


def cached(source, **parameters):
    return [step.cached for step in run(source, **parameters)]


def test_results_are_cached_by_content_parameters_and_version(source, monkeypatch):
    assert cached(source) == [False, False]
    assert cached(source) == [True, True]
    assert cached(source, times=3) == [True, False]
    source.write_text("AB", encoding="utf-8")
    assert cached(source) == [False, True]
    source.write_text("cd", encoding="utf-8")
    assert run(source)[1].artifact.summary["text"] == "cdcd"
    monkeypatch.setattr(runner, "__version__", "99")
    assert cached(source) == [False, False]


@pytest.mark.parametrize("name", ["summary.json", "record.json"])
def test_a_damaged_artifact_is_made_again(source, name):
    (run(source)[1].artifact.folder / name).write_text("{}", encoding="utf-8")
    assert cached(source) == [True, False]


def test_lineage(source):
    records = lineage(run(source)[1].artifact.folder)
    assert [(record.component, record.data) for record in records] == [("Lower", "ab"), ("Repeat", None)]
    with pytest.raises(InputError, match="no pipeline made this"):
        lineage(source.with_name("elsewhere"))


def test_a_killed_run_resumes_and_leaves_nothing_half_written(source):
    script = f"""
import os, pathlib
from tests.pipeline import test_runner as own
def die(self, job):
    (job.folder / "half").touch(), (job.scratch / "checkpoint").touch(), os._exit(9)
own.Repeat.run = die
own.run(pathlib.Path({str(source)!r}))
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2]).returncode == 9
    assert not list(source.parent.glob("root/Repeat/[!.]*"))
    first, second = run(source)
    assert (first.cached, second.cached, second.artifact.summary["resumed"]) == (True, False, True)
    assert not [*source.parent.rglob("half"), *source.parent.rglob("checkpoint")]


def test_a_root_is_one_runs_own(source):
    with pytest.raises(InputError, match="another run is using it"):
        run_pipeline([Nested()], source.with_name("root"))
    with pytest.raises(InputError, match="no pipeline's root"):
        run_pipeline([Lower(source)], source.parent)


def test_bad_wiring_fails_at_construction():
    examples = ExampleGen("corpus")
    with pytest.raises(TypeError, match="produces TransformedExamples"):
        Trainer(examples)
    with pytest.raises(InputError, match="no such metric"):
        Evaluator(examples, Trainer(Transform(examples, AttributorTask())), {"bleu": 1})


def test_a_works_split_follows_its_name():
    works = [{"author": "many", "title": str(number), "sha256": "old"} for number in range(200)]
    works += [{"author": author, "title": title} for author, title in zip("ott", "vwx", strict=True)]
    sides = split_works(works, 0.2, seed=0)
    assert 25 < sides[:200].count("eval") < 55
    assert (sides[200], sorted(sides[201:])) == ("train", ["eval", "train"])
    assert split_works([work | {"sha256": "new"} for work in works[:100]], 0.2, seed=0) == sides[:100]
