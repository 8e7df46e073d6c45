import pytest
import tensorflow as tf

from stylo_tf.serving.graph_tagger import GraphTagger, is_foreign
from stylo_tf.serving.graph_text import tokenize_in_graph
from stylo_tf.text.english import EnglishTagger
from stylo_tf.text.reading import read_prose
from stylo_tf.text.tokens import tokenize
from tests.attribution.conftest import prose
from tests.serving.test_graph_text import TRICKY


@pytest.fixture(scope="module")
def tag():
    tagger = GraphTagger("aptagger")
    return lambda text: tagger(tokenize_in_graph(tf.constant(text))).numpy()


def test_tags_are_the_python_taggers(tag):
    text = " ".join([*TRICKY, "In 1887 the well-read Émile's 3rd (and last) £5 note — blorfing — was spent…"])
    assert tag(text).tolist() == EnglishTagger().tag(tokenize(text)).tolist()
    assert not len(tag(" "))


@pytest.mark.parametrize(("language", "foreign"), [("en", False), ("ru", True), ("de", True)])
def test_other_languages_are_noticed(language, foreign):
    assert bool(is_foreign(tokenize_in_graph(tf.constant(prose("ann", words=100, language=language))))) == foreign


@pytest.mark.slow
def test_tags_of_a_novel(tag, shared_data):
    text = read_prose(min(shared_data("en/british-fiction").glob("EBronte/*")))
    assert (tag(text) == EnglishTagger().tag(tokenize(text))).mean() > 0.9999
