"""Examples into padded batches of similar length."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int32]
Item = TypeVar("Item")
Result = TypeVar("Result")


class Example(NamedTuple):
    inputs: Sequence[int]
    targets: Sequence[int]


def padded(rows: Sequence[Sequence[int]], shape: tuple[int, int] | None = None) -> Ids:
    table = np.zeros(shape or (len(rows), max(map(len, rows))), np.int32)
    for line, row in zip(table, rows, strict=False):
        line[: len(row)] = row
    return table


def by_length(
    items: Sequence[Item], length: Callable[[Item], int], size: int, process: Callable[[list[Item]], list[Result]]
) -> list[Result]:
    """Processes items in batches of like length, and returns the results in the items' order."""
    order, size = sorted(range(len(items)), key=lambda index: length(items[index])), max(size, 1)
    results: dict[int, Result] = {}
    for start in range(0, len(order), size):
        batch = order[start : start + size]
        results.update(zip(batch, process([items[index] for index in batch]), strict=True))
    return [results[index] for index in range(len(items))]


def _bucket(length: int, static: bool) -> int:
    """The steps between buckets widen with the length, so that paragraphs too have few shapes and full batches."""
    granule = max(16, 2 ** (length - 1).bit_length() // 4) if static else max(2, 2 ** (length - 1).bit_length() // 32)
    return -(-length // granule) * granule


def one_pass(examples: Iterable[Example], positions: int, static: bool) -> Iterator[dict[str, Ids]]:
    """Batches of at most `positions` target positions, in the order in which they fill up.

    With `static` there are few distinct shapes, since XLA compiles each anew; otherwise there is little padding.
    """

    def batch(rows: list[Example], length: int) -> dict[str, Ids]:
        shape = (max(positions // length, 1), length) if static else None
        inputs, targets = zip(*rows, strict=True)
        return {"inputs": padded(inputs, shape), "targets": padded(targets, shape)}

    buckets: defaultdict[int, list[Example]] = defaultdict(list)
    for example in examples:
        length = _bucket(max(map(len, example)), static)
        buckets[length].append(example)
        if len(buckets[length]) >= positions // length:
            yield batch(buckets.pop(length), length)
    yield from (batch(rows, length) for length, rows in buckets.items())


def endless(examples: Sequence[Example], positions: int, static: bool, seed: int) -> Iterator[dict[str, Ids]]:
    """Pass after pass, each in its own order. The stream depends on the arguments alone, so a run can resume in it."""
    for epoch in count():
        order = np.random.default_rng([seed, epoch]).permutation(len(examples))
        yield from one_pass((examples[index] for index in order), positions, static)
