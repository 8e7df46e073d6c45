"""The closed classes of words that the brief and the word-order rules name."""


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
# These bear on the phrase that follows them.
FOCUS_PARTICLES = _words("только лишь даже именно хоть почти вот ровно примерно приблизительно исключительно")
_DEGREE_ADVERBS = _words(
    "очень весьма слишком чересчур довольно крайне совсем вовсе совершенно вполне столь более менее наиболее гораздо "
    "чуть едва еле самый чрезвычайно настолько далеко отнюдь"
)
LEANING_FORWARD = NEGATIONS | FOCUS_PARTICLES | _DEGREE_ADVERBS | _words("еще уже уж все-таки просто")
LEANING_BACK = _words("назад спустя сам сама само сами самого самому самой самих самим обоих оба обе")
PREPOSITION_ADVERBS = _words("вместе рядом недалеко далеко близко прямо сразу задолго вплоть вслед много мало немного")
# After a noun, a phrase with one of these reads as its attribute.
NOUN_PREPOSITIONS = _words("с со из без для о об обо от у про против между из-под")
QUANTIFIER_LEMMAS = _words("весь все каждый всякий любой один многие некоторый кто-то что-то кто-нибудь что-нибудь раз")
LINKING_LEMMAS = _words("быть стать становиться казаться оказаться оказываться являться бывать значить означать")
AUXILIARY_LEMMAS = _words(
    "быть мочь смочь хотеть стать начать начинать продолжать успеть уметь должен надо нужно можно"
)

# These keep their place, and nothing moves past them.
CONNECTIVES = _words(
    "и а но да или иль либо однако зато то что чтобы чтоб дабы если ежели коли когда пока покуда хотя как будто словно "
    "точно чем тем ибо так потому оттого где куда откуда зачем почему отчего сколько кто кого кому кем ком чего чему "
    "разве неужели пусть пускай ведь ну нет причем притом также тоже нежели якобы мол дескать"
)
RELATIVE_LEMMAS = _words("который какой чей каков")
# The connectives that open a whole clause, and govern no word of it.
CLAUSE_OPENERS = _words("и а но или однако зато что чтобы чтоб если ежели когда пока хотя ибо потому ведь где то")
