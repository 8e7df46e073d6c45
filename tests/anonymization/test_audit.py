import json
import sys
from collections import Counter
from pathlib import Path

import pytest

from stylo_tf.anonymization import Anonymizer, anonymize, audit
from stylo_tf.anonymization.engine import wording
from stylo_tf.anonymization.findings.finding import GROUPS
from stylo_tf.errors import InputError

TELLING = "Работаю медсестрой одиннадцатый год.\nЗвоните по номеру +7 900 123-45-67."


@pytest.fixture(scope="module")
def anna(write_as):
    """Checks any text as Anna's, with her other texts in memory."""
    own = {f"post {number}": write_as("anna", 60, number) for number in range(4)}
    return Anonymizer(own=own).prepare(write_as("anna", 25, "new"))


def test_the_style_points_at_the_writer_and_not_at_a_stranger(anna, write_as):
    verdict = anna.check(write_as("boris", 25, "new")).verdict
    assert verdict.before.style.status == "points"
    assert not verdict.after.points
    assert verdict.after.style.resemblance < verdict.before.style.resemblance


def test_a_check_takes_any_text_and_either_language(anna, write_as):
    assert anna.check("").findings == anna.check(" … ").findings == ()
    assert anna.check(write_as("anna", 8, "short")).verdict.after.style.status == "too_short"
    assert anna.check(anna.parsed.text, language="ru").verdict.before.style.sentence.startswith("Стиль указывает")


def test_the_text_alone_tells_of_content_and_not_of_style(write_as):
    plain = write_as("anna", 25, "new")
    verdict = audit(f"{plain}\n{TELLING}", plain).verdict
    assert (verdict.before.content.status, verdict.after.content.status) == ("reveals", "unknown")
    assert "phone number, job" in verdict.before.content.sentence
    assert verdict.after.style.status == "unknown"


@pytest.mark.slow
def test_anonymize_and_audit_agree(suspects, write_as):
    anonymizer = Anonymizer(suspects=suspects, author="anna")
    rewrite = anonymizer.rewrite(write_as("anna", 25, "new"), seed=0)
    thorough = anonymizer.audit(rewrite.original, rewrite.text)
    assert thorough.verdict.before.style.status == "points"
    assert len(thorough.safe) == len(rewrite.audit.safe) + 3
    for name in ("verdict", "points_at", "findings"):
        assert getattr(thorough, name) == getattr(rewrite.audit, name)


def test_audit_warns_when_the_result_points_at_another(suspects, write_as):
    plan = Anonymizer(suspects=suspects, author="anna").prepare(write_as("anna", 25, "new"))
    report = plan.audit(write_as("boris", 25, "new"))
    assert report.points_at == "boris"
    assert not report.verdict.after.points
    assert any("points at another suspect: boris" in warning for warning in report.warnings)


@pytest.mark.parametrize(("old", "new"), [("месяцев", "лет"), ("подложными", "подлинными")])
def test_a_changed_statement_is_no_pass(old, new):
    text = "Зарплату не платят уже около шести месяцев, а документы оказались подложными."
    report = audit(text, text.replace(old, new))
    assert [new in fault.after for fault in report.faults] == [True]
    assert any(check.differences for check in report.sound if check.name == "statements")
    assert any("statements" in warning and new not in warning for warning in report.warnings)


def test_identifying_facts_are_pointed_out_and_left():
    facts = {"phones": "+7 900 123-45-67", "emails": "me@example.org", "addresses": "ул. Лесная, д. 5, кв. 12"}
    text = "Звоните только по номеру {phones}.\nПишите на {emails}.\nЯ живу по адресу: {addresses}.".format(**facts)
    report = anonymize(text, strength="light").audit
    assert [(fact.kind, fact.text, fact.line) for fact in report.facts] == [
        (kind, text, line) for line, (kind, text) in enumerate(facts.items(), start=1)
    ]
    assert "May give you away: address (line 3)." in report.advice


@pytest.mark.parametrize("is_terminal", [False, True])
def test_only_a_terminal_is_shown_the_writers_words(cli, tmp_path, monkeypatch, is_terminal):
    (tmp_path / "post.txt").write_text(TELLING, encoding="utf-8")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    outcome = cli("anonymize", tmp_path / "post.txt", "--strength=light")
    assert "phone number" in outcome.err
    assert ("медсестрой" in outcome.err) == ("123-45-67" in outcome.err) == is_terminal


@pytest.mark.slow
def test_profile_leads_with_findings_from_one_senders_messages(cli, tmp_path):
    said = [("Анна", "Фильм не понравился от слова совсем."), ("Борис", "Ясен пень, там одна скука.")]
    messages = [{"type": "message", "from": name, "from_id": name, "text": text} for name, text in said]
    (tmp_path / "result.json").write_text(json.dumps({"name": "чат", "messages": messages}), encoding="utf-8")
    (tmp_path / "post.txt").write_text(text := "Ясен пень, нам не платят от слова совсем.", encoding="utf-8")
    arguments = ("profile", tmp_path / "post.txt", "--own", tmp_path / "result.json", "--sender=Анна")
    (tie,) = (found for found in json.loads(cli(*arguments, "--format=json").out)["findings"] if found["echo"])
    assert tie["text"] == text[tie["start"] : tie["end"]] == "от слова совсем"
    assert tie["echo"]["line"] == said[0][1]
    printed = cli(*arguments).out
    assert printed.index(said[0][1]) < printed.index("Verdict") < printed.index("Letter trigrams")


def test_own_texts_in_another_language_are_passed_over(caplog):
    english = {"letter": "This is the letter that I wrote to you and to the others."}
    assert Anonymizer(own=english | {"post": "Это мой старый пост."}).knowledge.sources == {"(the writer)": ["post"]}
    assert "letter" in caplog.text
    assert "wrote" not in caplog.text
    with pytest.raises(InputError, match="no text in Russian"):
        Anonymizer(own=english)


def test_every_kind_is_worded_once_and_nothing_is_called_safe():
    folder = Path(wording.__file__).parents[2] / "data" / "wording"
    lines = [line for file in folder.glob("*.toml") for line in file.read_text(encoding="utf-8").splitlines()]
    keys = Counter(line.partition(" = ")[0] for line in lines if line[:1].isalpha())
    assert max(keys.values()) == 1
    assert all(keys[f"kind_{kind}"] and keys[f"reason_{kind}"] for kind in GROUPS)
    said = " ".join(" ".join(both) for key, both in wording.phrases().items() if key.startswith(("style_", "content_")))
    assert "safe" not in said
    assert "безопас" not in said


@pytest.mark.parametrize(
    ("form", "expected"), [("text", "отрицания"), ("json", '"negations"'), ("csv", "finding,phone,,,'+7 900")]
)
def test_audit_formats(cli, tmp_path, form, expected):
    (post := tmp_path / "пост.txt").write_text(TELLING, encoding="utf-8")
    outcome = cli("audit", post, post, "--language=ru", "--format", form, "--report", tmp_path / "audit.html")
    assert expected in outcome.out
    assert "не гарантия" in (tmp_path / "audit.html").read_text(encoding="utf-8")


def test_profile_as_a_table_and_a_page(cli, tmp_path):
    (post := tmp_path / "пост.txt").write_text(TELLING, encoding="utf-8")
    assert "family,feature,corpus" in cli("profile", post, "--format=csv", "--report", tmp_path / "profile.html").out
    assert "Letter trigrams" in (tmp_path / "profile.html").read_text(encoding="utf-8")
