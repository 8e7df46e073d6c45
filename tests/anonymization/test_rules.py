"""A case is one model-written line in `rule_cases/`: `rule: text => result`.

The result is `-` where the rule must stay silent. A star before the rule makes the text a dated one.
"""

from pathlib import Path

import pytest

from stylo_tf.anonymization.ru.rules import STRUCTURAL_RULES

CASES = [
    case
    for path in sorted(Path(__file__).with_name("rule_cases").glob("*.txt"))
    for case in path.read_text(encoding="utf-8").splitlines()
]


@pytest.mark.parametrize("case", CASES)
def test_rule(case, offers):
    rule, _, example = case.partition(": ")
    text, expected = example.replace("\\n", "\n").split(" => ")
    found = offers(text, rule.lstrip("*"), dated=rule.startswith("*"))
    assert not found if expected == "-" else expected in found, f"{case} gave {found}"


def test_every_rule_has_a_case_in_which_it_fires():
    rules = {rule.__name__ for family in STRUCTURAL_RULES for some in family.by_trigger.values() for rule in some}
    assert rules == {case.partition(":")[0].lstrip("*") for case in CASES if not case.endswith("=> -")}
