"""Russian morphological analysers behind one small interface."""

import inspect
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple, Protocol

from stylo_tf.errors import InputError

ANALYSERS = ("pymorphy3", "pymorphy2")


class Parse(NamedTuple):
    """One reading of a word, in lower case with е for ё. `pos` and `grammemes` use OpenCorpora's names."""

    word: str
    lemma: str
    pos: str
    grammemes: frozenset[str]
    score: float = 1.0
    known: bool = True


class Morphology(Protocol):
    """What stylo-tf needs from an analyser. Pass your own wherever a function takes `morphology`."""

    name: str

    def parse(self, word: str) -> Sequence[Parse]:
        """At least one reading of a lower-case word, the likeliest first."""

    def paradigm(self, lemma: str) -> Sequence[Parse]:
        """Every form of every word with this lemma."""


def _fold(word: str) -> str:
    return word.replace("ё", "е")


class Pymorphy:
    def __init__(self, name: str, analyzer: Any) -> None:
        self.name = name
        self.analyzer = analyzer

    def _convert(self, parse: Any, known: bool) -> Parse:
        tag = parse.tag
        return Parse(
            _fold(parse.word), _fold(parse.normal_form), str(tag.POS or "UNKN"), tag.grammemes, parse.score, known
        )

    # The tagger, the parser and the audit each ask about the same words.
    @lru_cache(maxsize=2**15)  # noqa: B019 - an analyser lasts as long as the process
    def parse(self, word: str) -> Sequence[Parse]:
        known = self.analyzer.word_is_known(word)
        return tuple(self._convert(parse, known) for parse in self.analyzer.parse(word))

    def paradigm(self, lemma: str) -> Sequence[Parse]:
        known = self.analyzer.word_is_known(lemma)
        heads = [parse for parse in self.analyzer.parse(lemma) if _fold(parse.normal_form) == lemma]
        return list(dict.fromkeys(self._convert(form, known) for head in heads for form in head.lexeme))


def _pymorphy2_analyzer() -> Any:
    try:
        import pymorphy2
        import pymorphy2_dicts_ru
    except ImportError as error:
        raise InputError("pymorphy2", "is not installed", "Run: pip install pymorphy2") from error
    # Its constructor calls `inspect.getargspec`, which Python 3.11 removed.
    patched = not hasattr(inspect, "getargspec")
    if patched:
        inspect.getargspec = lambda function: inspect.getfullargspec(function)[:4]  # type: ignore[attr-defined]
    try:
        return pymorphy2.MorphAnalyzer(path=pymorphy2_dicts_ru.get_path())
    finally:
        if patched:
            del inspect.getargspec  # type: ignore[attr-defined]


@cache
def _built_in(name: str) -> Morphology:
    if name == "pymorphy3":
        import pymorphy3

        return Pymorphy(name, pymorphy3.MorphAnalyzer())
    if name == "pymorphy2":
        return Pymorphy(name, _pymorphy2_analyzer())
    raise InputError(name, "no such Russian analyser", f"Choose one of: {', '.join(ANALYSERS)}")


def load_morphology(morphology: str | Morphology | None = None) -> Morphology:
    """A built-in analyser by name, the default one for None, or the caller's own."""
    if morphology is None or isinstance(morphology, str):
        return _built_in(morphology or ANALYSERS[0])
    return morphology
