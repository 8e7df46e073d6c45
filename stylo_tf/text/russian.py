"""Russian tags: OpenCorpora's parts of speech, and the punctuation marks."""

import re

import numpy as np
from numpy.typing import NDArray

from stylo_tf.text.morphology import Morphology, load_morphology
from stylo_tf.text.tokens import Tokens
from stylo_tf.text.typography import CLOSING_QUOTE, DASH, ELLIPSIS, OPENING_QUOTE, is_word

_PARTS_OF_SPEECH = "NOUN ADJF ADJS COMP VERB INFN PRTF PRTS GRND NUMR ADVB NPRO PRED PREP CONJ PRCL INTJ"
PARTS_OF_SPEECH = tuple(_PARTS_OF_SPEECH.split())
MARKS = (",", ".", "!", "?", ":", ";", DASH, ELLIPSIS, "(", ")", OPENING_QUOTE, CLOSING_QUOTE)
TAGS = (*PARTS_OF_SPEECH, "NUMB", "UNKN", "SYM", *MARKS)

LONGEST_WORD = 50
_INDEX = {tag: index for index, tag in enumerate(TAGS)}
_CYRILLIC = re.compile("[а-я]")


class RussianTagger:
    """Tags each word by its likeliest reading, so a word has the same tag wherever it stands."""

    language = "ru"
    tags = TAGS

    def __init__(self, morphology: str | Morphology | None = None) -> None:
        self.morphology = load_morphology(morphology)
        self.name = self.morphology.name
        self._known: dict[str, tuple[int, str]] = {}

    def _read(self, word: str) -> tuple[str, str]:
        if not is_word(word):
            return word if word in MARKS else "SYM", word
        if word[0].isdigit():
            return "NUMB", word
        if len(word) > LONGEST_WORD or not _CYRILLIC.search(word):
            return "UNKN", word
        # A token keeps its full stop only if it is an initial or a shortened noun.
        if word.endswith("."):
            return "NOUN", word
        likeliest = self.morphology.parse(word)[0]
        return likeliest.pos, likeliest.lemma

    def _look_up(self, form: str) -> tuple[int, str]:
        word = form.lower()
        if word not in self._known:
            tag, lemma = self._read(word)
            self._known[word] = _INDEX.get(tag, _INDEX["UNKN"]), lemma
        return self._known[word]

    def tag_of(self, form: str) -> int:
        """The index in `tags` for one token's normal form."""
        return self._look_up(form)[0]

    def lemma_of(self, form: str) -> str:
        return self._look_up(form)[1]

    def tag(self, tokens: Tokens) -> NDArray[np.uint8]:
        return np.array([self.tag_of(form) for form in tokens.vocabulary], np.uint8)[tokens.ids]
