"""The settings that turn a text into a `Document`. A model keeps them, so that it reads every text the same way."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from stylo_tf.corpus.documents import Document
from stylo_tf.corpus.function_words import FUNCTION_WORDS
from stylo_tf.text.morphology import Morphology
from stylo_tf.text.tagging import Tagger, load_tagger
from stylo_tf.text.tokens import Tokens, tokenize


@lru_cache(maxsize=4)
def _built_in_tagger(language: str, analyser: str | None) -> Tagger:
    """Shared, because the Russian tagger remembers the words that it has analysed."""
    return load_tagger(language, analyser)


@dataclass(frozen=True)
class FrontEnd:
    """`language` is "en", "ru" or "other". `analyser` is as in `load_tagger`, and unused unless `tagged`.

    If `masked`, the only words kept are `function_words`, which default to the language's own list.
    """

    language: str
    analyser: str | Morphology | None = None
    tagged: bool = True
    masked: bool = False
    function_words: tuple[str, ...] = ()

    @cached_property
    def kept_words(self) -> frozenset[str]:
        return frozenset(self.function_words) or FUNCTION_WORDS[self.language]

    @cached_property
    def tagger(self) -> Tagger | None:
        if not self.tagged:
            return None
        if self.analyser is None or isinstance(self.analyser, str):
            return _built_in_tagger(self.language, self.analyser)
        return load_tagger(self.language, self.analyser)

    def __getstate__(self) -> dict[str, object]:
        """A copy loads its own tagger."""
        return {name: value for name, value in vars(self).items() if name != "tagger"}

    @property
    def analyser_name(self) -> str | None:
        if self.tagged and isinstance(self.analyser, str):
            return self.analyser
        return None if self.tagger is None else self.tagger.name

    def read(self, text: str | Tokens) -> Document:
        document = Document.from_tokens(tokenize(text) if isinstance(text, str) else text, self.tagger)
        return document.masked(self.kept_words) if self.masked else document
