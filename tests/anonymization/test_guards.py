import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stylo_tf.anonymization import Anonymizer, apply_changes
from stylo_tf.anonymization.engine.edits import Edit
from stylo_tf.anonymization.engine.guards import Guards
from stylo_tf.anonymization.ru.lexicon.synonyms import SYNONYM
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.anonymization.ru.syntax.seams import replace

EDITABLE = "очень быстро смотрел только вперед"


@pytest.fixture(scope="module")
def anonymizer():
    return Anonymizer()


@pytest.mark.parametrize(
    "piece",
    [
        f"«{EDITABLE}»",
        f'"{EDITABLE}"',
        f'" {EDITABLE} "',
        f"`{EDITABLE}`",
        f"\n```\nон {EDITABLE}\n```\n",
        f"[{EDITABLE}](https://example.org/очень)",
        f"\n> Он {EDITABLE}\n",
        "https://example.org/только/очень",
        "в Общество помощи бедным детям",
        "в Федеральную службу по надзору в сфере связи",
        "т. е.",
        "А. С. Пушкин",
        "12.05.2020",
        "+7 (900) 123-45-67",
    ],
)
def test_no_edit_reaches_inside(offers, piece):
    found = offers(f"Вчера он очень устал и написал {piece} лишь вечером.")
    assert found
    assert all(piece in text for text in found)


def test_dialogue_is_editable(offers):
    assert offers("— Я тебя понимаю, — сказал он.", dated=True) >= {"— Я понимаю тебя, — сказал он."}
    assert '"Я понимаю тебя, мой друг", — сказал он.' in offers('"Я тебя понимаю, мой друг", — сказал он.', dated=True)


def test_kept_words_stay_in_every_form(offers):
    text = "Мы долго пытались помочь соседу."
    assert any("пытались" not in found for found in offers(text, dated=True))
    assert all("пытались" in found for found in offers(text, dated=True, keep=["Пытаться"]))


@pytest.mark.parametrize(
    ("old", "new", "admitted"),
    [("купил", "приобрел", True), ("не", "уже", False), ("купил", "не купил", False), ("Анна", "Она", False),
     ("две", "три", False), ("мае", "июне", False), ("книги", "книги\n", False)],
)  # fmt: skip
def test_guards_veto_any_source(engine, old, new, admitted):
    parsed = ParsedText("Анна не знала, что он купил две книги в мае.", engine.morphology)
    passage = next(parsed.passages())
    word = next(word for word in passage.words if word.text == old)
    assert Guards(parsed, passage).admits(Edit(SYNONYM, "test", (replace(word, word, new),))) == admitted


def test_edits_that_are_harmless_alone_are_checked_together(engine):
    parsed = ParsedText("Он очень устал и сильно замерз.", engine.morphology)
    passage = next(parsed.passages())
    first, second = (Edit(SYNONYM, "test", (replace(word, word, "страшно"),)) for word in passage.words[1:5:3])
    guards = Guards(parsed, passage)
    assert guards.reads_cleanly(second, [])
    assert not guards.reads_cleanly(second, first.patches)


PIECES = [
    *("Он очень устал", "я тебя не понимаю", "потому что", "но мы только ждали", "Анна", "ничего", "три", "15", "и"),
    *(", ", ". ", "! ", "? ", "; ", ": ", " — ", " - ", "... ", "\n", "\r\n", "\n\n", "  ", "«", "»", '"', "(", ")"),
    *("`код тут`", "**", "# ", "https://example.org/a", "ещё", "\u200b", "Если он придет, мы начнем", "сказал он"),
]


@settings(max_examples=25)
@given(st.lists(st.sampled_from(PIECES), max_size=30), st.integers(0, 9))
def test_guards_hold_for_any_text(anonymizer, pieces, seed):
    text = "Он очень устал и ушел домой " + " ".join(pieces)
    rewrite = anonymizer.prepare(text).revise(strength="strong", seed=seed)
    for survivor in (r"\bне\b|\bничего\b", "Анна", r"\bтри\b|15", "`код тут`", r"example\.org/a", r"\*\*"):
        before, after = (sorted(re.findall(survivor.lower(), side.lower())) for side in (text, rewrite.text))
        assert before == after
    worded_lines = [
        sum(map(bool, map(re.compile("[а-яa-z]").search, side.split("\n")))) for side in (text, rewrite.text)
    ]
    assert worded_lines[0] == worded_lines[1]
    assert apply_changes(text, rewrite.changes) == rewrite.text
    spans = sorted(one[:2] for change in rewrite.changes for one in change.replacements)
    assert all(left[1] <= right[0] for left, right in pairwise(spans))


@pytest.mark.parametrize("dated", [False, True])
@pytest.mark.parametrize(
    ("text", "intact"),
    [
        ("На встречу пришло 12 чел. Мы были довольны.", r"12 чел(\.|овек)"),
        ("Там были врачи и др. Они молчали.", r"и (др|другие)\. Они"),
        ("Большой Камень очень далеко.", "Большой Камень"),
        ("мы ездили в нижний тагил и в набережные челны.", "(?i)нижний тагил.*набережные челны"),
        ("МЫ ЕЗДИЛИ В НАБЕРЕЖНЫЕ ЧЕЛНЫ.", "(?i)набережные челны"),
        ("мы живём в городе старый оскол, а брат уехал.", "(?i)в городе старый оскол"),
        ("Я заказал ужин в Яндекс.Еде и уехал на Яндекс.Такси.", r"Яндекс\.Еде.*Яндекс\.Такси"),
        ("Прибыль равна 500 − 120 = 380 рублей.", "500 − 120 = 380 рублей"),
        ("Матч закончился со счётом 3 : 2 в нашу пользу.", "3 : 2"),
        ("Надо 1) купить хлеб; 2) (по желанию) сыр; 10.1) уйти.", r"1\) .* 2\) .* 10\.1\) "),
    ],
)
def test_neither_levelling_nor_any_offer_harms_a_fact(anonymizer, offers, text, intact, dated):
    levelled = anonymizer.prepare(text).revise().text
    for version in (levelled, *offers(text, dated=dated), *offers(levelled, dated=dated)):
        assert re.search(intact, version)
