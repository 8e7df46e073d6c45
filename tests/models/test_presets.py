import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from stylo_tf.errors import InputError
from stylo_tf.models.presets import PRESETS, embed, load_preset
from tests.attribution.conftest import prose, write_corpus


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_reads_as_the_front_end_tags(name):
    from stylo_tf.corpus.front_end import FrontEnd

    preset = load_preset(name)
    document = FrontEnd(preset.language).read(prose("ann", words=100, language=preset.language))
    windows = preset.windows(document)
    assert preset.tag_names == document.tag_names
    assert windows.shape[1:] == (preset.sentences, preset.tags)
    assert (windows[windows > 0] - 1).tolist() == document.tags.tolist()


@pytest.mark.slow
@pytest.mark.parametrize("name", PRESETS)
def test_an_authors_texts_lie_nearest_each_other(name):
    language = load_preset(name).language
    texts = [prose(author, work, 1500, language) for author in ("ann", "bob", "cy") for work in range(2)]
    vectors = embed(texts, name)
    distances = np.linalg.norm(vectors[::2, None] - vectors[1::2], axis=2)
    assert vectors.shape == (6, 96)
    assert distances.argmin(axis=1).tolist() == [0, 1, 2]
    np.testing.assert_allclose(embed(texts[:1], name), vectors[:1], atol=1e-5)
    table = load_preset(name).encoder().get_layer("embedding").table
    np.testing.assert_array_equal(table.numpy(), load_preset(name).weights["embedding/table"])


def test_bad_input():
    with pytest.raises(InputError, match="style_en, style_ru"):
        load_preset("english")
    with pytest.raises(InputError, match="Russian, not English"):
        load_preset("style_en").windows(prose("ann", language="ru"))
    with pytest.raises(InputError, match="no words"):
        load_preset("style_en").windows("?!")
    with pytest.raises(TypeError, match="one text"):
        embed("It was late.")


@pytest.mark.slow
def test_the_fine_tuning_example(tmp_path):
    example = Path(__file__).parents[2] / "examples" / "fine_tune.py"
    command = [sys.executable, example, write_corpus(tmp_path, words=3000), "--pairs=800"]
    printed = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.decode()
    assert int(re.search(r"(\d+)%", printed)[1]) > 65
