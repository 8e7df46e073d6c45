"""Changes at offsets of the original text, however many passes it took to find them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from stylo_tf.anonymization.engine.edits import Replacement, apply_patches


@dataclass(frozen=True)
class Change:
    """One edit, as replacements at offsets of the original. `before` and `after` show the stretch that it spans.

    `covers` are earlier changes within the same stretch, which a writer who rejects this one may still want.
    """

    family: str
    rule: str
    before: str
    after: str
    replacements: tuple[Replacement, ...]
    covers: tuple["Change", ...] = ()

    @property
    def start(self) -> int:
        return self.replacements[0].start

    @property
    def end(self) -> int:
        return self.replacements[-1].end


def make_change(text: str, family: str, rule: str, replacements: Sequence[Replacement]) -> Change:
    """`replacements` are in the text's order."""
    start, end = replacements[0].start, replacements[-1].end
    after = apply_patches(text, replacements, start, end)
    return Change(family=family, rule=rule, before=text[start:end], after=after, replacements=tuple(replacements))


def in_order(changes: Iterable[Change]) -> tuple[Change, ...]:
    return tuple(sorted(changes, key=lambda change: change.replacements[0][:2]))


def apply_changes(text: str, changes: Iterable[Change]) -> str:
    """The text with these changes, which may be any of those that `anonymize` listed for it."""
    return apply_patches(text, (replacement for change in changes for replacement in change.replacements))


class _Piece(NamedTuple):
    """A replacement where it stands in the revised text. `number` is its change's."""

    start: int
    end: int
    is_later: bool
    number: int
    replacement: Replacement


@dataclass
class _Stretch:
    """Pieces that overlap, and the one replacement on the original that does the work of them all."""

    replacement: Replacement
    numbers: set[int] = field(default_factory=set)


def _overlapping(pieces: Iterable[_Piece]) -> Iterator[list[_Piece]]:
    run: list[_Piece] = []
    end = 0
    for piece in sorted(pieces, key=lambda piece: (piece.start, piece.end, piece.is_later, piece.replacement[:2])):
        if run and piece.start >= end:
            yield run
            run = []
        run.append(piece)
        end = max(end, piece.end)
    if run:
        yield run


def _linked(stretches: Sequence[_Stretch]) -> Iterable[list[_Stretch]]:
    """Stretches that share a change stand or fall together."""
    parents: dict[int, int] = {}

    def root(number: int) -> int:
        while number in parents:
            number = parents[number]
        return number

    for stretch in stretches:
        first, *others = {root(number) for number in stretch.numbers}
        parents.update(dict.fromkeys(others, first))
    groups = defaultdict(list)
    for stretch in stretches:
        groups[root(min(stretch.numbers))].append(stretch)
    return groups.values()


@dataclass(frozen=True)
class Revision:
    """An original and its changes so far, in the text's order. No two overlap, so any subset applies."""

    original: str
    changes: tuple[Change, ...] = ()

    @cached_property
    def text(self) -> str:
        return apply_changes(self.original, self.changes)

    def then(self, later: Iterable[Change]) -> "Revision":
        """Adds changes at offsets of `self.text`. One that reworks an earlier change is merged with it."""
        every = [*self.changes, *later]
        if len(every) == len(self.changes):
            return self
        merged = (self._merge(every, stretches) for stretches in _linked(self._stretches(every)))
        changes = (change for change in merged if change.before != change.after)
        return Revision(self.original, in_order(changes))

    def overridden(self, paragraphs: Iterable[Change]) -> "Revision":
        """Adds changes at offsets of the original. Each displaces the changes that it touches."""
        changes = list(self.changes)
        for paragraph in paragraphs:
            touched = [change for change in changes if _touches(change, paragraph)]
            changes = [change for change in changes if not _touches(change, paragraph)]
            changes.append(replace(paragraph, covers=tuple(touched)))
        return Revision(self.original, in_order(changes))

    def _pieces(self, every: Sequence[Change]) -> Iterator[_Piece]:
        numbered = [(part, number) for number, change in enumerate(every) for part in change.replacements]
        shift = 0
        for part, number in sorted(numbered, key=lambda item: item[0][:2]):
            if number >= len(self.changes):
                yield _Piece(part.start, part.end, True, number, part)
            else:
                yield _Piece(part.start + shift, part.start + shift + len(part.text), False, number, part)
                shift += len(part.text) - (part.end - part.start)

    def _stretches(self, every: Sequence[Change]) -> list[_Stretch]:
        stretches: list[_Stretch] = []
        shift = 0
        for run in _overlapping(self._pieces(every)):
            start, end = run[0].start, max(piece.end for piece in run)
            text = apply_patches(self.text, (piece.replacement for piece in run if piece.is_later), start, end)
            start -= shift
            earlier = (piece.replacement for piece in run if not piece.is_later)
            shift += sum(len(part.text) - (part.end - part.start) for part in earlier)
            end -= shift
            numbers = {piece.number for piece in run}
            if start == end and stretches and stretches[-1].replacement[:2] == (start, end):
                # Two insertions at one offset have no order of their own.
                previous = stretches.pop()
                text, numbers = previous.replacement.text + text, previous.numbers | numbers
            stretches.append(_Stretch(Replacement(start, end, text), numbers))
        return stretches

    def _merge(self, every: Sequence[Change], stretches: Sequence[_Stretch]) -> Change:
        """The largest change names the whole, or the later of two equals."""
        numbers = sorted({number for stretch in stretches for number in stretch.numbers})
        if len(numbers) == 1 and numbers[0] < len(self.changes):
            return every[numbers[0]]
        leading = max(numbers, key=lambda number: (len(every[number].before), number))
        replacements = [stretch.replacement for stretch in stretches]
        change = make_change(self.original, every[leading].family, every[leading].rule, replacements)
        earlier = [number for number in numbers if number < len(self.changes)]
        covers = every[leading].covers if leading in earlier else tuple(every[number] for number in earlier)
        return replace(change, covers=covers)


def _touches(change: Change, paragraph: Change) -> bool:
    inserts_at_edge = change.start == change.end and paragraph.start <= change.start <= paragraph.end
    return inserts_at_edge or (change.start < paragraph.end and paragraph.start < change.end)
