from dataclasses import replace

import numpy as np
import pytest

from stylo_tf.attribution import calibrating
from stylo_tf.attribution.answers import majority_vote
from stylo_tf.attribution.calibration import Doubt
from stylo_tf.attribution.held_out import HeldOut
from stylo_tf.attribution.measures import Measures
from stylo_tf.attribution.metrics import calibration_error, cllr, equal_error_rate, reliability
from stylo_tf.attribution.rates import interval


def simulated(seed, count=3000, bias=0.0, signal=(1 / 8, 0), works=120):
    """Six authors. A member sees more in longer texts, by its `signal`. The last is loud."""
    random = np.random.default_rng(seed)
    authors, lengths, units = np.arange(count) % 6, random.choice([50, 250, 1000], count), np.arange(count) % works
    scores, strangers = random.normal(size=(2, count, len(signal), 6))
    scores[np.arange(count), :, authors] += np.outer(np.sqrt(lengths), signal)
    scores[:, 0, 0] += bias
    strangers[np.arange(count), :, authors] = np.nan
    scores[:, -1] *= 30
    strangers[:, -1] *= 30
    located = {"words": lengths, "nearness": np.full(count, 0.4), "distances": random.lognormal(-1, 0.15, count)}
    return HeldOut(authors, units, units, lengths, Measures(scores, **located), Measures(strangers, **located))


def calibrate(held_out, by_work=True, topic_blind=None):
    members = held_out.known.scores.shape[1]
    blind = topic_blind or [False] * members
    return calibrating.calibrate(held_out, by_work=by_work, priors=[1] * members, topic_blind=blind)


def text(*choices, nearness=0.4, distance=0.37):
    """Of 1,000 words. Each member has one author first, by so many deviations."""
    scores = np.array([np.eye(6)[author] * lead for author, lead in choices], float)
    scores[-1] *= 30
    return Measures(scores[None], np.array([1000]), np.array([nearness]), np.array([distance]))


@pytest.fixture(scope="module")
def three_members():
    """The first is topic-blind."""
    return calibrate(simulated(0, signal=(0.1, 0.1, 0.1)), topic_blind=[True, False, False])


def doubts(calibration, measures):
    return {doubt for doubt, found in calibration.doubts(measures).items() if found[0]}


def test_probabilities_hold_at_each_length_and_noise_gets_little_say():
    calibration, new = calibrate(simulated(0)), simulated(1, 9000)
    probabilities = calibration.probabilities(new.known, closed_set=True)
    for length in calibration.lengths:
        rows = new.lengths == length
        bins = reliability(probabilities[rows].max(axis=1), probabilities[rows].argmax(axis=1) == new.authors[rows])
        assert calibration_error(bins) < 0.05
    said = calibration.member_logits(new.known).std(axis=(0, 2))
    assert said[1] < 0.2 * said[0]


def test_the_stated_error_rates_hold_on_new_texts():
    calibration, new = calibrate(simulated(0)), simulated(1)
    long, stated = new.rows(new.lengths == 1000), calibration.rates_near(900)
    assert stated.strangers_refused > 0.8 and stated.right > 0.7
    assert calibration.refuses(long.strange).mean() == pytest.approx(stated.strangers_refused, abs=0.05)
    assert calibration.refuses(long.known).mean() == pytest.approx(stated.refused, abs=0.05)
    assert 50 < calibration.fewest_words < 250


def test_a_members_leaning_to_one_author_is_removed():
    calibration, new = calibrate(simulated(0, bias=3)), simulated(1, bias=3)
    assert (calibration.logits(new.known).argmax(axis=1) == 0).mean() == pytest.approx(1 / 6, abs=0.04)


@pytest.mark.parametrize("closed_set", [False, True])
def test_many_faultless_passages_of_a_few_works_give_no_certainty(closed_set):
    few = simulated(0, signal=(10, 10), works=12)
    calibration = calibrate(few)
    probabilities = calibration.probabilities(few.known, closed_set)
    assert probabilities.max() <= 13 / 14 + 1e-9 and (probabilities.argmax(axis=1) == few.authors).all()
    np.testing.assert_allclose(probabilities.sum(axis=1), 1)
    rates = calibration.rates[-1]
    assert rates.wrong == 0 and rates.intervals["wrong"] == pytest.approx((0, 1 - 0.025 ** (1 / 12)))


def test_passages_of_an_only_work_give_less_confidence_than_other_works():
    held_out = simulated(0, 600)
    works, passages = (calibrate(held_out, by_work).logits(held_out.known) for by_work in (True, False))
    assert np.abs(passages).mean() < 0.75 * np.abs(works).mean()


def test_each_doubt_alone_withholds_the_name_unless_the_set_is_closed(three_members):
    assert three_members.verdicts(text((0, 4), (0, 4), (0, 4))) == ["attributed"]
    for doubt, measures in {
        Doubt.NO_LEAD: text((0, 0.5), (0, 0.5), (0, 0.5)),
        Doubt.SUBJECT_ONLY: text((1, 1), (0, 6), (0, 6)),
        Doubt.SPLIT: text((0, 14), (1, 1), (2, 1)),
        Doubt.UNLIKE_ALL: text((0, 20), (0, 20), (0, 20), distance=0.7),
    }.items():
        assert doubts(three_members, measures) == {doubt}
        assert three_members.verdicts(measures) == ["none_of_these"]
        assert three_members.probabilities(measures).max() < 0.81
        assert three_members.verdicts(measures, closed_set=True) == ["attributed"]


def test_a_new_subject_takes_weight_from_the_members_that_read_content_words(three_members):
    usual = text((0, 0.5), (0, 0.5), (0, 0.5))
    far = replace(usual, nearness=np.array([0.05]))
    kept = (three_members.member_logits(far) / three_members.member_logits(usual))[0, :, 0]
    assert kept[0] == pytest.approx(1) and kept[1:].max() < 0.7
    assert three_members.probabilities(far, True).max() < three_members.probabilities(usual, True).max()


def test_intervals_are_clopper_and_pearsons():
    assert interval(0, 190) == pytest.approx((0, 0.0192), abs=1e-4)
    assert interval(0.5, 10) == pytest.approx((0.1871, 0.8129), abs=1e-4)
    assert interval(1, 1) == pytest.approx((0.025, 1))


def test_metrics_on_cases_worked_by_hand():
    assert cllr(np.zeros(3), np.zeros(5)) == pytest.approx(1)
    assert cllr(np.log([3]), np.log([1 / 3])) == pytest.approx(np.log2(4 / 3))
    assert equal_error_rate(np.array([1, 3, 4, 5]), np.array([-2, -1, 0, 2])) == pytest.approx(0.25)
    assert calibration_error(
        reliability(np.array([0.9, 0.9, 0.5, 0.5]), np.array([1, 0, 1, 0], bool))
    ) == pytest.approx(0.2)
    assert majority_vote(np.array([[0.6, 0.4], [0.6, 0.4], [0, 1]])) == [(0, 2), (1, 1)]
    assert majority_vote(np.array([[0.6, 0.4], [0, 1]]))[0][0] == 1
