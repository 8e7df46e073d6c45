"""The selector on made-up edits, and the guide's gains against a recount."""

from dataclasses import replace

import numpy as np
import pytest

from stylo_tf.anonymization import Anonymizer
from stylo_tf.anonymization.engine.choices import weigh_choices
from stylo_tf.anonymization.engine.edits import Edit, Family, Patch
from stylo_tf.anonymization.engine.guards import Guards
from stylo_tf.anonymization.engine.selection import Strength, select_edits
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from tests.support.edits import as_dated

TEXT = "Сосед быстро закрыл окно, а брат тихо читал книгу. Мать долго варила суп."
WORD, CLAUSE = Family("word", claims="words"), Family("clause", claims="clause")
AMPLE = Strength(budget=1, highest_cost=2, least_merit=0, margin=0)


class Gains:
    def __init__(self, gains):
        self._gains = np.array(gains, float)

    def gains(self, choices, counts, strength):
        return self._gains


@pytest.fixture(scope="module")
def chosen(engine):
    parsed = ParsedText(TEXT, engine.morphology)
    passage = next(parsed.passages())

    def chosen(offers, strength=AMPLE, family=WORD, **terms):
        """An offer is the old word, the new, the gain and the cost. The new words of those taken come back."""
        edits = []
        for old, new, _, cost in offers:
            word = next(word for word in passage.words if word.text == old)
            patch = Patch(word.start, word.end, new, word.index, word.index + 1)
            edits.append(Edit(family, terms.get("rule", new), (patch,), cost, most_per_word=terms.get("most", 1)))
        choices = weigh_choices(passage, Guards(parsed, passage), edits, engine.space)
        taken = select_edits(choices, Gains([offer[2] for offer in offers]), strength, np.random.default_rng(0))
        return {edit.patches[0].text for edit in taken}

    return chosen


def test_a_word_goes_to_the_edit_with_most_gain_for_its_cost(chosen):
    assert chosen([("быстро", "скоро", 10, 2), ("быстро", "живо", 8, 0.2)]) == {"живо"}


def test_useless_and_too_dear_edits_are_left(chosen):
    assert chosen([("быстро", "скоро", 0, 1), ("тихо", "молча", -1, 1), ("долго", "давно", 9, 3)]) == set()


def test_a_clause_is_reshaped_once(chosen):
    offers = [("быстро", "скоро", 9, 1), ("окно", "форточку", 1, 1), ("тихо", "молча", 1, 1)]
    assert chosen(offers) == {"скоро", "форточку", "молча"}
    assert chosen(offers, family=CLAUSE) == {"скоро", "молча"}


def test_the_budget_ends_the_choosing(chosen):
    offers = [("быстро", "скоро", 100, 1), ("тихо", "молча", 10, 1), ("долго", "давно", 1, 1)]
    assert chosen(offers, replace(AMPLE, budget=2 / 25)) == {"скоро", "молча"}


def test_no_rule_becomes_a_tic(chosen):
    assert chosen([("быстро", "скоро", 9, 1), ("долго", "давно", 1, 1)], rule="same", most=0.01) == {"скоро"}


def test_an_edit_that_would_echo_an_earlier_one_is_left(chosen):
    assert chosen([("быстро", "молча", 9, 1), ("тихо", "молча", 1, 1), ("окно", "дверь", 1, 1)]) == {"молча", "дверь"}
    assert chosen([("быстро", "тихо", 9, 1)]) == set()


def test_the_guides_gains_are_what_a_recount_gives(suspects, write_as):
    plan = Anonymizer(own=suspects / "boris").prepare(as_dated(write_as("boris", 240, "new")))
    choices = next(plan.engine.choices(plan.parsed))
    guide = replace(plan.guide, slope=lambda scores, margin: np.ones_like(scores))

    def loss(counts):
        return sum(weight * (weights @ frame.points(counts[None])[0]).item() for frame, weights, weight in guide.models)

    recounted = [loss(choices.counts) - loss(choices.counts + row) for row in choices.changes[:40].toarray()]
    predicted = guide.gains(choices, choices.counts, AMPLE)[:40]
    assert np.ptp(recounted) > 0
    assert predicted == pytest.approx(recounted, abs=0.1 * np.abs(recounted).max())
