"""One way in to the taggers of both languages."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from stylo_tf.errors import InputError
from stylo_tf.text.english import WEIGHTS, EnglishTagger
from stylo_tf.text.morphology import Morphology
from stylo_tf.text.russian import RussianTagger
from stylo_tf.text.tokens import Tokens


class Tagger(Protocol):
    language: str
    name: str
    tags: tuple[str, ...]

    def tag(self, tokens: Tokens) -> NDArray[np.uint8]:
        """For each token, an index into `tags`."""


def load_tagger(language: str, analyser: str | Morphology | None = None) -> Tagger:
    """The tagger for "en" or "ru". `analyser` is a tagger's `name`, or your own `Morphology` for Russian."""
    if language == "ru":
        return RussianTagger(analyser)
    if language == "en" and (analyser is None or isinstance(analyser, str)):
        return EnglishTagger(analyser or WEIGHTS[0])
    raise InputError(language, "there is no such tagger for this language", "Use English or Russian texts")
