import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stylo_tf.text import patterns
from stylo_tf.text.reading import read_prose
from stylo_tf.text.tokens import MAX_SENTENCE_TOKENS, tokenize

tf = pytest.importorskip("tensorflow")

from stylo_tf.serving.graph_text import tokenize_in_graph  # noqa: E402

TRICKY = [
    "",
    " \n\t",
    "word",
    "“Go home.” He went. \"Go home.\" He went. ``Go home.'' He went.",
    "‘It's the dogs’ bone,’ she said. 'Tis so. I'd've gone, but they DIDN'T.",
    "He paused—then spoke--slowly – and left. A well-\r\n  known, soft\u00adened, bro\u00ad\nken word.",
    "Mr. J. R. Smith of the U.S.A. paid $1,000.50 at 3:15 p.m. on Jan. 5. So did I. Nobody else.",
    "Wait... what? Wait . . . What?! Plan B... Or… no. A sentence. lower case follows. cf. this",
    "(He left.) [She stayed.] {Both} _ran_ *fast*. — “Yes.” 1. First 2. Second",
    "Cafe\u0301 café Vie\u0323\u0302t Việt \u212bngström naïve. Émile. ǅ. Ⅳ. ªb",
    "Он сказал: «бóльшая ча\u0301сть». Cобака-dog, ёж, Е\u0308ж и и\u0306од. А... т.е. так.",
    "a\x00b\x01c\x02 \ufeffd\u200be\u2028f 😀 漢字 한글 \\0 \\1",
    "他说：“你好！”她笑了。「はい。」ภาษาไทย，iPhone手机。 Т. к. да, т.е. Иван.",
    "word " * (2 * MAX_SENTENCE_TOKENS + 1) + ". Next",
]
WORDS = "the He I A s dogs because Mr St a.m. 1 3.5 n't 's ’ll é e\u0301 É ё Я cлово а\u0301 т т. е 漢 の 。 」 ："
PIECES = [
    *WORDS.split(),
    *".,;:!?()[]{}…$/\\_*",
    *patterns.APOSTROPHES + patterns.QUOTES + "-‐–—−",
    *("...", ". ", " ", " ", " ", "\n", "\r\n", "\u00a0", "\u00ad", "\u200b", "\x01"),
]


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """The tokeniser as a server has it: saved, then loaded with none of our code."""

    @tf.function(input_signature=[tf.TensorSpec([], tf.string)], autograph=False)
    def split(text):
        tokens = tokenize_in_graph(text)
        return {"forms": tokens.forms(), "bounds": tokens.sentence_bounds}

    folder = str(tmp_path_factory.mktemp("tokeniser"))
    tf.saved_model.save(tf.Module(), folder, signatures=split)
    signature = tf.saved_model.load(folder).signatures["serving_default"]

    def run(text):
        result = signature(text=tf.constant(text))
        return [form.decode() for form in result["forms"].numpy()], result["bounds"].numpy().tolist()

    return run


def expected(text):
    tokens = tokenize(text)
    return tokens.forms(), tokens.sentence_bounds.tolist()


@pytest.mark.parametrize("text", TRICKY, ids=range(len(TRICKY)))
def test_tricky_text(served, text):
    assert served(text) == expected(text)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), min_size=10, max_size=60).map("".join))
def test_generated_prose(served, text):
    assert served(text) == expected(text)


@given(
    st.text(st.characters(exclude_categories=["Cs", "Mn", "Mc"], exclude_characters=map(chr, range(0x1100, 0x1200))))
)
def test_any_characters(served, text):
    assert served(text) == expected(text)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_every_accented_european_letter(served, form):
    letters = map(chr, [*range(0xA0, 0x530), *range(0x1E00, 0x2000)])
    text = unicodedata.normalize(form, " ".join(f"stop. {letter}x" for letter in letters))
    assert served(text) == expected(text)


def test_bytes_that_are_not_utf8_do_not_stop_the_server(served):
    assert served(b"One \xff two. Three") == expected("One \ufffd two. Three")


def test_the_graph_has_no_state_and_no_python_in_it():
    function = tf.function(tokenize_in_graph, autograph=False).get_concrete_function(tf.TensorSpec([], tf.string))
    operations = {operation.type for operation in function.graph.get_operations()}
    assert "StaticRegexReplace" in operations
    assert not [name for name in operations if "PyFunc" in name or "Table" in name or "Variable" in name]


@pytest.mark.slow
@pytest.mark.parametrize(("archive", "step"), [("en/pan12-I", 4), ("en/british-fiction", 9), ("ru/ru-bench", 40)])
def test_real_novels(served, shared_data, archive, step):
    novels = sorted(shared_data(archive).rglob("*.txt"))[::step]
    assert novels
    for text in map(read_prose, novels):
        assert served(text) == expected(text)
