"""What the agreement model sees of a brief's items, and what it predicts of a word."""

from functools import lru_cache

from stylo_tf.briefs.compressed import HINTS, KINDS, Item, is_russian
from stylo_tf.briefs.grammemes import ATTRIBUTES, CASES, GENDERS, NUMBERS, PERSONS
from stylo_tf.text.morphology import Morphology, Parse

_LEXICAL_NAMES = (
    "NOUN ADJF INFN NUMR ADVB NPRO PRED PREP CONJ PRCL INTJ masc femn neut ms-f plur anim inan tran intr perf impf "
    "Name Surn Patr Geox Orgn Abbr Fixd Apro Anum Subx Qual Poss Sgtm Pltm Impe Prnt Ques 1per 2per 3per"
)
_LEXICAL = _LEXICAL_NAMES.split()
# The shipped weights depend on their order.
TRAITS = (*_LEXICAL, "reflexive", *(f"+{grammeme}" for grammeme in HINTS.values()), *KINDS)
UNINFLECTED = "<uninflected>"
_FINITE = NUMBERS | GENDERS | PERSONS | {"past", "pres", "futr", "impr"}
_CHANGING = {
    "NOUN": CASES | NUMBERS,
    "NPRO": CASES | {"Af-p"},
    "NUMR": CASES | GENDERS,
    "ADJF": CASES | NUMBERS | GENDERS | {"anim", "inan"},
    "PRTF": CASES | NUMBERS | GENDERS | {"actv", "pssv"},
    "ADJS": NUMBERS | GENDERS,
    "PRTS": NUMBERS | GENDERS,
    "VERB": _FINITE,
    "INFN": frozenset(),
    "GRND": frozenset(),
    "COMP": frozenset(),
}


def cell_of(reading: Parse) -> str:
    if reading.pos not in _CHANGING:
        return UNINFLECTED
    superlative = ["Supr"] * (reading.pos in ATTRIBUTES and "Supr" in reading.grammemes)
    return " ".join([reading.pos, *sorted(reading.grammemes & _CHANGING[reading.pos]), *superlative])


def _lemma_key(item: Item) -> str:
    """Numbers count by the case that they ask for."""
    word = item.word
    if word.isdecimal():
        last = "0" if word[-2:-1] == "1" else word[-1]
        return "<year>" if len(word) == 4 else "<one>" if last == "1" else "<few>" if last in "234" else "<many>"
    if word[0].isdecimal():
        return "<figure>"
    return "<foreign>" if len(word) > 1 and not is_russian(word) else word


class Features:
    def __init__(self, morphology: Morphology) -> None:
        self._morphology = morphology
        self._known_traits = lru_cache(maxsize=2**18)(self._traits)
        self.cells = lru_cache(maxsize=2**19)(self._cells)

    def of(self, item: Item, kind: str) -> tuple[str, frozenset[str]]:
        """The item's lemma and traits."""
        return _lemma_key(item), self._known_traits(item.word) | {f"+{hint}" for hint in item.hints} | {kind}

    def _readings(self, word: str, lemma: str) -> list[Parse]:
        return [each for each in self._morphology.parse(word) if each.lemma == lemma] if is_russian(word) else []

    def _traits(self, lemma: str) -> frozenset[str]:
        """What the dictionary says of a lemma, under any of its likely readings."""
        readings = self._readings(lemma, lemma)
        likely = [reading for reading in readings if reading.score > readings[0].score / 10]
        cited = [reading for reading in likely if reading.grammemes.isdisjoint(CASES - {"nomn"})] or likely
        grammemes = frozenset().union(*(reading.grammemes for reading in cited)).intersection(_LEXICAL)
        return grammemes | {"reflexive"} if "INFN" in grammemes and lemma.endswith(("ся", "сь")) else grammemes

    def _cells(self, word: str, lemma: str) -> frozenset[str]:
        """The cells of the lemma's paradigm that the word may fill."""
        return frozenset(map(cell_of, self._readings(word, lemma))) or frozenset({UNINFLECTED})
