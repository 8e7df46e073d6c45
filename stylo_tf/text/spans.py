"""Stretches of a text, by offsets of characters."""

import re
from bisect import bisect_right
from collections.abc import Iterable

Span = tuple[int, int]


def line_numbers(text: str, offsets: Iterable[int]) -> list[int]:
    starts = [0, *(match.end() for match in re.finditer(r"\r\n|[\r\n]", text))]
    return [bisect_right(starts, offset) for offset in offsets]


def words_around(text: str, start: int, end: int, reach: int, ellipsis: str = "") -> tuple[str, str]:
    """The whole words within `reach` characters on each side, in the line. `ellipsis` shows that it goes on."""
    left = text[max(start - reach, 0) : start].rpartition("\n")[2]
    right = text[end : end + reach].partition("\n")[0].rstrip("\r")
    left = ellipsis + left.partition(" ")[2] if len(left) == reach else left
    right = right.rpartition(" ")[0] + ellipsis if len(right) == reach else right
    return left, right


def shared_length(first: str, second: str) -> int:
    """Of the beginning that two texts have in common."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((place for place, (left, right) in pairs if left != right), min(len(first), len(second)))
