"""Words and sentences, as the rules see them."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from stylo_tf.text.morphology import Parse

Found = TypeVar("Found")


@dataclass(eq=False, slots=True, repr=False)
class Word:
    """A token, mark or word. `index` counts through the passage; `start` and `end` are offsets in its text.

    `readings` are those that fit the context, best first. `sure` says that the dictionary and the tagger agree on the
    word's lemma and part of speech. Past a sentence's edge stands `EDGE`, a mark, so rules need no bounds checks.
    A `frozen` word is not the writer's prose. A `guarded` one is, but must stay as and where it is.
    """

    text: str
    form: str
    start: int
    end: int
    index: int
    readings: Sequence[Parse]
    sure: bool = True
    relation: str = ""
    is_name: bool = False
    name_in_doubt: bool = False
    is_subject_pronoun: bool = False
    frozen: bool = False
    guarded: bool = False
    set_phrases: list[range] = field(default_factory=list)
    children: list["Word"] = field(default_factory=list)
    head: "Word" = field(init=False)
    before: "Word" = field(init=False)
    after: "Word" = field(init=False)
    lemma: str = field(init=False)
    pos: str = field(init=False)
    grammemes: frozenset[str] = field(init=False)
    is_mark: bool = field(init=False)

    def __post_init__(self) -> None:
        self.read_as(self.readings)

    def __repr__(self) -> str:
        return f"Word({self.text!r}, {self.pos}, {self.relation})"

    def __bool__(self) -> bool:
        return self.index >= 0

    def read_as(self, readings: Sequence[Parse]) -> None:
        """The one way to change `readings`. What the best says is copied, since rules ask for it all the time."""
        self.readings, best = readings, readings[0]
        self.lemma, self.pos, self.grammemes, self.is_mark = best.lemma, best.pos, best.grammemes, best.pos == "PNCT"

    @property
    def in_set_phrase(self) -> bool:
        return bool(self.set_phrases)

    def has(self, *grammemes: str) -> bool:
        return self.grammemes.issuperset(grammemes)

    def dependents(self, *relations: str) -> list["Word"]:
        return [child for child in self.children if child.relation.partition(":")[0] in relations]

    def following(self) -> Iterator["Word"]:
        word = self.after
        while word is not EDGE:
            yield word
            word = word.after

    def preceding(self) -> Iterator["Word"]:
        """Nearest first."""
        word = self.before
        while word is not EDGE:
            yield word
            word = word.before

    def clause(self) -> list["Word"]:
        """The words around this one, from mark to mark."""
        first = self
        while not first.before.is_mark:
            first = first.before
        words = [first]
        while not words[-1].after.is_mark:
            words.append(words[-1].after)
        return words


EDGE = Word("", "", 0, 0, -1, [Parse("", "", "PNCT", frozenset())])
EDGE.head = EDGE.before = EDGE.after = EDGE


def cuts_set_phrase(words: Iterable[Word], first: int, last: int) -> bool:
    """Whether one of these words is in a set phrase that reaches beyond the indexes `first:last`."""
    return any(phrase[0] < first or phrase[-1] >= last for word in words for phrase in word.set_phrases)


@dataclass(eq=False)
class Sentence:
    """`in_dialogue` holds for a paragraph that opens with a dash; `tags` are its speech tags' word indexes."""

    words: list[Word]
    opens_paragraph: bool
    in_dialogue: bool = False
    tags: frozenset[int] = frozenset()
    following: "Sentence | None" = field(default=None, repr=False)
    _remembered: dict[Hashable, Any] = field(default_factory=dict, repr=False)

    def once(self, find: Callable[[Word, "Sentence"], Found], word: Word) -> Found:
        """`find(word, self)`, worked out only the first time. Callers share the result, and must not change it."""
        if (find, word) not in self._remembered:
            self._remembered[find, word] = find(word, self)
        return self._remembered[find, word]

    @property
    def first(self) -> Word:
        """The first word, past any opening dash or quote."""
        return next((word for word in self.words if not word.is_mark), EDGE)

    @property
    def is_question(self) -> bool:
        return any(word.form == "?" for word in self.words)

    def has_any(self, forms: frozenset[str] | set[str]) -> bool:
        return any(word.form in forms for word in self.words)


@dataclass(eq=False)
class Passage:
    """A stretch of `text` that is rewritten as one: `words[i].index == i`."""

    text: str
    sentences: list[Sentence]
    words: list[Word]

    @cached_property
    def sentence_numbers(self) -> list[int]:
        """For each word, the place of its sentence in `sentences`."""
        return [number for number, sentence in enumerate(self.sentences) for _ in sentence.words]

    def between(self, first: Word, last: Word) -> str:
        """The original text from `first` to `last`, both included."""
        return self.text[first.start : last.end]
