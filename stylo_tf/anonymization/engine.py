"""What every method shares: sources propose edits, guards veto them, and the chosen ones are put into the text."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from pkgutil import iter_modules

import numpy as np

from stylo_tf.anonymization import edits as edit_families
from stylo_tf.anonymization.choices import Choices, weigh_choices
from stylo_tf.anonymization.edits.base import Context, Edit, Replacement, Source, apply_patches
from stylo_tf.anonymization.edits.habits import find_habits, plain_spelling
from stylo_tf.anonymization.edits.synonyms import Synonyms
from stylo_tf.anonymization.guards import Guards
from stylo_tf.anonymization.lexicon.groups import load_lexicon
from stylo_tf.anonymization.selection import Scorer, Strength, select_edits
from stylo_tf.anonymization.statistics.background import Background
from stylo_tf.anonymization.statistics.features import FeatureSpace
from stylo_tf.anonymization.syntax.inflection import Inflector
from stylo_tf.anonymization.syntax.parser import ParsedText
from stylo_tf.text.morphology import Morphology

_FAMILY_MODULES = [
    import_module(f"{edit_families.__name__}.{one.name}") for one in iter_modules(edit_families.__path__)
]
STRUCTURAL_RULES = tuple(module.RULES for module in _FAMILY_MODULES if hasattr(module, "RULES"))


# Gives back those of the edits that read well.
Judge = Callable[[Context, Sequence[Edit]], list[Edit]]


@dataclass(frozen=True)
class Change:
    """One edit, as replacements at offsets of the original. `before` and `after` show the stretch that it spans."""

    family: str
    rule: str
    before: str
    after: str
    replacements: tuple[Replacement, ...]


def apply_changes(text: str, changes: Iterable[Change]) -> str:
    """The text with these changes, which may be any of those that `anonymize` listed for it."""
    return apply_patches(text, (replacement for change in changes for replacement in change.replacements))


def _change(text: str, family: str, rule: str, replacements: Sequence[Replacement]) -> Change:
    start, end = replacements[0].start, replacements[-1].end
    return Change(family, rule, text[start:end], apply_patches(text, replacements, start, end), tuple(replacements))


def list_changes(parsed: ParsedText, edits: Iterable[Edit], names: set[int]) -> list[Change]:
    """The chosen edits, and the habits that they leave to normalise, in the text's order."""
    changes = [
        _change(
            parsed.text,
            edit.family,
            edit.rule,
            [Replacement(*patch[:2], plain_spelling(patch.text)) for patch in edit.patches],
        )
        for edit in edits
    ]
    edited = sorted(replacement[:2] for change in changes for replacement in change.replacements)
    habits = []
    for habit in find_habits(parsed, names):
        place = bisect_right(edited, (habit.start, habit.end))
        if not any(start < habit.end and habit.start < end for start, end in edited[max(place - 2, 0) : place + 2]):
            habits.append(_change(parsed.text, "habit", habit.rule, [Replacement(*habit[:3])]))
    return sorted([*habits, *changes], key=lambda change: change.replacements[0].start)


def make_changes(
    parsed: ParsedText, passages: Iterable[Choices], scorer: Scorer, strength: Strength, random: np.random.Generator
) -> list[Change]:
    edits, names = [], set()
    for choices in passages:
        names |= {word.start for word in choices.passage.words if word.is_name}
        # Without `relies_on`, an edit lets go of its parsed passage.
        edits += [replace(edit, relies_on=()) for edit in select_edits(scorer.adapt(choices), scorer, strength, random)]
    return list_changes(parsed, edits, names)


def _is_doubtful(edit: Edit) -> bool:
    """Judging is slow, and of the lexicon's vetted swaps it drops mostly good ones."""
    return edit.family in ("word order", "clause order") or not edit.vetted


class Engine:
    def __init__(self, background: Background, morphology: Morphology) -> None:
        self.background, self.morphology = background, morphology
        self.space = FeatureSpace(background.names, morphology)
        self._inflector = Inflector(morphology)
        self._lexicon = load_lexicon()
        self._sources: list[Source] = [Synonyms(self._lexicon), *STRUCTURAL_RULES]

    def contexts(self, parsed: ParsedText) -> Iterator[Context]:
        for passage in parsed.passages():
            for word in passage.words:
                for phrase in self._lexicon.set_phrases_at(word):
                    for member in phrase:
                        member.set_phrases.append(range(word.index, phrase[-1].index + 1))
            yield Context(passage, parsed.register, self._inflector, self.background.usage)

    def choices(
        self,
        parsed: ParsedText,
        keep: Sequence[str] = (),
        extra_sources: Sequence[Source] = (),
        judge: Judge | None = None,
    ) -> Iterator[Choices]:
        """For each passage, the edits that pass the guards and the judge."""
        for context in self.contexts(parsed):
            guards = Guards(parsed, context.passage, keep)
            proposed = (edit for source in (*self._sources, *extra_sources) for edit in source.propose(context))
            edits = list(filter(guards.admits, proposed))
            if judge:
                doubtful = list(filter(_is_doubtful, edits))
                dropped = set(doubtful).difference(judge(context, doubtful))
                edits = [edit for edit in edits if edit not in dropped]
            yield weigh_choices(context.passage, guards, edits, self.space)
