import pytest

from stylo_tf.anonymization.ru.lexicon.dictionaries import Thesaurus, read_frequencies
from stylo_tf.anonymization.ru.lexicon.groups import PARTS_OF_SPEECH, Entry, Lexicon, load_lexicon, parse_group
from stylo_tf.anonymization.ru.lexicon.synonyms import Synonyms
from stylo_tf.errors import InputError


def shipped_groups():
    return [entry.group for entry in load_lexicon().entries]


@pytest.fixture
def swaps(offers):
    """What one group of the given kind makes of a text."""

    def swaps(kind, line, text, **options):
        source = Synonyms(Lexicon([Entry(line, kind, "test")]))
        return offers(text, sources=[source], rule="test", **options)

    return swaps


@pytest.mark.parametrize(
    ("kind", "line", "text", "expected"),
    [
        ("verbs", "пытаться, стараться", "Они пытаются помочь.", "Они стараются помочь."),
        ("verbs", "купить, приобрести", "Купила она дом.", "Приобрела она дом."),
        ("verbs", "купить, приобрести", "ОНИ КУПИЛИ КВАРТИРУ.", "ОНИ ПРИОБРЕЛИ КВАРТИРУ."),
        ("adjectives", "огромный, громадный", "Мы шли к огромному дому.", "Мы шли к громадному дому."),
        ("adjectives", "огромный, громадный", "Я видел огромного пса.", "Я видел громадного пса."),
        ("nouns", "машина, автомобиль", "Он подошел к новой машине.", "Он подошел к новому автомобилю."),
        ("nouns", "машина, автомобиль", "Он думал о машине.", "Он думал об автомобиле."),
        ("nouns", "машина, автомобиль", "Наша машина стояла у дома.", "Наш автомобиль стоял у дома."),
        ("nouns", "машина, автомобиль", "У дома стоит старая машина.", "У дома стоит старый автомобиль."),
        ("nouns", "машина, автомобиль", "Эта машина была продана.", "Этот автомобиль был продан."),
        ("nouns", "машина, автомобиль", "Наша машина стояла у дома и гудела.", None),
        ("nouns", "машина, автомобиль", "Эта машина была совсем новая.", None),
        ("nouns", "машина, автомобиль", "Он подошел к машине, которая стояла у дома.", None),
        ("nouns", "машина, автомобиль", "Он подошел к машине, забытой у дома.", None),
        ("nouns", "машина, автомобиль", "Он подошел к машине и открыл ее.", None),
        ("nouns", "машина, автомобиль", "Он подошел к машине, потом к другой.", None),
        ("nouns", "машина, автомобиль", "Он подошел к машине. Она была новая.", None),
        ("nouns", "церковь, храм", "Это одна из старых церквей.", None),
        ("nouns", "опора, поддержка", "Он нашел опору в семье.", "Он нашел поддержку в семье."),
        ("nouns", "надежда, упование", "Он любил Надежду.", None),
        ("fixed", "потому что, так как", "Я ушел, потому что устал.", "Я ушел, так как устал."),
        ("fixed", "<следом за, вместе с", "Он шел следом за мной.", "Он шел вместе со мной."),
        ("fixed", "если, ежели:old", "Если хочешь, иди.", None),
        ("fixed", "очень, дико:coll", "Заявление согласно договору очень важно.", None),
        ("fixed", ">лишь, только", "Я лишь спросил.", None),
        ("fixed", "<лишь, только", "Я только спросил.", None),
        ("verbs", "купить, приобрести | buy | prep=в", "Они купили дом.", None),
        ("verbs", "купить{!has=obj}, приобрести", "Они купили дом.", None),
        ("verbs", "сказать, произнести | said | at=tag", "— Да, — сказал он.", "— Да, — произнес он."),
        ("verbs", "сказать, произнести | said | at=tag", "Он сказал правду.", None),
        ("verbs", "купить, приобрести | buy | !neg", "Они не купили дом.", None),
        ("verbs", "купить, молвить", "Они купили дом.", None),
        ("verbs", "иметь, обладать", "Я имел в виду другое.", None),
        ("verbs", "обратить, повернуть", "Он обратил внимание на дом.", None),
    ],
)
def test_replacement(swaps, kind, line, text, expected):
    assert swaps(kind, line, text) == ({expected} if expected else set())


@pytest.mark.parametrize(
    ("text", "unwanted"),
    [
        ("Он изучал миниатюрную живопись.", "крошечн"),
        ("Количество осадка зависит от температуры.", "Число"),
        ("Там учились богатые сынки.", "сыновья"),
        ("Мы обратились в небольшую управляющую компанию.", "обществ"),
        ("Надо помогать пожилым родителям.", "немолод"),
        ("Воры бежали в неизвестном направлении.", "сторон"),
        ("Жители выступили в защиту природы.", "охран"),
        ("После небольшой проверки счет открыли.", "маленьк"),
    ],
)
def test_shipped_lexicon_keeps_terms_and_attitudes(offers, text, unwanted):
    assert not [offer for offer in offers(text, sources=[Synonyms(load_lexicon())]) if unwanted in offer]


def test_a_word_of_today_shows_that_old_words_are_a_joke(swaps):
    assert not swaps("fixed", "если, ежели:old", "Если хочешь, зайди на сайт.", dated=True)


def test_dated_word_is_offered_in_a_dated_text(swaps):
    assert swaps("fixed", "если, ежели:old", "Если хочешь, иди домой и ложись спать пораньше.", dated=True)


@pytest.mark.parametrize(("word", "neighbour"), [("полк", "рота"), ("чемодан", "сундук"), ("облако", "туман")])
def test_neighbours_in_meaning_share_no_group(word, neighbour):
    assert not [group for group in shipped_groups() if {word, neighbour} <= {one.text for one in group.members}]


def test_every_shipped_group_can_fire_and_inflect(engine):
    groups = shipped_groups()
    assert len(groups) > 5000
    idle = [
        g.origin
        for g in groups
        if not any(a.replaceable and b.offered for a in g.members for b in g.members if a is not b)
    ]
    lemmas = {(one.text, group.kind) for group in groups if group.kind != "fixed" for one in group.members}
    unknown = [
        lemma
        for lemma, kind in lemmas
        if not any(one.lemma == lemma and one.pos in PARTS_OF_SPEECH[kind] for one in engine.morphology.parse(lemma))
    ]
    assert (idle, unknown) == ([], [])


@pytest.mark.parametrize("line", ["а, б | x | nxt=в", "а{next}, б", "а:slang, б"])
def test_malformed_group_is_refused(line):
    with pytest.raises(ValueError, match="cannot read"):
        parse_group(line, "fixed")


@pytest.mark.parametrize("name", ["dict1w.txt", "th_ru_RU_v2.dat"])
def test_abramov_loads_from_its_usual_files(shared_data, engine, name):
    thesaurus = Thesaurus(shared_data("ru/ru-lexicons") / "abramov" / name, engine.morphology)
    assert len(thesaurus.synonyms) > 2000
    assert "здание" in thesaurus.synonyms["дом"]


def test_thesaurus_synonyms_are_inflected_and_of_the_same_kind(tmp_path, engine, offers):
    path = tmp_path / "dict1w.txt"
    path.write_bytes("Фонарь#, светильник, ярко, (прежде) фонарщик. Прот. тьма\r\n".encode("cp1251"))
    found = offers("Он стоял под фонарем.", "thesaurus", sources=[Synonyms(Thesaurus(path, engine.morphology))])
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
