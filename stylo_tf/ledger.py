"""What a command has passed over and replaced so far, so that it can say so however it ends."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from stylo_tf.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Ledger:
    bad_files: list[InputError] = field(default_factory=list)
    replaced: list[Path] = field(default_factory=list)


_CURRENT: ContextVar[Ledger | None] = ContextVar("ledger", default=None)


@contextmanager
def keeping(ledger: Ledger) -> Iterator[Ledger]:
    """Inside this block, a bad file among several is noted in `ledger` and does not stop the rest."""
    token = _CURRENT.set(ledger)
    try:
        yield ledger
    finally:
        _CURRENT.reset(token)


def note_replaced(path: Path) -> None:
    if ledger := _CURRENT.get():
        ledger.replaced.append(path)


def each_readable(items: Iterable[Item], read: Callable[[Item], Result]) -> Iterator[tuple[Item, Result]]:
    """Each item with what `read` makes of it. An InputError is raised if no ledger is kept, or no item is sound."""
    ledger, last_error, any_sound = _CURRENT.get(), None, False
    for item in items:
        try:
            result = read(item)
        except InputError as error:
            if ledger is None:
                raise
            ledger.bad_files.append(last_error := error)
        else:
            any_sound = True
            yield item, result
    if last_error and not any_sound:
        raise last_error
