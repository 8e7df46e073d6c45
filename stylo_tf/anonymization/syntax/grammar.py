"""Facts of Russian grammar: agreement, government, and the forms of prepositions."""

from stylo_tf.text.morphology import Parse

CASES = frozenset({"nomn", "gent", "datv", "accs", "ablt", "loct"})
GENDERS = frozenset({"masc", "femn", "neut"})
NUMBERS = frozenset({"sing", "plur"})
ANIMACY = frozenset({"anim", "inan"})

_SECOND_CASES = {"gen2": "gent", "acc2": "accs", "loc2": "loct"}
_GOVERNMENT = {
    "в во на о об обо": "accs loct",
    "за под подо": "accs ablt",
    "с со": "gent ablt",
    "по": "datv",
    "к ко благодаря вопреки согласно навстречу": "datv",
    "над надо перед передо пред между меж": "ablt",
    "при": "loct",
    "про через чрез сквозь спустя": "accs",
}
_CASES_AFTER = {word: frozenset(cases.split()) for words, cases in _GOVERNMENT.items() for word in words.split()}
_VOWELS = "аеиоуыэюя"
_BARE_PREPOSITIONS = {"об": "о", "обо": "о", "во": "в", "со": "с", "ко": "к"}
VARYING_PREPOSITIONS = frozenset({*_BARE_PREPOSITIONS, *_BARE_PREPOSITIONS.values()})


def case_of(reading: Parse) -> str:
    for grammeme in reading.grammemes:
        if grammeme in CASES or grammeme in _SECOND_CASES:
            return _SECOND_CASES.get(grammeme, grammeme)
    return ""


def agree(attribute: Parse, noun: Parse) -> bool:
    if case_of(attribute) != case_of(noun) or attribute.grammemes & NUMBERS != noun.grammemes & NUMBERS:
        return False
    for category in (GENDERS, ANIMACY):
        ours, theirs = attribute.grammemes & category, noun.grammemes & category
        if ours and theirs and ours != theirs:
            return False
    return True


def cases_after(preposition: str) -> frozenset[str]:
    return _CASES_AFTER.get(preposition, frozenset({"gent"}))


def bare_preposition(form: str) -> str:
    return _BARE_PREPOSITIONS.get(form, form)


def preposition_before(preposition: str, word: str) -> str:
    """«о» or «об», «в» or «во», «с» or «со», «к» or «ко», as the next word needs."""
    bare = bare_preposition(preposition)
    cluster = len(word) > 1 and word[1] not in _VOWELS + "ьъ"
    if bare == "о":
        return "обо" if word in ("мне", "всем", "всех") else "об" if word[0] in "аиоуэ" else "о"
    if bare == "в":
        return "во" if (word[0] in "вф" and cluster) or word.startswith(("мног", "множ", "мне", "мрак")) else "в"
    if bare == "с":
        hissing = (word[0] in "сзшж" and cluster) or word[0] == "щ"
        return "со" if hissing or word.startswith(("мно", "вс", "вр", "вт", "вз", "вк", "вч")) else "с"
    if bare == "к":
        return "ко" if word.startswith(("мне", "мног", "все", "всяк", "втор")) else "к"
    return preposition
