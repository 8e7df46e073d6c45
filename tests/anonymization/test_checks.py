"""The check of "intact" must see each kind of harm that the guards are there to prevent, and nothing else."""

import pytest

from stylo_tf.anonymization.review.checks import check_language, check_soundness
from stylo_tf.anonymization.ru.inventory import Inventory
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.text.morphology import load_morphology

FILLING = " Об этом потом долго говорили все наши соседи по дому и по даче."


def broken(original, rewritten, check=check_soundness, **options):
    before = ParsedText(original + FILLING, load_morphology())
    sides = map(Inventory, (before, before.revised(rewritten + FILLING)))
    return {found.name for found in check(*sides, **options) if found.differences}


@pytest.mark.parametrize(
    ("original", "rewritten", "kind"),
    [
        ("На встречу пришло 12 чел. Мы довольны.", "На встречу пришло 12 лбов. Мы довольны.", "numbers"),
        ("Ждем около шести месяцев.", "Ждем около шести лет.", "numbers"),
        ("Прибыль равна 500 − 120 = 380.", "Прибыль равна 500 — 120 = 380.", "numbers"),
        ("Счет 3 : 2 в нашу пользу.", "Счет 3: 2 в нашу пользу.", "numbers"),
        ("Он купил 3 книги.", "Он купил 4 книги.", "numbers"),
        ("Там были врачи и др. Они молчали.", "Там были врачи и др, они молчали.", "markup"),
        ("Надо 1) купить хлеб; 2) уйти.", "Надо 1) купить хлеб; 2. уйти.", "markup"),
        ("Смотрите https://example.org/a тут.", "Смотрите https://example.org/b тут.", "markup"),
        ("Большой Камень очень далеко.", "Крупный Камень очень далеко.", "names"),
        ("мы ездили в набережные челны.", "мы ездили в набережные лодки.", "names"),
        ("мы ездили в челны летом.", "мы ездили в лодки летом.", "names"),
        ("МЫ ЖИВЕМ В ГОРОДЕ СТАРЫЙ ОСКОЛ.", "МЫ ЖИВЕМ В ГОРОДЕ ДРЕВНИЙ ОСКОЛ.", "names"),
        ("Я заказал ужин в Яндекс.Еде вчера.", "Я заказал ужин в Яндекс. Еде вчера.", "names"),
        ("Это сказала Анна.", "Это сказала Ольга.", "names"),
        ("Это сказал врач.", "Это сказал врач Петров.", "names"),
        ("Он не купил книгу.", "Он купил книгу.", "negations"),
        ("Она читала «Войну и мир».", "Она читала «Войну».", "quotations"),
        ("Он ушел.\n\nОна пришла.", "Он ушел. Она пришла.", "lines"),
    ],
)
def test_harm_is_seen(original, rewritten, kind):
    assert kind in broken(original, rewritten)


@pytest.mark.parametrize(
    ("original", "rewritten"),
    [
        ("Это писал А. Иванов, и он прав.", "Это писал А. Иванов. Он прав."),
        ("Письмо написала Анна Орлова.", "Письмо написано Анной Орловой."),
        ("живу в твери, работаю.", "Живу в Твери, работаю."),
        ("Пришло 12 чел. в 12-00.", "Пришло 12 человек в 12:00."),
        ("Не смотря на дождь, я незнаю.", "Несмотря на дождь, я не знаю."),
        ("Он ушел из G\u043eogle к Ан\u03bfхину.", "Он ушел из Google к Анохину."),
        ("Денег нету.", "Денег нет."),
        ("Тут https://example.org/a?utm_source=7 все.", "Тут https://example.org/a все."),
        ("---\nauthor: Анна Орлова\n---\nТекст <!-- Петров, 12 --> готов.", "Текст готов."),
        ("Ну, Директор ушел.", "Директор ушел."),
    ],
)
def test_what_changes_no_fact_passes(original, rewritten):
    assert not broken(original, rewritten)


def test_a_kept_word_may_change_its_form_but_not_go():
    assert not broken("Я ждал книгу.", "Я ждал книги.", keep=["книга"])
    assert broken("Я ждал книгу.", "Я ждал журнал.", keep=["книга"]) == {"kept_words"}


def test_only_new_faults_of_grammar_count():
    original = "Согласно приказу я ждал новую книгу у соседа."
    rewritten = "Согласно приказа я я ждал новую журналл и новую дом."
    assert broken(original, rewritten, check_language) == {"disagreements", "wrong_cases", "doubled", "unknown_forms"}
    assert not broken(rewritten, rewritten, check_language)
