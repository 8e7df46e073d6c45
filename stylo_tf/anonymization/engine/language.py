"""All that the engine asks of a language."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Protocol, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.engine.changes import Change
from stylo_tf.anonymization.engine.edits import Source
from stylo_tf.anonymization.engine.sentence import Passage
from stylo_tf.anonymization.engine.statistics.features import Describer
from stylo_tf.anonymization.engine.statistics.usage import Usage
from stylo_tf.text.morphology import Morphology, Parse
from stylo_tf.text.tokens import Tokens


class Parsed(Protocol):
    """A text that parses itself a passage at a time. No edit may touch a `frozen` character."""

    text: str

    @property
    def tokens(self) -> Tokens: ...

    @property
    def frozen(self) -> NDArray[np.bool_]: ...

    @property
    def passage_count(self) -> int: ...

    def passages(self) -> Iterator[Passage]: ...

    def readings(self, form: str) -> Sequence[Parse]: ...

    def lemmas(self, form: str) -> set[str]:
        """A lower-case form itself, and the lemmas of all its readings."""

    def guarded_kind(self, form: str) -> str | None:
        """Whether a lower-case token is a "negation" or a "number" (dates included)."""

    def revised(self, text: str) -> Self:
        """Another version of this text, in which only the sentences that differ are parsed again."""


Text = TypeVar("Text", bound=Parsed)
# Finds changes that do not overlap, at offsets of the text that it is given. The strings are words to keep.
Pass = Callable[[Text, Sequence[str]], Iterable[Change]]


@dataclass(frozen=True)
class Language(Generic[Text]):
    """Levelling is `correcting` (typing and spelling) and then `neutralising` (wording), each a series of passes.

    `sources` propose edits in a `context`. `background_for` names the shipped statistics that suit a text.
    """

    code: str
    parse: Callable[[str, Morphology], Text]
    correcting: Sequence[Pass[Text]]
    neutralising: Sequence[Pass[Text]]
    sources: Callable[[], Sequence[Source]]
    context: Callable[[Text, Passage, Usage], Any]
    describer: Callable[[Morphology], Describer]
    background_for: Callable[[Text], Path]
