import random
import re
from pathlib import Path

import pytest

from stylo_tf.anonymization import apply_changes
from stylo_tf.anonymization.engine.changes import Revision
from stylo_tf.anonymization.engine.pipeline import run_passes
from stylo_tf.anonymization.engine.wording import phrases
from stylo_tf.anonymization.ru import levelling
from stylo_tf.anonymization.ru.levelling import CORRECTING, NEUTRALISING
from stylo_tf.anonymization.ru.levelling.fixes import TABLES, listed
from stylo_tf.anonymization.ru.levelling.tables import Table
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.text.morphology import load_morphology

PASSES = {"light": CORRECTING, "standard": (*CORRECTING, *NEUTRALISING)}


def parse(text):
    return ParsedText(text, load_morphology())


def level(text, strength="standard", keep=()):
    return run_passes(Revision(text), parse(text), PASSES[strength], keep)[0]


def cases():
    for strength in PASSES:
        for line in (Path(__file__).parent / "levelling_cases" / f"{strength}.txt").read_text("utf-8").splitlines():
            if line and not re.match(r"# (?!.*\\n)", line):
                sides = line.encode("ascii", "backslashreplace").decode("unicode_escape").split(" => ")
                yield strength, sides[0], sides[-1]


@pytest.mark.parametrize(("strength", "text", "expected"), list(cases()))
def test_case(strength, text, expected):
    revision = level(text, strength)
    assert revision.text == expected
    assert all(f"why_{change.rule}" in phrases() for change in revision.changes)
    assert level(expected, strength).text == expected


def test_light_leaves_the_wording():
    text = "Ну, тут надо ждать, так как универ закрыт!"
    assert level(text, "light").text == text


def test_kept_words_stay_in_any_form():
    text = "Кстати, в универе тут сабака."
    assert level(text).text == "В университете здесь собака."
    assert level(text, keep=["универ", "кстати", "тут сабака"]).text == text


def test_dated_fiction_gets_only_typography():
    text = "Ежели барин давеча изволил спать - надобно было тотчас махнуть рукою, ибо тут, кстати, ждали!"
    assert level(text).text == text.replace(" - ", " — ")


def test_what_is_not_sure_is_pointed_out_and_left():
    text = "Фильм был ну такое. Запусти `код\u200b` сам."
    fixes = [fix for sweep in PASSES["standard"] for _, fix in sweep.fixes(parse(text), ())]
    found = {(fix.rule, text[slice(*fix.replacements[0][:2])]) for fix in fixes if not fix.sure}
    assert found == {("filler", "ну такое"), ("invisible_character", "\u200b")}
    assert level(text, "light").text == text


def test_tables_name_only_lists_and_rules_that_exist():
    for path in TABLES.glob("*.txt"):
        for entry in Table(path.stem).entries:
            assert f"why_{entry.rule}" in phrases()
            tests = (test for condition in entry.conditions for test in condition.tests)
            assert all(listed(test[1:]) for test in tests if test.startswith("@"))


def test_each_rule_in_the_code_has_a_reason():
    code = "".join(path.read_text("utf-8") for path in Path(levelling.__file__).parent.glob("*.py"))
    rules = set(re.findall(r'(?:fix|reworded|_new_sentence)\(\s*"(\w+)"', code))
    assert len(rules) > 20
    assert {f"why_{rule}" for rule in rules} <= set(phrases())


UNTOUCHABLE = [
    *("12 чел.", "5 тыс. руб.", "ул. Мира, д. 4", "и др.", "им. Кирова", "500 − 120 = 380", "3 : 2", "7 * 8 = 56"),
    *("10 - 4 = 6", "1) хлеб; 2) сыр", "10.1) уйти", "Яндекс.Еда", "Node.js", "Mail.ru", "iPhone", "ВКонтакте", "МФЦ"),
    *("СПбГУ", "Большой Камень", "`a - b :)`", "https://example.org/a_b?x=1", "«ну тут сабака!!!»", "+7 900 000–11–22"),
]
FRAMES = [
    "ну короче мы видели {} и ушли)))",
    "Вообщем, тут написано {} - и всё...",
    "Я знаю что там {} , тк сам видел!!!",
    "ЭТО ОЧЕНЬ ВАЖНО: {} 🙏",
    "Сосед, кстати, вспомнил {} (он всё помнит).",
]


@pytest.mark.parametrize("seed", range(12))
def test_facts_survive_any_surroundings_and_any_choice_of_changes(seed):
    chance = random.Random(seed)
    facts = chance.sample(UNTOUCHABLE, 6)
    text = "".join(chance.choice(FRAMES).format(fact) + chance.choice([" ", "\n\n"]) for fact in facts).strip()
    revision = level(text)
    partly = apply_changes(text, chance.sample(revision.changes, len(revision.changes) // 2))
    assert revision.changes == level(text).changes != ()
    for result in (revision.text, partly):
        assert [fact for fact in facts if fact not in result] == []
        assert result.count("\n\n") == text.count("\n\n")


@pytest.mark.parametrize("seed", range(4))
def test_any_jumble_of_marks_is_levelled_without_an_error(seed):
    chance = random.Random(seed)
    pieces = [
        *".,!?…:;()«»\"'-—*_`#>\n\r\t\u200b🙂",
        " ",
        " ",
        " ",
        "ну",
        "что",
        "Но",
        "то",
        "про",
        "тк",
        "a",
        "5",
        "ДА",
    ]
    for _ in range(15):
        text = "".join(chance.choice(pieces) + chance.choice(["", " "]) for _ in range(chance.randint(1, 25))) + "я"
        assert "я" in level(text).text.lower()
