from hypothesis import given, settings
from hypothesis import strategies as st

from stylo_tf.anonymization.drafts.records import ParagraphRecord
from stylo_tf.anonymization.engine.changes import Revision, make_change
from stylo_tf.anonymization.engine.edits import Replacement
from stylo_tf.editor.document import Document

TEXT = "Ну вот мой дом.\nТам тепло..."
FILLER = make_change(TEXT, "filler", "", [Replacement(0, 4, "В")])
SYNONYM = make_change(TEXT, "synonym", "", [Replacement(11, 14, "кров")])
ELLIPSIS = make_change(TEXT, "habit", "", [Replacement(26, 28, "")])
RULES = Revision(TEXT, (FILLER, SYNONYM, ELLIPSIS))
DRAFTED = RULES.overridden([make_change(TEXT, "draft", "", [Replacement(0, 15, "Здесь я живу.")])])
RECORD = ParagraphRecord(number=1, start=0, end=15, status="passed", chosen=None, others=(), refused=(), en="", ru="")


def test_changes_can_be_decided_after_typing_elsewhere():
    document = Document(RULES).retyped("Вот мой новый кров.\nТам тепло.").reject(FILLER)
    assert document.text == "Ну вот мой новый кров.\nТам тепло."
    assert document.accept(FILLER).reject(ELLIPSIS).text == "Вот мой новый кров.\nТам тепло..."


def test_what_was_typed_over_is_no_longer_offered():
    assert Document(RULES).retyped("Вот мой крой.\nТам тепло.").accepted == [FILLER, ELLIPSIS]
    assert Document(RULES).reject(SYNONYM).retyped("Вот мой дым.\nТам тепло.").restorable == []


def test_a_rejected_draft_gives_way_to_the_rules():
    document = Document(DRAFTED, (RECORD,)).retyped("Здесь мы живу.\nТам тепло.")
    assert document.reject(document.draft_in(RECORD)).text == RULES.text


def test_a_draft_cannot_bring_back_a_deleted_neighbour():
    document = Document(DRAFTED, (RECORD,)).retyped("Здесь я жм тепло.")
    assert document.draft_in(RECORD) is None
    assert not document.can_take(DRAFTED.changes[0])


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 6), st.text("ая .\n😀", max_size=4)), max_size=8))
def test_any_typing_and_deciding_keeps_the_marks_on_their_words(steps):
    document = Document(DRAFTED, (RECORD,))
    for start, length, typed in steps:
        text = document.text[:start] + typed + document.text[start + length :]
        document = document.retyped(text)
        assert document.text == text
        if length % 3 == 0 and document.accepted:
            document = document.reject(document.accepted[start % len(document.accepted)])
        for change in document.restorable:
            assert document.accept(change).reject(change).text == document.text
        for change, (first, last) in document.places(document.accepted):
            assert document.text[first:last] in [part.text for part in change.replacements]
