"""Every text here is model-written."""

import pytest

from stylo_tf.anonymization.drafts.checks import Checker
from stylo_tf.anonymization.drafts.comparison import compare_texts
from stylo_tf.anonymization.drafts.faults import verdict
from stylo_tf.anonymization.ru.syntax.parser import ParsedText

ORIGINAL = (
    "Директор Игорь Соколов уволил бухгалтера после шести месяцев работы. По словам секретаря, документы были "
    "подложными, но проверку никто не проводил. Возможно, премию в 40 000 рублей выплатят в пятницу. Соседний отдел "
    "тем временем переезжает в новое здание у вокзала. Ответ один: «мы разберёмся в ситуации», см. https://example.org/a1"
)
DRAFT = (
    "Спустя шесть месяцев работы директор Игорь Соколов уволил бухгалтера. Секретарь говорит, что бумаги оказались "
    "подложными, однако проверять их не стали. Выплата премии, 40 000 рублей, вероятно, состоится в пятницу. У "
    "соседнего отдела сейчас переезд в новый корпус возле вокзала. Отвечают одно: «мы разберёмся в ситуации», "
    "см. https://example.org/a1."
)


@pytest.fixture(scope="module")
def check(engine):
    first = ParsedText(ORIGINAL, engine.morphology)
    return lambda original, draft, keep=(): Checker(first.revised(original), keep).check(original, draft)


def test_a_faithful_retelling_passes(check):
    assert check(ORIGINAL, DRAFT) == ()


@pytest.mark.parametrize(
    ("old", "new", "kind", "fatal"),
    [
        ("Соколов", "Соколовский", "name", True),
        ("Игорь ", "", "name", True),
        ("возле вокзала", "возле вокзала в Твери", "name", True),
        ("40 000", "4 000", "number", True),
        ("шесть", "семь", "number", True),
        ("месяцев", "лет", "unit", True),
        ("рублей", "долларов", "unit", True),
        ("пятницу", "субботу", "date", True),
        ("/a1", "/a2", "link", True),
        ("мы разберёмся", "мы не разберёмся", "quotation", True),
        ("У соседнего отдела сейчас переезд в новый корпус возле вокзала. ", "", "statement", True),
        ("Отвечают", "Сотрудники возмущены и готовят забастовку. Отвечают", "statement", True),
        ("Отвечают одно", "Я услышала одно", "gender", True),
        ("Спустя", "Конечно! Вот пересказ: спустя", "chat", True),
        ("корпус", "корпус 大楼", "language", True),
        ("«мы разберёмся в ситуации», см. https://example.org/a1.", "«мы разбер", "cut_off", True),
        ("Отвечают", "У соседнего отдела сейчас переезд в новый корпус. Отвечают", "repeats", True),
        ("https://example.org/a1", "[[2]]", "markup", True),
        ("не стали", "стали", "negation", False),
        ("уволил", "не уволил", "negation", False),
        (", вероятно,", ",", "hedge", False),
        ("У соседнего", "Кажется, у соседнего", "hedge", False),
        ("Секретарь говорит, что бумаги", "У секретаря бумаги", "source", False),
        ("подложными", "подлинными", "antonym", False),
        ("директор Игорь Соколов уволил бухгалтера", "бухгалтер уволил директора Игоря Соколова", "roles", False),
    ],
)
def test_a_fault_is_found(check, old, new, kind, fatal):
    assert old in DRAFT
    assert (kind, fatal) in {(fault.kind, fault.fatal) for fault in check(ORIGINAL, DRAFT.replace(old, new))}


@pytest.mark.parametrize(
    ("original", "draft"),
    [
        ("Ремонт шёл полгода и стоил 5 тыс. руб.", "За шесть месяцев на ремонт ушло 5000 рублей."),
        ("Двадцать пять жильцов подписали жалобу.", "Под жалобой стоят подписи 25 жильцов."),
        ("Настроить сервер совсем не сложно.", "Сервер настраивается легко."),
        ("Горячей воды в доме нет.", "В доме отсутствует горячая вода."),
        ("Директор уволил бухгалтера.", "Бухгалтер был уволен директором."),
        ("Сосед дал брату ключи.", "Брат получил ключи от соседа."),
        ("Мы писали скрипты на питоне и искали всё в гугле.", "Скрипты мы создавали на Python, а искали через Google."),
        ("В Питере нам выдали ВНЖ.", "Вид на жительство мы получили в Петербурге."),
        ("Решила написать про школу.", "Я захотела рассказать о школе."),
        ("Мастер пришёл поздно и ушёл.", "Появился он поздно, а затем ушёл."),
    ],
)
def test_another_wording_is_no_fault(check, original, draft):
    assert check(original, draft) == ()


@pytest.mark.parametrize(
    ("original", "draft", "kind"),
    [
        ("Я живу рядом и хожу пешком.", "Мы живём близко и ходим пешком.", "person"),
        ("Мне удалось купить билет.", "Я купил билет.", "gender"),
        ("Я купила билет.", "Билет я приобрёл.", "gender"),
        ("У нас три кошки и пять собак.", "Мы держим пять кошек и три собаки.", "number"),
        ("Ночью было −5 градусов.", "Ночная температура составила 5 градусов.", "number"),
        ("Мастер придёт через час.", "Мастера ждут через день.", "number"),
        ("Пришло более 100 человек.", "Собралось менее 100 человек.", "antonym"),
        ("Поезд идёт из Твери в Москву.", "Состав следует из Москвы в Тверь.", "roles"),
        ("Цены выросли, потому что магазин закрылся.", "Цены поднялись, поэтому магазин закрыли.", "cause"),
        ("Запустите `make test` в корне.", "В корне выполните `make tests`.", "link"),
        ("Мы долго ждали автобус на остановке у рынка.", "We waited for the bus at the market stop.", "language"),
        ("Мы долго ждали автобус на остановке у рынка.", "Мы долго ждали автобус на остановке у базара.", "copy"),
        ("Мы долго ждали автобус.", " ", "empty"),
        ("Крышу чинили плохо, и потолок опять протекает.", "Кошка любит спать на тёплой подушке.", "statement"),
    ],
)
def test_a_short_draft_is_not_passed(check, original, draft, kind):
    assert kind in {fault.kind for fault in check(original, draft)}


def test_a_kept_word_may_inflect_but_not_go(check):
    assert verdict(check(ORIGINAL, DRAFT, keep=["премия"])) == "passed"
    assert [fault.kind for fault in check(ORIGINAL, DRAFT, keep=["здание"])] == ["kept_word"]


def test_whole_texts_are_compared_in_place_and_may_keep_their_wording(engine):
    text = f"Пишу по делу.\n\n{ORIGINAL}"
    original = ParsedText(text, engine.morphology)
    assert compare_texts(original, original) == ()
    faults = compare_texts(original, original.revised(text.replace("месяцев", "лет").replace("подложн", "подлинн")))
    assert [text[fault.start : fault.end] for fault in faults] == ["шести месяцев", "подложными"]
    assert (faults[0].en, faults[0].label("ru")) == (
        "a unit differs: «шести месяцев» → «шести лет»",
        "расходится единица измерения",
    )


@pytest.mark.parametrize("added", ["```\nrm -rf data\n```", "> Платить мы не будем."])
def test_code_and_block_quotations_are_compared_too(engine, added):
    original = ParsedText(f"Вот что было в письме.\n\n{added}\n", engine.morphology)
    changed = original.text.replace("data", "logs").replace("не ", "")
    assert verdict(compare_texts(original, original.revised(changed))) == "failed"
