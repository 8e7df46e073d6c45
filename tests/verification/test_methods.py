from collections import Counter

import numpy as np
import pytest

from stylo_tf.attribution.verification.kneser_ney import END, KneserNey, Ngrams
from stylo_tf.attribution.verification.ratios import calibrate, cost, least_cost
from stylo_tf.attribution.verification.results import verbal_label
from stylo_tf.attribution.verification.samples import Text, cut_probes, cut_profiles
from stylo_tf.corpus.front_end import FrontEnd

ORDER, SYMBOLS = 4, 6


def ngrams(symbols):
    history = (0,) * (ORDER - 1)
    for symbol in symbols:
        yield (*history, symbol)
        history = (0,) * (ORDER - 1) if symbol == END else (*history[1:], symbol)


def textbook_probability(counts, ngram):
    if not ngram:
        return 1 / SYMBOLS
    lower = textbook_probability(Counter(seen[1:] for seen in counts), ngram[1:])
    followers = [times for seen, times in counts.items() if seen[:-1] == ngram[:-1]]
    return (max(counts[ngram] - 0.75, 0) + 0.75 * len(followers) * lower) / sum(followers) if followers else lower


def test_the_grammar_model_is_interpolated_kneser_ney():
    random = np.random.default_rng(0)
    known, asked = random.integers(END, SYMBOLS, 300), random.integers(END, SYMBOLS + 1, 100)
    found = KneserNey.learn(Ngrams.of(known, ORDER), SYMBOLS).log_probabilities(Ngrams.of(asked, ORDER))
    expected = [textbook_probability(Counter(ngrams(known.tolist())), ngram) for ngram in ngrams(asked.tolist())]
    assert 10**found == pytest.approx(expected)


def trials(count, gap):
    same = np.arange(count) % 2 == 0
    return np.random.default_rng(0).normal(size=count) + gap * (same - 0.5), same, np.arange(count) // 20


def test_calibration_finds_the_true_ratio():
    calibration = calibrate(*trials(4000, 2), independent=2000, seed=0, resamples=50)
    low, high = calibration.interval(1)
    assert low < 2 / np.log(10) < high < low + 0.2


def test_no_ratio_passes_what_the_trials_vouch_for_and_order_is_kept():
    calibration = calibrate(*trials(200, 30), independent=19, seed=0)
    assert calibration.limits == pytest.approx((np.log10(20), np.log10(20)))
    assert 1 < calibration.ratio(20) < calibration.ratio(21) <= calibration.ratio(1e6) <= np.log10(20) + 1e-9
    backwards = calibrate(*trials(200, -2), independent=100, seed=0)
    assert backwards.ratio(5) == 0 == backwards.ratio(-5)


def test_the_least_cost_ignores_calibration():
    scores, same, _ = trials(400, 2)
    assert least_cost(scores, same) == pytest.approx(least_cost(9 * scores + 5, same))
    assert least_cost(scores, same) < cost(scores, same) < cost(9 * scores + 5, same)
    assert least_cost(np.zeros(400), same) == pytest.approx(1)


def test_samples_have_the_length_asked_for_and_profiles_leave_no_text_out():
    read = FrontEnd("other", tagged=False).read
    texts = [Text(file, read(" ".join(f"Word{file}{at} is here, once more." for at in range(400)))) for file in "ab"]
    profiles = cut_profiles("", texts, 1500, most=3)
    assert all(1500 <= profile.document.word_count <= 1505 and profile.files == ("a", "b") for profile in profiles)
    assert (
        sum(word.startswith("Word") for word in set().union(*(profile.document.vocabulary for profile in profiles)))
        == 800
    )
    assert [probe.files for probe in cut_probes("", texts, 1000, 3)] == [("a",), ("a", "b"), ("b",)]


def test_verbal_labels():
    assert verbal_label(0.2) == "no support either way"
    assert verbal_label(1.5) == "moderate support for the same author"
    assert verbal_label(-2) == "strong support for different authors"
