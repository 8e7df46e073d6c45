"""Checks the drafts of one text's paragraphs."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from stylo_tf.anonymization.drafts import facts
from stylo_tf.anonymization.drafts.faults import Fault
from stylo_tf.anonymization.drafts.form import form_faults
from stylo_tf.anonymization.drafts.matching import match_words
from stylo_tf.anonymization.drafts.meaning import meaning_faults
from stylo_tf.anonymization.ru.statements.account import Account
from stylo_tf.anonymization.ru.statements.names import Vocabulary
from stylo_tf.anonymization.ru.statements.narrator import Narrator, find_narrator
from stylo_tf.anonymization.ru.syntax.parser import ParsedText

_REMEMBERED_PARAGRAPHS = 64


class Checker:
    """`original` is the whole text, which says who the narrator is and which names there are."""

    def __init__(self, original: ParsedText, keep: Sequence[str] = ()) -> None:
        self.original, self.keep = original, keep
        self._account = lru_cache(_REMEMBERED_PARAGRAPHS)(lambda text: Account(original.revised(text)))
        self._found: dict[tuple[str, str], tuple[Fault, ...]] = {}

    @cached_property
    def _narrator(self) -> Narrator:
        return find_narrator(sentence for passage in self.original.passages() for sentence in passage.sentences)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self.original)

    def compare(self, paragraph: str, draft: str) -> tuple[Fault, ...]:
        """Where the two differ in meaning. Offsets are the paragraph's."""
        if paragraph == draft:
            return ()
        before, after = self._account(paragraph), self._account(draft)
        faults = (
            *facts.link_faults(before, after),
            *facts.quotation_faults(before, after),
            *facts.kept_word_faults(before, after, self.keep),
            *facts.name_faults(before, after, self._vocabulary),
            *facts.number_faults(before, after),
            *facts.date_faults(before, after),
            *facts.narrator_faults(before, after, self._narrator),
            *(meaning_faults(match_words(before, after)) if before.wording and after.wording else ()),
        )
        return tuple(dict.fromkeys(faults))

    def check(self, paragraph: str, draft: str) -> tuple[Fault, ...]:
        """All that keeps a draft from passing."""
        if (paragraph, draft) not in self._found:
            malformed = tuple(form_faults(self._account(paragraph), self._account(draft)))
            self._found[paragraph, draft] = malformed or self.compare(paragraph, draft)
        return self._found[paragraph, draft]
