"""Russian, as the engine sees it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from stylo_tf.anonymization.engine.edits import Source
from stylo_tf.anonymization.engine.language import Language
from stylo_tf.anonymization.ru.context import Context
from stylo_tf.anonymization.ru.features import RussianDescriber
from stylo_tf.anonymization.ru.levelling import CORRECTING, NEUTRALISING
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.anonymization.ru.syntax.word_classes import DATA

DATED_BACKGROUND, MODERN_BACKGROUND = DATA / "dated.npz", DATA / "modern.npz"


@cache
def _sources() -> Sequence[Source]:
    """Imported only here, since levelling alone needs none of them."""
    from stylo_tf.anonymization.ru.lexicon.groups import load_lexicon
    from stylo_tf.anonymization.ru.lexicon.synonyms import Synonyms
    from stylo_tf.anonymization.ru.rules import STRUCTURAL_RULES

    return (Synonyms(load_lexicon()), *STRUCTURAL_RULES)


def _background_for(parsed: ParsedText) -> Path:
    return DATED_BACKGROUND if parsed.register.dated else MODERN_BACKGROUND


RUSSIAN = Language(
    code="ru",
    parse=ParsedText,
    correcting=CORRECTING,
    neutralising=NEUTRALISING,
    sources=_sources,
    context=Context.of,
    describer=RussianDescriber,
    background_for=_background_for,
)
