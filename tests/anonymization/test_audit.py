import pytest

from stylo_tf.anonymization import anonymize, audit


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Дом старый.\nЯ трижды подавала заявку.", "gender (line 2)"),
        ("Я готов ждать.\nЯ не знал об этом.", "gender (lines 1, 2)"),
        ("Пишет вам жилец квартиры № 47.", "address (line 1)"),
    ],
)
def test_advice_points_at_what_no_edit_can_hide(text, advice):
    assert advice in " ".join(anonymize(text, seed=0).audit.advice)


def test_no_advice_on_gender_where_the_writer_shows_none():
    assert "gender" not in " ".join(anonymize("Я живу здесь. Сосед сказал: «я устал».", seed=0).audit.advice)


def test_audit_warns_when_the_result_points_at_another(suspects, write_as):
    report = audit(write_as("anna", 40, "new"), write_as("boris", 40, "new"), suspects=suspects, author="anna")
    assert report.points_at == "boris"
    assert len(report.safe) == 7
    assert any("points at another suspect: boris" in warning for warning in report.warnings)


def test_plain_narrative_is_not_called_unlike_the_background(write_as):
    text = write_as("anna", 10, "new")
    assert not any("unlike" in warning for warning in audit(text, text).warnings)


def test_identifying_facts_are_pointed_out_and_left():
    facts = {"phones": "+7 900 123-45-67", "emails": "me@example.org", "addresses": "ул. Лесная, д. 5, кв. 12"}
    rewrite = anonymize(
        "Звоните только по номеру {phones}.\nПишите на {emails}.\nЯ живу по адресу: {addresses}.".format(**facts)
    )
    assert [(fact.kind, fact.text, fact.line) for fact in rewrite.audit.facts] == [
        (kind, text, line) for line, (kind, text) in enumerate(facts.items(), start=1)
    ]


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
