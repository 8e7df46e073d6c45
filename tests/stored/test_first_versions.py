"""Files that release 0.1.0 wrote, from generated text. Later releases must open them, so never write them anew.

A new version of a format adds a folder beside `v1`. The attribution model's fixture is in `tests/attribution`.
"""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from stylo_tf.attribution import Settings, attribute, train
from stylo_tf.errors import InputError
from stylo_tf.models import embed, presets, rewriter
from stylo_tf.models.checkpoints import keeping_checkpoints
from stylo_tf.models.rewriter.batches import Example
from stylo_tf.pipeline import lineage
from stylo_tf.pipeline.example_gen import read_texts
from stylo_tf.pipeline.history import read_history
from stylo_tf.pipeline.records import folder_digest
from stylo_tf.t2t import installation
from tests.attribution.conftest import prose
from tests.models.on_devices import attributor_weights

WORDS = ["он", "видел", "дом"]


@pytest.fixture
def v1(tmp_path):
    return shutil.copytree(Path(__file__).with_name("v1"), tmp_path / "v1")


def test_masked_corpus(v1):
    model = train(v1 / "corpus.masked.gz", Settings("pos_svm"))
    assert sum(share.words for share in model.audit.authors) == 193
    assert [answer.author for answer in attribute(model, v1 / "corpus.masked.gz")] == ["ann", "ann", "bob", "bob"]


def test_background_statistics(v1, cli):
    (v1 / "text.txt").write_text(prose("di", words=200, language="ru"), encoding="utf-8")
    outcome = cli("profile", v1 / "text.txt", f"--background={v1 / 'background.npz'}", "--format=json")
    rates = {row["feature"]: row["corpus"] for row in json.loads(outcome.out)["families"]["punctuation"]}
    assert rates[","] == pytest.approx(0.7758, abs=1e-4)


def test_rewriter_and_its_checkpoint(v1):
    stored = rewriter.load_rewriter(v1 / "rewriter")
    example = Example(stored.vocabulary.inputs(WORDS), stored.vocabulary.targets(WORDS))
    [[score]] = rewriter.score(rewriter.Network(stored), [rewriter.Choice(example.inputs, [example.targets])])
    assert (score, stored.vocabulary.styles) == (pytest.approx(-78.422, abs=0.01), ("ann",))
    result = rewriter.train(stored, [example], [example], v1 / "rewriter", rewriter.Recipe(steps=1, dropout=0.0))
    assert result.steps == 2


def test_attributors_checkpoint(v1):
    with keeping_checkpoints(v1):
        weights = attributor_weights(steps=0)
    np.testing.assert_allclose(weights["classifier/bias"], [-0.00999449, 0.00852268, -0.00765249], atol=1e-7)


def test_keras_file_with_our_layers(v1):
    import keras

    import stylo_tf.layers  # noqa: F401

    outputs = keras.saving.load_model(v1 / "layers.keras")(np.array([[[1, 2, 3], [4, 5, 0]]]))
    np.testing.assert_allclose(outputs, [[-0.06574944, 0.10264537, 0.07534694, -0.00692389]], atol=1e-5)


def test_pipeline_root_and_export_manifest(v1):
    root = v1 / "pipeline"
    [blessing], [shard, _] = root.glob("Evaluator/*"), sorted(root.glob("ExampleGen/*/Split-eval/*"))
    records = lineage(blessing)
    assert [record.component for record in records] == ["ExampleGen", "Transform", "Trainer", "Evaluator"]
    assert lineage(v1 / "export") == records
    [blessed] = read_history(root / "blessed-rewriter-ru-serving.json")
    assert folder_digest(root / blessed["folder"]) == blessed["sha256"] == records[2].sha256
    assert [text.author for text in read_texts(shard)] == ["ann"]


def test_t2t_setups_record(tmp_path, monkeypatch):
    (tmp_path / "stylo_tf_t2t.json").write_bytes(b'{"version": 1, "earlier": {"tf-slim": null, "sympy": "1.0"}}')
    monkeypatch.setattr(installation, "_in_environment", tmp_path.joinpath)
    assert installation._earlier_versions() == {"tf-slim": None, "sympy": "1.0"}


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("style_en", "It was late, and nobody came.", [0.01199253, -0.08615699, 0.05253716]),
        ("style_ru", "Паром опять опоздал, и мы пошли пешком.", [-0.21941786, -0.02045019, -0.15755033]),
    ],
)
def test_a_presets_vectors_stay_as_users_have_stored_them(name, text, expected):
    np.testing.assert_allclose(embed([text], name)[0, :3], expected, atol=1e-5)


OPENERS = {
    "pipeline/Evaluator/*/record.json": lambda path: lineage(path.parent),
    "pipeline/blessed-*.json": read_history,
    "export/1/assets.extra/stylo_tf.json": lambda path: lineage(path.parents[1]),
    "rewriter/rewriter.json": lambda path: rewriter.load_rewriter(path.parent),
    "style_en/preset.json": lambda path: presets.load_preset(path.parent),
}
CHANGES = {
    "newer": lambda data: data.replace(b'"version": 1', b'"version": 2'),
    "damaged: cut short": lambda data: data[:-20],
    "damaged: empty": lambda data: b"",
    "damaged: a list": lambda data: b"[]",
    "damaged: bare": lambda data: b'{"version": 1}',
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("pattern", OPENERS)
def test_a_newer_or_damaged_file_is_called_that(v1, pattern, change):
    shutil.copytree(presets.SHIPPED / "style_en", v1 / "style_en")
    [path] = v1.glob(pattern)
    path.write_bytes(CHANGES[change](path.read_bytes()))
    with pytest.raises(InputError) as refusal:
        OPENERS[pattern](path)
    assert change.partition(":")[0] in refusal.value.cause
