"""The stretch of a sentence that the model reads, in its own spelling."""

import re
from collections.abc import Sequence
from itertools import cycle

from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.briefs.plain import model_word
from stylo_tf.models.rewriter.vocabulary import PLACEHOLDERS
from stylo_tf.text.typography import OPENING_QUOTE

_SPELLABLE = re.compile("[а-я-]{1,30}\\.?|[0-9]{1,4}|[.,;:!?…—()“”]")


def spellings(words: Sequence[Word]) -> list[str]:
    """Each word as the model reads it. A run of links, code or foreign words is one placeholder, then empty strings."""
    placeholders, spelled, in_run = cycle(PLACEHOLDERS), [], False
    for word in words:
        hidden = not _SPELLABLE.fullmatch(word.form) or (in_run and word.frozen and word.start == word.before.end)
        spelled.append(model_word(word.form) if not hidden else "" if in_run else next(placeholders))
        in_run = hidden
    return spelled


def _ends_clause(word: Word) -> bool:
    return word.is_mark and word.form not in (OPENING_QUOTE, "(") and not (word.after and word.after.is_mark)


def around(first: Word, last: Word, before: int, after: int) -> tuple[Word, Word]:
    """Widens a span by whole clauses, or else by words, to at most so many more tokens on each side."""
    earlier = [first, *first.preceding()][: before + 1]
    later = [last, *last.following()][: after + 1]
    starts = [word for word in earlier if not word.before or _ends_clause(word.before)]
    ends = [word for word in later if not word.after or _ends_clause(word)]
    return (starts or earlier)[-1], (ends or later)[-1]
