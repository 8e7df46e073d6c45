"""A passage's candidate edits, with what each would do to the counts of style features."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from stylo_tf.anonymization.engine.edits import Edit, Patch
from stylo_tf.anonymization.engine.guards import Guards
from stylo_tf.anonymization.engine.sentence import Passage
from stylo_tf.anonymization.engine.statistics.features import FeatureSpace
from stylo_tf.text.tokens import split_forms

# No feature spans more than three tokens.
_REACH = 2


@dataclass(frozen=True, eq=False)
class Choices:
    """Row `i` of `changes` is what `edits[i]` adds to `counts`."""

    passage: Passage
    guards: Guards
    edits: Sequence[Edit]
    counts: NDArray[np.float32]
    changes: sparse.csr_array

    @property
    def word_count(self) -> int:
        return sum(not word.is_mark for word in self.passage.words)


def _windows(forms: list[str], patches: Sequence[Patch]) -> Iterator[list[str]]:
    """The tokens around an edit, before it and after it."""
    position = max(patches[0].first - _REACH, 0)
    end = patches[-1].last + _REACH
    yield forms[position:end]
    edited = []
    for patch in patches:
        edited += [*forms[position : patch.first], *split_forms(patch.text.lower())]
        position = patch.last
    yield edited + forms[position:end]


def weigh_choices(passage: Passage, guards: Guards, edits: Iterable[Edit], space: FeatureSpace) -> Choices:
    edits = list(edits)
    forms = [word.form for word in passage.words]
    counts = space.count([forms, *(window for edit in edits for window in _windows(forms, edit.patches))])
    changes = counts[2::2] - counts[1::2]
    changes.eliminate_zeros()
    return Choices(passage, guards, edits, counts[[0]].toarray()[0], changes)
