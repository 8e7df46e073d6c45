import json
import math
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from stylo_tf.briefs.examples import training_data
from stylo_tf.errors import InputError
from stylo_tf.models.rewriter import Choice, Network, Recipe, keras_model, load_rewriter, save_rewriter, score, train
from stylo_tf.models.rewriter.batches import Example, one_pass
from stylo_tf.models.rewriter.training import evaluate

RECIPE = Recipe(steps=20, batch_positions=96, learning_rate=0.03, warmup_steps=2, dropout=0.0)


@pytest.fixture(scope="module")
def data(untrained, corpus):
    return training_data(untrained.vocabulary, corpus, count=100, held_out_count=4)


@pytest.mark.parametrize("static", [False, True])
def test_a_pass_holds_each_example_once(static):
    examples = [Example([length] * length, [length] * (length + 1)) for length in range(1, 50)]
    batches = list(one_pass(examples, 100, static))
    assert sorted(row[0] for batch in batches for row in batch["targets"] if row[0]) == list(range(1, 50))
    assert all(batch["targets"].size <= 100 for batch in batches)
    assert not static or len({batch["inputs"].shape for batch in batches}) == 4


def test_held_out_figures(untrained, data):
    total = sum(map(sum, score(Network(untrained), [Choice(one.inputs, [one.targets]) for one in data.held_out])))
    pieces = np.concatenate([one.targets for one in data.held_out])
    assert evaluate(keras_model(untrained), data.held_out).cross_entropy == pytest.approx(-total / len(pieces), 1e-4)

    uniform = replace(untrained, weights=untrained.weights | {"embedding": untrained.weights["embedding"] * 0})
    shares = np.unique_counts(pieces).counts / len(pieces)
    divergence = evaluate(keras_model(uniform), data.held_out).kl_divergence
    assert divergence == pytest.approx(shares @ np.log(shares) + math.log(8192), 1e-4)


@pytest.mark.slow
def test_run_that_is_out_of_time_resumes_to_the_same_weights(untrained, data, tmp_path):
    def run(folder, recipe=RECIPE):
        return train(untrained, data.training, data.held_out, tmp_path / folder, recipe)

    whole, first = run("whole"), run("parts", replace(RECIPE, minutes=0))
    assert (first.steps, first.finished, whole.steps, whole.finished) == (1, False, 20, True)
    assert whole.held_out.cross_entropy < first.held_out.cross_entropy - 2
    assert run("parts").target_pieces == whole.target_pieces
    resumed = load_rewriter(tmp_path / "parts").weights
    for name, weight in load_rewriter(tmp_path / "whole").weights.items():
        np.testing.assert_allclose(resumed[name], weight, atol=2e-3)
    tags = EventAccumulator(str(tmp_path / "whole" / "tensorboard")).Reload().Tags()["tensors"]
    assert {"train/loss", "held_out/cross_entropy", "held_out/kl_divergence"} <= set(tags)
    with pytest.raises(InputError, match="another size or precision"):
        run("parts", replace(RECIPE, precision="mixed_float16"))


def test_finished_rewriter_is_never_overwritten(untrained, data, tmp_path):
    save_rewriter(untrained, tmp_path)
    with pytest.raises(InputError, match="no checkpoint to resume"):
        train(untrained, data.training, data.held_out, tmp_path, RECIPE)
    with pytest.raises(InputError, match="cannot be written"):
        train(untrained, data.training, data.held_out, tmp_path / "weights.npz", RECIPE)


def trainer(*flags, backend="tensorflow"):
    hide = "sys.modules['tensorflow'] = None;" if backend == "jax" else ""
    script = f"import runpy, sys; {hide} runpy.run_module('trainers.rewriter', run_name='__main__')"
    environment = os.environ | {"KERAS_BACKEND": backend, "JAX_PLATFORMS": "cpu", "NO_GCE_CHECK": "true"}
    return subprocess.run([sys.executable, "-c", script, *flags], env=environment, capture_output=True, text=True)


@pytest.mark.slow
@pytest.mark.parametrize(("backend", "precision"), [("tensorflow", "mixed_float16"), ("jax", "mixed_bfloat16")])
def test_trainer_learns_from_pairs(backend, precision, tmp_path):
    pytest.importorskip(backend)
    (tmp_path / "pairs.tsv").write_text("ушел он\tОн ушел.\tAnna\nпришла она\tОна пришла.\n" * 20, encoding="utf-8")
    done = trainer(
        *[f"--pairs={tmp_path / 'pairs.tsv'}", f"--output_dir={tmp_path / 'out'}", f"--precision={precision}"],
        *["--size=test", "--steps=40", "--batch_positions=64", "--learning_rate=0.03", "--warmup_steps=2"],
        backend=backend,
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["held_out"]["cross_entropy"] < 2
    device, warning = [line for line in done.stderr.splitlines() if not line.startswith(("Step", "No GPU"))]
    assert device.startswith("Training on") and backend in device
    assert "learned next to nothing" in warning
    assert load_rewriter(tmp_path / "out").vocabulary.styles == ("Anna",)


def test_trainer_explains_bad_input(tmp_path):
    done = trainer(f"--corpus={tmp_path / 'absent'}", f"--output_dir={tmp_path / 'out'}")
    assert done.returncode == 1 and "absent" in done.stderr and "Traceback" not in done.stderr
    assert not (tmp_path / "out").exists()


def test_nothing_to_train_on_is_refused_at_once(untrained, data, tmp_path):
    with pytest.raises(ValueError, match="must not be empty"):
        train(untrained, [], data.held_out, tmp_path, RECIPE)


@pytest.mark.parametrize("wrong", [{"steps": 0}, {"checkpoint_steps": 0}, {"precision": "float8"}])
def test_impossible_recipe(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        Recipe(**wrong)
