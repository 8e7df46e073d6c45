from pathlib import Path

import pytest

from stylo_tf.anonymization.engine.changes import Revision, make_change
from stylo_tf.anonymization.engine.edits import Replacement
from stylo_tf.reports.writer.marks import Mark, stretches
from stylo_tf.reports.writer.pages import _fallbacks
from tests.support.browser import MARKUP, chromium_page, clipboard, fits


def test_overlapping_marks_and_deletions_cut_the_text():
    marks = [Mark(0, 3, "a", ""), Mark(2, 5, "b", ""), Mark(5, 5, "gap", ""), Mark(6, 6, "end", "")]
    pieces = [(text, [mark.key for mark in over]) for text, over in stretches("абвгде", marks)]
    assert pieces == [("аб", ["a"]), ("в", ["a", "b"]), ("гд", ["b"]), ("", ["gap"]), ("е", []), ("", ["end"])]


def test_a_rejected_draft_keeps_the_corrections_under_it():
    text = "Вообщем, всё."
    corrected = Revision(text, (make_change(text, "spelling", "", [Replacement(0, 7, "В общем")]),))
    [draft] = corrected.overridden([make_change(text, "draft", "", [Replacement(0, 13, "Это конец.")])]).changes
    assert _fallbacks(text, draft) == ["В общем, всё."]


@pytest.mark.slow
def test_offline_pages_in_a_browser(cli, tmp_path, post):
    original, source = f"{post}\n{MARKUP}\n", tmp_path / "in.txt"
    source.write_text(original, encoding="utf-8")
    draft = Path(__file__).parents[2] / "examples" / "post-draft.txt"
    rewritten = cli("anonymize", source, "--draft", draft, "--report", tmp_path / "review.html").out
    cli("audit", source, source, "--language=ru", "--report", tmp_path / "audit.html")
    cli("profile", source, "--report", tmp_path / "profile.html")
    with chromium_page(offline=True) as page:
        for name in ("audit", "profile", "review"):
            page.goto((tmp_path / f"{name}.html").as_uri())
            assert page.locator(".judgement").count() == 2
            assert "Строителей" in page.inner_text(".findings")
            assert not page.locator("table").first.is_visible()
            page.press("summary", "Enter")
            assert page.locator("table").first.is_visible()
            assert fits(page) and page.locator("img").count() == 0
        result, first = page.locator("textarea"), page.locator(".edit[data-family=draft]").first
        assert result.input_value() == rewritten
        first.click()
        chosen = result.input_value()
        assert chosen not in (rewritten, original) and not chosen.startswith("Ну вот")
        page.reload()
        page.click(".copy")
        assert clipboard(page) == chosen
        first.press("Space")
        assert result.input_value() == rewritten
        page.click(".reject-all")
        assert result.input_value() == original
