"""Placeholders for what a model must not touch: links, code and quotations."""

import re
from collections.abc import Iterable

from stylo_tf.anonymization.ru.statements.literals import literal_spans, quotation_spans

_PLACEHOLDER = re.compile(r"\[\[ ?(\d{1,4}) ?\]\]")
# A shorter quotation is mostly a title or a term, which the sentence around it has to agree with.
_SHORTEST_SHIELDED_QUOTATION = 3


def _shielded_spans(text: str) -> Iterable[tuple[int, int]]:
    yield from literal_spans(text)
    yield from (match.span() for match in _PLACEHOLDER.finditer(text))
    yield from (
        span for span in quotation_spans(text) if len(text[slice(*span)].split()) >= _SHORTEST_SHIELDED_QUOTATION
    )


class Shield:
    """`text` is the paragraph with `[[1]]`, `[[2]]`… in their places."""

    def __init__(self, paragraph: str) -> None:
        self._hidden: dict[str, str] = {}
        pieces, reached = [], 0
        for start, end in sorted(_shielded_spans(paragraph), key=lambda span: (span[0], -span[1])):
            if start >= reached:
                number = str(len(self._hidden) + 1)
                self._hidden[number] = paragraph[start:end]
                pieces += [paragraph[reached:start], f"[[{number}]]"]
                reached = end
        self.text = "".join([*pieces, paragraph[reached:]])

    def restore(self, draft: str) -> str:
        """A placeholder that the model made up stays, and fails the draft."""
        return _PLACEHOLDER.sub(lambda match: self._hidden.get(match[1], match[0]), draft)

    def cover(self, text: str) -> str:
        for number, hidden in self._hidden.items():
            text = text.replace(hidden, f"[[{number}]]")
        return text


def as_context(text: str) -> str:
    """A neighbour's links, code and quotations are of no use to the model."""
    return _PLACEHOLDER.sub("…", Shield(text).text)
