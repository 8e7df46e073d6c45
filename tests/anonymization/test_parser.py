import pytest

from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.text.morphology import load_morphology


def parse(text):
    return ParsedText(text, load_morphology())


@pytest.mark.parametrize("recase", [str, str.lower, str.upper])
@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Меня зовут Анна Кузнецова, живу в Твери.", {"Анна Кузнецова": "person", "Твери": "place"}),
        ("Мы ездили в Нижний Тагил и в Набережные Челны.", {"Нижний Тагил": "place", "Набережные Челны": "place"}),
        ("Это видела Вера Смирнова из Тульской области.", {"Вера Смирнова": "person", "Тульской области": "place"}),
        ("Вчера я читал роман, и моя вера в людей окрепла.", {}),
    ],
)
def test_names_are_found_in_any_letter_case(text, names, recase):
    typed = recase(text)
    found = {typed[start:end]: kind for start, end, kind in parse(typed).entities}
    assert found == {recase(name): kind for name, kind in names.items()}


@pytest.mark.parametrize(
    ("text", "shortened"),
    [
        ("Пришло 12 чел. Мы довольны.", ["чел."]),
        ("Там были врачи и др. Они молчали.", ["др."]),
        ("Школа им. Гагарина закрыта. Я сказал им. Они ушли.", ["им."]),
        ("Нужна соц.помощь и бухг. отчет.", ["соц.", "бухг."]),
        ("Я сварил рис. Потом пришел брат.", []),
        ("пришел брат. мы сели за стол. он ел.", []),
    ],
)
def test_abbreviations(text, shortened):
    assert [text[start:end] for start, end, _ in parse(text).abbreviations] == shortened


@pytest.mark.parametrize(
    ("text", "sentences"),
    [("Живу на пл. Победы в мкр. Южный. Тут тихо.", 2), ("Ужин в Яндекс.Еде. Пришли врачи и др. Они молчали.", 3)],
)
def test_a_stop_inside_a_name_ends_no_sentence(text, sentences):
    assert len(next(parse(text).passages()).sentences) == sentences


def test_a_revision_keeps_the_register_that_levelling_took_the_signs_of():
    dated = parse("Ежели барин давеча изволил спать, надобно было тотчас махнуть рукою.")
    assert dated.revised("Здравствуйте.").register.dated and not parse("Здравствуйте.").register.dated
