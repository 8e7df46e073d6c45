import csv
import io
import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from stylo_tf.anonymization import Anonymizer, anonymize, apply_changes, audit
from stylo_tf.errors import InputError


@pytest.fixture
def post_file(tmp_path, post):
    path = tmp_path / "пост.txt"
    path.write_text(post, encoding="utf-8")
    return path


def edits(rewrite):
    return [change for change in rewrite.changes if change.family != "habit"]


def test_a_post_gets_a_full_rewrite_with_advice_and_no_promise(post):
    rewrite = anonymize(post, seed=0)
    assert len(edits(rewrite)) >= 20
    assert apply_changes(post, rewrite.changes) == rewrite.text
    assert apply_changes(post, []) == post
    assert not any(check.differences for check in (*rewrite.audit.sound, *rewrite.audit.sensible))
    assert {(fact.kind, fact.text) for fact in rewrite.audit.facts} == {
        ("names", "Игорь Павлович"),
        ("addresses", "улице Строителей, д. 14"),
    }
    warnings = " ".join(rewrite.audit.warnings)
    assert all(phrase in warnings for phrase in ("too short", "unlike the background", "no guarantee"))


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Дом старый.\nЯ трижды подавала заявку.", "tell your sex (line 2)"),
        ("Я готов ждать.\nЯ не знал об этом.", "tell your sex (lines 1, 2)"),
        ("Пишет вам жилец квартиры № 47.", "addresses (line 1)"),
    ],
)
def test_advice_points_at_what_no_edit_can_hide(text, advice):
    assert advice in " ".join(anonymize(text, seed=0).audit.advice)


def test_no_advice_on_gender_where_the_writer_shows_none():
    assert "your sex" not in " ".join(anonymize("Я живу здесь. Сосед сказал: «я устал».", seed=0).audit.advice)


def test_runs_differ_unless_seeded(post):
    anonymizer = Anonymizer()
    assert anonymizer.rewrite(post, seed=5).text == anonymizer.rewrite(post, seed=5).text
    assert len({anonymizer.rewrite(post).text for _ in range(4)}) > 1


def test_strength_trades_edits(post):
    light, standard = (len(edits(anonymize(post, strength=name, seed=0))) for name in ("light", "standard"))
    assert 0 < light < standard / 2


@pytest.mark.parametrize("author", ["anna", None])
def test_guidance_hides_the_writer_among_suspects(suspects, write_as, author):
    report = anonymize(write_as("anna", 25, "new"), suspects=suspects, author=author, strength="strong", seed=0).audit
    assert (report.knowledge, report.candidates) == ("suspects", 4)
    assert all(rank.before == 1 for rank in report.safe)
    assert any(rank.after > 1 for rank in report.safe)
    assert any("taken to be anna" in warning for warning in report.warnings) == (author is None)


def test_own_texts_steer_away_from_the_writers_pet_words(suspects, write_as):
    text = write_as("boris", 30, "new")
    rewritten = anonymize(text, own=suspects / "boris", seed=0).text
    assert sum(map(rewritten.count, ("лишь", "так как", "внезапно"))) < 0.7 * sum(
        map(text.count, ("лишь", "так как", "внезапно"))
    )


def test_audit_warns_when_the_result_points_at_another(suspects, write_as):
    report = audit(write_as("anna", 40, "new"), write_as("boris", 40, "new"), suspects=suspects, author="anna")
    assert report.points_at == "boris"
    assert len(report.safe) == 7
    assert any("points at another suspect: boris" in warning for warning in report.warnings)


def test_audit_finds_what_a_hand_edit_broke():
    original = "Анна не купила 3 новые книги у соседа.\n\nОна читала «Войну и мир», а я ждал новую книгу."
    broken = "Ольга купила 4 новые книги у соседом. Она читала «Войну», а я я ждал новую журналл и новую дом."
    report = audit(original, broken, keep=["книга"], language="ru")
    assert all(check.differences for check in (*report.sound, *report.sensible))
    assert any("Изменено или потеряно" in warning for warning in report.warnings)


def test_plain_narrative_is_not_called_unlike_the_background(write_as):
    text = write_as("anna", 10, "new")
    assert not any("unlike" in warning for warning in audit(text, text).warnings)


def test_initials_are_names_and_their_full_stops_are_not():
    report = audit("Это писал А. Иванов, и он прав.", "Это писал А. Иванов. Он прав.")
    assert [(check.before, check.differences) for check in report.sound if check.name == "names"] == [(2, ())]


def test_identifying_facts_are_pointed_out_and_left():
    facts = {"phones": "+7 900 123-45-67", "emails": "me@example.org", "addresses": "ул. Лесная, д. 5, кв. 12"}
    rewrite = anonymize(
        "Звоните только по номеру {phones}.\nПишите на {emails}.\nЯ живу по адресу: {addresses}.".format(**facts)
    )
    assert [(fact.kind, fact.text, fact.line) for fact in rewrite.audit.facts] == [
        (kind, text, line) for line, (kind, text) in enumerate(facts.items(), start=1)
    ]


def test_the_text_under_study_is_no_reference_for_itself(tmp_path, post_file, post):
    with pytest.raises(InputError, match="only the text under study"):
        anonymize(post, own=tmp_path)


def test_pymorphy2_serves_too(post):
    assert len(edits(anonymize(post, morphology="pymorphy2", seed=0))) >= 20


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


@pytest.mark.parametrize(
    ("form", "expected"), [("text", "отрицания"), ("json", '"negations"'), ("csv", "sound,negations")]
)
def test_audit_formats(cli, post_file, tmp_path, form, expected):
    outcome = cli("audit", post_file, post_file, "--language=ru", "--format", form, "--report", tmp_path / "audit.html")
    assert expected in outcome.out
    assert "не гарантия" in (tmp_path / "audit.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("form", "expected"), [("text", "After smoothing"), ("csv", "family,feature,corpus")])
def test_profile_formats(cli, post_file, tmp_path, form, expected):
    assert expected in cli("profile", post_file, "--format", form, "--report", tmp_path / "profile.html").out
    assert "Letter trigrams" in (tmp_path / "profile.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_review_page_in_a_browser(cli, tmp_path, post):
    sync_api = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or pytest.skip("needs chromium on PATH")
    hostile = "</script><img src=x onerror='document.title=1'>"
    original = post.replace("ё", "е") + f"\n{hostile}\n"
    (tmp_path / "in.txt").write_text(original, encoding="utf-8")
    rewritten = cli("anonymize", tmp_path / "in.txt", "--report", tmp_path / "review.html").out
    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])
        page = browser.new_context(permissions=["clipboard-read", "clipboard-write"], offline=True).new_page()
        page.goto((tmp_path / "review.html").as_uri())
        result = page.locator("textarea")
        assert (result.input_value(), page.locator("img").count()) == (rewritten, 0)
        first = page.locator(".edit:not(.habit)").first
        first.click()
        assert result.input_value() not in (rewritten, original)
        page.click(".copy")
        assert page.evaluate("navigator.clipboard.readText()") == result.input_value()
        first.press("Space")
        assert result.input_value() == rewritten
        page.click(".reject-all")
        assert result.input_value() == original
