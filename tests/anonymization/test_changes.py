from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from stylo_tf.anonymization.engine.changes import Revision, apply_changes, make_change
from stylo_tf.anonymization.engine.edits import Replacement


def change(text, old, new, family="habit"):
    start = text.index(old)
    return make_change(text, family, family, [Replacement(start, start + len(old), new)])


def test_a_later_change_gets_the_originals_offsets():
    first = Revision("ну вот он пришёл").then([change("ну вот он пришёл", "ну вот ", "")])
    second = first.then([change(first.text, "пришёл", "явился", "synonym")])
    assert second.text == "он явился"
    assert apply_changes(second.original, second.changes[1:]) == "ну вот он явился"


def test_a_change_of_a_changed_word_takes_the_earlier_one_in():
    first = Revision("он пришёл").then([change("он пришёл", "ё", "е")])
    [merged] = first.then([change(first.text, "пришел", "явился", "synonym")]).changes
    assert (merged.family, merged.before, merged.after) == ("synonym", "пришёл", "явился")
    assert apply_changes("он пришёл", merged.covers) == "он пришел"


def test_a_change_that_is_undone_is_not_listed():
    first = Revision("да!").then([change("да!", "!", ".")])
    assert first.then([change(first.text, ".", "!")]).changes == ()


def test_a_paragraph_displaces_only_the_changes_inside_it():
    text = "ещё раз\nещё два"
    ruled = Revision(text).then([make_change(text, "habit", "ё", [Replacement(at, at + 1, "е")]) for at in (2, 10)])
    drafted = ruled.overridden([change(text, "ещё два", "снова", "draft")])
    assert drafted.text == "еще раз\nснова"
    assert drafted.changes[1].covers == ruled.changes[1:]


@given(st.data())
def test_any_series_of_passes_comes_to_changes_that_do_not_overlap(data):
    revision = Revision("абвгдежзик")
    for _ in range(4):
        text = revision.text
        cuts = sorted(data.draw(st.lists(st.integers(0, len(text)), max_size=8)))
        spans = sorted(set(zip(cuts[::2], cuts[1::2], strict=False)))
        parts = [Replacement(*span, data.draw(st.text("xyz", max_size=3))) for span in spans]
        groups = [parts[::2], *([part] for part in parts[1::2])]
        later = [make_change(text, "family", "rule", group) for group in groups if group]
        revision = revision.then(later)
        assert revision.text == apply_changes(text, later)
        every = sorted(part for merged in revision.changes for part in merged.replacements)
        assert all(left.end <= right.start and left[:2] != right[:2] for left, right in pairwise(every))
