"""Words that say nothing of a text's subject.

The lists are closed, so a tagger's mistake can never let a content word into a masked corpus. Other languages have no
list here: users give one, or it is derived from their texts.
"""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from stylo_tf.errors import InputError
from stylo_tf.text.tokens import split_forms, tokenize
from stylo_tf.text.typography import is_word

WordList = str | Path | Iterable[str]

_MOST_DERIVED, _BLOCK_WORDS, _CHARACTERS_READ = 150, 1000, 100_000
# Of the blocks of text. A rarer word follows the subject, however small the vocabulary is.
_LEAST_SPREAD = 0.25

_ENGLISH = """
a an the this that these those each every either neither some any no all both half several many much more most few
fewer little less least enough such other others another own same former latter certain various one ones two first last
i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself she her hers herself
it its itself they them their theirs themselves thou thee thy thine ye oneself who whom whose which what whoever
whomever whichever whatever whatsoever someone somebody something anyone anybody anything everyone everybody everything
nobody nothing none aboard about above according across after against along alongside amid amidst among amongst around
as at atop before behind below beneath beside besides between betwixt beyond by concerning despite down during except
for from in inside into like near notwithstanding of off on onto out outside over past per regarding respecting round
since than through throughout till to toward towards under underneath unlike until unto up upon versus via with within
without and or but nor so yet if unless because although though tho albeit while whilst whereas whether lest once when
whenever where wherever whence whither why how however be am is are was were been being have has had having hath do
does did done doing doth can cannot could may might must shall should will would ought need dare get gets got ca wo sha
ai n't 's 'm 're 've 'll 'd not never ever always often seldom sometimes usually rarely frequently again already still
soon now then here there hence thence thus therefore thereby therein thereof thereupon thereafter hereafter hitherto
whereby wherein whereupon wherefore moreover furthermore nevertheless nonetheless otherwise instead meanwhile likewise
accordingly consequently also too very quite rather somewhat almost nearly hardly scarcely barely just only merely
simply even indeed perhaps maybe probably possibly certainly surely really actually apparently evidently obviously
clearly especially particularly generally commonly entirely wholly completely altogether equally fully exactly finally
suddenly immediately presently afterwards afterward ago later else elsewhere anywhere everywhere nowhere somewhere
somehow anyhow anyway away back forth forward apart aside together alone far further farther well twice yes oh ah o
nay etc viz. e.g. i.e. namely
"""

_RUSSIAN = """
я меня мне мной мною ты тебя тебе тобой тобою он его него ему нему им ним нем она ее нее ей ней ею нею оно мы нас нам
нами вы вас вам вами они их них ими ними себя себе собой собою кто кого кому кем ком что чего чему чем никто никого
никому никем ничто ничего ничему ничем некого нечего нечто некто кто-то кого-то кому-то что-то чего-то чем-то
кто-нибудь что-нибудь чего-нибудь кое-что что-либо мой моя мое мои моего моей моему моим моем мою моих моими твой твоя
твое твои твоего твоей твоему твоим твоем твою твоих свой своя свое свои своего своей своему своим своем свою своих
своими своею наш наша наше наши нашего нашей нашему нашим нашем нашу наших нашими ваш ваша ваше ваши вашего вашей
вашему вашим вашем вашу ваших вашими этот эта это эти этого этой этому этим этом эту этих этими тот та то те того той
тому тем том ту тех теми такой такая такое такие такого такому таким таком такую таких такими таков какой какая какое
какие какого какому каким каком какую каких какими какой-то какая-то какое-то какие-то какого-то каким-то какую-то
каких-то какой-нибудь какого-нибудь какие-нибудь который которая которое которые которого которой которому которым
котором которую которых которыми которою чей чья чье чьи весь вся все всего всей всему всем всю всех всеми всею сам
сама само сами самого самой самому самим самом саму самих самый самая самое самые самым самую самых каждый каждая
каждое каждого каждой каждому каждым каждом каждую всякий всякая всякое всякие всякого всякой всяком всяких любой иной
иная иное иные иных другой другая другое другие другого другому другим другом другую других другими никакой никакого
никаких некоторый некоторое некоторые некоторых некий сей сия сие сии сего сих оный один одна одно одни одного одной
одному одним одном одну одних два две оба обе обоих много мало немного несколько нескольких столько сколько многие
многих многое более менее больше меньше без безо близ в во вдоль вместо вне внутри возле вокруг вопреки вроде
вследствие ввиду для до за из изо из-за из-под к ко кроме между меж мимо на над надо о об обо около от ото перед передо
пред по под подо подле после посреди при про против ради с со сверх сквозь согласно среди у через чрез благодаря
несмотря относительно и а но да или либо ни если ежели коли кабы хотя хоть пусть пускай чтобы чтоб дабы потому поэтому
оттого ибо поскольку так как будто словно точно нежели когда пока покуда едва лишь только зато однако тоже также причем
притом итак следовательно значит впрочем не нет бы б же ж ли ль ведь вот вон даже уж уже еще разве неужели именно ну
мол дескать якобы почти просто вряд авось небось ах ох ой эх быть был была было были есть буду будешь будет будем
будете будут будь будучи стал стала стало стали может могу можем могут мог могла могло могли можно нельзя нужно должен
должна должно должны где куда откуда почему зачем отчего здесь тут там туда сюда оттуда отсюда везде всюду нигде никуда
где-то куда-то где-нибудь когда-то когда-нибудь как-то как-нибудь почему-то никак иначе тогда теперь сейчас всегда
никогда иногда часто редко потом затем сначала сперва прежде раньше давно скоро вскоре сразу тотчас вдруг опять снова
вновь наконец очень весьма слишком совсем совершенно вполне вовсе довольно чуть столь настолько насколько гораздо
особенно вообще конечно вероятно наверное видимо по-видимому кажется казалось пожалуй действительно например напротив
наоборот кстати все-таки таки вместе назад вперед прочь раз
"""

FUNCTION_WORDS = {"en": frozenset(_ENGLISH.split()), "ru": frozenset(_RUSSIAN.split())}


def read_word_list(words: WordList) -> tuple[str, ...]:
    """Words as texts are read: in lower case and one spelling. A string or a path names a file, where `#` begins a
    comment, as in the word lists of R's stylo."""
    source = "the word list"
    if isinstance(words, str | Path):
        from stylo_tf.text.reading import read_editable

        source, words = str(words), [line.partition("#")[0] for line in read_editable(words).splitlines()]
    entries = list(words)
    if not all(isinstance(entry, str) for entry in entries):
        raise InputError(source, "an entry is not a string", "Give a list of words")
    forms = (form.lower() for entry in entries for form in split_forms(entry))
    if not (listed := tuple(dict.fromkeys(filter(is_word, forms)))):
        raise InputError(source, "it holds no words", "Write a word on each line")
    return listed


def derive_function_words(texts: Iterable[str]) -> tuple[str, ...]:
    """The words that turn up in most blocks of every text, less names and numbers.

    A word that some text lacks is marked down hard, so a subject gets in only if all the texts share it.
    """
    spreads: list[Counter[str]] = []
    blocks: list[int] = []
    lower_case: Counter[str] = Counter()
    for text in texts:
        sentences = tokenize(text[:_CHARACTERS_READ]).sentences()
        forms = [form for first, *rest in sentences for form in (first.lower(), *rest) if any(map(str.isalpha, form))]
        for form, times in Counter(forms).items():
            lower_case[form.lower()] += 4 * times if form == form.lower() else -times
        starts = range(0, len(forms), _BLOCK_WORDS)
        spreads.append(Counter(word for at in starts for word in set(map(str.lower, forms[at : at + _BLOCK_WORDS]))))
        blocks.append(max(len(starts), 1))
    overall = sum(spreads, Counter())
    common = [word for word, _ in overall.most_common(10 * _MOST_DERIVED)]
    # A script with capitals marks its names by them. A text that is all in capitals marks nothing.
    words = sorted([word for word in common if lower_case[word] > 0] or common)
    shares = np.array([[spread[word] for word in words] for spread in spreads]) / np.array(blocks)[:, None]
    evenness = np.exp(np.log(shares + 0.05).mean(axis=0))
    # Short texts are short blocks, in which even the commonest words are less widespread.
    least = _LEAST_SPREAD * np.sort(evenness)[-10:].mean() if words else 0
    return tuple(words[at] for at in np.argsort(-evenness, kind="stable")[:_MOST_DERIVED] if evenness[at] >= least)
