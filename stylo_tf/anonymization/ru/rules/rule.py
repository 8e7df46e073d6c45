"""What a rule is, and how its proposals become edits."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from stylo_tf.anonymization.engine.edits import FREELY, Edit, Family, Patch
from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.context import Context
from stylo_tf.anonymization.ru.rules.vetoes import Veto, lowers_polite_you
from stylo_tf.anonymization.ru.syntax.seams import mend_prepositions


class Proposal(NamedTuple):
    """The fields are those of `Edit`."""

    patches: Sequence[Patch]
    cost: float = 1.0
    relies_on: tuple[Word, ...] = ()
    most_per_word: float = FREELY


Proposals = Iterator[Proposal]
Finder = Callable[[Word, Sentence, Context], Proposals]


@dataclass(frozen=True)
class Rule:
    find: Finder
    vetoes: tuple[Veto, ...]
    modern: bool

    def applies(self, word: Word, sentence: Sentence, context: Context) -> bool:
        return (self.modern or context.register.dated) and not any(veto(word, sentence) for veto in self.vetoes)


class Rules:
    """The rules of one module, as a source of edits."""

    def __init__(self, family: Family) -> None:
        self.family = family
        self.by_trigger: dict[str, list[Rule]] = {}

    def at(self, *triggers: str, unless: Sequence[Veto] = (), modern: bool = False) -> Callable[[Finder], Finder]:
        """Has a rule tried at every word whose form or part of speech is a trigger, and that no veto holds for.

        A rule serves dated texts alone, unless it is `modern`: safe in today's prose, and undoing no levelling.
        """

        def register(find: Finder) -> Finder:
            for trigger in triggers:
                self.by_trigger.setdefault(trigger, []).append(Rule(find, tuple(unless), modern))
            return find

        return register

    def propose(self, context: Context) -> Iterator[Edit]:
        for sentence in context.passage.sentences:
            for word in sentence.words:
                for rule in (*self.by_trigger.get(word.form, ()), *self.by_trigger.get(word.pos, ())):
                    if rule.applies(word, sentence, context):
                        yield from self._edits(rule.find, word, sentence, context)

    def _edits(self, find: Finder, word: Word, sentence: Sentence, context: Context) -> Iterator[Edit]:
        for proposal in find(word, sentence, context):
            if not lowers_polite_you(proposal.patches, context):
                yield Edit(
                    family=self.family,
                    rule=find.__name__,
                    patches=mend_prepositions(context.passage, proposal.patches),
                    cost=proposal.cost,
                    relies_on=proposal.relies_on,
                    most_per_word=proposal.most_per_word,
                )
