import subprocess
import sys

import keras
import numpy as np
import pytest
import tensorflow as tf

from stylo_tf.errors import InputError
from stylo_tf.hub import StyleBackbone, StyleClassifier, StylePreprocessor
from stylo_tf.models import embed, load_preset, save_preset
from tests.attribution.conftest import prose
from tests.serving.test_export import served_without_the_package

AUTHORS = ("ann", "bob", "cy")


def texts_in(language):
    return [prose(author, 0, words, language) for author, words in zip(AUTHORS, (5, 60, 600), strict=True)]


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_dataset_is_read_as_a_list_is(language):
    preprocessor, texts = StylePreprocessor.from_preset(f"style_{language}", windows=3), texts_in(language)
    expected, whole = preprocessor(texts), load_preset(f"style_{language}").windows(texts[2])
    np.testing.assert_array_equal(expected[2], whole[[0, len(whole) // 3, 2 * len(whole) // 3]])
    dataset = tf.data.Dataset.from_tensor_slices((texts, [0, 1, 2]))
    for batches in (dataset.batch(3).map(preprocessor), dataset.map(preprocessor).batch(3)):
        [(windows, labels)] = batches
        np.testing.assert_array_equal(windows, expected)
        assert labels.numpy().tolist() == [0, 1, 2]
    with pytest.raises(tf.errors.InvalidArgumentError, match=r"text 2.*no words"):
        list(tf.data.Dataset.from_tensors([texts[0], "?!"]).map(preprocessor))


@pytest.mark.parametrize(("bad", "cause"), [("", "no words"), (prose("ann", language="en"), "English"), (None, "None")])
def test_a_bad_text_is_named_by_its_number(bad, cause):
    texts = [texts_in("ru")[1], bad]
    with pytest.raises(InputError, match=f"text 2: .*{cause}"):
        StylePreprocessor.from_preset("style_ru")(texts)
    with pytest.raises(InputError, match=f"text 2: .*{cause}"):
        embed(texts, "style_ru")
    assert StylePreprocessor.from_preset("style_ru", strict=False)(texts).any(axis=(1, 2, 3)).tolist() == [True, False]


def test_two_presets_fit_in_one_model():
    tags = keras.Input((4, 40), dtype="int32")
    model = keras.Model(tags, [load_preset(name).encoder()(tags) for name in ("style_en", "style_ru")])
    assert model.output_shape == [(None, 96), (None, 96)]


def test_a_preset_replaces_only_a_preset(tmp_path):
    for name in ("style_en", "style_ru"):
        save_preset(load_preset(name), tmp_path / "mine")
        assert load_preset(tmp_path / "mine").tag_names == load_preset(name).tag_names
    with pytest.raises(InputError, match="other files"):
        save_preset(load_preset("style_en"), tmp_path)
    with pytest.raises(InputError, match="Give num_classes"):
        StyleClassifier.from_preset(tmp_path / "mine")


@pytest.mark.slow
def test_russian_runs_inside_a_model_and_in_its_export(tmp_path):
    text, texts = keras.Input((), dtype="string", name="text"), texts_in("ru")
    model = keras.Model(text, StyleBackbone.from_preset("style_ru")(StylePreprocessor.from_preset("style_ru")(text)))
    np.testing.assert_allclose(model.predict(tf.constant(texts), verbose=0), embed(texts, "style_ru"), atol=1e-5)
    model.export(tmp_path / "vectors", verbose=False)
    request = {"signature_name": "serving_default", "inputs": {"text": texts}}
    (vectors,) = served_without_the_package(tmp_path / "vectors", request).values()
    np.testing.assert_allclose(vectors, embed(texts, "style_ru"), atol=1e-5)

    classifier = StyleClassifier.from_preset("style_ru", num_classes=2)
    classifier.export(tmp_path / "export", takes_text=False, verbose=False)
    windows = classifier.preprocessor(texts[:1])[:, :1]
    served = tf.saved_model.load(tmp_path / "export")
    np.testing.assert_allclose(served.serve(windows)["scores"], classifier(windows), atol=1e-5)


@pytest.mark.slow
def test_a_classifier_learns_from_strings_and_is_kept_in_three_ways(tmp_path):
    keras.utils.set_random_seed(0)
    texts, labels = [prose(author, work, 150) for work in range(10) for author in AUTHORS], [0, 1, 2] * 10
    model = StyleClassifier.from_preset("style_en", num_classes=3)
    held_out = texts[24:], labels[24:]
    history = model.fit(texts[:24], labels[:24], batch_size=6, epochs=8, validation_data=held_out, verbose=0).history
    assert history["val_sparse_categorical_accuracy"][-1] > 0.8
    expected = model.predict(texts[:2], verbose=0)
    np.testing.assert_allclose(model.predict(tf.data.Dataset.from_tensors(texts[:2]), verbose=0), expected, atol=1e-4)

    model.save_to_preset(tmp_path / "preset")
    windows = model.preprocessor(texts[:2])
    np.testing.assert_allclose(StyleClassifier.from_preset(tmp_path / "preset")(windows), expected, atol=1e-4)
    assert StyleClassifier.from_preset(tmp_path / "preset", num_classes=5).head.units == 5

    model.save(tmp_path / "model.keras")
    model.export(tmp_path / "export", verbose=False)
    np.savez(tmp_path / "case", texts[:2], expected)
    script = """
import numpy as np, tensorflow as tf
texts, expected = np.load("case.npz").values()
served = tf.saved_model.load("export")
answers = served.signatures["serving_default"](text=tf.constant([*texts, "", "Паром опять опоздал."]))
np.testing.assert_allclose(answers["scores"][:2], expected, atol=1e-4)
assert answers["readable"].numpy().tolist() == [True, True, False, False]
import keras, stylo_tf.hub
np.testing.assert_allclose(keras.saving.load_model("model.keras").predict(texts, verbose=0), expected, atol=1e-4)
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
