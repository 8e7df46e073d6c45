import pytest

from stylo_tf.corpus.in_memory import labelled_works, questioned_works
from stylo_tf.errors import InputError

pandas = pytest.importorskip("pandas")

FIRST, SECOND, THIRD = "It rained all day in town.", "We stayed at home and read.", "Nobody came to see us there."
PAIRS = [("bob", THIRD), ("ann", FIRST), ("Ann ", SECOND)]


@pytest.mark.parametrize(
    "corpus",
    [
        PAIRS,
        iter(PAIRS),
        {"bob": THIRD, "ann": [FIRST, SECOND]},
        {"ann": {"one": FIRST, "two": SECOND}, "bob": {"one": THIRD}},
        [{"Author": author, "Text": text} for author, text in PAIRS],
        pandas.DataFrame(PAIRS, columns=["author", "text"]),
        pandas.Series([text for _, text in PAIRS], [author for author, _ in PAIRS]),
    ],
)
def test_every_form_of_a_corpus_gives_the_same_works(corpus):
    works = labelled_works(corpus)
    assert [(work.author, work.read()) for work in works] == [("ann", FIRST), ("ann", SECOND), ("bob", THIRD)]


def test_rows_with_one_title_are_one_work():
    works = labelled_works([("ann", "novel", FIRST), ("bob", "novel", THIRD), ("ann", "novel", SECOND)])
    assert [work.read().split() for work in works] == [f"{FIRST} {SECOND}".split(), THIRD.split()]


@pytest.mark.parametrize(
    ("corpus", "cause"),
    [
        ({"ann": [FIRST, None]}, "NoneType"),
        ({"ann": [], "bob": FIRST}, "NoneType"),
        ([FIRST, SECOND], "an author and a text"),
        (pandas.DataFrame({"writer": ["ann"], "text": [FIRST]}), "no “author”"),
        (pandas.DataFrame({"author": ["ann", None], "text": [FIRST, SECOND]}), "no author"),
        ([], "no texts"),
        (None, "NoneType"),
    ],
)
def test_a_bad_corpus_is_explained(corpus, cause):
    with pytest.raises(InputError, match=cause):
        labelled_works(corpus)


def test_questioned_texts_are_strings_or_paths(tmp_path):
    path = tmp_path / "letter.txt"
    path.write_text(THIRD, encoding="utf-8")
    assert [work.read() for work in questioned_works([FIRST, "ok", str(path), path])] == [FIRST, "ok", THIRD, THIRD]
    assert [work.source for work in questioned_works({"note": "ok"})] == ["note"]
    assert [work.read() for work in questioned_works(pandas.DataFrame({"text": [FIRST]}))] == [FIRST]
    assert [work.read() for work in questioned_works(FIRST)] == [FIRST]


@pytest.mark.parametrize(
    "path", ["leter.txt", "the letter that came on Monday.txt", "my old letters/from the war and after"]
)
def test_a_mistyped_path_is_not_taken_for_a_text(path):
    with pytest.raises(InputError, match="no such file"):
        questioned_works(path)
