"""What a source of edits is given."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from stylo_tf.anonymization.engine.sentence import Passage, Sentence
from stylo_tf.anonymization.engine.statistics.usage import Usage
from stylo_tf.anonymization.ru.syntax.inflection import Inflector
from stylo_tf.anonymization.ru.syntax.neural import news_rate
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.anonymization.ru.syntax.register import Register


@dataclass(frozen=True)
class Context:
    """What rules know beyond their sentence."""

    passage: Passage
    register: Register
    inflector: Inflector
    usage: Usage

    @classmethod
    def of(cls, parsed: ParsedText, passage: Passage, usage: Usage) -> "Context":
        return cls(passage, parsed.register, parsed.inflector, usage)

    @cached_property
    def _lemma_counts(self) -> Counter[str]:
        return Counter(label for word in self.passage.words for label in {word.form, word.lemma})

    @cached_property
    def _earlier(self) -> dict[Sentence, Sentence]:
        return {sentence.following: sentence for sentence in self.passage.sentences if sentence.following}

    @cached_property
    def may_capitalise_you(self) -> bool:
        """Whether a «Вы» that opens a sentence might keep its capital further in, as it does in a letter."""
        inner = (word for word in self.passage.words if word.lemma in ("вы", "ваш") and not word.before.is_mark)
        return not self.register.dated or any(word.text[0].isupper() for word in inner)

    def previous(self, sentence: Sentence) -> Sentence | None:
        """The sentence before this one in its paragraph."""
        return None if sentence.opens_paragraph else self._earlier.get(sentence)

    def share_of(self, word: str) -> float:
        """Of this passage's tokens, by form or lemma."""
        return self._lemma_counts[word] / len(self.passage.words)

    def attested(self, form: str) -> bool:
        """Whether people write this form, which the dictionary's paradigms do not tell."""
        return news_rate(form) > 0 or self.usage.form(form) >= (3 if self.register.dated else 15)
