import json
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from stylo_tf.anonymization import Anonymizer
from stylo_tf.anonymization.drafts.server import LocalModel
from stylo_tf.anonymization.engine.wording import Wording
from stylo_tf.anonymization.ru.giveaways.patterns import Pattern
from stylo_tf.reports.writer.findings import finding_lines
from tests.support.chat_server import chat_server

MARKED = re.compile(r"\[(\w+):([^\]]+)\]")
LINES = (Path(__file__).parent / "finding_cases.txt").read_text(encoding="utf-8").splitlines()
CASES = [line for line in LINES if line and not line.startswith("#")]
OWN = {
    "блог": "Сериал, ну такое. В течении недели чинил бензопилу.\nПотом я пошёл домой, и было уже поздно.",
    "форум": "Бензопила опять встала))) Спрошу у Кудрявцева, он знает. Ездил в Кинешму.",
}


@pytest.fixture(scope="module")
def find():
    plan = Anonymizer().prepare("Это текст.")
    return lambda text: plan.check(text).findings


@pytest.mark.parametrize("cases", [CASES[::5], pytest.param(CASES, marks=pytest.mark.slow)], ids=["some", "all"])
def test_cases(find, cases):
    wrong = []
    for case in cases:
        findings = find(MARKED.sub(r"\2", case))
        for mark in MARKED.finditer(case):
            start = len(MARKED.sub(r"\2", case[: mark.start()]))
            spans = [span for finding in findings if finding.kind == mark[1] for span in finding.spans]
            wrong += [] if any(first < start + len(mark[2]) and start < last for first, last in spans) else [mark[0]]
        wrong += [] if "[" in case else [f"{finding.kind}: {finding.text}" for finding in findings]
    assert wrong == []


@pytest.mark.parametrize(
    ("text", "reworded"),
    [
        ("Работаю медсестрой.", "Работаю в медицине."),
        ("Мне 43 года.", "Мне за 40."),
        ("Работаю здесь одиннадцатый год.", "Работаю здесь не первый год."),
        ("Я хотела уйти.", "Мне хотелось уйти."),
        ("Проверка пришла 12 марта 2021 года.", "Проверка пришла в марте 2021 года."),
        ("Думаю что это так.", "Думаю, что это так."),
        ("Я хотела уйти и ушла.", None),
        ("Ждём с 12 марта.", None),
    ],
)
def test_replacements(find, text, reworded):
    offered = [found for found in find(text) if found.replacement is not None]
    results = [text[: found.start] + found.replacement + text[found.end :] for found in offered]
    assert results == [reworded] * bool(reworded)


def test_ties_show_the_other_texts_line_and_pass_over_common_words():
    text = "Собрание, ну такое))) В течении часа Кудрявцев искал бензопилу, и было уже темно. Живу в Кинешме."
    findings = Anonymizer(own=OWN).prepare(text).check(text).findings
    ties = {found.text: (found.kind, found.echo.source) for found in findings if found.echo}
    assert ties == {
        "ну такое": ("shared_phrase", "блог"),
        ")))": ("shared_mark", "форум"),
        "В течении": ("shared_spelling", "блог"),
        "Кудрявцев": ("person", "форум"),
        "бензопилу": ("shared_word", "блог"),
        "Кинешме": ("town", "форум"),
    }
    echo = next(found.echo for found in findings if found.text == "Кудрявцев")
    assert (echo.line, echo.line[echo.start : echo.end]) == (OWN["форум"], "Кудрявцева")


def test_findings_are_real_spans_worst_first_in_any_jumble():
    plan, chance = Anonymizer(own=OWN).prepare("Это текст."), random.Random(0)
    words = [*MARKED.sub(r"\2", " ".join(CASES)).split(), *"\n\u200b«»İ🙏—", "\r\n\r\n", "<b>", "**"]
    for _ in range(10):
        text = " ".join(chance.choices(words, k=60))
        findings = plan.check(text).findings
        assert findings
        assert all(found.text == text[found.start : found.end] != "" and 0 < found.weight <= 1 for found in findings)
        assert [found.weight for found in findings] == sorted((found.weight for found in findings), reverse=True)


def test_a_models_findings_are_anchored_and_it_sees_no_other_text():
    text = "Ключ от зелёного сейфа лежит в тумбочке."
    items = [("ключ от зеленого сейфа", "only"), ("выдуманные слова", "job"), ("тумбочке", ["<b>"]), (5, "age")]
    answer = "Вот: ```json\n" + json.dumps([{"quote": quote, "kind": kind} for quote, kind in items]) + ' {"quote": '
    with chat_server(lambda _: answer) as server:
        plan = Anonymizer(own=OWN, reader=LocalModel(server.url)).prepare(text)
        hints = plan.hints(text)
    assert [message["content"] for message in server.requests[0]["messages"][1:]] == [text]
    assert "ензопил" not in json.dumps(server.requests, ensure_ascii=False)
    found = [(finding.kind, finding.text) for finding in plan.check(text, hints=hints).findings]
    assert found == [("only", "Ключ от зелёного сейфа"), ("detail", "тумбочке")]
    assert plan.check("Ключ лежит в столе.", hints=hints).findings == ()


@pytest.mark.parametrize(
    ("pattern", "spans"),
    [("a [ b* ] c", [(1, 3)]), ("[ b+x|c ]", [(2, 3), (3, 4)]), ("a d? [ !x ]", [(1, 2)]), ("a [ c ]", [])],
)
def test_patterns(pattern, spans):
    words = [frozenset(labels) for labels in ("a", "b", "bx", "c")]
    assert list(Pattern(pattern).spans(words, frozenset("abcx"))) == spans


def test_many_ties_do_not_push_out_what_the_writer_says_of_themselves(find):
    (gender,) = find("Вчера я пришла поздно.")
    ties = [replace(gender, group="tie", text=f"слово{at}", reason=str(at)) for at in range(30)]
    printed = finding_lines([*ties, gender], Wording("en"))
    assert [word in printed for word in ("слово11", "слово12", "пришла", ": 18.")] == [True, False, True, True]
