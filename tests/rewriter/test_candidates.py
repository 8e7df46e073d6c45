"""All sentences here are model-written."""

import os
import subprocess
import sys
from collections import Counter

import pytest

from stylo_tf.anonymization.engine.edits import Edit, apply_patches
from stylo_tf.anonymization.engine.pipeline import Engine
from stylo_tf.anonymization.engine.statistics.background import load_background
from stylo_tf.anonymization.pricing import Rewriter
from stylo_tf.anonymization.pricing.brief import model_words
from stylo_tf.anonymization.pricing.candidates import moves
from stylo_tf.anonymization.pricing.judging import Rewording, rewording
from stylo_tf.anonymization.pricing.moves import patches_for
from stylo_tf.anonymization.pricing.order_rules import movable_clauses
from stylo_tf.anonymization.ru import DATED_BACKGROUND, RUSSIAN
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.anonymization.ru.syntax.seams import replace
from stylo_tf.models.rewriter import save_rewriter
from stylo_tf.text.morphology import load_morphology

TEXT = (
    "Вчера он мне долго рассказывал о своей работе. Потом мы пошли в парк, и Анна тихо засмеялась.\n\n"
    "В 2019 году компания открыла в Казани 15 магазинов, см. https://example.org/a_b и `git log`.\n\n"
    "— Я тебя вчера не видел, — сказал брат. Он сказал: «мы ее долго ждали». Она ЕМУ быстро ответила 🙂"
)


@pytest.fixture(scope="module")
def read():
    engine = Engine(RUSSIAN, load_background(DATED_BACKGROUND), load_morphology())
    return lambda text: next(engine.contexts(ParsedText(text, engine.morphology)))


@pytest.fixture(scope="module")
def rewriter():
    return Rewriter()


def risks(context):
    return {apply_patches(context.passage.text, move.patches): move.risk for move in moves(context)}


def allowed(context):
    """Every text that the rules allow, whatever a model would make of it."""
    passage = context.passage
    return {passage.text, *risks(context)} | {
        apply_patches(passage.text, patches_for(passage, clause.phrases, order))
        for sentence in passage.sentences
        for clause in movable_clauses(sentence, context)
        for order in clause.orders()
    }


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("Он на меня взглянул.", "Он взглянул на меня."),
        ("Вчера мы гуляли в парке.", "Мы вчера гуляли в парке."),
        ("Анна вчера приехала.", "Вчера Анна приехала."),
        ("Купил он хлеба и ушел.", "Он купил хлеба и ушел."),
        ("В 2019 году Андрей Петров окончил институт.", "Андрей Петров в 2019 году окончил институт."),
        ("Она должна рассказать тебе правду.", "Она должна тебе рассказать правду."),
        ("Мы торгуем фильмами и книгами.", "Мы торгуем книгами и фильмами."),
        ("Она ответила грустно и ласково.", "Она ответила ласково и грустно."),
        ("Закрыв окно, сосед лег на диван.", "Сосед, закрыв окно, лег на диван."),
        ("Сосед, закрыв окно, лег на диван.", "Закрыв окно, сосед лег на диван."),
        ("— Пора, — сказал он, улыбаясь.", "— Пора, — улыбаясь, сказал он."),
        ("Он встал и, шатаясь, побрел домой.", "Он встал и побрел домой, шатаясь."),
        ("Он встал и побрел домой, шатаясь.", "Он встал и, шатаясь, побрел домой."),
        ("Стемнело, и мы, закрыв окно, легли.", "Стемнело, и, закрыв окно, мы легли."),
        ("Стемнело, и, закрыв окно, мы легли.", "Стемнело, и мы, закрыв окно, легли."),
        ("Сегодня, впрочем, он не спорит.", "Впрочем, сегодня он не спорит."),
        ("Однако директор отказался от встречи.", "Директор, однако, отказался от встречи."),
        ("Анна, вы помните этот дом?", "Вы помните этот дом, Анна?"),
        ("Письмо, полученное вчера, лежало на столе.", "Полученное вчера письмо лежало на столе."),
        ("Он глядел на идущих к реке людей.", "Он глядел на людей, идущих к реке."),
        ("Сделка наша не состоялась.", "Наша сделка не состоялась."),
        ("Дверь закрыта была на ключ.", "Дверь была закрыта на ключ."),
        ("Существует также другая версия.", "Также существует другая версия."),
    ],
)
def test_harmless_orders_are_allowed_at_little_risk(read, text, other):
    assert risks(read(text))[other] <= 1


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("Мама вчера купила книгу.", "Мама вчера книгу купила."),
        ("Мама быстро купила книгу.", "Мама купила быстро книгу."),
        ("Мама вчера купила книгу.", "Книгу мама вчера купила."),
        ("На столе лежала книга.", "На столе книга лежала."),
        ("Он встал и вышел.", "Он вышел и встал."),
        ("Он работал день и ночь.", "Он работал ночь и день."),
        ("Мы видели старые дома и улицы.", "Мы видели улицы и старые дома."),
        ("Он говорил об яблоках и грушах.", "Он говорил об грушах и яблоках."),
        ("Он упал, сломав ногу.", "Сломав ногу, он упал."),
        ("Отец читал письмо, разглаживая его.", "Разглаживая его, отец читал письмо."),
        ("Он приехал, кажется, в среду.", "Кажется, он приехал в среду."),
        ("— Спасибо! — подала ему руку княгиня.", "— Спасибо! — ему подала руку княгиня."),
        ("Она писала, умоляя меня, а потом упрекая.", "Умоляя меня, она писала, а потом упрекая."),
        ("Он вел дела до выборов в 1990 году.", "Он в 1990 году вел дела до выборов."),
        ("Вы позволяли племяннице быть с ним.", "Вы позволяли быть племяннице с ним."),
        ("Надо заставить его высказаться.", "Надо заставить высказаться его."),
        ("Будь я там, я бы помог.", "Я будь там, я бы помог."),
        ("Эта весть испугала и удивила меня.", "Эта весть испугала и меня удивила."),
        ("«Вот и все», подумала я.", "«Вот и все», я подумала."),
        ("Он взял ее руку и с жаром ее пожал.", "Он взял ее руку и пожал с жаром ее."),
        ("Насчет жизни в деревне мы не спорили.", "В деревне насчет жизни мы не спорили."),
        ("Другая на вашем месте спряталась бы от соседей.", "Другая спряталась бы от соседей на вашем месте."),
        (
            "Нам раздали тетради, бумагу для черчения, ручки, мелки.",
            "Нам раздали тетради, бумагу для ручки, черчения, мелки.",
        ),
        ("В 1990 году служил в армии на севере.", "Служил в 1990 году в армии на севере."),
        ("Оказалось, что во всех деталях версии сходятся.", "Оказалось, что во всех деталях сходятся версии."),
    ],
)
def test_marked_orders_and_changes_of_meaning_are_out_of_reach(read, text, other):
    assert risks(read(text)).get(other, 100) > 2


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        ("Он вчера не совсем понял задачу.", "не совсем понял"),
        ("Мы вчера из-за тебя опоздали на поезд.", "из-за тебя"),
        ("Он вчера ждал нас два часа.", "два часа"),
        ("Он в то же время писал роман.", "в то же время"),
        ("Он вчера не хотел ударить лицом в грязь.", "лицом в грязь"),
        ("Мы вчера видели дом отца.", "дом отца"),
        ("Он вчера встретил человека с ножом.", "человека с ножом"),
        ("Она вчера позвала только Ивана.", "только ивана"),
        ("Мы вчера продали дом, который построил дед.", "дом, который"),
        ("Он вчера купил хлеб и свежее молоко у соседа.", "хлеб и свежее"),
        ("Он вчера читал нам газету «Правда».", "газету «правда»"),
        ("— Мы вчера приехали, — сказал брат.", "сказал брат"),
    ],
)
def test_what_belongs_together_stays_together(read, text, whole):
    texts = allowed(read(text))
    assert len(texts) > 1 and all(whole in other.lower() for other in texts)


@pytest.mark.parametrize(
    ("text", "in_order"),
    [
        ("Мать вчера встретила дочь.", "мать встретила дочь"),
        ("Автобус вчера обогнал грузовик.", "автобус обогнал грузовик"),
        ("Он вчера велел слуге дать денег.", "слуге дать"),
        ("Он обещал нам быстро вернуться.", "обещал быстро"),
        ("Он долго не спал в вагоне.", "долго не"),
    ],
)
def test_roles_and_scope_that_rest_on_order_keep_it(read, text, in_order):
    for other in allowed(read(text)):
        assert [word for word in model_words(other) if word in in_order.split()] == in_order.split()


def test_nothing_moves_where_the_marks_are_left_out(read):
    assert risks(read("Вчера он торговал фильмами и книгами.")) and not risks(
        read("Вчера он торговал фильмами и книгами я сидел дома пил чай")
    )


@pytest.mark.parametrize("text", ["В трудные для школы годы он делал ремонт.", "Спорами в соц.сетях я не занимаюсь."])
def test_nothing_moves_where_a_phrase_has_no_clear_edge(read, text):
    assert not risks(read(text))


def test_new_neighbours_do_not_fuse(read):
    texts = allowed(read("Вчера отец встретил его на вокзале."))
    assert len(texts) > 1 and not any("его отец" in text.lower() or "отец его" in text.lower() for text in texts)


def test_even_an_untrained_model_cannot_lose_invent_or_repeat_words(read, untrained, tmp_path):
    save_rewriter(untrained, tmp_path)
    edits = Rewriter(tmp_path, highest_cost=30).propose(read(TEXT))
    texts = {apply_patches(TEXT, edit.patches) for edit in edits if not edit.lemmas}
    assert len(texts) > 5 and TEXT not in texts
    for text in texts:
        assert Counter(model_words(text)) == Counter(model_words(TEXT))
        assert "  " not in text and "Анна" in text and "ЕМУ" in text


def test_the_model_sets_the_price(read, rewriter, untrained, tmp_path):
    save_rewriter(untrained, tmp_path)
    context = read(TEXT)
    ours, other = ({edit.patches: edit.cost for edit in one.propose(context)} for one in (rewriter, Rewriter(tmp_path)))
    assert any(cost != other.get(patches, cost) for patches, cost in ours.items())
    assert max(ours.values()) <= 4 and all(edit.cost <= 1.5 for edit in Rewriter(highest_cost=1.5).propose(context))


def test_other_words_come_alone_and_on_the_move(read, rewriter):
    text = "Он внезапно вошел в комнату."
    texts = {apply_patches(text, edit.patches) for edit in rewriter.propose(read(text))}
    assert {"Он вдруг вошел в комнату.", "Вдруг он вошел в комнату."} <= texts


def test_a_word_that_ceases_to_open_its_clause_gets_no_conjunction(read, rewriter):
    text = "Стемнело, потом мы спросили дорогу."
    moved = [edit for edit in rewriter.propose(read(text)) if ", мы" in apply_patches(text, edit.patches)]
    assert moved and all([word.form for word in edit.relies_on] == ["потом"] and not edit.lemmas for edit in moved)


def test_two_moves_in_a_clause_make_one_edit(read, rewriter):
    text = "Вчера он торговал на рынке фильмами и книгами."
    texts = {apply_patches(text, edit.patches) for edit in rewriter.propose(read(text))}
    assert any(other.startswith("Он вчера") and other.endswith("книгами и фильмами.") for other in texts)


def test_the_model_is_loaded_again_only_when_its_folder_changes(untrained, tmp_path):
    save_rewriter(untrained, tmp_path)
    first = Rewriter(tmp_path)._network
    assert Rewriter(str(tmp_path), 2)._network is first
    os.utime(tmp_path / "weights.npz", (0, 0))
    assert Rewriter(tmp_path)._network is not first


def test_natural_order_is_offered_cheaply_and_touches_only_what_moves(read, rewriter):
    text = "Долго смотрел он на реку."
    best = {apply_patches(text, edit.patches): edit for edit in rewriter.propose(read(text))}[
        "Долго он смотрел на реку."
    ]
    assert best.cost < 2 and not any("смотрел" in text[patch.start : patch.end] for patch in best.patches)


@pytest.mark.parametrize(
    "text", ["Да.", "...", "Hello there, world.", "Он " + "да " * 300 + "нет.", "Однако.", ", и ,"]
)
def test_nothing_to_move(read, rewriter, text):
    context = read(text)
    assert list(rewriter.propose(context)) == rewriter.natural(context, []) == []


def test_rewording_is_the_smallest_difference_with_foreign_text_hidden(read):
    passage = read("Он открыл Linux Mint и ушел.").passage
    verb = passage.words[-2]
    expected = Rewording(["открыл", "<1>", "и"], [], ["сразу"], ["ушел", "."])
    assert rewording(passage, [replace(verb, verb, "сразу ушёл")]) == expected


def test_the_same_word_is_judged_by_its_context(read, rewriter):
    def margin(text, word):
        context = read(text)
        old = context.passage.words[2]
        return rewriter.margins(context, [Edit("synonym", "", (replace(old, old, word),))])[0]

    assert margin("Он подошел в окну.", "к") > margin("Он вошел в комнату.", "к") + 1


def test_unnatural_edit_is_dropped(read, rewriter):
    context = read("Он покачал головой и вышел из комнаты.")
    head, room = context.passage.words[2], context.passage.words[6]
    odd, plain = (Edit("synonym", "", (replace(*some),)) for some in [(head, head, "черепом"), (room, room, "дома")])
    assert rewriter.natural(context, [odd, plain]) == [plain]


def test_scrambled_order_is_dropped(read, rewriter):
    context = read("Он долго смотрел на реку.")
    words = context.passage.words
    odd, plain = (
        Edit("word order", "", (replace(words[0], words[3], text),))
        for text in ("Он долго на смотрел", "Долго он смотрел на")
    )
    assert rewriter.natural(context, [odd, plain]) == [plain]


def test_rewriter_loads_no_framework():
    script = (
        "import sys; from stylo_tf.anonymization.pricing import Rewriter; Rewriter();"
        "sys.exit(bool({'keras', 'tensorflow', 'jax'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
