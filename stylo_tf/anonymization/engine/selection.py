"""Chooses edits greedily by gain for their cost, whatever method prices them."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.engine.choices import Choices
from stylo_tf.anonymization.engine.edits import Edit, Patch
from stylo_tf.anonymization.engine.sentence import Passage


@dataclass(frozen=True)
class Strength:
    """How much meaning may be risked for safety.

    `budget` is the total cost allowed for each word, and `highest_cost` that of one edit. An edit must be worth
    `least_merit` of what the passage's best edits are. `margin` is how far past the rivals the guide aims.
    Typing and spelling are always corrected; a strength that `neutralises` levels the wording too.
    """

    budget: float
    highest_cost: float
    least_merit: float
    margin: float
    neutralises: bool = True


STRENGTHS = {
    "light": Strength(budget=0.0, highest_cost=0.0, least_merit=1.0, margin=0.0, neutralises=False),
    "standard": Strength(budget=0.2, highest_cost=2.0, least_merit=0.1, margin=0.1),
    "strong": Strength(budget=0.4, highest_cost=4.0, least_merit=0.01, margin=0.25),
}

_ROUNDS_PER_WORD = 1 / 400
_JITTER = 0.2
# Each edit makes the next one in its sentence dearer by this share, since errors compound there.
_CROWDING = 0.1
_HARMLESS_COST = 0.7
_LEAST_GAIN = 1e-9


class Scorer(Protocol):
    def adapt(self, choices: Choices) -> Choices:
        """The edits that this method would consider, and on what terms."""

    def gains(self, choices: Choices, counts: NDArray[np.float32], strength: Strength) -> NDArray[np.floating]:
        """What each edit would win, if the passage now had these counts. One that wins nothing is not taken."""


def _claims(edit: Edit, passage: Passage) -> Iterator[Hashable]:
    """What an edit needs for itself alone. Gap `i` lies before word `i`."""
    sentence_of = passage.sentence_numbers
    yield from (("word", word.index) for word in edit.relies_on)
    for patch in edit.patches:
        yield from (("word", index) for index in range(patch.first, patch.last))
        with_edges = patch.first == patch.last or not patch.text
        yield from (("gap", index) for index in range(patch.first + 1 - with_edges, patch.last + with_edges))
        word = passage.words[min(patch.first, len(passage.words) - 1)]
        word = word.before if word.is_mark and word.before else word
        if edit.family.claims == "clause":
            yield "clause", word.clause()[0].index
        if edit.family.claims == "borders":
            yield "border", word.clause()[0].index
            yield "border", passage.words[patch.last - 1].clause()[0].index
        if patch.last > patch.first and sentence_of[patch.first] != sentence_of[patch.last - 1]:
            yield from (("joined", sentence_of[index]) for index in (patch.first, patch.last - 1))


def _habit(edit: Edit) -> str:
    """What a reader would notice if it came too often: the new phrase's longest word, or the rule."""
    return max(edit.lemmas[1].split(), key=len) if edit.lemmas else edit.rule


def select_edits(choices: Choices, scorer: Scorer, strength: Strength, random: np.random.Generator) -> list[Edit]:
    edits, passage = choices.edits, choices.passage
    sentence_of = passage.sentence_numbers
    claims = [set(_claims(edit, passage)) for edit in edits]
    claimants = defaultdict(list)
    for index, claimed in enumerate(claims):
        for claim in claimed:
            claimants[claim].append(index)
    costs = np.array([edit.cost for edit in edits])
    homes = np.array([sentence_of[min(edit.patches[0].first, len(sentence_of) - 1)] for edit in edits], int)
    # Without chance, the same habits of choice would mark every text that this tool has rewritten.
    appeal = random.lognormal(0, _JITTER, len(edits)) / costs
    available = costs <= strength.highest_cost
    crowding = np.ones(len(passage.sentences))
    counts, words = choices.counts.copy(), choices.word_count
    budget, per_round = strength.budget * max(words, 25), max(1, round(words * _ROUNDS_PER_WORD))
    taken: list[Edit] = []
    patches: list[Patch] = []
    uses: Counter[str] = Counter()
    floor = None
    while budget > 0 and available.any():
        merits = np.where(available, scorer.gains(choices, counts, strength) * appeal / crowding[homes], 0)
        if floor is None:
            floor = max(strength.least_merit * np.quantile(merits, 0.95), _LEAST_GAIN)
        best = [index for index in np.argsort(-merits)[:per_round] if merits[index] > floor]
        if not best:
            break
        for index in best:
            was_available, available[index] = available[index], False
            habit = _habit(edits[index])
            overdone = costs[index] > _HARMLESS_COST and uses[habit] > int(edits[index].most_per_word * words)
            if was_available and not overdone and choices.guards.reads_cleanly(edits[index], patches):
                uses[habit] += 1
                taken.append(edits[index])
                patches += edits[index].patches
                budget -= costs[index]
                crowding[homes[index]] += _CROWDING
                row = slice(*choices.changes.indptr[index : index + 2])
                counts[choices.changes.indices[row]] += choices.changes.data[row]
                available[[rival for claim in claims[index] for rival in claimants[claim]]] = False
    return taken
