"""Chooses among a word's dictionary readings, by the tagger's guess and by its neighbours."""

from collections.abc import Callable, Sequence

from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.syntax.grammar import ATTRIBUTES, VERBAL, agree, agree_in_form, case_of, cases_after
from stylo_tf.anonymization.ru.syntax.neural import Guess
from stylo_tf.text.morphology import Parse

_UNINFLECTED = {"ADVB", "PRCL", "CONJ", "PRED", "INTJ"}
_FITTING_POS = {
    "NOUN": {"NOUN"},
    "PROPN": {"NOUN"},
    "ADJ": {"ADJF", "ADJS", "COMP", "PRED"},
    "DET": {"ADJF"},
    "PRON": {"NPRO"},
    "VERB": {*VERBAL, "PRED"},
    "AUX": {*VERBAL, "PRCL"},
    "ADV": {"ADVB", "COMP", "PRED"},
    "ADP": {"PREP"},
    "NUM": {"NUMR"},
    "PART": {"PRCL"},
    "CCONJ": {"CONJ"},
    "SCONJ": {"CONJ"},
    "INTJ": {"INTJ"},
}
_GRAMMEMES = {
    "Case": {"Nom": "nomn", "Gen": "gent", "Par": "gent", "Dat": "datv", "Acc": "accs", "Ins": "ablt", "Loc": "loct"},
    "Number": {"Sing": "sing", "Plur": "plur"},
    "Gender": {"Masc": "masc", "Fem": "femn", "Neut": "neut"},
    "Mood": {"Imp": "impr", "Ind": "indc"},
    "VerbForm": {"Fin": "VERB", "Inf": "INFN", "Conv": "GRND"},
    "Variant": {"Short": "ADJS"},
    "Degree": {"Cmp": "COMP"},
    "Aspect": {"Perf": "perf", "Imp": "impf"},
}
_CASES_BY_RELATION = {"nsubj": {"nomn"}, "obj": {"accs"}, "nmod": {"gent"}}
NAME_GRAMMEMES = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad"})
_UNLIKELY = 0.03


def _prefer(readings: Sequence[Parse], test: Callable[[Parse], bool]) -> Sequence[Parse]:
    return [reading for reading in readings if test(reading)] or readings


def _expected(guess: Guess) -> set[str]:
    return {names[guess.features[key]] for key, names in _GRAMMEMES.items() if guess.features.get(key) in names}


def _fit(reading: Parse, expected: set[str]) -> int:
    return len(expected & (reading.grammemes | {case_of(reading)}))


def choose_lexeme(word: Word, guess: Guess) -> None:
    """Keeps the readings of one lemma and part of speech, and sets `word.sure`."""
    readings = word.readings
    if len(readings) == 1:
        word.sure = readings[0].known
        return
    if not word.is_name:
        readings = _prefer(readings, lambda reading: not reading.grammemes & NAME_GRAMMEMES)
    readings = _prefer(readings, lambda reading: not reading.grammemes & {"Abbr", "Init", "Dist", "Erro"})
    # Unstressed, «бо́льшая» cannot be told from the far commoner «больша́я».
    readings = _prefer(readings, lambda reading: reading.lemma != "больший")
    shares: dict[tuple[str, str], float] = {}
    for reading in readings:
        shares[reading.lemma, reading.pos] = shares.get((reading.lemma, reading.pos), 0) + reading.score
    total, expected, fitting = sum(shares.values()), _expected(guess), _FITTING_POS.get(guess.pos, set())
    likely = [reading for reading in readings if shares[reading.lemma, reading.pos] >= _UNLIKELY * total]
    agreed = [reading for reading in likely if reading.pos in fitting]
    best = max(agreed or likely, key=lambda reading: (_fit(reading, expected), shares[reading.lemma, reading.pos]))
    rivals = [reading for reading in agreed or likely if reading.lemma != best.lemma]
    word.read_as(
        sorted(
            (reading for reading in readings if (reading.lemma, reading.pos) == (best.lemma, best.pos)),
            key=lambda reading: -_fit(reading, expected),
        )
    )
    dominant = shares[best.lemma, best.pos] >= 0.9 * total
    unrivalled = all(_fit(rival, expected) < _fit(best, expected) for rival in rivals)
    backed = bool(agreed) and shares[best.lemma, best.pos] >= 0.2 * total
    word.sure = best.known and (dominant or (unrivalled and (backed or best.pos in _UNINFLECTED)))


def attributes_of(noun: Word) -> list[Word]:
    """The unbroken run of adjectives before a noun that can agree with it, nearest first."""
    attributes = []
    for word in noun.preceding():
        if word.pos not in ATTRIBUTES or not agree_in_form(word, noun):
            break
        attributes.append(word)
    return attributes


def preposition_of(word: Word) -> Word | None:
    for earlier in word.preceding():
        if earlier.pos == "PREP":
            return earlier
        if earlier.pos not in ATTRIBUTES and earlier.form not in ("его", "ее", "их", "очень"):
            break
    return None


def _narrow_noun(noun: Word, guess: Guess) -> None:
    attributes = [word for word in attributes_of(noun) if not word.has("Fixd")]
    readings = noun.readings
    for attribute in attributes:
        options = attribute.readings
        readings = [one for one in readings if any(agree(option, one) for option in options)] or readings
    if preposition := preposition_of(noun):
        cases = cases_after(preposition.form)
        noun.sure &= any(case_of(reading) in cases for reading in readings)
        readings = _prefer(readings, lambda reading: case_of(reading) in cases)
    else:
        readings = _prefer(readings, lambda reading: case_of(reading) != "loct")
        cases = _CASES_BY_RELATION.get(noun.relation.partition(":")[0], frozenset())  # type: ignore[assignment]
    # Trust the tagger alone nowhere: the preposition or the parser must back its case.
    expected = _expected(guess) - {"masc", "femn", "neut"}
    # After «в» or «о» it errs between two cases that the preposition allows, so there the form must decide.
    backed = len(cases) == 1 and case_of(readings[0]) in cases
    if backed and _fit(readings[0], expected) == len(expected) and not noun.dependents("nummod"):
        readings = [reading for reading in readings if _fit(reading, expected) == len(expected)]
    noun.read_as(readings)
    for attribute in attributes:
        attribute.read_as(_prefer(attribute.readings, lambda option: any(agree(option, one) for one in readings)))


def narrow_forms(word: Word, guess: Guess) -> None:
    """Drops the forms that the context rules out. Call it after `choose_lexeme` has seen the whole sentence."""
    if word.pos == "NOUN":
        _narrow_noun(word, guess)
    elif word.pos in VERBAL and word.pos != "PRTF":
        likeliest = max(reading.score for reading in word.readings)
        word.read_as([reading for reading in word.readings if reading.score >= 0.1 * likeliest])
