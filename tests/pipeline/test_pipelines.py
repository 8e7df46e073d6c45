import json
import os
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from stylo_tf.attribution import Settings, attribute, train
from stylo_tf.errors import InputError
from stylo_tf.pipeline import AttributorTask, ExampleGen, lineage, rollback, run_pipeline, standard_pipeline
from stylo_tf.pipeline.wording import describe_steps
from stylo_tf.pipeline.workers import Workers
from stylo_tf.serving import Export
from stylo_tf.serving.layout import MANIFEST, new_version
from tests.attribution.conftest import prose, write_corpus
from tests.serving.conftest import RECIPE, SHAPE

AUTHORS = ("ann", "bob", "cy")
SVM = AttributorTask(Settings("pos_svm"))
ANY_VERDICTS = {"refusals": 1, "wrong_names": 1}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("corpus"), AUTHORS, range(3), words=200)


@pytest.fixture(scope="module")
def questioned(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("questioned"), AUTHORS, [9], words=300)


def run(root, task, corpus, beam=None, thresholds=ANY_VERDICTS, **options):
    steps = run_pipeline(standard_pipeline(task, corpus, thresholds=thresholds, **options), root, beam).values()
    return {step.component: step for step in reversed(steps)}


def predictions(steps):
    lines = (steps["BulkInferrer"].artifact.folder / "predictions.jsonl").read_text(encoding="utf-8").splitlines()
    return list(map(json.loads, lines))


def test_the_pipeline_does_what_the_library_does(corpus, questioned, tmp_path):
    import tensorflow as tf

    steps = run(tmp_path / "root", SVM, corpus, unlabelled=questioned)
    examples = steps["ExampleGen"].artifact
    splits = examples.summary["splits"]
    records = tf.data.TFRecordDataset(list(map(str, examples.folder.glob("Split-eval/data_tfrecord-*"))), "GZIP")
    sources = [tf.io.parse_single_example(own, {"source": tf.io.FixedLenFeature([], tf.string)}) for own in records]
    assert sorted(own["source"].numpy().decode() for own in sources) == splits["eval"]
    assert sorted(splits["train"] + splits["eval"]) == [f"{name}/{at}.txt" for name in AUTHORS for at in range(3)]

    training = shutil.copytree(corpus, tmp_path / "training")
    for name in splits["eval"]:
        (training / name).unlink()
    model = train(training, SVM.settings)
    assert steps["StatisticsGen"].artifact.summary["train"]["words"] == sum(own.words for own in model.audit.authors)
    for found, expected in zip(predictions(steps), attribute(model, questioned), strict=True):
        assert found["probabilities"] == pytest.approx(expected.probabilities)

    moved = shutil.copytree(corpus, tmp_path / "moved")
    assert all(step.cached for step in run(tmp_path / "root", SVM, moved, unlabelled=questioned).values())


def test_only_a_good_enough_model_is_used(corpus, questioned, tmp_path):
    root, serving = tmp_path / "root", tmp_path / "serving"
    delta = AttributorTask(Settings("delta", frequent_words=1))
    steps = run(root, delta, corpus, thresholds={"accuracy": 1.1}, serving_dir=serving, unlabelled=questioned)
    assert "the threshold 1.1" in steps["Evaluator"].artifact.summary["objections"][0]
    assert steps["Pusher"].artifact.summary["pushed"] is None
    assert steps["BulkInferrer"].artifact.summary["predictions"] == 0
    assert not serving.exists()

    good = run(root, SVM, corpus, unlabelled=questioned)
    assert good["Evaluator"].artifact.blessed
    worse = run(root, delta, corpus, unlabelled=questioned)
    assert predictions(worse) == predictions(good)
    assert f"from the last blessed model, Trainer/{good['Trainer'].artifact.folder.name}" in describe_steps(
        worse.values()
    )
    assert worse["Trainer"].cached
    assert "the last blessed model's" in worse["Evaluator"].artifact.summary["objections"][0]
    assert run(root, delta, corpus, tolerance=1)["Evaluator"].artifact.blessed


def test_a_model_that_names_nobody_is_refused_however_accurate(corpus, tmp_path):
    steps = run(tmp_path / "root", replace(SVM, passage_words=15), corpus, thresholds={"shortest_words": 10})
    summary = steps["Evaluator"].artifact.summary
    assert summary["metrics"]["accuracy"] == 1
    assert [objection.split()[0] for objection in summary["objections"]] == ["refusals", "shortest_words"]
    assert summary["shares"]["refusals"]["count"] == summary["shares"]["refusals"]["of"] > summary["works"]
    assert summary["shares"]["accuracy"]["interval"] == pytest.approx([0.025 ** (1 / summary["works"]), 1])
    assert f"accuracy 1.0000 ({summary['works']} of {summary['works']}; 95% interval" in describe_steps(steps.values())


def test_a_fixed_evaluation_set_may_hold_strangers(cli, corpus, tmp_path):
    fixed = write_corpus(tmp_path / "fixed", AUTHORS, range(5, 9), words=300)
    (fixed / "ann").rename(fixed / "mimic")
    flags = [f"--corpus={corpus}", f"--eval_corpus={fixed}", f"--root={tmp_path / 'root'}", "--architecture=pos_svm"]
    steps = json.loads(cli("pipeline", "attributor", *flags, "--threshold=wrong_names=0", "--format=json").out)
    summaries = {step["component"]: step["summary"] for step in steps}
    assert [len(summaries["ExampleGen"]["splits"][split]) for split in ("train", "eval")] == [9, 12]

    [model] = tmp_path.glob("root/Trainer/*/model")
    named = [Path(answer.file).parent.name for answer in attribute(model, fixed) if answer.verdict == "attributed"]
    wrong = named.count("mimic")
    counts = {name: (share["count"], share["of"]) for name, share in summaries["Evaluator"]["shares"].items()}
    assert (counts["accuracy"], counts["wrong_names"]) == ((8, 8), (wrong, 12))
    assert counts["refusals"] == (8 - len(named) + wrong, 8)
    assert summaries["Evaluator"]["objections"] == [f"wrong_names is {wrong / 12:.4g}, and the threshold 0"]


def export_the_manifest_alone(model, export_dir, metadata):
    def write(draft):
        (draft / MANIFEST).parent.mkdir(parents=True)
        manifest = {"version": 1, "kind": "attributor", "language": "en", **metadata}
        (draft / MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")

    return Export(new_version(export_dir, write), "attributor", {})


def test_a_rollback_holds_through_the_next_run(cli, corpus, questioned, tmp_path, monkeypatch):
    monkeypatch.setattr("stylo_tf.pipeline.components.export", export_the_manifest_alone)
    root, serving, delta = tmp_path / "root", tmp_path / "serving", AttributorTask(Settings("delta"))
    options = {"tolerance": 1, "serving_dir": serving, "unlabelled": questioned}
    with pytest.raises(InputError, match="no model was blessed"):
        rollback(root)
    first, second = (run(root, task, corpus, **options) for task in (SVM, delta))
    assert f"Withdrew {second['Trainer'].artifact.stored}" in cli("pipeline", "rollback", f"--root={root}").out
    assert lineage(serving / "3") == lineage(serving / "1") != lineage(serving / "2")

    again = run(root, delta, corpus, **options)
    assert again["Evaluator"].artifact.summary["objections"] == ["this model was rolled back"]
    assert predictions(again) == predictions(first) != predictions(second)
    with pytest.raises(InputError, match="no earlier blessed model"):
        rollback(root)
    assert sorted(child.name for child in serving.iterdir()) == ["1", "2", "3"]


def test_bad_corpora(cli, tmp_path):
    single = write_corpus(tmp_path / "single", AUTHORS, [0], words=50)
    with pytest.raises(InputError, match="none can be held out"):
        run_pipeline([ExampleGen(single)], tmp_path / "root")
    (single / "ann/1.txt").write_text(prose("ann", language="ru"), encoding="utf-8")
    outcome = cli("pipeline", "attributor", f"--corpus={single}", f"--root={tmp_path / 'root'}")
    assert outcome.code == 1
    assert "ann/1.txt: the text is Russian" in outcome.err
    assert not list(tmp_path.glob("root/Transform/*"))


def test_beam_is_an_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "apache_beam", None)
    with pytest.raises(InputError, match=r"\.\[beam\]"):
        Workers(())


@pytest.mark.slow
def test_a_blessed_attributor_is_pushed_once(cli, corpus, tmp_path):
    task, serving = AttributorTask(Settings("cnn_lstm", shape=SHAPE, recipe=RECIPE)), tmp_path / "serving"
    steps = run(tmp_path / "root", task, corpus, serving_dir=serving)
    assert (serving / "1/saved_model.pb").is_file()
    assert run(tmp_path / "root", task, corpus, serving_dir=serving)["Pusher"].cached
    # As if a run were killed between the push and its record.
    shutil.rmtree(steps["Pusher"].artifact.folder)
    assert not run(tmp_path / "root", task, corpus, serving_dir=serving)["Pusher"].cached
    assert [child.name for child in serving.iterdir()] == ["1"]
    assert lineage(serving)[-2] == lineage(steps["Trainer"].artifact.stored)[-1]
    shutil.rmtree(tmp_path / "root")
    assert "bob/2.txt" in cli("pipeline", "lineage", serving / "1").out


@pytest.mark.slow
def test_the_rewriters_pipeline(cli, tmp_path):
    corpus = write_corpus(tmp_path / "corpus", AUTHORS[:2], range(2), words=150, language="ru")
    (tmp_path / "new.txt").write_text("Он видел дом. Почему же ты молчал?", encoding="utf-8")
    flags = [f"--corpus={corpus}", f"--root={tmp_path / 'root'}", f"--unlabelled={tmp_path / 'new.txt'}"]
    flags += ["--size=test", "--steps=30", "--batch_positions=128", "--warmup_steps=2", "--learning_rate=0.02"]
    flags += [f"--serving_dir={tmp_path / 'serving'}", "--threshold=cross_entropy=6"]
    outcome = cli("pipeline", "rewriter", *flags)
    assert "Blessed for serving." in outcome.out, outcome
    assert "2 lines in predictions.jsonl" in outcome.out
    assert (tmp_path / "serving/1/assets/styles.txt").read_text(encoding="utf-8").split() == ["ann", "bob"]
    assert all(step["cached"] for step in json.loads(cli("pipeline", "rewriter", *flags, "--format=json").out))


@pytest.fixture(params=["processes", "dask"])
def beam_options(request):
    pytest.importorskip("apache_beam")
    if request.param == "processes":
        yield ["--direct_num_workers=2", "--direct_running_mode=multi_processing"]
        return
    distributed = pytest.importorskip("dask.distributed")
    with distributed.LocalCluster(
        n_workers=2, host="127.0.0.1", threads_per_worker=1, dashboard_address=None
    ) as cluster:
        runner = "--runner=apache_beam.runners.dask.dask_runner.DaskRunner"
        yield [runner, f"--dask_client_address={cluster.scheduler_address}"]


@pytest.mark.slow
def test_beam_gives_the_plain_runs_bytes(beam_options, corpus, questioned, tmp_path):
    plain = run(tmp_path / "plain", SVM, corpus, unlabelled=questioned)
    on_beam = run(tmp_path / "beam", SVM, corpus, beam_options, unlabelled=questioned)
    assert len(predictions(on_beam)) == len(AUTHORS)
    for name, step in plain.items():
        assert on_beam[name].artifact.sha256 == step.artifact.sha256, name


@pytest.mark.slow
def test_beam_works_in_other_processes_and_reports_bad_input(beam_options, tmp_path):
    def work(name):
        if name == "bad":
            raise InputError(name, "it is bad", "Mend it")
        return Path(name).name, os.getpid()

    names = [str(number) for number in range(16)]
    results = Workers(tuple(beam_options)).map(work, names, tmp_path)
    assert [name for name, _ in results] == names
    assert len({process for _, process in results} - {os.getpid()}) == 2
    with pytest.raises(InputError, match="bad: it is bad"):
        Workers(tuple(beam_options)).map(work, ["bad"], tmp_path)
