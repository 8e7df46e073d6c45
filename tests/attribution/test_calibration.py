import numpy as np
import pytest

from stylo_tf.attribution.answers import majority_vote
from stylo_tf.attribution.calibration import calibrate
from stylo_tf.attribution.held_out import HeldOut
from stylo_tf.attribution.metrics import calibration_error, cllr, equal_error_rate, reliability


def simulated(seed, count=3000, bias=0.0, signal=1 / 8):
    """Six authors. Member 0 sees more in longer texts; member 1 is loud noise."""
    random = np.random.default_rng(seed)
    authors, lengths = np.arange(count) % 6, random.choice([50, 250, 1000], count)
    scores, strangers = random.normal(size=(2, count, 2, 6)) * np.array([[1], [30]])
    scores[np.arange(count), 0, authors] += np.sqrt(lengths) * signal
    scores[:, 0, 0] += bias
    strangers[np.arange(count), :, authors] = np.nan
    return HeldOut(authors, np.arange(count) % 120, lengths, lengths, scores, strangers)


def test_probabilities_hold_at_each_length_and_noise_gets_no_say():
    calibration, new = calibrate(simulated(0), by_work=True), simulated(1, 9000)
    probabilities = calibration.probabilities(new.scores, new.words)
    for length in calibration.lengths:
        own = probabilities[new.lengths == length]
        assert (
            calibration_error(reliability(own.max(axis=1), own.argmax(axis=1) == new.authors[new.lengths == length]))
            < 0.05
        )
    said = calibration.member_logits(new.scores, new.words).std(axis=(0, 2))
    assert said[1] < 0.1 * said[0]


def test_the_stated_error_rates_hold_on_new_texts():
    calibration, new = calibrate(simulated(0), by_work=True), simulated(1)
    long, stated = new.rows(new.lengths == 1000), calibration.rates_near(900)
    assert stated.strangers_refused > 0.8 and stated.right > 0.8
    assert calibration.refuses(long.stranger_scores, long.words).mean() == pytest.approx(
        stated.strangers_refused, abs=0.05
    )
    assert calibration.refuses(long.scores, long.words).mean() == pytest.approx(stated.refused, abs=0.05)
    assert 50 < calibration.fewest_words < 250


def test_a_members_leaning_to_one_author_is_removed():
    calibration, new = calibrate(simulated(0, bias=3), by_work=True), simulated(1, bias=3)
    assert (calibration.logits(new.scores, new.words).argmax(axis=1) == 0).mean() == pytest.approx(1 / 6, abs=0.04)


def test_a_few_faultless_trials_give_no_certainty():
    few = simulated(0, count=24, signal=10)
    assert calibrate(few, by_work=True).probabilities(few.scores, few.words).max(axis=1).mean() < 0.97


def test_passages_of_an_only_work_give_less_confidence_than_other_works():
    held_out = simulated(0, 600)
    works, passages = (
        calibrate(held_out, by_work).logits(held_out.scores, held_out.words) for by_work in (True, False)
    )
    np.testing.assert_allclose(passages, works / 2)


def test_metrics_on_cases_worked_by_hand():
    assert cllr(np.zeros(3), np.zeros(5)) == pytest.approx(1)
    assert cllr(np.log([3]), np.log([1 / 3])) == pytest.approx(np.log2(4 / 3))
    assert equal_error_rate(np.array([1, 3, 4, 5]), np.array([-2, -1, 0, 2])) == pytest.approx(0.25)
    assert calibration_error(
        reliability(np.array([0.9, 0.9, 0.5, 0.5]), np.array([1, 0, 1, 0], bool))
    ) == pytest.approx(0.2)
    assert majority_vote(np.array([[0.6, 0.4], [0.6, 0.4], [0, 1]])) == [(0, 2), (1, 1)]
    assert majority_vote(np.array([[0.6, 0.4], [0, 1]]))[0][0] == 1
