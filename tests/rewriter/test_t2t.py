"""The stock commands, in a throw-away environment that has our wheel and sees this one's other packages."""

import json
import os
import shutil
import site
import subprocess
import venv
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

from stylo_tf.briefs.plain import model_words, plain_brief
from stylo_tf.models.rewriter import Network, beam_search, greedy, keras_model, load_rewriter, save_rewriter

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name == "nt", reason="the t2t-* scripts are POSIX scripts"),
    pytest.mark.skipif(bool(find_spec("tensor2tensor")), reason="needs an environment that has not run t2t-setup"),
]

CHECKOUT = Path(__file__).parents[2]
BRIEFS = ["Окно сосед быстро закрыл.", "Доктор не нашёл письма; однако никто этого не заметил."]


class Environment:
    def __init__(self, root):
        self.root = root
        venv.create(root / "venv")
        (self.packages,) = root.glob("venv/lib/*/site-packages")
        (self.packages / "outer.pth").write_text("\n".join(site.getsitepackages()), encoding="utf-8")
        self.usr_dir = self.packages / "t2t_problems"

    def run(self, command, *arguments, succeeds=True):
        # Nothing may lead a run to a TPU, a cluster or a metadata server.
        kept = {name: value for name, value in os.environ.items() if "TPU" not in name and name != "TF_CONFIG"}
        variables = kept | {"NO_GCE_CHECK": "true", "TF_NUM_INTRAOP_THREADS": "1", "TF_NUM_INTEROP_THREADS": "1"}
        line = [self.root / "venv" / "bin" / command, *arguments]
        done = subprocess.run(line, cwd=self.root, env=variables, capture_output=True, encoding="utf-8")
        assert (done.returncode == 0) == succeeds, done.stderr[-4000:]
        return done.stdout + done.stderr

    def t2t(self, command, *flags, **options):
        common = [f"--t2t_usr_dir={self.usr_dir}", "--problem=russian_brief_to_text", "--data_dir=data"]
        model = ["--model=universal_transformer", "--hparams_set=stylo_ut_test", "--output_dir=model"]
        return self.run(f"t2t-{command}", *common, *model, *flags, "--cloud_tpu_name=", **options)


@pytest.fixture(scope="module")
def environment(tmp_path_factory, corpus):
    made = Environment(tmp_path_factory.mktemp("t2t"))
    # A build leaves files beside its sources, so it gets a copy of them.
    sources = made.root / "sources"
    for name in ("stylo_tf", "trainers", "t2t_problems"):
        shutil.copytree(CHECKOUT / name, sources / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(CHECKOUT / name, sources)
    made.run("python", "-m", "pip", "install", "--no-deps", "--ignore-installed", sources)
    assert f"--t2t_usr_dir={made.usr_dir.resolve()}" in made.run("stylo-tf", "t2t-setup")
    made.t2t("datagen", f"--tmp_dir={corpus.parent}", "--max_cases=400")
    made.t2t("trainer", "--train_steps=60", "--schedule=train")
    return made


def test_resume_decode_and_export(environment):
    log = environment.t2t("trainer", "--train_steps=160", "--eval_steps=1")
    assert "Restoring parameters from model/model.ckpt-60" in log and "global step 160" in log
    assert len(log.splitlines()) < 100 and "/device:GPU" not in log

    network = Network(load_rewriter(environment.root / "model"))
    inputs = [network.vocabulary.inputs(plain_brief(model_words(brief))) for brief in BRIEFS]
    (environment.root / "briefs.txt").write_text("\n".join(BRIEFS) + "\n", encoding="utf-8")
    for width, ours in {1: greedy(network, inputs), 3: [beam[0] for beam in beam_search(network, inputs, 3)]}.items():
        files = ["--decode_from_file=briefs.txt", f"--decode_to_file=beam{width}.txt"]
        environment.t2t("decoder", *files, f"--decode_hparams=beam_size={width},alpha=0.6,extra_length=50")
        theirs = (environment.root / f"beam{width}.txt").read_text(encoding="utf-8").splitlines()
        assert theirs == [" ".join(network.vocabulary.words(one.pieces)) for one in ours]
        assert all(len(line.split()) > 3 for line in theirs)

    environment.t2t("exporter", "--export_dir=export", "--as_text=false", "--decode_hparams=beam_size=1")
    import tensorflow as tf

    (exported,) = (environment.root / "export").iterdir()
    loaded = tf.saved_model.load(str(exported))
    feature = tf.train.Feature(int64_list=tf.train.Int64List(value=inputs[0]))
    example = tf.train.Example(features=tf.train.Features(feature={"inputs": feature}))
    served = loaded.signatures["serving_default"](input=tf.constant([example.SerializeToString()]))["outputs"]
    (expected,) = greedy(network, inputs[:1])
    assert tuple(served.numpy().ravel()[: len(expected.pieces)]) == expected.pieces


def test_start_from_a_rewriter_on_paragraphs(environment):
    start, raw = environment.root / "start", environment.root / "raw"
    save_rewriter(load_rewriter(environment.root / "model"), start)
    raw.mkdir()
    (raw / "pairs.tsv").write_text(f"сосед окно\t{'Сосед быстро закрыл окно. ' * 30}\n" * 4, encoding="utf-8")
    assert "4 pairs, of at most" in environment.t2t("datagen", f"--tmp_dir={raw}", "--data_dir=long")
    flags = ["--data_dir=long", "--output_dir=tuned", f"--warm_start_from={start}", "--schedule=train"]
    environment.t2t("trainer", *flags, "--train_steps=1")
    before, after = (load_rewriter(folder).weights["embedding"] for folder in (start, environment.root / "tuned"))
    np.testing.assert_allclose(after, before, atol=0.01)
    assert json.loads((environment.root / "tuned" / "hparams.json").read_bytes())["max_length"] > 150


def test_logits_equal_t2ts_and_the_tpu_step_compiles(environment):
    chance = np.random.default_rng(0)
    batch = {"inputs": chance.integers(1, 8192, (4, 12)), "targets": chance.integers(1, 8192, (4, 9))}
    batch["inputs"][0, 5:] = batch["targets"][1, 4:] = 0
    np.savez(environment.root / "batch.npz", **batch)
    script = Path(__file__).with_name("inside_t2t.py")
    environment.run("python", script, CHECKOUT / "t2t_problems", "data", "model", "batch.npz", "result.npz")
    result = np.load(environment.root / "result.npz")

    ours = np.asarray(keras_model(load_rewriter(environment.root / "model"))(batch))
    print("largest difference in logits:", np.abs(ours - result["logits"])[batch["targets"] > 0].max())
    assert ours.std() > 0.5
    np.testing.assert_allclose(ours[batch["targets"] > 0], result["logits"][batch["targets"] > 0], atol=1e-4, rtol=0)
    assert result["losses"][-1] < result["losses"][0] - 0.2
    assert (result["master"], result["resolver"]) == ("a master", "TPUClusterResolver")


def test_tpu_graph_builds_and_tpu_estimator_trains_on_the_cpu(environment):
    sizes = "--hparams=hidden_size=24,filter_size=32,act_max_steps=2,batch_size=128"
    flags = ["--hparams_set=stylo_ut_tpu", sizes, "--tpu_num_shards=1", "--iterations_per_loop=2", "--train_steps=2"]
    log = environment.t2t("trainer", *flags, "--use_tpu", "--schedule=train", "--output_dir=none", succeeds=False)
    assert "No OpKernel was registered to support Op 'InfeedEnqueueTuple'" in log
    environment.t2t("trainer", *flags, "--use_tpu_estimator", "--schedule=train", "--output_dir=tpu")
    assert load_rewriter(environment.root / "tpu").architecture.hidden_size == 24


def test_registry_help_then_undo(environment):
    assert "stylo_ut_tpu" in environment.t2t("trainer", "--registry_help")
    environment.run("stylo-tf", "t2t-setup", "--undo")
    left = {path.name.partition("-")[0] for path in environment.packages.iterdir()} - {"__pycache__"}
    assert left == {"outer.pth", "stylo_tf", "trainers", "t2t_problems"}
