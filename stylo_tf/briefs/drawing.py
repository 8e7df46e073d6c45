"""Draws a brief of some kind for a passage, as training needs them."""

import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from stylo_tf.briefs.compressed import Compressor
from stylo_tf.briefs.loose import LooseBriefer
from stylo_tf.briefs.pairs import Pair
from stylo_tf.briefs.plain import model_word
from stylo_tf.briefs.word_lists import FUNCTION_WORDS, synonyms
from stylo_tf.models.rewriter.batches import Example
from stylo_tf.models.rewriter.vocabulary import PLACEHOLDERS, Vocabulary
from stylo_tf.text.morphology import load_morphology
from stylo_tf.text.typography import is_word

MIX = {"hinted": 0.45, "lemmas": 0.34, "keywords": 0.06, "loose": 0.15}
_HIDDEN_NAME_SHARE, _UNSTYLED_SHARE = 0.25, 0.5
# Some compressed briefs keep function words, as those that people write do.
_WORDY_SHARE, _KEPT_FUNCTION_WORD_SHARE = 0.12, 0.7
_FOREIGN = re.compile("[a-zA-Z]")


@dataclass(frozen=True)
class Passage:
    forms: Sequence[str]
    author: str | None


def _with_placeholders(forms: Sequence[str], chance: random.Random) -> list[str]:
    """Hides foreign words and some names. Placeholders come in any order, so that they tell nothing of word order."""
    free = chance.sample(PLACEHOLDERS, len(PLACEHOLDERS))
    names = chance.random() < _HIDDEN_NAME_SHARE
    hidden = [
        bool(_FOREIGN.match(form)) or (names and place > 0 and form.istitle() and is_word(forms[place - 1]))
        for place, form in enumerate(forms)
    ]
    words: list[str] = []
    for hides, run in groupby(zip(hidden, forms, strict=True), lambda item: item[0]):
        words += [free.pop()] if hides and free else [model_word(form) for _, form in run]
    return words


class Drawer:
    """`mix` gives each kind of brief its share."""

    def __init__(self, mix: Mapping[str, float] = MIX) -> None:
        self._mix = mix
        self._compressor = Compressor(load_morphology())
        self._loose = LooseBriefer(load_morphology(), synonyms())

    def __call__(self, passage: Passage, chance: random.Random) -> Pair:
        text = _with_placeholders(passage.forms, chance)
        (kind,) = chance.choices(list(self._mix), list(self._mix.values()))
        if kind == "loose":
            brief = self._loose(text, chance)
        else:
            wordy = FUNCTION_WORDS.intersection(text) if chance.random() < _WORDY_SHARE else ()
            kept = {word for word in sorted(wordy) if chance.random() < _KEPT_FUNCTION_WORD_SHARE}
            brief = self._compressor.model_words(self._compressor.compress(text, kind, kept))
        return Pair(brief, text, None if chance.random() < _UNSTYLED_SHARE else passage.author)


class DrawnExamples(Sequence[Example]):
    """An example for each passage, drawn when it is asked for and the same every time."""

    def __init__(self, passages: Sequence[Passage], drawer: Drawer, vocabulary: Vocabulary, seed: int) -> None:
        self._passages, self._drawer, self._vocabulary, self._seed = passages, drawer, vocabulary, seed

    def __len__(self) -> int:
        return len(self._passages)

    def __getitem__(self, index: int) -> Example:  # type: ignore[override]
        pair = self._drawer(self._passages[index], random.Random(f"{self._seed} {index}"))
        return Example(self._vocabulary.inputs(pair.brief, pair.author), self._vocabulary.targets(pair.text))
