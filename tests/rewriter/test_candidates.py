"""All sentences here are model-written."""

import subprocess
import sys
from collections import Counter

import pytest

from stylo_tf.anonymization.edits.base import Edit, apply_patches, replace
from stylo_tf.anonymization.engine import Engine
from stylo_tf.anonymization.rewriter import Rewriter
from stylo_tf.anonymization.rewriter.brief import model_words
from stylo_tf.anonymization.rewriter.inversions import is_marked
from stylo_tf.anonymization.rewriter.judging import Rewording, rewording
from stylo_tf.anonymization.rewriter.moves import patches_for
from stylo_tf.anonymization.rewriter.order_rules import movable_clauses
from stylo_tf.anonymization.rewriter.search import Window, reorderings
from stylo_tf.anonymization.statistics.background import load_background
from stylo_tf.anonymization.syntax.parser import ParsedText
from stylo_tf.models.rewriter import Choice, Network, load_rewriter, save_rewriter, score
from stylo_tf.text.morphology import load_morphology

TEXT = (
    "Вчера он мне долго рассказывал о своей работе. Потом мы пошли в парк, и Анна тихо засмеялась.\n\n"
    "В 2019 году компания открыла в Казани 15 магазинов, см. https://example.org/a_b и `git log`.\n\n"
    "— Я тебя вчера не видел, — сказал брат. Он сказал: «мы ее долго ждали». Она ЕМУ быстро ответила 🙂"
)


@pytest.fixture(scope="module")
def read():
    engine = Engine(load_background(), load_morphology())
    return lambda text: next(engine.contexts(ParsedText(text, engine.morphology)))


@pytest.fixture(scope="module")
def rewriter():
    return Rewriter()


def orders(clause, placed=()):
    if len(placed) == len(clause.phrases):
        yield placed
    for number in clause.may_follow(placed):
        yield from orders(clause, (*placed, number))


def allowed(context):
    """Every text that the rules allow, whatever a model would make of it."""
    passage = context.passage
    return {passage.text} | {
        apply_patches(passage.text, patches_for(passage, clause.phrases, order))
        for sentence in passage.sentences
        for clause in movable_clauses(sentence, context)
        for order in orders(clause)
    }


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("Он на меня взглянул.", "Он взглянул на меня."),
        ("Вчера мы гуляли в парке.", "Мы вчера гуляли в парке."),
        ("Анна вчера приехала.", "Вчера Анна приехала."),
        ("Купил он хлеба и ушел.", "Он купил хлеба и ушел."),
    ],
)
def test_harmless_orders_are_allowed(read, text, other):
    assert other in allowed(read(text))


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
        ("Он вчера купил хлеб и молоко.", "хлеб и молоко"),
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


def test_new_neighbours_do_not_fuse(read):
    texts = allowed(read("Вчера отец встретил его на вокзале."))
    assert len(texts) > 1 and not any("его отец" in text.lower() or "отец его" in text.lower() for text in texts)


def test_even_an_untrained_model_cannot_lose_invent_or_repeat_words(read, untrained, tmp_path):
    save_rewriter(untrained, tmp_path)
    context = read(TEXT)
    texts = {apply_patches(TEXT, edit.patches) for edit in Rewriter(tmp_path, highest_cost=30).propose(context)}
    assert len(texts) > 5 and texts <= allowed(context) - {TEXT}
    for text in texts:
        assert Counter(model_words(text)) == Counter(model_words(TEXT))
        assert "  " not in text and "«мы ее долго ждали»" in text and "Анна" in text and "ЕМУ" in text


def test_search_margin_is_the_models_own(read):
    context, network = read("Он на меня взглянул."), Network(load_rewriter())
    (sentence,), vocabulary = context.passage.sentences, network.vocabulary
    window = Window(sentence.words, list(movable_clauses(sentence, context)), vocabulary)
    (found,) = reorderings(network, [window], lowest_margin=-20).values()
    texts = [vocabulary.pieces(text.split()) for text in ("он на меня взглянул .", "он взглянул на меня .")]
    ((old, new),) = score(network, [Choice(window.inputs, texts)])
    assert {one.order: one.margin for one in found}[0, 2, 1] == pytest.approx(new - old, abs=1e-3)


def test_natural_order_is_offered_cheaply_and_touches_only_what_moves(read, rewriter):
    text = "Очень долго смотрел на реку он."
    edits = sorted(rewriter.propose(read(text)), key=lambda edit: edit.cost)
    best = {apply_patches(text, edit.patches): edit for edit in edits}["Он очень долго смотрел на реку."]
    assert best.cost < 2 and not any("смотрел" in text[patch.start : patch.end] for patch in best.patches)


@pytest.mark.parametrize("text", ["Да.", "...", "Hello there, world.", "Он " + "очень " * 300 + "устал вчера."])
def test_nothing_to_move(read, rewriter, text):
    context = read(text)
    assert list(rewriter.propose(context)) == rewriter.natural(context, []) == []


def test_rewording_is_the_smallest_difference_with_foreign_text_hidden(read):
    passage = read("Он открыл Linux Mint и ушел.").passage
    verb = passage.words[-2]
    expected = Rewording(["он", "открыл", "<1>", "и"], [], ["сразу"], ["ушел", "."])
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


@pytest.mark.parametrize(
    ("order", "marked"), [((1, 0, 2, 3), False), ((0, 1, 3, 2), True), ((0, 2, 1, 3), True), ((3, 0, 1, 2), True)]
)
def test_marked_orders(read, order, marked):
    assert is_marked([(word,) for word in read("Мама вчера купила книгу").passage.words], order) == marked


def test_rewriter_loads_no_framework():
    script = (
        "import sys; from stylo_tf.anonymization.rewriter import Rewriter; Rewriter();"
        "sys.exit(bool({'keras', 'tensorflow', 'jax'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
