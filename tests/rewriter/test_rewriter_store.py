import json
from dataclasses import asdict

import numpy as np
import pytest

from stylo_tf.errors import InputError
from stylo_tf.models.rewriter import load_rewriter, save_rewriter, write_t2t_checkpoint
from stylo_tf.models.rewriter.t2t_checkpoint import REQUIRED_HPARAMS
from stylo_tf.models.rewriter.vocabulary import MASK, NO_STYLE, PLACEHOLDERS, SHIPPED


@pytest.fixture
def folder(untrained, tmp_path):
    save_rewriter(untrained, tmp_path / "модель")
    return tmp_path / "модель"


@pytest.fixture
def t2t_folder(untrained, tmp_path):
    write_t2t_checkpoint(untrained, tmp_path)
    (tmp_path / "hparams.json").write_text(json.dumps(REQUIRED_HPARAMS | asdict(untrained.architecture)), "utf-8")
    return tmp_path


def change_json(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes), encoding="utf-8")


def test_round_trip(folder, untrained):
    loaded = load_rewriter(folder)
    assert (loaded.architecture, loaded.vocabulary.styles) == (untrained.architecture, ("Anna", "Boris"))
    for name, weight in untrained.weights.items():
        np.testing.assert_allclose(loaded.weights[name], weight, atol=2e-3)


@pytest.mark.parametrize("name", ["rewriter.json", "weights.npz", "sentencepiece.model"])
@pytest.mark.parametrize("share", [0, 0.5])
def test_cut_off_file_is_explained(folder, name, share):
    content = (folder / name).read_bytes()
    (folder / name).write_bytes(content[: int(len(content) * share)])
    with pytest.raises(InputError, match="damaged"):
        load_rewriter(folder)


@pytest.mark.parametrize(
    ("changes", "message"), [({"version": 2}, "newer"), ({"architecture": {"hidden_size": 12}}, "damaged")]
)
def test_unfitting_manifest_is_explained(folder, changes, message):
    change_json(folder / "rewriter.json", **changes)
    with pytest.raises(InputError, match=message):
        load_rewriter(folder)


def test_other_folders_are_explained(tmp_path):
    with pytest.raises(InputError, match="no rewriter here"):
        load_rewriter(tmp_path)
    with pytest.raises(InputError, match="no such folder"):
        load_rewriter(tmp_path / "absent")


def test_a_rewriter_that_may_not_be_read_is_not_called_damaged(folder, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(np, "load", refuse)
    with pytest.raises(InputError, match="Permission denied"):
        load_rewriter(folder)


def test_t2t_checkpoint_round_trip(t2t_folder, untrained):
    for name, weight in load_rewriter(t2t_folder).weights.items():
        np.testing.assert_array_equal(weight, untrained.weights[name])


def test_t2t_model_that_we_would_compute_wrongly_is_refused(t2t_folder):
    change_json(t2t_folder / "hparams.json", act_type="accumulated")
    with pytest.raises(InputError, match="act_type=accumulated"):
        load_rewriter(t2t_folder)


def test_damaged_t2t_checkpoint_is_explained(t2t_folder):
    next(t2t_folder.glob("*.data-*")).write_bytes(b"cut")
    with pytest.raises(InputError, match="damaged"):
        load_rewriter(t2t_folder)
    (t2t_folder / "model.ckpt-0.index").unlink()
    with pytest.raises(InputError, match="no checkpoint"):
        load_rewriter(t2t_folder)


def test_vocabulary_spells_anything(untrained):
    vocabulary, words = untrained.vocabulary, ["кринж", "wi-fi", "🙂", MASK, "2024", PLACEHOLDERS[0], "."]
    assert vocabulary.words(vocabulary.inputs(words, "Boris")) == words
    styles = [vocabulary.inputs([], style)[0] for style in (None, "Unknown", "Anna", "Boris")]
    assert styles == [NO_STYLE, NO_STYLE, NO_STYLE + 1, NO_STYLE + 2]
    assert vocabulary.with_styles(["Alla", "Anna"]).styles == ("Anna", "Boris", "Alla")


def test_shipped_files_are_small():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 15e6
