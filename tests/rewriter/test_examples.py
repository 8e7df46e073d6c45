import json
import random
from collections import Counter

import pytest

from stylo_tf.briefs.examples import corpus_pairs, training_data
from stylo_tf.briefs.loose import LooseBriefer
from stylo_tf.briefs.pairs import Pair, read_pairs
from stylo_tf.briefs.plain import model_words, plain_brief
from stylo_tf.corpus.works import find_works
from stylo_tf.errors import InputError
from stylo_tf.models.rewriter.vocabulary import MASK, NO_STYLE, PLACEHOLDERS, Vocabulary
from stylo_tf.text.morphology import load_morphology


@pytest.mark.parametrize(
    ("text", "brief"),
    [
        ("Он ушёл; однако вернулся!", "он ушел , но вернулся ."),
        ("Я молчал, так как боялся... Зачем?", "я молчал , потому что боялся , зачем ?"),
        ("-- Это «правда», -- сказал он.", '— это " правда " , — сказал он .'),
    ],
)
def test_plain_brief(text, brief):
    assert plain_brief(model_words(text)) == brief.split()


def test_drawn_briefs_hide_style_and_keep_content():
    briefer, chance = LooseBriefer(load_morphology(), {"врач": ["доктор"]}), random.Random(0)
    words = model_words("Вчера мы не ждали врача из-за тебя, а он купил три книги.")
    briefs = [" ".join(briefer(words, chance)) for _ in range(200)]
    loosened = [brief for brief in briefs if MASK not in brief]
    assert 60 < len(loosened) < 140 and len(set(loosened)) > 30
    assert any("доктора" in brief for brief in loosened)
    for brief in loosened:
        first, second = brief.replace("доктора", "врача").split(" , а ")
        assert Counter(first.split()) == Counter(words[:7])
        assert "не ждали" in first and "из-за тебя" in first and "три книги" in second


def test_foreign_words_become_the_same_placeholder_on_both_sides(tmp_path):
    (tmp_path / "Anna_one.txt").write_text("Вчера мы долго читали New York Times у окна.", encoding="utf-8")
    for pair in corpus_pairs(find_works(tmp_path), 20, seed=0):
        (placeholder,) = set(pair.text) & set(PLACEHOLDERS)
        assert len(pair.text) == 8 and (placeholder in pair.brief or MASK in pair.brief)


def test_held_out_author_is_never_trained_on_and_keeps_a_style_id(corpus):
    data = training_data(Vocabulary.shipped(), corpus, count=60, held_out_count=10, held_out_authors=["Boris"])
    training, held_out = (
        [" ".join(data.vocabulary.words(example.targets)) for example in part]
        for part in (data.training, data.held_out)
    )
    assert all("мой брат" in text for text in held_out) and not any("мой брат" in text for text in training)
    assert {example.inputs[0] - NO_STYLE for example in data.training} == {0, 1, 3}
    assert training_data(Vocabulary.shipped(), corpus, count=60, held_out_authors=["Boris"]).training == data.training


@pytest.mark.parametrize(
    "content",
    [
        "summary\ttext\tauthor\r\nОн ушёл!\tИ он ушёл.\tAnna\r\n\r\n",
        'Author\tText\tSummary\nAnna\t"И он ушёл."\tОн ушёл!\t\n',
        "Он ушёл!\tИ он ушёл.\tAnna",
        json.dumps({"summary": "Он ушёл!", "text": "И он ушёл.", "author": "Anna"}),
    ],
)
def test_pairs_in_either_format(tmp_path, content):
    (tmp_path / "pairs.tsv").write_bytes(content.encode("utf-8-sig"))
    assert read_pairs(tmp_path / "pairs.tsv") == [Pair(["он", "ушел", "."], ["и", "он", "ушел", "."], "Anna")]


@pytest.mark.parametrize(
    "content",
    ["да\tда\nбез табуляции", "да\tда\nпусто\t", '{"summary": "а", "text": "б"}\n{"summary": 1, "text": "б"}'],
)
def test_bad_pair_names_its_line(tmp_path, content):
    (tmp_path / "pairs.tsv").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match="line 2"):
        read_pairs(tmp_path / "pairs.tsv")


def test_unusable_data_is_explained(corpus, tmp_path):
    with pytest.raises(InputError, match="nothing to train on"):
        training_data(Vocabulary.shipped())
    with pytest.raises(InputError, match="no author Gleb"):
        training_data(Vocabulary.shipped(), corpus, held_out_authors=["Gleb"])
    for name, text in {"Ann_a.txt": "He shut the window.", "Bob_b.txt": "She opened the door."}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match="too little Russian"):
        training_data(Vocabulary.shipped(), tmp_path)
