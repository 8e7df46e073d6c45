import io
import pickle

import nltk
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stylo_tf.errors import InputError
from stylo_tf.text import english, perceptron
from stylo_tf.text.reading import read_prose
from stylo_tf.text.tagging import load_tagger
from stylo_tf.text.tokens import tokenize

WORDS = "the that flies like can saw her duck running well-known 1984 3.5 Smith blorfed to back up , . ! ( “ ” — 's"


def tags(text):
    tagger = load_tagger("en")
    return " ".join(tagger.tags[index] for index in tagger.tag(tokenize(text)))


def agreement_with_nltk(weights):
    """A function from a text to whether each token has the tag that NLTK's own tagger gives it."""
    data = english.load_weights(weights)
    ours, theirs = perceptron.Perceptron(*data), nltk.tag.PerceptronTagger(load=False)
    theirs.model.weights, theirs.tagdict, theirs.classes = data
    theirs.model.classes = theirs.classes

    def agreement(text):
        tokens = tokenize(text)
        spelled = {form: english.treebank_spelling(form, weights) for form in tokens.vocabulary}
        found = ours.tag(list(spelled.values()), tokens.ids, tokens.sentence_bounds)
        expected = [
            tag for sentence in tokens.sentences() for _, tag in theirs.tag([spelled[form] for form in sentence])
        ]
        return [ours.classes[index] == tag for index, tag in zip(found, expected, strict=True)]

    return agreement


@pytest.fixture(scope="module")
def agreement():
    return agreement_with_nltk("aptagger")


@given(st.lists(st.sampled_from(WORDS.split()), max_size=40).map(" ".join))
def test_the_perceptron_equals_nltks(agreement, text):
    assert all(agreement(text))


def test_blocks_that_end_inside_a_sentence_change_no_tag(agreement, monkeypatch):
    monkeypatch.setattr(perceptron, "_TOKENS_PER_BLOCK", 3)
    assert all(agreement(WORDS * 5))


@pytest.mark.slow
@pytest.mark.parametrize("weights", english.WEIGHTS)
def test_the_perceptron_equals_nltks_on_real_prose(shared_data, monkeypatch, weights):
    monkeypatch.setattr(nltk.data, "path", [str(shared_data("en/nltk_data"))])
    text = read_prose(shared_data("en/raw-samples") / "gutenberg-carroll-alice.txt")
    assert np.mean(agreement_with_nltk(weights)(text)) >= 0.999


def test_the_papers_tags_keep_the_marks_apart():
    assert tags("The dog barked; it didn't stop!") == "DT NN VBD ; PRP VBD RB VB !"
    assert tags("“ , : … ? [ ] £ § — ”") == "'' , : ... ? ( ) $ SYM : ''"
    assert tags("") == ""


def test_curly_and_straight_quotes_give_the_same_tags():
    assert tags("“It’s the dogs’ bone.” He left.") == tags("\"It's the dogs' bone.\" He left.")
    assert tags("“Go.” He left.").startswith("`` VB . '' PRP")


def test_words_joined_by_a_dash_get_a_tag_each():
    assert tags("He waited—she left") == tags("He waited -- she left") == "PRP VBD : PRP VBD"


def test_a_sentences_tags_do_not_depend_on_its_neighbours():
    first, second = "Time flies like an arrow.", "Fruit flies like a banana."
    assert tags(f"{first} {second}") == f"{tags(first)} {tags(second)}"


def test_weights_cannot_name_code_to_run():
    with pytest.raises(pickle.UnpicklingError, match="no place"):
        english._PlainDataUnpickler(io.BytesIO(pickle.dumps(print))).load()


def test_missing_taggers_are_explained(monkeypatch):
    monkeypatch.setattr(nltk.data, "path", [])
    with pytest.raises(InputError, match=r"nltk\.downloader"):
        english.load_weights("nltk")
    with pytest.raises(InputError, match="aptagger, nltk"):
        load_tagger("en", "other")
    with pytest.raises(InputError, match="English or Russian"):
        load_tagger("fr")
