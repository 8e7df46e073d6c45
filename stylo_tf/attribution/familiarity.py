"""Tells a text in a wrong language by a corpus's commonest words, where the language has no tagger or name."""

from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from stylo_tf.attribution.members.vocabulary import common_forms
from stylo_tf.corpus.audit import some_of
from stylo_tf.corpus.documents import Document, look_up
from stylo_tf.corpus.loading import MIXED_CURE, Corpus
from stylo_tf.errors import InputError
from stylo_tf.ledger import each_readable
from stylo_tf.text.typography import is_word

WORDS_TO_JUDGE_BY, LEAST_FAMILIARITY = 80, 0.25
_COMMON_WORDS = 20


def _share(document: Document, words: tuple[str, ...]) -> float:
    return float((next(look_up([document], words, 0)) > 0).sum() / max(document.word_count, 1))


@dataclass(frozen=True)
class Familiarity:
    """The commonest `words`, and their usual `share` of a text. With none, every text passes."""

    words: tuple[str, ...] = ()
    share: float = 0.0

    @classmethod
    def of(cls, corpus: Corpus) -> "Familiarity":
        if corpus.front_end.language != "other":
            return cls()
        words = tuple(islice(filter(is_word, (count.form for count in common_forms(corpus.documents))), _COMMON_WORDS))
        return cls(words=words, share=float(np.median([_share(work, words) for work in corpus.documents])))

    def require(self, document: Document, source: str, whose: str, cure: str) -> None:
        if document.word_count >= WORDS_TO_JUDGE_BY and _share(document, self.words) < LEAST_FAMILIARITY * self.share:
            cause = f"the text is not in {whose} language, whose commonest words are {some_of(self.words)}"
            raise InputError(source, cause, cure)


def in_one_language(corpus: Corpus) -> Corpus:
    familiarity = Familiarity.of(corpus)

    def check(at: int) -> None:
        familiarity.require(corpus.documents[at], corpus.sources[at].name, "the corpus's", MIXED_CURE)

    kept = [at for at, _ in each_readable(range(len(corpus.sources)), check)]
    return replace(corpus, sources=[corpus.sources[at] for at in kept], documents=[corpus.documents[at] for at in kept])
