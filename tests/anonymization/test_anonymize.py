import csv
import io
import json
import os
import re
import subprocess
import sys

import pytest

from stylo_tf.anonymization import Anonymizer, anonymize, apply_changes
from stylo_tf.anonymization.engine.selection import STRENGTHS
from stylo_tf.errors import InputError
from tests.support.edits import as_dated


def edits(rewrite):
    return [change for change in rewrite.changes if change.family != "habit"]


def test_a_post_gets_a_full_rewrite_with_advice_and_no_promise(post):
    rewrite = anonymize(post, seed=0)
    assert len(edits(rewrite)) >= 5
    assert apply_changes(post, rewrite.changes) == rewrite.text
    assert apply_changes(post, []) == post
    assert not any(check.differences for check in (*rewrite.audit.sound, *rewrite.audit.sensible))
    assert {(fact.kind, fact.text) for fact in rewrite.audit.facts} == {
        ("names", "Игорь Павлович"),
        ("addresses", "улице Строителей, д. 14"),
    }
    warnings = " ".join(rewrite.audit.warnings)
    assert all(phrase in warnings for phrase in ("cannot be told", "no guarantee"))


def test_guided_runs_differ_unless_seeded(write_as):
    plan = Anonymizer().prepare(as_dated(write_as("anna", 25, "new")))
    assert plan.revise(seed=5).text == plan.revise(seed=5).text
    assert len({plan.revise().text for _ in range(4)}) > 1


def test_a_post_alone_gets_only_what_everybody_gets(post):
    plan = Anonymizer().prepare(post)
    assert plan.revise() == plan.level(post, STRENGTHS["standard"])[0]


def test_strength_trades_edits(post):
    light, standard = (len(edits(anonymize(post, strength=name, seed=0))) for name in ("light", "standard"))
    assert 0 == light < standard


@pytest.mark.parametrize("author", ["anna", None])
def test_guidance_hides_the_writer_among_suspects(suspects, write_as, author):
    report = anonymize(
        as_dated(write_as("anna", 25, "new")), suspects=suspects, author=author, strength="strong", seed=0
    ).audit
    assert (report.knowledge, report.candidates) == ("suspects", 4)
    assert all(rank.before == 1 for rank in report.safe)
    assert any(rank.after > 1 for rank in report.safe)
    assert any("taken to be anna" in warning for warning in report.warnings) == (author is None)


def test_own_texts_steer_away_from_the_writers_pet_words(suspects, write_as):
    text = as_dated(write_as("boris", 30, "new"))
    rewritten = anonymize(text, own=suspects / "boris", seed=0).text
    assert sum(map(rewritten.count, ("лишь", "так как", "внезапно"))) < 0.7 * sum(
        map(text.count, ("лишь", "так как", "внезапно"))
    )


def test_the_text_under_study_is_no_reference_for_itself(tmp_path, post_file, post):
    with pytest.raises(InputError, match="only the text under study"):
        anonymize(post, own=tmp_path)


def test_pymorphy2_serves_too(post):
    assert len(edits(anonymize(post, morphology="pymorphy2", seed=0))) >= 5


def test_standard_output_holds_the_text_alone_and_standard_error_none_of_it(cli, post_file, post):
    outcome = cli("anonymize", post_file, "--seed=1")
    assert outcome.out == anonymize(post, seed=1).text
    assert "no guarantee" in outcome.err
    assert not any(secret in outcome.err for secret in ("Игорь", "Строителей", "подвале"))


def test_a_pipe_keeps_line_ends_under_any_locale_and_loads_no_keras(post):
    script = (
        "import sys; from stylo_tf.cli.main import main; main(); assert not {'keras', 'tensorflow'} & set(sys.modules)"
    )
    data = post.replace("\n", "\r\n").encode("cp1251")
    environment = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run(
        [sys.executable, "-c", script, "anonymize", "-"], input=data, capture_output=True, env=environment, check=True
    )
    assert done.stdout.count(b"\r\n") == done.stdout.count(b"\n") == post.count("\n")
    assert "Игорь Павлович" in done.stdout.decode("utf-8")


def test_a_folder_of_outputs_keeps_the_names(cli, tmp_path, post):
    (tmp_path / "in" / "old").mkdir(parents=True)
    (tmp_path / "in" / "a.md").write_text(f"# Письмо\n\n{post}", encoding="utf-8")
    (tmp_path / "in" / "old" / "b.html").write_text(f"<meta name=author content=SECRET><p>{post}</p>", encoding="utf-8")
    outcome = cli("anonymize", tmp_path / "in", "--output", tmp_path / "out")
    assert re.search(r"^\d+: \w[^[]* \[.+ → .+\] \w", outcome.out, re.MULTILINE)
    assert (tmp_path / "out" / "a.md").read_text(encoding="utf-8").startswith("# Письмо\n\n")
    assert "SECRET" not in (tmp_path / "out" / "old" / "b.txt").read_text(encoding="utf-8")


def test_input_is_overwritten_only_when_asked(cli, post_file, post):
    for flags in (["--output", post_file], ["--output", post_file.parent], ["--report", post_file]):
        outcome = cli("anonymize", post_file, *flags)
        assert (outcome.code, post_file.read_text(encoding="utf-8")) == (1, post)
        assert "overwrite" in outcome.err
    assert cli("anonymize", post_file, "--output", post_file, "--overwrite").code == 0
    assert post_file.read_text(encoding="utf-8") != post


@pytest.mark.parametrize("command", ["anonymize", "profile"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "no such file"), (b"", "empty"), (bytes(range(256)), "not a text"), (b"12 345", "no words"),
     (b"This is a note in English.", "English, not Russian")],
)  # fmt: skip
def test_bad_input_is_named(cli, tmp_path, command, content, cause):
    path = tmp_path / "input.txt"
    if content is not None:
        path.write_bytes(content)
    outcome = cli(command, path)
    assert (outcome.code, outcome.out) == (1, "")
    assert str(path) in outcome.err
    assert cause in outcome.err


def test_unknown_author_lists_the_known(cli, post_file, suspects):
    outcome = cli("anonymize", post_file, "--suspects", suspects, "--author=nobody")
    assert outcome.code == 1
    assert "anna, boris" in outcome.err


def test_json_and_csv_list_the_same_changes(cli, post_file):
    [listed] = json.loads(cli("anonymize", post_file, "--seed=2", "--format=json").out)
    rows = list(csv.DictReader(io.StringIO(cli("anonymize", post_file, "--seed=2", "--format=csv").out)))
    assert [row["rule"] for row in rows] == [change["rule"] for change in listed["changes"]] != []


def test_no_other_file_is_lost_and_results_are_private(cli, tmp_path, post_file):
    other = tmp_path / "diary.txt"
    other.write_text("Мой дневник.", encoding="utf-8")
    assert cli("anonymize", post_file, "--output", other).code == 1
    assert other.read_text(encoding="utf-8") == "Мой дневник."
    outcome = cli("anonymize", post_file, "--output", tmp_path / "safe.txt", "--report", tmp_path / "safe.html")
    assert "--llm or --draft" in outcome.out
    assert os.name == "nt" or {path.stat().st_mode & 0o777 for path in tmp_path.glob("safe.*")} == {0o600}


def test_a_bad_file_stops_no_other_and_what_was_left_out_is_said(cli, tmp_path, post):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.txt").write_text("This note is in English, and so it cannot be done.", encoding="utf-8")
    (tmp_path / "in" / "b.html").write_text(f"<p>{post}</p><p hidden>Секрет</p>", encoding="utf-8")
    outcome = cli("anonymize", tmp_path / "in", "--output", tmp_path / "out")
    assert (outcome.code, [path.name for path in (tmp_path / "out").iterdir()]) == (1, ["b.txt"])
    assert all(part in outcome.err for part in ("a.txt", "b.html: hidden text"))
