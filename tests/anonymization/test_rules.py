"""A case is one model-written line in `rule_cases/`.

`rule: text => result` says what a rule offers; a star before the rule makes the text a dated one.
`text =/> words` says what no source may bring into a text, dated or not; `modern: ` confines that to today's prose.
"""

from pathlib import Path

import pytest

from stylo_tf.anonymization.ru.rules import STRUCTURAL_RULES

CASES = [
    case.replace("\\n", "\n")
    for path in sorted(Path(__file__).with_name("rule_cases").glob("*.txt"))
    for case in path.read_text(encoding="utf-8").splitlines()
]
OFFERED = [case for case in CASES if " => " in case]
FORBIDDEN = [case for case in CASES if case not in OFFERED]


@pytest.mark.parametrize("case", OFFERED)
def test_rule_offers(case, offers):
    rule, _, example = case.partition(": ")
    text, expected = example.split(" => ")
    assert expected in offers(text, rule.lstrip("*"), dated=rule.startswith("*")), case


@pytest.mark.parametrize("case", FORBIDDEN)
def test_no_source_offers(case, offers):
    text, forbidden = case.removeprefix("modern: ").split(" =/> ")
    found = offers(text) | (set() if case.startswith("modern: ") else offers(text, dated=True))
    assert not [result for result in found if forbidden in result], case


def test_every_rule_has_a_case_in_each_register_that_it_is_declared_for():
    rules = {rule for family in STRUCTURAL_RULES for listed in family.by_trigger.values() for rule in listed}
    labels = {case.partition(":")[0] for case in OFFERED}
    assert {rule.find.__name__ for rule in rules} == {label.lstrip("*") for label in labels}
    assert {rule.find.__name__ for rule in rules if rule.modern} == {label for label in labels if label[0] != "*"}


def test_a_name_after_a_colon_lends_no_capital(offers):
    assert "Он знал: вчера Анна купила билет." in offers("Он знал: Анна вчера купила билет.")
