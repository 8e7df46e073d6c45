"""What a draft must carry over letter for letter: links, code and quotations."""

import re

from stylo_tf.anonymization.ru.syntax.protection import quoted_spans, verbatim_spans
from stylo_tf.text.spans import Span
from stylo_tf.text.tokens import tokenize

_LITERAL = re.compile(
    r"[`$<@]|#\w|!?\[.*\][(\[]|\[\^?\d+\]$|[^\[а-я]*[a-zA-Z][^ а-я]+$|\S*[a-z]\S*[/@]|.*\.рф", re.DOTALL
)
_TARGET = re.compile(r"(?<=\])[(\[].*")
_TRAILING = ".,;:!?)»\"'"
_CLOSING_MARKS = '»"”“'


def literal_spans(text: str) -> list[Span]:
    return [
        (start, end if text[start] in "![`" else start + len(text[start:end].rstrip(_TRAILING)))
        for start, end in verbatim_spans(text)
        if _LITERAL.match(text[start:end])
    ]


def literal_key(literal: str) -> str:
    """What two literals share if they are the same. A link's caption is prose, and «node.js» is «Node.js»."""
    if target := literal[0] in "![" and _TARGET.search(literal):
        return target[0]
    return literal if re.search(r"[/`\\]", literal) else literal.lower()


def quotation_spans(text: str) -> list[Span]:
    """The outermost quotations that are closed, with their marks."""
    spans, code = list[Span](), literal_spans(text)
    for start, end in sorted(quoted_spans(tokenize(text))):
        in_code = any(first < start < last for first, last in code)
        if text[end : end + 1] in tuple(_CLOSING_MARKS) and not in_code and not (spans and start < spans[-1][1]):
            spans.append((start - 1, end + 1))
    return spans
