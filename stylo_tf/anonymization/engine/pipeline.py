"""What every method shares: passes level a text, sources propose edits, guards veto them, and a scorer chooses."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Generic

import numpy as np

from stylo_tf.anonymization.engine.changes import Change, Revision, make_change
from stylo_tf.anonymization.engine.choices import Choices, weigh_choices
from stylo_tf.anonymization.engine.edits import Edit, Replacement, Source
from stylo_tf.anonymization.engine.guards import Guards
from stylo_tf.anonymization.engine.language import Language, Pass, Text
from stylo_tf.anonymization.engine.selection import Scorer, Strength, select_edits
from stylo_tf.anonymization.engine.statistics.background import Background
from stylo_tf.anonymization.engine.statistics.features import FeatureSpace
from stylo_tf.text.morphology import Morphology

# Gives back the edits that read well in a context, at their new costs.
Judge = Callable[[Any, Sequence[Edit]], list[Edit]]


def run_passes(
    revision: Revision, parsed: Text, passes: Iterable[Pass[Text]], keep: Sequence[str] = ()
) -> tuple[Revision, Text]:
    """Each pass reads what the one before it left. `parsed` is any version of the text; the result's is returned."""
    for find_changes in passes:
        parsed = parsed.revised(revision.text)
        revision = revision.then(find_changes(parsed, keep))
    return revision, parsed.revised(revision.text)


def choose_changes(
    passages: Iterable[Choices], scorer: Scorer, strength: Strength, random: np.random.Generator
) -> Iterator[Change]:
    for choices in passages:
        for edit in select_edits(scorer.adapt(choices), scorer, strength, random):
            replacements = [Replacement(patch.start, patch.end, patch.text) for patch in edit.patches]
            yield make_change(choices.passage.text, edit.family.name, edit.rule, replacements)


class Engine(Generic[Text]):
    """A language, with the statistics against which its texts are measured."""

    def __init__(self, language: Language[Text], background: Background, morphology: Morphology) -> None:
        self.language, self.background, self.morphology = language, background, morphology
        self.space = FeatureSpace(background.names, language.describer(morphology))

    def choices(
        self, parsed: Text, keep: Sequence[str] = (), extra_sources: Sequence[Source] = (), judge: Judge | None = None
    ) -> Iterator[Choices]:
        """For each passage, the edits that pass the guards and the judge."""
        sources = (*self.language.sources(), *extra_sources)
        for passage in parsed.passages():
            context, guards = (
                self.language.context(parsed, passage, self.background.usage),
                Guards(parsed, passage, keep),
            )
            edits = [edit for source in sources for edit in source.propose(context) if guards.admits(edit)]
            yield weigh_choices(passage, guards, judge(context, edits) if judge else edits, self.space)
