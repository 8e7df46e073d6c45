"""Other words. Left to itself the model changes the meaning, so it chooses among the lexicon's vetted ones."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from stylo_tf.anonymization.engine.edits import Edit
from stylo_tf.anonymization.engine.sentence import Passage
from stylo_tf.anonymization.pricing.judging import fitness, rewording
from stylo_tf.anonymization.pricing.moves import joint_cost
from stylo_tf.anonymization.ru.context import Context
from stylo_tf.anonymization.ru.lexicon.groups import load_lexicon
from stylo_tf.anonymization.ru.lexicon.synonyms import Synonyms
from stylo_tf.anonymization.ru.syntax.seams import capitalised
from stylo_tf.models.rewriter.inference import Network

_LOWEST_FITNESS = 0.0
_DISCOUNT = 0.85
# A dearer swap is doubtful for its meaning, of which the model is no judge.
_DEAREST_SWAP = 2.0


def vetted_swaps(context: Context) -> list[Edit]:
    return [
        edit
        for edit in Synonyms(load_lexicon()).propose(context)
        if not edit.family.judged and edit.cost <= _DEAREST_SWAP
    ]


def likely_words(network: Network, context: Context, offers: Sequence[Edit]) -> list[Edit]:
    """The swaps that the model finds no less likely than the writer's word. Twice vouched for, they cost less."""
    scores = fitness(network, [rewording(context.passage, edit.patches) for edit in offers])
    liked = (edit for edit, score in zip(offers, scores, strict=True) if score >= _LOWEST_FITNESS)
    return [replace(edit, rule=f"{edit.rule} (by the rewriter)", cost=edit.cost * _DISCOUNT) for edit in liked]


def moved_with_other_words(passage: Passage, moves: Sequence[Edit], swaps: Sequence[Edit]) -> Iterator[Edit]:
    """A word that moves is closed to other edits, so here it changes on the way. Conjunctions suit only their place."""
    for swap in swaps:
        changed = swap.patches[0]
        word, one_for_one = passage.words[changed.first], len(swap.patches) == 1 and changed.text.isalpha()
        if not one_for_one or (swap.family.name != "synonym" and word.pos != "ADVB"):
            continue
        old = re.compile(rf"(?<![\w-]){re.escape(passage.text[changed.start : changed.end])}(?![\w-])", re.IGNORECASE)
        new = changed.text[:1].lower() + changed.text[1:]
        for move in moves:
            taken = any(patch.first <= changed.first and changed.last <= patch.last for patch in move.patches)
            if (
                taken
                and word not in move.relies_on
                and sum(len(old.findall(patch.text)) for patch in move.patches) == 1
            ):
                patches = tuple(patch._replace(text=_swapped(patch.text, old, new)) for patch in move.patches)
                yield replace(
                    move,
                    patches=patches,
                    cost=joint_cost(move, swap),
                    lemmas=swap.lemmas,
                    most_per_word=swap.most_per_word,
                )


def _swapped(text: str, old: re.Pattern[str], new: str) -> str:
    return old.sub(lambda found: capitalised(new) if found[0][0].isupper() else new, text)
