import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from stylo_tf.errors import InputError
from stylo_tf.models import Recipe, build_attributor, distribution
from stylo_tf.models.checkpoints import keeping_checkpoints
from stylo_tf.models.distribution import Hardware, using
from tests.attribution.conftest import write_corpus
from tests.models.on_devices import ARCHITECTURE, SHAPE, attributor_weights


@pytest.mark.parametrize("options", [{"device": "fpga"}, {"cpu_devices": 2}, {"tpu": "local"}])
def test_flags_that_contradict(options):
    with pytest.raises(InputError):
        Hardware(**options)


@pytest.fixture
def resolved(monkeypatch):
    """Stands in for the resolver, so that nothing is contacted."""
    import tensorflow as tf

    names = []

    def connect(name):
        names.append(name)
        raise ValueError("no such node")

    monkeypatch.setattr(tf.distribute.cluster_resolver.TPUClusterResolver, "connect", connect)
    return names


@pytest.mark.parametrize(("name", "message"), [(None, "needs the TPU's name"), ("mine", "no such node")])
def test_a_tpu_is_sought_only_by_name(resolved, name, message):
    with pytest.raises(InputError, match=message), using(Hardware("tpu", tpu=name)):
        pass
    assert resolved == ([name] if name else [])


def test_a_missing_gpu_is_an_error(monkeypatch):
    monkeypatch.setattr("tensorflow.config.list_physical_devices", lambda kind=None: [])
    with pytest.raises(InputError, match=r"no GPU.*\.\[gpu\]"), using(Hardware("gpus")):
        pass


def test_the_chosen_device_is_announced(monkeypatch):
    said = []
    monkeypatch.setattr(distribution.notices, "info", lambda message, *values: said.append(message % values))
    monkeypatch.setattr("tensorflow.config.get_visible_devices", lambda kind: [])
    with using(Hardware()):
        assert said[0] == "Training on the CPU, with tensorflow"
        assert ".[gpu]" in said[1]


def test_a_hidden_gpu_does_not_turn_xla_on(monkeypatch):
    import tensorflow as tf

    monkeypatch.setattr(tf.config, "list_physical_devices", lambda: [tf.config.PhysicalDevice("GPU:0", "GPU")])
    monkeypatch.setattr(tf.config, "get_visible_devices", lambda kind: [])
    assert not _rewriter_step()[0].jit_compile


@pytest.mark.slow
def test_each_shape_of_a_tpus_batch_gets_a_static_program(monkeypatch):
    import tensorflow as tf

    place = distribution.Placement(Hardware("tpu"), strategy=tf.distribute.OneDeviceStrategy("CPU:0"))
    monkeypatch.setattr(distribution, "_placements", [place])
    with place.strategy.scope():
        model, _, ids = _rewriter_step()
        for rows in (ids, ids[:1, :3]):
            distribution.train_on_batch(model, {"inputs": rows, "targets": rows}, rows)
            assert distribution.predict_on_batch(model, {"inputs": rows, "targets": rows}).shape[:2] == rows.shape
    for step in (distribution._distributed_step, distribution._distributed_prediction):
        traces = step(model, place)._list_all_concrete_functions()
        assert [trace.inputs[0].shape.as_list() for trace in traces] == [[2, 4], [1, 3]]


def test_a_batch_must_divide_among_the_devices(monkeypatch):
    monkeypatch.setattr(distribution, "_placements", [distribution.Placement(replicas=3)])
    with pytest.raises(InputError, match="multiple of 3"):
        distribution.train_on_batch(None, np.zeros(8), np.zeros(8))


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["tensorflow", "jax"])
def test_two_devices_train_as_one_does(backend, tmp_path):
    pytest.importorskip(backend)
    command = [sys.executable, Path(__file__).with_name("on_devices.py"), tmp_path]
    subprocess.run(command, env=os.environ | {"KERAS_BACKEND": backend}, check=True)
    one, two = np.load(tmp_path / "one.npz"), np.load(tmp_path / "two.npz")
    assert np.abs(one["embedding"]).max() > 0.02
    for name in one:
        # The rewriter is stored in float16.
        np.testing.assert_allclose(two[name], one[name], atol=1e-3, err_msg=name)


@pytest.mark.slow
def test_the_attributor_resumes_to_the_same_weights(tmp_path):
    shape = replace(SHAPE, dropout=0.3)
    whole = attributor_weights(shape=shape)
    with keeping_checkpoints(tmp_path, every=2), pytest.raises((StopIteration, RuntimeError)):
        attributor_weights(shape=shape, stop=3)
    assert np.load(tmp_path / "network-1.npz")["progress"][1] == 2
    with keeping_checkpoints(tmp_path, every=2):
        resumed = attributor_weights(shape=shape)
    for name, values in whole.items():
        np.testing.assert_array_equal(resumed[name], values)
    assert list(tmp_path.glob("tensorboard/network-1/events*"))
    (tmp_path / "network-1.npz").write_bytes(b"PK")
    with keeping_checkpoints(tmp_path), pytest.raises(InputError, match="damaged"):
        attributor_weights(shape=shape)


@pytest.mark.slow
@pytest.mark.parametrize("precision", ["mixed_bfloat16", "mixed_float16"])
def test_the_attributor_trains_in_mixed_precision(precision):
    with using(Hardware(precision=precision)):
        mixed = attributor_weights()
    first = attributor_weights(steps=0)
    assert 0 < np.abs(mixed["pos_encoder/kernel_0_0"] - first["pos_encoder/kernel_0_0"]).max() < 1


def _attributor_step(encoder):
    from stylo_tf.models.training import compile_attributor

    model = build_attributor(5, 3, replace(SHAPE, encoder=encoder, pos_units=3, dropout=0.1))
    compile_attributor(model, Recipe())
    return model, np.arange(30).reshape(3, 2, 5) % 6, np.eye(3, dtype="f")


def _rewriter_step():
    from stylo_tf.models.rewriter import training
    from stylo_tf.models.rewriter.vocabulary import Vocabulary

    model = training._compiled(training.untrained(ARCHITECTURE, Vocabulary.shipped()), training.Recipe())
    ids = np.array([[3, 500, 1, 0], [4, 1, 0, 0]])
    return model, {"inputs": ids, "targets": ids}, ids


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["cnn", "lstm", "rewriter"])
def test_a_training_step_compiles_under_xla(kind):
    model, inputs, targets = _rewriter_step() if kind == "rewriter" else _attributor_step(kind)
    model.jit_compile, model.optimizer.learning_rate = True, 0.01
    losses = [model.train_on_batch(inputs, targets) for _ in range(10)]
    assert model.jit_compile
    assert losses[-1] < losses[0]


@pytest.mark.slow
def test_the_attributors_trainer_takes_the_flags_and_resumes(tmp_path):
    corpus = write_corpus(tmp_path / "corpus", ("ann", "bob"), range(2), words=300)
    flags = [f"--corpus={corpus}", f"--model={tmp_path / 'model'}", f"--checkpoint_dir={tmp_path / 'kept'}"]
    flags += ["--device=cpu", "--cpu_devices=2", "--epochs=1", "--batch_size=8", "--filters=4", "--sentence_units=4"]
    first, second = (
        subprocess.run([sys.executable, "-m", "trainers.attributor", *flags], capture_output=True) for _ in range(2)
    )
    assert (first.returncode, second.returncode) == (0, 0), (first.stderr, second.stderr)
    assert b"Training on 2 devices" in first.stderr
    assert (first.stderr.count(b"Resuming"), second.stderr.count(b"Resuming")) == (0, 3)
    assert first.stdout == second.stdout
