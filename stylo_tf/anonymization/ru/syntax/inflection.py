"""Puts a lemma into the form that another word has."""

from collections.abc import Iterable, Sequence

from stylo_tf.anonymization.ru.syntax.grammar import ANIMACY, GENDERS, NUMBERS, case_of
from stylo_tf.text.morphology import Morphology, Parse

_VERBAL_FORMS = {"past", "pres", "futr", "1per", "2per", "3per", "indc", "impr", "incl", "excl", "actv", "pssv"}
_MARKED = {"Infr", "Slng", "Arch", "Litr", "Erro", "Dist", "Abbr", "Cmp2", "Supr", "Name", "Surn", "Patr", "Geox"}
_MARKED |= {"V-ey", "V-oy", "V-ej", "V-be", "V-en", "V-ie", "V-bi", "V-sh", "gen2", "acc2", "voct"}


def form_of(reading: Parse) -> frozenset[str]:
    """The grammemes that a replacement must share."""
    changing = NUMBERS | _VERBAL_FORMS | (frozenset() if reading.pos == "NOUN" else GENDERS | ANIMACY)
    return (reading.grammemes & changing) | {reading.pos, case_of(reading)} - {""}


class Inflector:
    def __init__(self, morphology: Morphology) -> None:
        self._morphology = morphology
        self._paradigms: dict[str, list[Parse]] = {}
        self._found: dict[tuple[str, frozenset[str]], Parse | None] = {}

    def paradigm(self, lemma: str) -> list[Parse]:
        if lemma not in self._paradigms:
            self._paradigms[lemma] = [form for form in self._morphology.paradigm(lemma) if form.known]
        return self._paradigms[lemma]

    def inflect(self, lemma: str, grammemes: Iterable[str]) -> Parse | None:
        """The one unmarked form with these grammemes; None if there is none, or a choice."""
        key = (lemma, frozenset(grammemes))
        if key not in self._found:
            self._found[key] = self._search(*key)
        return self._found[key]

    def _search(self, lemma: str, wanted: frozenset[str]) -> Parse | None:
        if {"GRND", "past"} <= wanted and lemma.endswith("ся"):
            # The dictionary marks «убедившись» as the variant, and the dated «убедясь» as the norm.
            wanted |= {"V-sh"}
        forms = self._matching(lemma, wanted)
        if "loct" in wanted:
            # «В лесу» but «о лесе»: the choice hangs on the preposition and the sense.
            forms += self._matching(lemma, wanted - {"loct"} | {"loc2"})
        return forms[0] if len({form.word for form in forms}) == 1 else None

    def _matching(self, lemma: str, wanted: frozenset[str]) -> list[Parse]:
        # Animacy marks only some accusatives, so it excludes and is never required.
        required, excluded = wanted - ANIMACY, _MARKED - wanted
        if wanted & ANIMACY:
            excluded |= ANIMACY - wanted
        return [form for form in self.paradigm(lemma) if required <= form.grammemes and not form.grammemes & excluded]

    def like(self, lemma: str, readings: Sequence[Parse]) -> Parse | None:
        """The form of `lemma` that fits every one of `readings`."""
        forms = [self.inflect(lemma, form_of(reading)) for reading in readings]
        return forms[0] if len({form and form.word for form in forms}) == 1 else None
