"""All sentences here are model-written."""

import os
import subprocess
import sys

import pytest

from stylo_tf.anonymization.engine.edits import Edit
from stylo_tf.anonymization.engine.statistics.background import load_background
from stylo_tf.anonymization.pricing import Rewriter
from stylo_tf.anonymization.pricing.judging import Rewording, rewording
from stylo_tf.anonymization.ru import DATED_BACKGROUND
from stylo_tf.anonymization.ru.context import Context
from stylo_tf.anonymization.ru.lexicon.synonyms import SYNONYM, UNVETTED
from stylo_tf.anonymization.ru.rules.families import WORD_ORDER
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.anonymization.ru.syntax.seams import replace
from stylo_tf.models.rewriter import save_rewriter
from stylo_tf.text.morphology import load_morphology


@pytest.fixture(scope="module")
def read():
    usage, morphology = load_background(DATED_BACKGROUND).usage, load_morphology()

    def read(text):
        parsed = ParsedText(text, morphology)
        return Context.of(parsed, next(parsed.passages()), usage)

    return read


def test_the_model_is_loaded_again_only_when_its_folder_changes(untrained, tmp_path):
    save_rewriter(untrained, tmp_path)
    first = Rewriter(tmp_path).network
    assert Rewriter(str(tmp_path)).network is first
    os.utime(tmp_path / "weights.npz", (0, 0))
    assert Rewriter(tmp_path).network is not first


def test_rewording_is_the_smallest_difference_with_foreign_text_hidden(read):
    passage = read("Он открыл Linux Mint и ушел.").passage
    verb = passage.words[-2]
    expected = Rewording(["открыл", "<1>", "и"], [], ["сразу"], ["ушел", "."])
    assert rewording(passage, [replace(verb, verb, "сразу ушёл")]) == expected


def test_odd_word_is_dropped_only_from_a_judged_family(read):
    context = read("Он покачал головой и вышел из комнаты.")
    head, room = context.passage.words[2], context.passage.words[6]
    odd = Edit(UNVETTED, "", (replace(head, head, "черепом"),))
    plain = Edit(UNVETTED, "", (replace(room, room, "дома"),))
    unjudged = Edit(SYNONYM, "", odd.patches)
    assert Rewriter().reprice(context, [odd, plain, unjudged]) == [plain, unjudged]
    assert Rewriter().reprice(context, [unjudged]) == [unjudged]


def test_scrambled_order_is_dropped(read):
    context = read("Он долго смотрел на реку.")
    words = context.passage.words
    odd, plain = (
        Edit(WORD_ORDER, "", (replace(words[0], words[3], text),))
        for text in ("Он долго на смотрел", "Долго он смотрел на")
    )
    assert Rewriter().reprice(context, [odd, plain]) == [plain]


def test_rewriter_loads_no_framework():
    script = (
        "import sys; from stylo_tf.anonymization.pricing import Rewriter; Rewriter();"
        "sys.exit(bool({'keras', 'tensorflow', 'jax'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
