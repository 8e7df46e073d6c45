import json
import shutil

import pytest

from stylo_tf.attribution import verify
from stylo_tf.attribution.verification import verbal_label
from stylo_tf.errors import InputError


@pytest.fixture(scope="module")
def reference(write_corpus, tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("reference"), [f"other{number}" for number in range(8)], range(2))


def test_the_ratio_favours_the_true_hypothesis_within_what_the_trials_can_show(
    cli, corpus, unseen, reference, tmp_path
):
    command = ["verify", f"--known={corpus / 'ann'}", f"--reference={reference}"]
    same = json.loads(cli(*command, unseen / "ann/7.txt", "--format=json").out)
    assert 0.5 < same["log_likelihood_ratio"] <= same["limit"] < 2 and "the same author" in same["label"]
    assert same["cllr"] < 0.5 and same["equal_error_rate"] < 0.1 and same["impostor_wins"] > 0.9
    said = cli(*command, unseen / "cy/7.txt", f"--report={tmp_path / 'report.html'}").out
    assert "support for different authors" in said and "Cllr" in said
    assert "Tippett" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_the_known_author_is_no_impostor_against_themselves(corpus, unseen, reference, tmp_path):
    mixed = shutil.copytree(reference, tmp_path / "mixed")
    shutil.copytree(corpus / "ann", mixed / "pen name")
    result, clean = (verify(corpus / "ann", folder, unseen / "ann/7.txt") for folder in (mixed, reference))
    assert result.log_likelihood_ratio == clean.log_likelihood_ratio and "pen name" in result.warnings[0]


def test_bare_files_serve_as_a_reference_with_a_warning(corpus, unseen, prose, tmp_path):
    for number in range(6):
        (tmp_path / f"text_{number}.txt").write_text(prose(f"other{number}"), encoding="utf-8")
    result = verify(corpus / "ann", tmp_path, unseen / "ann/7.txt")
    assert result.reference_authors == 6 and result.log_likelihood_ratio > 0 and "optimistic" in result.warnings[-1]


def test_known_texts_in_several_folders_get_a_warning(corpus, unseen, reference):
    result = verify(corpus, reference, unseen / "ann/7.txt")
    assert "one person's" in result.warnings[0] and result.settings["language"] == "en"


def test_too_little_to_judge_by_is_an_error(corpus, unseen, reference, tmp_path):
    (tmp_path / "short.txt").write_text("Four words are here.", encoding="utf-8")
    with pytest.raises(InputError, match="too little text"):
        verify(corpus / "ann", reference, tmp_path / "short.txt")
    with pytest.raises(InputError, match="3 usable authors"):
        verify(corpus / "ann", corpus, unseen / "ann/7.txt")


def test_verbal_labels():
    assert verbal_label(0.2) == "no support either way"
    assert verbal_label(1.5) == "moderate support for the same author"
    assert verbal_label(-2) == "strong support for different authors"
