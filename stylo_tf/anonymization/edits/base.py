"""What an edit is, and how rules spell one."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

from stylo_tf.anonymization.lexicon.register import Register
from stylo_tf.anonymization.statistics.usage import Usage
from stylo_tf.anonymization.syntax.constituents import word_set as word_set
from stylo_tf.anonymization.syntax.inflection import Inflector
from stylo_tf.anonymization.syntax.neural import news_rate
from stylo_tf.anonymization.syntax.sentence import Passage, Sentence, Word

# Bounds for `most_per_word`. A reader notices an added particle sooner than any other change.
FREELY, SPARINGLY = 0.008, 0.0015


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


class Patch(NamedTuple):
    """Replaces the characters `start:end`, which hold the passage's words `first:last`, with `text`."""

    start: int
    end: int
    text: str
    first: int
    last: int


@dataclass(frozen=True, eq=False)
class Edit:
    """One change that is made whole or not at all.

    `patches` are in the text's order. `cost` is the risk to meaning and naturalness: 1 for a plain synonym.
    `relies_on` are words outside the patches that no other edit may then change.
    `lemmas` are the old word and the new, where one replaces another.
    `most_per_word` bounds how often a text may be given this new word, or this rule, lest that become a tic.
    """

    family: str
    rule: str
    patches: tuple[Patch, ...]
    cost: float = 1.0
    relies_on: tuple[Word, ...] = ()
    lemmas: tuple[str, str] | None = None
    most_per_word: float = FREELY
    vetted: bool = True


@dataclass(frozen=True)
class Context:
    """What rules know beyond their sentence."""

    passage: Passage
    register: Register
    inflector: Inflector
    usage: Usage

    @cached_property
    def _lemma_counts(self) -> Counter[str]:
        return Counter(label for word in self.passage.words for label in {word.form, word.lemma})

    @cached_property
    def _earlier(self) -> dict[Sentence, Sentence]:
        return {one.following: one for one in self.passage.sentences if one.following}

    def previous(self, sentence: Sentence) -> Sentence | None:
        """The sentence before this one in its paragraph."""
        return None if sentence.opens_paragraph else self._earlier.get(sentence)

    def share_of(self, word: str) -> float:
        """Of this passage's tokens, by form or lemma."""
        return self._lemma_counts[word] / len(self.passage.words)

    def attested(self, form: str) -> bool:
        """Whether people write this form, which the dictionary's paradigms do not tell."""
        return news_rate(form) > 0 or self.usage.form(form) >= (3 if self.register.dated else 15)


class Source(Protocol):
    def propose(self, context: Context) -> Iterable[Edit]:
        """Candidate edits for `context.passage`. They may overlap; the selector sorts that out."""


class Proposal(NamedTuple):
    patches: Sequence[Patch]
    cost: float = 1.0
    relies_on: tuple[Word, ...] = ()
    most_per_word: float = FREELY


Rule = Callable[[Word, Sentence, Context], Iterator[Proposal]]


class Rules:
    """A family of rules. Each is tried at every word that its trigger names, by form or by part of speech."""

    def __init__(self, family: str) -> None:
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


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def in_case_of(model: Word, text: str) -> str:
    if model.text.isupper() and (len(model.text) > 1 or model.after.text.isupper()):
        return text.upper()
    return capitalised(text) if model.text[0].isupper() else text


def inside_sentence(word: Word) -> str:
    """A word's text once it no longer opens a sentence."""
    keeps_capital = word.is_name or (word.text.isupper() and len(word.text) > 1)
    return word.text if keeps_capital or not opens_sentence(word) else word.text.lower()


def opens_sentence(word: Word) -> bool:
    return word.text[0].isupper() and word.before.is_mark and word.before.form not in (",", ";")


def replace(first: Word, last: Word, text: str) -> Patch:
    return Patch(first.start, last.end, text, first.index, last.index + 1)


def insert_before(word: Word, text: str) -> Patch:
    if opens_sentence(word):
        return replace(word, word, f"{capitalised(text)} {inside_sentence(word)}")
    return Patch(word.start, word.start, f"{text} ", word.index, word.index)


def insert_after(word: Word, text: str) -> Patch:
    return Patch(word.end, word.end, text if text[0] in ",." else f" {text}", word.index + 1, word.index + 1)


def delete(first: Word, last: Word) -> Patch:
    """Takes one space along, and hands a sentence's capital on to the next word."""
    if opens_sentence(first):
        return replace(first, last.after, capitalised(last.after.text))
    if last.after.is_mark or first.is_mark:
        return Patch(first.before.end or first.start, last.end, "", first.index, last.index + 1)
    return Patch(first.start, last.after.start, "", first.index, last.index + 1)


def quote(passage: Passage, first: Word, last: Word) -> str:
    """The words from `first` to `last`, ready to stand inside a sentence."""
    return inside_sentence(first) + passage.text[first.end : last.end]


def move_before(passage: Passage, first: Word, last: Word, target: Word) -> list[Patch]:
    """The words in between stay open to other edits."""
    return [insert_before(target, quote(passage, first, last)), delete(first, last)]


def move_after(passage: Passage, first: Word, last: Word, target: Word) -> list[Patch]:
    return [delete(first, last), insert_after(target, quote(passage, first, last))]


def apply_patches(text: str, patches: Iterable[Patch | Replacement], start: int = 0, end: int | None = None) -> str:
    """`text[start:end]` with the patches in place, and every other character as it was."""
    pieces = []
    # The sort is stable: of two insertions at one offset, the one listed earlier stands earlier.
    for patch in sorted(patches, key=lambda patch: (patch.start, patch.end)):
        pieces += [text[start : patch.start], patch.text]
        start = patch.end
    return "".join([*pieces, text[start:end]])
