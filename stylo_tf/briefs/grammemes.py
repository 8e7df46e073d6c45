"""The grammatical categories that briefs name, in OpenCorpora's terms."""

from stylo_tf.text.morphology import Parse

ATTRIBUTES = frozenset({"ADJF", "PRTF"})
PREDICATES = frozenset({"VERB", "ADJS", "PRTS"})
GENDERS = frozenset({"masc", "femn", "neut"})
NUMBERS = frozenset({"sing", "plur"})
PERSONS = frozenset({"1per", "2per", "3per"})
_ANIMACY = frozenset({"anim", "inan"})
_CASES = {case: case for case in ("nomn", "gent", "datv", "accs", "ablt", "loct")}
_CASES |= {"gen2": "gent", "acc2": "accs", "loc2": "loct"}
CASES = frozenset(_CASES)
_VERBAL = PERSONS | {"past", "pres", "futr", "impr", "actv", "pssv"}


def case_of(reading: Parse) -> str:
    return next((_CASES[grammeme] for grammeme in reading.grammemes if grammeme in _CASES), "")


def clash(first: Parse, second: Parse, category: frozenset[str]) -> bool:
    """Whether both readings have the category, and differ in it."""
    ours, theirs = first.grammemes & category, second.grammemes & category
    return bool(ours and theirs and ours != theirs)


def agree(attribute: Parse, noun: Parse) -> bool:
    categories = (NUMBERS, GENDERS, _ANIMACY)
    return case_of(attribute) == case_of(noun) and not any(clash(attribute, noun, each) for each in categories)


def subject_agrees(subject: Parse, predicate: Parse) -> bool:
    if clash(subject, predicate, NUMBERS):
        return False
    if "plur" not in predicate.grammemes and clash(subject, predicate, GENDERS) and "ms-f" not in subject.grammemes:
        return False
    person = predicate.grammemes & PERSONS
    return not person or person == (subject.grammemes & PERSONS or {"3per"})


def same_form(first: Parse, second: Parse) -> bool:
    """Whether forms of two lemmas fill the same cell of their paradigms."""
    changing = NUMBERS | _VERBAL | (frozenset() if first.pos == "NOUN" else GENDERS | _ANIMACY)
    same_cell = first.grammemes & changing == second.grammemes & changing
    return same_cell and (first.pos, case_of(first)) == (second.pos, case_of(second))
