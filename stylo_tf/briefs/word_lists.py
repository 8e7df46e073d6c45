"""The words that briefs treat specially. Trained weights depend on them: to change one, raise `BRIEF_VERSION`."""

from itertools import permutations
from pathlib import Path

_SYNONYMS = Path(__file__).parents[1] / "data" / "briefs" / "synonyms.txt"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# A brief spells each group with its first member.
_GROUPS = """
    но однако | чтобы чтоб дабы | если ежели коли | потому_что так_как ибо оттого_что | поэтому посему | хотя хоть
    будто словно | только лишь | очень весьма | снова опять вновь | теперь ныне | здесь тут | вдруг внезапно
    почти почти_что | совсем вовсе | может_быть быть_может | конечно разумеется | наконец наконец-то | потом затем
    около возле подле | среди средь | перед пред | через чрез | между меж | или иль | уже уж | бы б | же ж | ли ль
    все-таки все_же | сразу тотчас | иногда порой порою | зачем к_чему | почему отчего
    неужели неужто | наверное наверно | особенно в_особенности | пока покуда покамест | пусть пускай
    мной мною | тобой тобою | собой собою | что-то нечто | кто-то некто
"""
NEUTRAL_SPELLINGS = {
    tuple(member.split("_")): tuple(group.split()[0].split("_"))
    for line in _GROUPS.strip().splitlines()
    for group in line.split("|")
    for member in group.split()[1:]
}
OPTIONAL_PARTICLES = _words("же ведь уж вот ну даже именно просто")
NEGATIONS = _words("не ни")
ENCLITICS = _words("же ж ли ль бы б")
LEANING_FORWARD = NEGATIONS | _words(
    "только лишь даже именно хоть почти вот ровно примерно приблизительно исключительно очень весьма слишком чересчур "
    "довольно крайне совсем вовсе совершенно вполне столь более менее наиболее гораздо чуть едва еле самый чрезвычайно "
    "настолько далеко отнюдь еще уже уж все-таки прямо-таки просто"
)
# In a loose brief these keep their place, and nothing moves past them.
CONNECTIVES = _words(
    "и а но да или иль либо однако зато то что чтобы чтоб дабы если ежели коли когда пока покуда хотя как будто словно "
    "точно чем тем ибо так потому оттого где куда откуда зачем почему отчего сколько кто кого кому кем ком чего чему "
    "разве неужели пусть пускай ведь ну нет причем притом также тоже нежели якобы мол дескать"
)
RELATIVE_LEMMAS = _words("который какой чей каков")

_GOVERNMENT = {
    "в во на о об обо": "accs loct",
    "за под подо": "accs ablt",
    "с со": "gent ablt",
    "по": "datv loct accs",
    "к ко": "datv",
    "над перед передо пред между меж": "ablt",
    "при": "loct",
    "про через чрез сквозь": "accs",
    "у из изо от ото до для без из-за из-под около возле подле среди после кроме ради вместо против": "gent",
}
CASES_AFTER = {word: _words(cases) for words, cases in _GOVERNMENT.items() for word in words.split()}
CONJUNCTIONS = _words("и а но да или либо что чтобы чтоб если когда пока хотя как чем то ибо будто словно однако")
PARTICLES = _words("же ж ли ль бы б ведь вот ну уж даже лишь")
# A brief of lemmas leaves these out. Negation is content.
FUNCTION_WORDS = frozenset(CASES_AFTER) | CONJUNCTIONS | PARTICLES
# Decoding never adds these.
DATED_FUNCTION_WORDS = _words("ж ль б чтоб пред чрез меж ибо подле")
# A brief of keywords also leaves out these, and adverbs.
PRONOUN_LEMMAS = _words("я ты он она оно мы вы они себя это этот тот свой мой твой наш ваш его ее их который быть")
PAUCAL_NUMERALS = _words("два две три четыре оба обе полтора")


def synonyms() -> dict[str, list[str]]:
    """The lemmas that may stand for each lemma in a loose brief."""
    found: dict[str, list[str]] = {}
    for group in _SYNONYMS.read_text(encoding="utf-8").splitlines():
        for lemma, synonym in permutations(group.split(), 2):
            found.setdefault(lemma, []).append(synonym)
    return found
