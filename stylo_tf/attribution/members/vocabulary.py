"""Which words a model may keep. It is stored in plain text and gets shared, so a rare word must stay out of it."""

import re
from collections.abc import Iterator, Sequence

from stylo_tf.corpus.documents import Document, FormCount, frequent_forms
from stylo_tf.corpus.function_words import FUNCTION_WORDS
from stylo_tf.text.typography import is_word

_FEWEST_TIMES, _FEWEST_WORKS = 3, 2
# Phone numbers, codes and addresses, which a signature repeats in every letter.
_LIKE_A_SECRET = re.compile(r"(?=.*\d).{5}|.+@")
_CLOSED_LISTS = frozenset().union(*FUNCTION_WORDS.values())


def _may_be_kept(count: FormCount) -> bool:
    if count.form in _CLOSED_LISTS or not is_word(count.form):
        return True
    return count.times >= _FEWEST_TIMES and count.documents >= _FEWEST_WORKS and not _LIKE_A_SECRET.match(count.form)


def common_forms(documents: Sequence[Document], tags: Sequence[str] = ()) -> Iterator[FormCount]:
    """`frequent_forms`, less the rare words."""
    return filter(_may_be_kept, frequent_forms(documents, tags))
