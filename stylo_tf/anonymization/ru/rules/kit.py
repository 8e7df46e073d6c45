"""What a rule is, and how it spells an edit."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from stylo_tf.anonymization.engine.edits import FREELY, Edit, Family, Patch
from stylo_tf.anonymization.engine.edits import SPARINGLY as SPARINGLY
from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.context import Context
from stylo_tf.anonymization.ru.syntax.constituents import word_set as word_set


class Proposal(NamedTuple):
    patches: Sequence[Patch]
    cost: float = 1.0
    relies_on: tuple[Word, ...] = ()
    most_per_word: float = FREELY


Rule = Callable[[Word, Sentence, Context], Iterator[Proposal]]


class Rules:
    """A family of rules. Each is tried at every word that its trigger names, by form or by part of speech."""

    def __init__(self, family: Family) -> None:
        self.family = family
        self.by_trigger: dict[str, list[Rule]] = {}

    def at(self, *triggers: str) -> Callable[[Rule], Rule]:
        def register(rule: Rule) -> Rule:
            for trigger in triggers:
                self.by_trigger.setdefault(trigger, []).append(rule)
            return rule

        return register

    def propose(self, context: Context) -> Iterator[Edit]:
        triggers = self.by_trigger
        for sentence in context.passage.sentences:
            for word in [word for word in sentence.words if word.form in triggers or word.pos in triggers]:
                for rule in (*triggers.get(word.form, ()), *triggers.get(word.pos, ())):
                    for patches, cost, relies_on, most in rule(word, sentence, context):
                        yield Edit(self.family, rule.__name__, tuple(sorted(patches)), cost, relies_on, None, most)
