"""What each phrase does in its clause, and the risk of putting one before another.

Any order that the rules allow is grammatical, but a marked one shifts the emphasis or sounds like verse. The model
cannot tell: it learned from old prose, which inverts more than we do.
"""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import combinations, pairwise

from stylo_tf.anonymization.engine.sentence import EDGE, Word
from stylo_tf.anonymization.pricing.function_words import (
    DIRECTION_ADVERBS,
    FORMULA_NOUNS,
    LINKING_LEMMAS,
    MANNER_ADVERBS,
    MANNER_NOUNS,
    PLACE_ADVERBS,
    PLACE_PREPOSITIONS,
    THIRD_PERSON,
    TIME_ADVERBS,
    TIME_NOUNS,
)
from stylo_tf.anonymization.pricing.phrases import HEADS, NOMINAL, NOUNS, NUMERALS, Phrase
from stylo_tf.anonymization.ru.syntax.grammar import PERSONAL_PRONOUNS, case_of


class Role(Enum):
    VERB = auto()
    INFINITIVE = auto()
    SUBJECT_PRONOUN = auto()
    SUBJECT = auto()
    OBJECT_PRONOUN = auto()
    PRONOUN_PHRASE = auto()
    OBJECT = auto()
    TIME = auto()
    MANNER = auto()
    PLACE = auto()
    COMPLEMENT = auto()
    OTHER = auto()


# The risk when the row's phrase overtakes the column's. The columns are in the order of the rows.
_TABLE = """
    VERB             -    0.3  1.6  1.2  0.2  0.1  0.1  1.6  1.4  0.5  0.1  -
    INFINITIVE       -    -    -    -    0.1  0.1  0.1  1.8  1.4  0.4  0.1  -
    SUBJECT_PRONOUN  0.1  1.0  -    -    0.1  0.3  1.0  0.1  0.1  0.6  1.2  1.5
    SUBJECT          0.9  1.0  -    -    0.4  0.6  1.0  0.2  0.3  0.8  1.0  1.5
    OBJECT_PRONOUN   0.2  0.1  2.0  1.4  0.8  0.3  0.1  0.4  0.3  0.1  0.1  1.5
    PRONOUN_PHRASE   0.7  0.6  1.8  0.9  1.2  0.8  0.2  0.6  0.9  0.3  0.4  1.5
    OBJECT           2.0  2.0  -    2.0  -    0.8  0.6  1.0  1.6  0.4  0.4  -
    TIME             0.3  0.3  0.2  0.2  0.3  0.2  0.2  1.2  0.3  0.3  0.2  1.5
    MANNER           0.1  0.1  -    -    0.3  0.2  0.1  1.6  -    0.4  0.2  -
    PLACE            1.0  1.1  0.7  0.6  1.4  0.8  0.4  0.6  0.7  1.2  0.6  1.8
    COMPLEMENT       1.9  1.9  1.9  1.6  2.0  1.2  0.5  0.9  1.4  0.7  0.9  -
    OTHER            1.8  1.8  -    -    1.5  1.5  1.2  -    -    1.5  1.5  -
"""
_NEVER = 100.0
# These look like adverbs of manner, but bear on the word after them.
_HEDGES = frozenset({"буквально", "особенно", "практически", "фактически", "реально", "якобы", "непременно", "массово"})
_OVERTAKING = {
    (Role[name], other): _NEVER if risk == "-" else float(risk)
    for name, *risks in map(str.split, _TABLE.strip().splitlines())
    for other, risk in zip(Role, risks, strict=True)
}
_PRONOUNS = (Role.SUBJECT_PRONOUN, Role.OBJECT_PRONOUN, Role.PRONOUN_PHRASE)
_VERBS = (Role.VERB, Role.INFINITIVE)
# A clause's last phrase is its news. These are the risks of ceasing to be last, and of coming to be.
_LEAVING_END = {Role.SUBJECT: 0.7, Role.MANNER: 0.8, Role.TIME: 0.5, Role.OTHER: 1.0}
_REACHING_END = {
    Role.SUBJECT_PRONOUN: 2.5,
    Role.SUBJECT: 0.3,
    Role.OBJECT: 0.2,
    Role.TIME: 1.0,
    Role.MANNER: 1.0,
    Role.OTHER: 2.0,
}
_REACHING_START = {Role.OBJECT_PRONOUN: 1.4, Role.MANNER: 0.6}
_VERB_LAST, _PRONOUN_STRANDED = 1.3, 2.1
_LATE_NEGATIVE = 0.6
_PER_HEAVY_WORD, _MARKED, _MARKED_TODAY = 0.15, 1.4, 0.7
_PER_LEAP, _BLURRED, _PARTED, _EARLY_VERB, _LONE_OBJECT = 0.25, 0.6, 0.45, 1.0, 0.7
# The risks of new neighbours.
_SEAMS = {
    (Role.MANNER, Role.OBJECT): 0.8,
    (Role.MANNER, Role.OBJECT_PRONOUN): 1.0,
    (Role.MANNER, Role.SUBJECT): 0.8,
    (Role.MANNER, Role.PLACE): 0.5,
    (Role.MANNER, Role.TIME): 0.8,
    (Role.PLACE, Role.OBJECT): 0.3,
    (Role.OBJECT, Role.PLACE): 0.4,
    (Role.OBJECT, Role.SUBJECT): 0.8,
    (Role.SUBJECT, Role.PLACE): 0.3,
    (Role.COMPLEMENT, Role.SUBJECT): 0.6,
    (Role.PLACE, Role.SUBJECT): 0.4,
    (Role.PRONOUN_PHRASE, Role.SUBJECT): 0.4,
}


def _adverb_role(words: Phrase) -> Role:
    adverb = next((word for word in reversed(words) if word.pos == "ADVB"), words[-1])
    for role, forms in ((Role.TIME, TIME_ADVERBS), (Role.PLACE, PLACE_ADVERBS), (Role.COMPLEMENT, DIRECTION_ADVERBS)):
        if adverb.form in forms:
            return role
    if adverb.form in _HEDGES:
        return Role.OTHER
    of_manner = adverb.form in MANNER_ADVERBS or adverb.form.endswith(("о", "ски")) or adverb.form.startswith("по-")
    return Role.MANNER if of_manner and not adverb.grammemes & {"Prdx", "Dmns", "Ques"} else Role.OTHER


def _prepositional_role(words: Phrase, preposition: Word, core: Word) -> Role:
    if preposition.form == "после":
        return Role.TIME
    if not core or core.lemma in FORMULA_NOUNS or (preposition.form == "около" and preposition.after.pos in NUMERALS):
        return Role.OTHER
    if core.pos == "NPRO":
        return Role.PRONOUN_PHRASE if len(words) == 2 else Role.OTHER
    if core.lemma in TIME_NOUNS and preposition.form not in ("о", "об", "про", "из"):
        return Role.COMPLEMENT if preposition.form in ("на", "до", "от") and not core.has("loct") else Role.TIME
    if preposition.form in ("с", "со", "без") and core.lemma in MANNER_NOUNS:
        return Role.MANNER
    located = case_of(core.readings[0]) == "loct" and preposition.form in ("в", "во", "на")
    return Role.PLACE if located or preposition.form in PLACE_PREPOSITIONS else Role.COMPLEMENT


def role_of(words: Phrase, is_subject: bool) -> Role:
    if head := next((word for word in words if word.pos in HEADS), None):
        return Role.INFINITIVE if head.pos == "INFN" else Role.VERB
    if any(word.pos == "COMP" for word in words):
        return Role.OTHER
    nominal = [word for word in words if word.pos in NOUNS or (word.pos == "NPRO" and word.form not in THIRD_PERSON)]
    core = next(iter(nominal), words[-1] if words[-1].form in THIRD_PERSON else EDGE)
    opener = next((word for word in words if word.pos in NOMINAL | {"PREP"}), None)
    if not opener:
        return _adverb_role(words)
    if opener.pos == "PREP":
        return _prepositional_role(words, opener, core)
    if is_subject:
        return Role.SUBJECT_PRONOUN if core.lemma in PERSONAL_PRONOUNS else Role.SUBJECT
    if core.pos == "NPRO":
        return Role.OBJECT_PRONOUN if len(words) == 1 else Role.OTHER
    if core.lemma in TIME_NOUNS and core.relation != "obj":
        return Role.TIME
    return Role.OBJECT if core else Role.OTHER


def _end_risk(phrases: Sequence[Phrase], roles: Sequence[Role], order: Sequence[int]) -> float:
    old, new = roles[-1], roles[order[-1]]
    risk = _LEAVING_END.get(old, 0.0)
    if new in _VERBS:
        linking = phrases[order[-1]][-1].lemma in LINKING_LEMMAS
        return risk + (_NEVER if linking or old is Role.SUBJECT else 0.0 if old in _PRONOUNS else _VERB_LAST)
    return risk + _REACHING_END.get(new, 0.0)


def _pattern_risk(phrases: Sequence[Phrase], roles: Sequence[Role], order: Sequence[int], dated: bool) -> float | None:
    """For the orders that read better than their steps would."""
    moved = [number for place, number in enumerate(order) if place != number]
    first, at_end = min(moved), max(moved) == len(order) - 1
    shape, old = [number - first for number in moved], [roles[number] for number in sorted(moved)]
    if shape == [2, 0] and at_end and roles[first + 1] is Role.VERB:
        # «К храму примыкала трапезная» and «Трапезная примыкала к храму».
        exists = phrases[first + 1][-1].lemma == "быть" and old[0] is not Role.OBJECT
        if old[1] is Role.SUBJECT and old[0] in (Role.OBJECT, Role.COMPLEMENT, Role.PLACE) and not exists:
            # After a place the subject is usually new, and at the front it would pass for known.
            return 1.7 if old[0] is Role.PLACE else 1.2
        known = any(word.lemma in ("этот", "данный", "весь") for word in phrases[first])
        happens = phrases[first + 1][0].form != "не" and phrases[first + 1][-1].lemma not in LINKING_LEMMAS
        if first == 0 and old[0] is Role.SUBJECT and old[1] in (Role.TIME, Role.PLACE) and happens and not known:
            return 1.7 if dated else None
    # «Он долго смотрел на реку» and «Долго смотрел он на реку».
    if dated and shape == [1, 2, 0] and first == 0 and not at_end and old[::2] == [Role.SUBJECT_PRONOUN, Role.VERB]:
        return 1.3 if old[1] in (Role.TIME, Role.MANNER) else None
    if shape == [1, 0] and old[1] is Role.VERB:
        if dated and at_end and old[0] is Role.MANNER and len(phrases[first]) == 1:
            return 1.6
        alone = Role.SUBJECT not in roles and Role.SUBJECT_PRONOUN not in roles
        if alone and not at_end and old[0] is Role.TIME and phrases[first][0].pos == "PREP":
            return 1.2
    return None


def _overtaking_risk(phrases: Sequence[Phrase], roles: Sequence[Role], first: int, second: int, dated: bool) -> float:
    risk = _OVERTAKING[roles[first], roles[second]]
    if risk >= _MARKED and not dated:
        risk += _MARKED_TODAY
    if roles[first] is Role.VERB:
        # «Было у нее много детей» and «приобщаются люди к красоте» open as a tale does.
        linking = phrases[first][-1].lemma in LINKING_LEMMAS and roles[second] is not Role.INFINITIVE
        buries_subject = roles[second] is Role.SUBJECT and first != len(roles) - 1
        narrates = roles[second] is not Role.SUBJECT_PRONOUN or any(word.has("past") for word in phrases[first])
        risk += _MARKED_TODAY * (roles[second] is Role.SUBJECT and not dated)
        risk += _LATE_NEGATIVE * phrases[second][0].form.startswith(("нич", "нико", "нике"))
        return risk + _EARLY_VERB * (linking or buries_subject or not narrates)
    if roles[first] is Role.SUBJECT and phrases[second][-1].lemma in LINKING_LEMMAS:
        return _NEVER
    if roles[first] is Role.SUBJECT and first < len(roles) - 1:
        return risk + _PER_HEAVY_WORD * max(len(phrases[second]) - 4, 0)
    return risk + _PER_HEAVY_WORD * max(len(phrases[first]) - len(phrases[second]) - 1, 0)


def _seam_risk(phrases: Sequence[Phrase], roles: Sequence[Role], left: int, right: int, past_verb: bool) -> float:
    risk = _SEAMS.get((roles[left], roles[right]), 0.0)
    if past_verb and roles[right] in _PRONOUNS and roles[left] not in (*_VERBS, *_PRONOUNS):
        risk += _PRONOUN_STRANDED
    # An object of one word is often half of an idiom: «берет начало», «пожирал глазами».
    if (
        past_verb
        and roles[right] is Role.OBJECT
        and len(phrases[right]) == 1
        and roles[left] not in (*_VERBS, *_PRONOUNS)
    ):
        risk += _LONE_OBJECT
    # After a chain of nouns, a reader cannot tell whose the next prepositional phrase is.
    nouns = sum(word.pos == "NOUN" and not word.is_name and word.lemma not in TIME_NOUNS for word in phrases[left])
    return risk + _BLURRED * (nouns > 1 and phrases[right][0].pos == "PREP")


def order_risk(phrases: Sequence[Phrase], roles: Sequence[Role], order: Sequence[int], dated: bool) -> float:
    """What an order adds to a candidate's cost, whatever the model makes of it."""
    if known := _pattern_risk(phrases, roles, order, dated):
        return known
    leaps = [_overtaking_risk(phrases, roles, a, b, dated) for a, b in combinations(order, 2) if a > b]
    risk = sum(leaps) + _PER_LEAP * (len(leaps) - 1)
    # A bare noun far from its place may be the tail of the phrase that it has left: «в тыл противнику».
    risk += _LONE_OBJECT * any(
        roles[number] is Role.OBJECT and number - place > 1 for place, number in enumerate(order)
    )
    for place, (left, right) in enumerate(pairwise(order)):
        if right != left + 1:
            risk += _seam_risk(phrases, roles, left, right, any(roles[at] in _VERBS for at in order[:place]))
    # The parser may have missed that a prepositional phrase describes the noun before it.
    for left, right in set(pairwise(range(len(order)))) - set(pairwise(order)):
        may_describe = phrases[left][-1].pos == "NOUN" and phrases[right][0].pos == "PREP"
        risk += _PARTED * (
            may_describe and phrases[left][-1].lemma not in TIME_NOUNS and not phrases[left][-1].has("anim")
        )
    if order[0]:
        risk += _REACHING_START.get(roles[order[0]], 0.0)
    return risk + (_end_risk(phrases, roles, order) if order[-1] != len(order) - 1 else 0.0)
