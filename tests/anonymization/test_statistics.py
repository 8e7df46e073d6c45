import json

import numpy as np
import pytest
from sklearn.utils.estimator_checks import check_estimator

from stylo_tf.anonymization import FastCorrelationFilter, profile
from stylo_tf.anonymization.engine.edits import apply_patches
from stylo_tf.anonymization.engine.statistics.background import load_background
from stylo_tf.anonymization.engine.statistics.fcbf import symmetrical_uncertainty
from stylo_tf.anonymization.ru import DATED_BACKGROUND
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.anonymization.ru.syntax.register import Register
from stylo_tf.errors import InputError
from stylo_tf.text.tokens import tokenize
from tests.support.edits import as_dated


def test_symmetrical_uncertainty_runs_from_independence_to_equivalence():
    columns = np.array([[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 1]])
    assert symmetrical_uncertainty(columns, np.array([1, 1, 0, 0])) == pytest.approx([1, 0, 0.3437], abs=1e-4)


def test_filter_drops_the_irrelevant_and_the_redundant():
    random = np.random.default_rng(0)
    first, second, noise = random.normal(size=(3, 2000))
    features = np.stack([noise, first, first + 0.05 * noise, second], axis=1)
    labels = 2 * (first > 0) + (second > 0)
    assert FastCorrelationFilter(threshold=0.02).fit(features, labels).get_support().tolist() == [
        False,
        True,
        False,
        True,
    ]


def test_filter_is_a_scikit_learn_estimator():
    assert {result["status"] for result in check_estimator(FastCorrelationFilter(), on_fail=None)} <= {
        "passed",
        "skipped",
    }


def test_predicted_effect_of_each_edit_equals_a_recount(engine, post):
    parsed = ParsedText(post, engine.morphology)
    parsed.register = Register(dated=True)
    choices = next(engine.choices(parsed))
    assert len({edit.family for edit in choices.edits}) >= 4
    for edit, change in zip(choices.edits, choices.changes.toarray(), strict=True):
        recount = engine.space.count_samples(tokenize(apply_patches(post, edit.patches))).toarray()[0]
        assert (choices.counts + change == recount).all(), edit


def test_profile_counts_in_the_papers_units():
    result = profile("Он пришел, и она ушла. И он ушел.", top=40)
    rows = {(row.family, row.feature): row for rows in result.families.values() for row in rows}
    assert rows["words", "и"].text == pytest.approx(2 / 8)
    assert rows["punctuation", ","].text == pytest.approx(1 / 2)
    assert rows["parts_of_speech", "VERB"].text == pytest.approx(3 / 8)
    assert rows["letters", "ш"].text == pytest.approx(3 / 23)
    assert rows["letters", "о"].corpus == pytest.approx(0.111, abs=0.005)
    assert rows["words", "и"].deviation == pytest.approx(2 / 8 - rows["words", "и"].corpus)


def test_smoothing_brings_informative_features_nearer_the_average(write_as):
    text = as_dated(write_as("boris", 30, "new"))
    rows = [row for rows in profile(text, top=300).families.values() for row in rows if row.informative]
    nearer = sum(abs(row.smoothed - row.corpus) < abs(row.deviation) - 1e-3 for row in rows)
    further = sum(abs(row.smoothed - row.corpus) > abs(row.deviation) + 1e-3 for row in rows)
    assert nearer > 1.5 * further


def test_averages_are_rebuilt_from_any_corpus(cli, suspects, tmp_path, post):
    output, text = tmp_path / "averages", tmp_path / "post.txt"
    text.write_text(post, encoding="utf-8")
    assert cli("background", "--corpus", suspects, "--output", output).code == 0
    rebuilt = json.loads(cli("profile", text, "--background", output, "--format=json").out)
    forms = [form for path in suspects.rglob("*.txt") for form in tokenize(path.read_text(encoding="utf-8")).forms()]
    commas = next(row for row in rebuilt["families"]["punctuation"] if row["feature"] == ",")
    assert commas["corpus"] == pytest.approx(forms.count(",") / sum(form in ".!?…" for form in forms))
    assert cli("anonymize", text, "--background", output).code == 0


def test_damaged_or_newer_background_is_refused(tmp_path):
    path = tmp_path / "background.npz"
    path.write_bytes(b"PK\x03\x04 cut short")
    with pytest.raises(InputError, match="damaged"):
        load_background(path)
    np.savez(path, header=np.frombuffer(b'{"format": "stylo-tf background", "version": 2}', np.uint8))
    with pytest.raises(InputError, match="newer"):
        load_background(path)


def test_thinned_samples_keep_each_rate_and_never_gain_a_count():
    background = load_background(DATED_BACKGROUND)
    thinned = background.samples_like(200, np.random.default_rng(0))
    assert (thinned <= background.samples).all()
    for counts in (background.samples == 1, background.samples == 5, background.samples > 100):
        assert thinned[counts].sum() / background.samples[counts].sum() == pytest.approx(0.1, rel=0.03)
