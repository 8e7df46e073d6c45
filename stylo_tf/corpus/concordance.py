"""Quotations of a text by token, and lines of a concordance."""

import re
from dataclasses import dataclass

from stylo_tf.corpus.documents import MASK
from stylo_tf.corpus.loading import Entry

_CONTEXT_TOKENS = 6
_SPACE = re.compile(r"\s+")


@dataclass(frozen=True)
class Example:
    before: str
    match: str
    after: str


def quote(entry: Entry, first: int, last: int) -> str:
    """Tokens with the space that follows them: as written or, from a masked file, with tags for the masked words."""
    document = entry.document
    first, last = max(first, 0), min(last, len(document.ids))
    if first >= last:
        return ""
    if entry.tokens is not None:
        end = entry.tokens.starts[last] if last < len(document.ids) else entry.tokens.ends[-1]
        return _SPACE.sub(" ", entry.tokens.text[entry.tokens.starts[first] : end])
    pairs = zip(document.ids[first:last], document.required_tags()[first:last], strict=True)
    forms = ((document.vocabulary[form], document.tag_names[tag]) for form, tag in pairs)
    return "".join(f"<{tag}> " if form == MASK else f"{form} " for form, tag in forms)


def example(entry: Entry, first: int, last: int) -> Example:
    match = quote(entry, first, last)
    after = match[len(match.rstrip()) :] + quote(entry, last, last + _CONTEXT_TOKENS).rstrip()
    return Example(quote(entry, first - _CONTEXT_TOKENS, first), match.rstrip(), after)
