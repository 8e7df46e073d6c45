import csv
import json
import shutil
from pathlib import Path

import pytest

from stylo_tf.attribution import verify, verify_pairs
from stylo_tf.errors import InputError
from tests.attribution.conftest import prose, write_corpus

WORDS = 400


@pytest.fixture(scope="module")
def case(tmp_path_factory):
    folder = tmp_path_factory.mktemp("case")
    write_corpus(folder / "reference", [f"other{number}" for number in range(8)], range(2), words=WORDS)
    write_corpus(folder / "known", ["ann", "bob"], range(2), words=WORDS)
    write_corpus(folder / "asked", ["ann", "cy"], [7], words=WORDS)
    return folder


@pytest.fixture(autouse=True)
def in_case(case, monkeypatch):
    monkeypatch.chdir(case)


@pytest.fixture(scope="module")
def both(case):
    return verify(case / "known/ann", case / "reference", case / "asked")


def texts(author, works, words=WORDS):
    return [prose(author, work, words) for work in works]


def others(count=6, words=WORDS):
    return {f"other{number}": texts(f"other{number}", range(2), words) for number in range(count)}


def test_the_ratio_favours_the_true_hypothesis_within_what_the_trials_can_show(both):
    same, different = both
    assert 0.5 < same.log_likelihood_ratio < same.limit <= 1.24 and "the same author" in same.label
    assert -different.limit < different.log_likelihood_ratio < -0.3 and "different authors" in different.label
    assert same.interval[0] < same.log_likelihood_ratio < same.interval[1]
    assert same.cllr_min <= same.cllr < 0.5 and same.impostor_wins > different.impostor_wins
    assert all(for_ann.score > for_cy.score for for_ann, for_cy in zip(same.methods, different.methods, strict=True))
    assert same.posterior(0.5) == pytest.approx(1 / (1 + 10**-same.log_likelihood_ratio))


def test_a_trial_never_compares_a_file_with_itself(both):
    trials = both[0].trials
    assert sum(trial.same for trial in trials) == 16
    for trial in trials:
        assert not set(trial.questioned_files) & set(trial.known_files)
        assert {Path(file).parent.name for file in trial.known_files} == {trial.known_author}
        assert trial.same == (trial.questioned_author == trial.known_author)


def test_telling_features_are_shown_as_they_were_written(both):
    written = Path("asked/ann/7.txt").read_text(encoding="utf-8")
    assert both[0].features[0].weight > 0
    for feature in both[0].features:
        assert (feature.known_rate > feature.reference_rate) == (feature.weight > 0)
        assert feature.questioned_examples
        assert all(line.before + line.match + line.after in written for line in feature.questioned_examples)


def test_results_in_a_notebook(both):
    pytest.importorskip("pandas")
    assert both.to_frame()["log_likelihood_ratio"].tolist() == [result.log_likelihood_ratio for result in both]
    assert len(both.to_frame("trials")) == len(both[0].trials)
    with pytest.raises(InputError, match="trials"):
        both[0].to_frame("nothing")


def test_the_command_writes_a_report_for_a_court(cli, both, tmp_path):
    hostile = shutil.copy("asked/ann/7.txt", tmp_path / "a&b.txt")
    outputs = [f"--report={tmp_path / 'report.html'}", f"--tables={tmp_path}", "--format=json"]
    printed = json.loads(cli("verify", "--known=known/ann", "--reference=reference", hostile, *outputs).out)
    assert printed["log_likelihood_ratio"] == pytest.approx(both[0].log_likelihood_ratio, abs=1e-4)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    for part in ("Hypotheses", "Cllr-min", "Koppel", "Nini", "prior", "Raw score", "fit the case", "<mark>", "a&amp;b"):
        assert part in page
    trial = next(csv.DictReader((tmp_path / "trials.csv").read_text(encoding="utf-8").splitlines()))
    assert trial["questioned_author"] == "other0" and trial["known_files"].endswith("1.txt")
    assert float(trial["score"]) == pytest.approx(both[0].trials[0].score, abs=1e-4)


@pytest.mark.slow
def test_a_batch_goes_on_past_a_bad_pair(cli, both):
    rows = "Known;Questioned\r\nknown/ann;asked/cy/7.txt\r\nknown/ann;lost.txt\r\n\r\nknown/bob;asked/ann\r\n"
    Path("pairs.csv").write_text(rows, encoding="utf-8-sig", newline="")
    outcome = cli("verify", "--pairs=pairs.csv", "--reference=reference", "--format=csv")
    first, second = csv.DictReader(outcome.out.splitlines())
    assert outcome.code == 1 and "lost.txt" in outcome.err and Path(second["known"]).name == "bob"
    assert float(first["log_likelihood_ratio"]) == pytest.approx(both[1].log_likelihood_ratio, abs=1e-4)


@pytest.mark.slow
def test_the_known_author_is_no_impostor_against_themselves(both, tmp_path):
    mixed = shutil.copytree("reference", tmp_path / "mixed")
    shutil.copytree("known/ann", mixed / "pen name")
    write_corpus(mixed, ["Ann"], [4, 5], words=WORDS)
    result = verify("known/ann", mixed, "asked/ann/7.txt")
    assert result.log_likelihood_ratio == pytest.approx(both[0].log_likelihood_ratio, abs=1e-4)
    assert "pen name" in result.warnings[0] and "name: Ann" in result.warnings[1]


@pytest.mark.slow
def test_short_messages_are_pooled_and_a_calibration_set_holds_the_trials():
    tried = {f"tried{number}": texts(f"tried{number}", range(24), 25) for number in range(5)}
    result = verify(texts("ann", range(20), 25), others(4), texts("ann", range(30, 40), 25), calibration=tried)
    assert "10 texts, pooled" in result.file and "one person" in result.warnings[0] and result.log_likelihood_ratio > 0
    assert {trial.known_author for trial in result.trials} == set(tried) and result.reference_authors == 4


@pytest.mark.slow
def test_quoting_the_known_author_is_no_evidence():
    known = texts("ann", range(3))
    quoting = prose("cy", 7, 200) + " " + known[0][:1200]
    result = verify(known, others(4), quoting)
    assert result.known_words < 2.2 * WORDS and "those are left out" in result.warnings[0]
    alone = verify(known[:1], others(4), quoting)
    assert alone.log_likelihood_ratio == 0 and alone.label == "no support either way"


def test_a_shared_subject_is_no_evidence_of_a_shared_author():
    def on_whaling(author, works):
        swaps = {"garden": "harpoon", "window": "blubber", "letter": "whaler", "river": "baleen", "horse": "ambergris"}
        return [" ".join(swaps.get(word, word) for word in text.split()) for text in texts(author, works)]

    own, strangers = verify(on_whaling("ann", range(5)), others(), on_whaling("ann", [8]) + on_whaling("di", [8]))
    assert not strangers.fit.subject_fits and any("further in subject" in warning for warning in strangers.warnings)
    assert strangers.log_likelihood_ratio < 0.3 and own.log_likelihood_ratio > strangers.log_likelihood_ratio


@pytest.mark.slow
def test_any_language_can_be_topic_blind_and_bare_texts_serve_as_a_reference():
    bare = [prose(f"other{number}", words=700) for number in range(6)]
    result = verify(texts("ann", range(2)), bare, prose("ann", 7, WORDS), topic_blind=True, language="other")
    assert "not" in result.settings["function_words"].split()
    assert result.reference_authors == 6 and result.limit <= 0.85 and "optimistic" in result.warnings[-1]


@pytest.mark.slow
def test_known_texts_in_several_folders_get_a_warning():
    result = verify("known", others(4), "asked/ann/7.txt")
    assert "one person's" in result.warnings[0] and result.settings["language"] == "en"


@pytest.mark.parametrize(
    ("known", "reference", "questioned", "cause"),
    [
        ("known/ann", "reference", "Only these few words are given here", "too little text"),
        ("known/ann", "known", "asked/ann", "1 usable authors"),
        ("known/ann", "reference", [None], "not a string"),
        ("known/ann", 5, "asked/ann", "they are int"),
        ([{"author": name, "text": prose(name)} for name in "ab"], "reference", "asked/ann", "several authors"),
    ],
)
def test_bad_input_names_its_cause(known, reference, questioned, cause):
    with pytest.raises(InputError, match=cause):
        verify(known, reference, questioned)


def test_bad_pairs_name_their_cause(tmp_path):
    (tmp_path / "pairs.csv").write_text("a,b\n", encoding="utf-8")
    for pairs, cause in (([], "no pair"), ([1], "no pair of"), (tmp_path / "pairs.csv", "name the columns")):
        with pytest.raises(InputError, match=cause):
            verify_pairs(pairs, "reference")


@pytest.mark.slow
def test_caesar_wrote_two_of_the_books_on_his_wars(shared_data):
    latin = shared_data("studies/studies") / "latin"
    results = verify(latin / "known", latin / "reference", latin / "questioned")
    assert ["the same author" in result.label for result in results] == [True, True, False, False, False, False]
    # The Spanish War is as near in subject as the trials are, and is flagged for its style.
    assert [(result.fit.subject_fits, result.fit.style_fits) for result in results] == [(False, True)] * 5 + [
        (True, False)
    ]
