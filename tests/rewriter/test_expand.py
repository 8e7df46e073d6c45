import json
from dataclasses import replace

import numpy as np
import pytest

from stylo_tf.briefs import expand
from stylo_tf.briefs.plain import model_words
from stylo_tf.briefs.word_lists import FUNCTION_WORDS
from stylo_tf.errors import InputError
from stylo_tf.models.rewriter import Choice, Network, load_rewriter, save_rewriter, score
from stylo_tf.models.rewriter.constrained import Choices, Constraint, constrained_search
from stylo_tf.text.morphology import load_morphology


class Indifferent:
    start = None

    def __init__(self, slots, fillers):
        self.sizes = {None: len(fillers.words), **{place: len(slot.words) for place, slot in enumerate(slots)}}

    def costs(self, state, slot):
        return np.zeros(self.sizes[slot], "f")

    def after(self, state, slot, choice):
        return None


def test_search_finds_the_likeliest_choice_with_its_true_score(untrained):
    network, vocabulary = Network(untrained), untrained.vocabulary
    words = [["дом", "домами", "домишко"], ["стоял", "стояли"]]
    slots, fillers = [Choices(forms, vocabulary) for forms in words], Choices(["достопримечательность"], vocabulary)
    inputs = vocabulary.inputs(["дом", "стоять"])
    (found,) = constrained_search(network, [Constraint(inputs, slots, fillers, Indifferent(slots, fillers))], width=6)
    texts = [[first, second] for first in words[0] for second in words[1]]
    (scores,) = score(network, [Choice(inputs, list(map(vocabulary.pieces, texts)))])
    assert [word for word, _ in found[0].words] == texts[scores.index(max(scores))]
    assert found[0].score == pytest.approx(max(scores), abs=1e-3)


def test_lemmas_are_inflected_and_joined():
    briefs = ["он жить+прош маленький город", "", "она читать+наст+ед новый+мн книга+мн ?", "я подойти+прош окно"]
    assert expand(briefs) == ["Он жил в маленьком городе.", "", "Она читает новые книги?", "Я подошел к окну."]


def test_a_line_may_name_its_kind_as_for_t2t_decoder():
    briefs = ["lemmas: он жить+прош маленький город", "он жил в городе.", "lemmas:она спать+наст"]
    assert expand(briefs, kind="summary") == ["Он жил в маленьком городе.", "Он жил в городе.", "Она спит."]


def test_typed_words_stay():
    (text,) = expand("Пётр купить+прош iPhone за 500 рублей")
    assert text == "Пётр купил iPhone за 500 рублей."


def test_even_an_untrained_model_writes_each_lemma_and_is_reported(untrained, tmp_path, caplog):
    save_rewriter(untrained, tmp_path)
    (text,) = expand("старик ловить рыба море", rewriter=tmp_path)
    content = [word for word in model_words(text) if word.isalpha() and word not in FUNCTION_WORDS]
    for word, lemma in zip(content, ["старик", "ловить", "рыба", "море"], strict=True):
        assert word in {form.word for form in load_morphology().paradigm(lemma)}
    assert "learned next to nothing" in caplog.text


def test_version_of_the_briefs_is_stored_with_the_weights(tmp_path, caplog):
    save_rewriter(replace(load_rewriter(), brief_version=1), tmp_path)
    expand("он жить город", rewriter=tmp_path)
    assert "never saw compressed briefs" in caplog.text and "next to nothing" not in caplog.text
    manifest = json.loads((tmp_path / "rewriter.json").read_bytes())
    (tmp_path / "rewriter.json").write_text(json.dumps(manifest | {"brief_version": 99}), encoding="utf-8")
    with pytest.raises(InputError, match="newer"):
        load_rewriter(tmp_path)


def test_sampling_follows_the_seed():
    briefs = ["девушка читать письмо"] * 6
    drawn = expand(briefs, temperature=1.5, seed=1)
    assert len(set(drawn)) > 1 and drawn == expand(briefs, temperature=1.5, seed=1)


def test_command_gives_a_line_for_a_line(cli, tmp_path):
    (tmp_path / "briefs.txt").write_bytes("он жить+прош маленький город\r\n\r\nона спать+наст\r\n".encode("utf-8-sig"))
    outcome = cli("expand", tmp_path / "briefs.txt", "--style=tatoeba")
    assert (outcome.out, outcome.err) == ("Он жил в маленьком городе.\n\nОна спит.\n", "")


@pytest.mark.parametrize(
    ("briefs", "options", "message"),
    [
        ("он спать\nold man sea", {}, "line 2.*no Russian word"),
        ("слово " * 300, {}, "more than 200"),
        ("он спать", {"style": "Gorki"}, "Gorky"),
        ("он спать", {"temperature": -1}, "no temperature"),
    ],
)
def test_bad_input(briefs, options, message):
    with pytest.raises(InputError, match=message):
        expand(briefs, **options)


def test_only_a_name_keeps_its_capital_after_an_added_word():
    assert expand(["Я есть брат", "Анна есть брат"]) == ["У меня есть брат.", "У Анны есть брат."]
