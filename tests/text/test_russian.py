import inspect

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stylo_tf.errors import InputError
from stylo_tf.text.morphology import ANALYSERS, Parse, load_morphology
from stylo_tf.text.tagging import load_tagger
from stylo_tf.text.tokens import tokenize


def tags(text, analyser=None):
    tagger = load_tagger("ru", analyser)
    return " ".join(tagger.tags[index] for index in tagger.tag(tokenize(text)))


@pytest.mark.parametrize("analyser", ANALYSERS)
class TestEachAnalyser:
    def test_tags(self, analyser):
        assert load_tagger("ru", analyser).name == analyser
        text = "— Он быстро купил в лавке 3 красных яблока, iPhone и «чай»… §"
        assert tags(text, analyser) == "— NPRO ADVB VERB PREP NOUN NUMB ADJF NOUN , UNKN CONJ “ NOUN ” … SYM"

    def test_case_and_yo_change_no_tag(self, analyser):
        assert tags("ЁЖИК ШЁЛ Домой", analyser) == tags("ежик шел домой", analyser) == "NOUN VERB ADVB"

    def test_an_ambiguous_word_offers_every_reading(self, analyser):
        readings = {(parse.lemma, parse.pos) for parse in load_morphology(analyser).parse("опору")}
        assert {("опора", "NOUN"), ("опор", "NOUN")} <= readings

    def test_paradigms_spell_yo_one_way(self, analyser):
        forms = load_morphology(analyser).paradigm("елка")
        assert {"елками"} == {form.word for form in forms if {"plur", "ablt"} <= form.grammemes}
        assert not any("ё" in form.word + form.lemma for form in forms)

    def test_a_guess_is_marked(self, analyser):
        morphology = load_morphology(analyser)
        assert morphology.parse("кошками")[0].known
        assert not morphology.parse("бутявками")[0].known


def test_pymorphy2_leaves_the_standard_library_as_it_was():
    load_morphology("pymorphy2")
    assert not hasattr(inspect, "getargspec")


def test_a_users_own_morphology():
    class VerbsByEnding:
        name = "endings"

        def parse(self, word):
            return [Parse(word, word, "VERB" if word.endswith("л") else "other", frozenset())]

        def paradigm(self, lemma):
            return self.parse(lemma)

    assert load_tagger("ru", VerbsByEnding()).name == "endings"
    assert tags("СТОЛ идёт.", VerbsByEnding()) == "VERB UNKN ."


def test_an_unknown_analyser_lists_the_known_ones():
    with pytest.raises(InputError, match="pymorphy3, pymorphy2"):
        load_tagger("ru", "mystem")


def test_initials_and_an_interjection_before_an_ellipsis():
    assert tags("А. С. Иванов") == "NOUN NOUN NOUN"
    assert tags("А... вот") == "CONJ … PRCL"


@given(st.text(st.characters() | st.sampled_from("абвёЯ-'. \u0301")))
def test_any_text_gets_a_tag_for_each_token(text):
    assert len(tags(text).split()) == len(tokenize(text))
