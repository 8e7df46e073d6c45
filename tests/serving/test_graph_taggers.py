import pytest
import tensorflow as tf

from stylo_tf.serving.graph_documents import graph_tagger
from stylo_tf.serving.graph_language import is_foreign
from stylo_tf.serving.graph_text import tokenize_in_graph
from stylo_tf.text.reading import read_prose
from stylo_tf.text.tagging import load_tagger
from stylo_tf.text.tokens import tokenize
from tests.attribution.conftest import prose
from tests.serving.test_graph_text import TRICKY

# Model-written.
NEIGHBOURS_OF_RUSSIAN = [
    "Пором знову запізнився, і ми пішли пішки, бо це було єдине, що нам лишалося.",
    "Фериботът отново закъсня и се наложи да тръгнем пеша, защото това беше всичко, което ще ни остане.",
    "Паромъ опять опоздалъ, и мы пошли пѣшкомъ въ городъ, къ мосту.",
]


def both_ways(language, text):
    python = load_tagger(language)
    in_graph = graph_tagger(language, python.name)(tokenize_in_graph(tf.constant(text)))
    return in_graph.numpy(), python.tag(tokenize(text))


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "In 1887 the well-read Émile's 3rd (and last) £5 note — blorfing — was spent…"),
        pytest.param(
            "ru",
            "Стали печь пироги, всё съели. Глокая куздра штеко будланула бокра по-марсианскому! "
            "Смотри-ка: псевдокошка, байткод, интернет-дядюшка, ярко-зелененький, недоперепрыгнул, ыы, 5-й, А. Блок №",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_tags_are_the_python_taggers(language, words):
    for text in (" ".join([*TRICKY, words]), " ", "и"):
        found, expected = both_ways(language, text)
        assert found.tolist() == expected.tolist()


@pytest.mark.parametrize("language", ["en", "ru"])
def test_other_languages_are_noticed(language):
    texts = {own: prose("ann", words=100, language=own) for own in ("en", "ru", "de")} | dict(
        enumerate(NEIGHBOURS_OF_RUSSIAN)
    )
    assert [own for own, text in texts.items() if not is_foreign(tokenize_in_graph(tf.constant(text)), language)] == [
        language
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "corpus", "pattern", "share"),
    [("en", "en/british-fiction", "EBronte/*", 0.9999), ("ru", "ru/ru-background", "Gorky/*", 0.999)],
)
def test_tags_of_a_novel(shared_data, language, corpus, pattern, share):
    found, expected = both_ways(language, read_prose(min(shared_data(corpus).glob(pattern))))
    assert (found == expected).mean() > share
