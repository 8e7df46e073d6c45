import re
import textwrap
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stylo_tf.text.patterns import BLANK, INVISIBLE
from stylo_tf.text.tokens import MAX_SENTENCE_TOKENS, tokenize
from stylo_tf.text.typography import normalized

WORDS = "He I the because Mr U.S. 3.5 don't ’s well-known Он А т кто-то ёж и\u0306 сказала \u0301"
PIECES = [*WORDS.split(), *".,:!?…()\"'“”’«»-—_*", "...", ". ", " ", " ", "\n", "\r\n", "\u00a0", "\u00ad", "\ufeff"]
TEXTS = st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
LAYOUT = re.compile(f"[{BLANK}{INVISIBLE}]*")


def split(text):
    return " | ".join(" ".join(sentence) for sentence in tokenize(text).sentences())


@given(TEXTS)
def test_spans_and_the_layout_between_them_rebuild_the_text(text):
    tokens = tokenize(text)
    edges = [0, *(edge for span in zip(tokens.starts, tokens.ends, strict=True) for edge in span), len(text)]
    parts = [text[start:end] for start, end in pairwise(edges)]
    assert "".join(parts) == text
    assert all(map(LAYOUT.fullmatch, parts[::2]))
    assert not any(map(LAYOUT.fullmatch, parts[1::2]))
    assert all(tokens.forms())


@given(TEXTS)
def test_every_token_is_in_one_sentence(text):
    tokens = tokenize(text)
    assert [form for sentence in tokens.sentences() for form in sentence] == tokens.forms()
    assert all(tokens.sentences())


@given(st.lists(st.sampled_from([*WORDS.split(), "“Go.”", "Да!", "(so)", "—", "end."])), st.integers(1, 30))
def test_wrapping_and_spacing_never_reach_a_model(words, width):
    text = " ".join(words)
    lines = textwrap.wrap(text, width, break_long_words=False)
    assert split("\r\n\r\n   ".join(lines).replace(" ", "  ")) == split(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ""),
        ("“Go home.” He went.", "“ Go home . ” | He went ."),
        ("“Go!” she said. ‘Why?’ (No answer.) Then", "“ Go ! ” she said . | “ Why ? ” | ( No answer . ) | Then"),
        ("He paused—then spoke--slowly–twice", "He paused — then spoke — slowly — twice"),
        ("I didn’t see the dogs’ well-known bone", "I did n't see the dogs ' well-known bone"),
        ("Mr. J. Smith paid $1,000.50 at 3 p.m. today. So", "Mr. J. Smith paid $ 1,000.50 at 3 p.m. today . | So"),
        ("So did I. He _never_ did", "So did I . | He never did"),
        ("Пришёл А. С. Иванов, т.е. сосед. Он сел.", "Пришел А. С. Иванов , т. е сосед . | Он сел ."),
        ("Ушли, т. к. Иван спешил.", "Ушли , т. к Иван спешил ."),
        ("他说：“你好！”她用iPhone。「はい」", "他 说 ： “ 你 好 ！ ” | 她 用 iPhone 。 | 「 は い 」"),
        ("Хлеб, чай и т. д. лежат тут. Всё", "Хлеб , чай и т. д . лежат тут . | Все"),
        ("В 1905 г. на ул. Садовой", "В 1905 г. на ул. Садовой"),
        ("— Кто там? — спросил он. — Я. — Входи", "— Кто там ? — спросил он . | — Я . | — Входи"),
        ("я опоздала. потом пришла", "я опоздала . | потом пришла"),
        # The two boundaries below are wrong, and lose no text.
        ("1. Хлеб 2. Чай", "1 . | Хлеб 2 . | Чай"),
        ("Пей витамин С. Он полезен.", "Пей витамин С. Он полезен ."),
    ],
)
def test_sentences(text, expected):
    assert split(text) == expected


@pytest.mark.parametrize(
    "editions",
    [
        (
            "“Go.” He went.",
            '"Go." He went.',
            "``Go.'' He went.",
            "‘Go.’ He went.",
            "«Go.» He went.",
            "‘‘Go.’’ He went.",
        ),
        ("Да — нет", "Да - нет", "Да -- нет", "Да–нет", "Да\u00a0— нет"),
        ("А… так. … Да", "А... так. ... Да", "А… так . . . Да"),
        (
            "большой ёж",
            "бо\u0301льшой еж",
            "бóльшой ё\u0301ж",
            "бoльшoй ëж",
            unicodedata.normalize("NFD", "большой ёж"),
        ),
        ("кто-то пришел", "кто\u2011то при\u00adшел", "кто-\nто при\u00ad\nшел", "кто-\u00adто при\u200bшел"),
        ("если-б", "если-\nб"),
    ],
    ids=["quotes", "dashes", "ellipses", "letters", "hyphens", "short tail"],
)
def test_typography_never_reaches_a_model(editions):
    assert len(set(map(split, editions))) == 1


def test_latin_words_keep_their_letters_and_accents():
    assert split("Это cafe\u0301 и SMS-сообщение, a не poem") == "Это café и SMS-сообщение , a не poem"


def test_a_text_with_no_punctuation_is_cut_at_the_limit():
    tokens = tokenize("word " * (2 * MAX_SENTENCE_TOKENS + 1))
    assert list(map(len, tokens.sentences())) == [MAX_SENTENCE_TOKENS, MAX_SENTENCE_TOKENS, 1]


def test_a_long_text_is_composed_across_block_borders():
    text = "мой ёж " * 1000
    assert normalized("NFC", unicodedata.normalize("NFD", text)) == text


def test_marks_are_not_counted_as_words():
    assert tokenize("Раз, 2 — три…").word_count() == 3
