"""Whether the background corpus is a fair yardstick for a text."""

from collections import Counter

from stylo_tf.anonymization.engine.statistics.usage import Usage
from stylo_tf.anonymization.ru.syntax.neural import news_rate
from stylo_tf.text.tokens import Tokens

_NEWER_BY = 20
# Fiction by the development authors has up to 2.3% of such words, and model-written posts and letters 3.2% or more.
_MOST_NEWER_WORDS = 0.025


def is_unlike_background(tokens: Tokens, usage: Usage) -> bool:
    """By the share of its words that today's news use far more often than the corpus does."""
    counts = Counter(form for form in tokens.forms() if form.islower())
    newer = (form for form in counts if news_rate(form) > _NEWER_BY * (usage.form(form) + 1) * 1e6 / usage.words)
    return sum(counts[form] for form in newer) > _MOST_NEWER_WORDS * counts.total()
