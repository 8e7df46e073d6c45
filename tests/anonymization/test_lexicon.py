from collections import defaultdict
from itertools import permutations

import pytest

from stylo_tf.anonymization.ru.lexicon.dictionaries import Thesaurus, read_frequencies
from stylo_tf.anonymization.ru.lexicon.groups import KINDS, PARTS_OF_SPEECH, Lexicon, parse_group, shipped_lines
from stylo_tf.anonymization.ru.lexicon.synonyms import Synonyms
from stylo_tf.errors import InputError


@pytest.fixture(scope="module")
def groups():
    return [parse_group(line, kind) for kind in KINDS for line in shipped_lines(kind)]


@pytest.fixture
def swaps(offers):
    """What one group of the given kind makes of a text."""

    def swaps(kind, line, text, **options):
        return offers(text, only=Synonyms(Lexicon({kind: [line]})), **options)

    return swaps


@pytest.mark.parametrize(
    ("kind", "line", "text", "expected"),
    [
        ("verbs", "пытаться > *стараться", "Они пытаются помочь.", "Они стараются помочь."),
        ("verbs", "купить > *приобрести", "Купила она дом.", "Приобрела она дом."),
        ("verbs", "купить > *приобрести", "ОНИ КУПИЛИ КВАРТИРУ.", "ОНИ ПРИОБРЕЛИ КВАРТИРУ."),
        ("adjectives", "огромный > *громадный", "Мы шли к огромному дому.", "Мы шли к громадному дому."),
        ("adjectives", "огромный > *громадный", "Я видел огромного пса.", "Я видел громадного пса."),
        ("nouns", "машина > *автомобиль", "Он подошел к новой машине.", "Он подошел к новому автомобилю."),
        ("nouns", "машина > *автомобиль", "Он думал о машине.", "Он думал об автомобиле."),
        ("nouns", "машина > *автомобиль", "Наша машина стояла у дома.", "Наш автомобиль стоял у дома."),
        ("nouns", "машина > *автомобиль", "У дома стоит старая машина.", "У дома стоит старый автомобиль."),
        ("nouns", "машина > *автомобиль", "Эта машина была продана.", "Этот автомобиль был продан."),
        ("nouns", "машина > *автомобиль", "Наша машина стояла у дома и гудела.", None),
        ("nouns", "машина > *автомобиль", "Эта машина была совсем новая.", None),
        ("nouns", "машина > *автомобиль", "Он подошел к машине, которая стояла у дома.", None),
        ("nouns", "машина > *автомобиль", "Он подошел к машине, забытой у дома.", None),
        ("nouns", "машина > *автомобиль", "Он подошел к машине и открыл ее.", None),
        ("nouns", "машина > *автомобиль", "Он подошел к машине, потом к другой.", None),
        ("nouns", "машина > *автомобиль", "Он подошел к машине. Она была новая.", None),
        ("nouns", "церковь > *храм", "Это одна из старых церквей.", None),
        ("nouns", "опора > *поддержка", "Он нашел опору в семье.", "Он нашел поддержку в семье."),
        ("nouns", "надежда > *упование", "Он любил Надежду.", None),
        ("fixed", "потому что > *так как", "Я ушел, потому что устал.", "Я ушел, так как устал."),
        ("fixed", "следом за > *вместе с", "Он шел следом за мной.", "Он шел вместе со мной."),
        ("verbs", "купить > *приобрести | buy | prep=в", "Они купили дом.", None),
        ("verbs", "купить > *приобрести[!has=obj]", "Они купили дом.", None),
        ("verbs", "сказать > *произнести | said | at=tag", "— Да, — сказал он.", "— Да, — произнес он."),
        ("verbs", "сказать > *произнести | said | at=tag", "Он сказал правду.", None),
        ("verbs", "купить > *приобрести | buy | !neg", "Они не купили дом.", None),
        ("verbs", "купить > приобрести", "Они купили дом.", None),
        ("verbs", "купить > *приобрести[obj=@time_spans]", "Они купили дом.", None),
        ("verbs", "ждать > *ожидать[next=@time_spans]", "Они ждали неделю.", "Они ожидали неделю."),
        ("verbs", "иметь > *обладать", "Я имел в виду другое.", None),
        ("verbs", "обратить > *повернуть", "Он обратил внимание на дом.", None),
    ],
)
def test_replacement(swaps, kind, line, text, expected):
    assert swaps(kind, line, text) == ({expected} if expected else set())


def test_dated_word_is_offered_only_in_a_dated_text(swaps):
    text, line = "Если хочешь, иди домой и ложись спать пораньше.", "если > ежели:old"
    assert swaps("fixed", line, text, dated=True)
    assert not swaps("fixed", line, text)


def test_a_swap_is_named_by_its_words(offers):
    assert offers("Там было гораздо теплее.", "fixed: гораздо → намного") == {"Там было намного теплее."}


@pytest.mark.parametrize(("word", "neighbour"), [("полк", "рота"), ("чемодан", "сундук"), ("облако", "туман")])
def test_neighbours_in_meaning_share_no_group(groups, word, neighbour):
    assert not [group for group in groups if {word, neighbour} <= {new.text for new in (group.word, *group.synonyms)}]


@pytest.mark.parametrize("kind", KINDS)
def test_each_word_has_one_place(groups, kind):
    words = [group.word.text for group in groups if group.kind == kind]
    assert len(words) > 1000
    assert words == sorted(words)


def test_no_line_undoes_the_conditions_of_another(groups):
    terms, marks = defaultdict(list), defaultdict(set)
    for group in groups:
        for new in group.synonyms:
            terms[group.kind, group.word.text, new.text].append({*group.conditions, *new.conditions})
            marks[group.kind, group.word.text, new.text].add((new.register, new.modern))
    assert not [swap for swap in terms if any(loose <= strict for loose, strict in permutations(terms[swap], 2))]
    assert not [swap for swap in marks if len(marks[swap]) > 1]


def test_only_neutral_words_are_offered_in_modern_text(groups):
    assert not [new.text for group in groups for new in group.synonyms if new.modern and new.register]


def test_every_shipped_word_inflects(groups, engine):
    lemmas = {(new.text, group.kind) for group in groups for new in (group.word, *group.synonyms)}
    unknown = [
        lemma
        for lemma, kind in lemmas
        if kind != "fixed"
        and not any(
            read.lemma == lemma and read.pos in PARTS_OF_SPEECH[kind] for read in engine.morphology.parse(lemma)
        )
    ]
    assert not unknown


@pytest.mark.parametrize("line", ["а > б | x | nxt=в", "а > б[next]", "а > б:slang", "а, б", "а > б[next=@nothing]"])
def test_malformed_group_is_refused(line):
    with pytest.raises(InputError, match="cannot read"):
        parse_group(line, "fixed")


@pytest.mark.parametrize("name", ["dict1w.txt", "th_ru_RU_v2.dat"])
def test_abramov_loads_from_its_usual_files(shared_data, engine, name):
    thesaurus = Thesaurus(shared_data("ru/ru-lexicons") / "abramov" / name, engine.morphology)
    assert len(thesaurus.synonyms) > 2000
    assert "здание" in thesaurus.synonyms["дом"]


def test_thesaurus_synonyms_are_inflected_and_of_the_same_kind(tmp_path, engine, offers):
    path = tmp_path / "dict1w.txt"
    path.write_bytes("Фонарь#, светильник, ярко, (прежде) фонарщик. Прот. тьма\r\n".encode("cp1251"))
    found = offers("Он стоял под фонарем.", dated=True, only=Synonyms(Thesaurus(path, engine.morphology)))
    assert found == {"Он стоял под светильником."}


@pytest.mark.parametrize("name", ["sharoff/lemma.num", "freqrnc2011/freqrnc2011.csv"])
def test_sharov_loads_from_its_usual_files(shared_data, name):
    shares = read_frequencies(shared_data("ru/ru-lexicons") / name)
    assert len(shares) > 25_000
    assert shares["и"] == pytest.approx(0.036, abs=0.001)


def test_prose_is_no_dictionary(tmp_path, engine, post):
    path = tmp_path / "post.txt"
    path.write_text(post, encoding="utf-8")
    with pytest.raises(InputError, match="no Russian synonyms"):
        Thesaurus(path, engine.morphology)
    with pytest.raises(InputError, match="no list of Russian word frequencies"):
        read_frequencies(path)
