from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import cross_val_score

from stylo_tf.attribution import CharSvm, Delta, PosSvm, RhythmSvm, SyntaxSvm, WordSvm
from stylo_tf.attribution.members.ngrams import NgramCode
from stylo_tf.attribution.members.solvers import LeastSquares, burstiness
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.errors import InputError

MEMBERS = [CharSvm(), WordSvm(), PosSvm(), SyntaxSvm(), RhythmSvm(), Delta(), Delta("cosine")]


@pytest.fixture(scope="module")
def labelled(prose):
    return [prose(author, work, 600) for author in "abc" for work in range(2)], list("aabbcc")


@pytest.mark.parametrize("member", MEMBERS, ids=repr)
def test_a_member_works_in_scikit_learn_and_scores_each_text_alone(member, labelled, prose):
    assert cross_val_score(member, *labelled, cv=2).min() == 1
    with pytest.raises(NotFittedError):
        clone(member).predict(["A text."])
    fitted, texts = clone(member).fit(*labelled), [prose("b", 5), "", "...", "Four words are here.", prose("c", 5, 90)]
    together = fitted.predict_proba(texts)
    np.testing.assert_allclose(together, [fitted.predict_proba([text])[0] for text in texts], atol=1e-9)
    np.testing.assert_allclose(together[1], 1 / 3)
    pair = clone(member).fit(labelled[0][:4], labelled[1][:4]).decision_function([prose("a", 5), prose("b", 5)])
    assert pair[0] < 0 < pair[1]


@pytest.mark.parametrize("member", MEMBERS, ids=repr)
def test_layout_and_typography_change_no_score(member, labelled, prose):
    fitted, text = clone(member).fit(*labelled), prose("a", 5, 400)
    reset = text.replace("“", '"').replace("”", '"').replace(". ", ".\r\n\r\n").replace(" the ", "\nthe  ")
    np.testing.assert_allclose(*fitted.decision_function([text, reset]))


@pytest.mark.parametrize("kind", [CharSvm, WordSvm, Delta])
def test_excluded_words_change_no_score(kind, labelled, prose):
    fitted, text = kind(excluded_words=["Garden", "river"]).fit(*labelled), prose("a", 5)
    assert "garden" in text
    np.testing.assert_allclose(*fitted.decision_function([text, text.replace("garden", "river")]))


@pytest.mark.parametrize("member", MEMBERS, ids=repr)
def test_shared_counts_never_teach_a_held_out_works_author(member, prose):
    documents = [FrontEnd("en").read(prose(author, work, 300)) for author in "abc" for work in range(2)]
    taught, rows = np.arange(6) % 2 == 0, np.array([1, 3, 5])
    true, swapped = (
        clone(member).refits(documents, np.array(labels), documents).scores(taught, rows)
        for labels in ([0, 0, 1, 1, 2, 2], [0, 2, 1, 0, 2, 1])
    )
    assert true.argmax(axis=1).tolist() == [0, 1, 2]
    np.testing.assert_allclose(true, swapped, atol=1e-5)


def test_least_squares_is_ridge_regression():
    random = np.random.default_rng(0)
    matrix, labels = random.random((30, 50), np.float32), random.integers(3, size=20)
    solver = LeastSquares(sparse.csr_matrix(matrix), 4, np.ones(50))
    weights, intercepts = solver.fit(np.arange(20), labels)
    scaled = matrix * solver._scale
    ridge = RidgeClassifier(1 / 8, class_weight="balanced").fit(scaled[:20], labels)
    np.testing.assert_allclose(matrix @ weights + intercepts, ridge.decision_function(scaled), atol=1e-4)


def test_delta_is_burrowss_formula():
    texts = ["x x x y", "x y y y", "x x y z"]
    delta = Delta(frequent_words=2, segment_words=None, length_correction=False).fit(texts, list("abc"))
    frequencies = np.array([[3, 1], [1, 3], [2, 1]]) / 4
    expected = (np.abs(frequencies - [0.8, 0.2]) / frequencies.std(axis=0)).mean(axis=1)
    np.testing.assert_allclose(-delta.decision_function(["x x x x y"])[0], expected)
    assert Delta(culling=50).fit(texts, list("abc")).words_ == ["x", "y"]


def test_a_language_with_no_tagger_is_left_to_the_members_that_need_none(prose):
    texts = [prose(author, language="de") for author in "ab"]
    assert CharSvm().fit(texts, ["a", "b"]).predict([prose("b", 1, language="de")]) == ["b"]
    with pytest.raises(InputError, match="neither English nor Russian"):
        PosSvm().fit(texts, ["a", "b"])


def test_a_pattern_points_at_its_own_tokens(labelled, prose):
    document = FrontEnd("en").read(prose("a", 5))
    patterns = WordSvm().fit(*labelled).patterns(document, 0, 1, 5)
    assert len(patterns) >= 3
    for pattern in patterns:
        found = {" ".join(document.lower_case[at] for at in document.ids[first:last]) for first, last in pattern.places}
        assert found == {pattern.name}


def test_rhythm_reads_marks_and_the_number_of_words_between_them():
    texts = ["Yes, it was so. " * 9, "It was so, yes; and that is all we know. " * 9]
    member, document = RhythmSvm().fit(texts, ["a", "b"]), FrontEnd("en").read("No, they never came back.")
    assert member.predict(["No, they never came back.", "We all came, too; but they never saw us."]).tolist() == [
        "a",
        "b",
    ]
    places = {pattern.name: pattern.places for pattern in member.patterns(document, 0, 1, 20)}
    assert places[", <3–4 words> ."] == ((1, 7),)
    unpunctuated = RhythmSvm().fit(["it was so " * 30, "so it was " * 20], ["a", "b"])
    np.testing.assert_allclose(unpunctuated.predict_proba(texts), 0.5, atol=1e-6)


def test_burstiness_is_1_for_habits_in_texts_of_any_length_and_high_for_names():
    random = np.random.default_rng(0)
    counts = random.poisson(random.integers(1, 9, (2000, 1)) * [500, 3, 0.1, 0])
    counts[:20, 3] = 30
    found = burstiness(sparse.csr_matrix(counts.astype(float)))
    assert found[:3].max() < 1.15 and found[3] > 20


@given(st.lists(st.sampled_from([1, 2, 3, 2**21 - 1]), max_size=30))
def test_packed_ngrams_count_as_tuples_do(symbols):
    code = NgramCode((1, 3))
    found = {
        tuple(code.symbols(int(key))): count for key, count in zip(*code.count(np.array(symbols, int)), strict=True)
    }
    assert found == Counter(tuple(symbols[at : at + n]) for n in (1, 2, 3) for at in range(len(symbols) - n + 1))
