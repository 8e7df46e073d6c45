from collections import Counter

import numpy as np
import pytest

from stylo_tf.models.rewriter import Choice, Network, beam_search, greedy, load_rewriter, sample, score
from stylo_tf.models.rewriter.inference import CachedDecoder
from stylo_tf.models.rewriter.vocabulary import END, PLACEHOLDERS

INPUTS = [[3, 500, 900, 4000, 367, 1], [4, 700, 1], [3, 800, 801, 1]]


@pytest.fixture(scope="module")
def network(untrained):
    return Network(untrained)


@pytest.fixture(scope="module")
def shipped():
    return Network(load_rewriter())


@pytest.mark.parametrize(
    "decode",
    [
        lambda network: [[best] for best in greedy(network, INPUTS, extra_pieces=80)],
        lambda network: sample(network, INPUTS, 5, temperature=0.7, extra_pieces=3),
        lambda network: beam_search(network, INPUTS, 3, extra_pieces=3),
    ],
)
def test_cached_decoding_reports_what_scoring_finds(network, decode):
    for inputs, found in zip(INPUTS, decode(network), strict=True):
        (expected,) = score(network, [Choice(inputs, [one.pieces for one in found])])
        assert found and [one.log_probability for one in found] == pytest.approx(expected, rel=1e-4)


def test_output_does_not_depend_on_the_batch(network):
    alone = [greedy(network, [inputs], 4)[0].pieces for inputs in INPUTS]
    assert [one.pieces for one in greedy(network, INPUTS, 4)] == alone
    assert all(len(pieces) <= len(inputs) + 4 for pieces, inputs in zip(alone, INPUTS, strict=True))


def test_samples_follow_the_model_and_the_seed(shipped):
    inputs = shipped.vocabulary.inputs(["он", "<mask>", "домой", "."])
    inputs_only = {"inputs": [inputs], "count": 1000, "extra_pieces": 1 - len(inputs)}
    (drawn,) = sample(shipped, **inputs_only)
    probabilities = np.exp(CachedDecoder(shipped, [inputs]).log_probabilities[0])
    for pieces, count in Counter(one.pieces for one in drawn).items():
        assert count / 1000 == pytest.approx(probabilities[pieces[0]], abs=0.05)
    assert sample(shipped, [inputs], 8, seed=1) == sample(shipped, [inputs], 8, seed=1)
    assert sample(shipped, [inputs], 8, seed=1) != sample(shipped, [inputs], 8, seed=2)


def test_beam_is_ranked_and_no_worse_than_greedy(shipped):
    inputs = [shipped.vocabulary.inputs(brief.split()) for brief in ["окно он закрыл .", "она <mask> , и ушла ."]]
    for beam, best in zip(beam_search(shipped, inputs, 4, alpha=0), greedy(shipped, inputs), strict=True):
        scores = [one.log_probability for one in beam]
        assert scores == sorted(scores, reverse=True) and scores[0] >= best.log_probability - 1e-4
        assert all(one.pieces[-1] == END for one in beam)


def test_relative_scores_keep_the_differences(network):
    choice = Choice(INPUTS[0], [[500, 900, 600, 1], [500, 900, 700, 800, 1], [500, 900]])
    (whole,), (relative,) = score(network, [choice]), score(network, [choice], relative=True)
    assert np.diff(relative) == pytest.approx(np.diff(whole), abs=1e-3)
    assert relative[0] > whole[0]


def test_shipped_model_copies_modern_words_and_placeholders(shipped):
    brief = f"вчера блогер скачал на смартфон {PLACEHOLDERS[2]} .".split()
    (best,) = greedy(shipped, [shipped.vocabulary.inputs(brief)])
    assert sorted(shipped.vocabulary.words(best.pieces)) == sorted(brief)


def test_no_inputs_and_bad_arguments(network):
    assert greedy(network, []) == beam_search(network, []) == score(network, []) == []
    with pytest.raises(ValueError, match="temperature"):
        sample(network, INPUTS, 2, temperature=0)
    with pytest.raises(ValueError, match="width"):
        beam_search(network, INPUTS, 0)
