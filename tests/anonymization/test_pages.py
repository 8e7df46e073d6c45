import shutil

import pytest


@pytest.mark.slow
def test_review_page_in_a_browser(cli, tmp_path, post):
    sync_api = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or pytest.skip("needs chromium on PATH")
    hostile = "</script><img src=x onerror='document.title=1'>"
    original = post.replace("ё", "е") + f"\n{hostile}\n"
    (tmp_path / "in.txt").write_text(original, encoding="utf-8")
    rewritten = cli("anonymize", tmp_path / "in.txt", "--report", tmp_path / "review.html").out
    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])
        page = browser.new_context(permissions=["clipboard-read", "clipboard-write"], offline=True).new_page()
        page.goto((tmp_path / "review.html").as_uri())
        result = page.locator("textarea")
        assert (result.input_value(), page.locator("img").count()) == (rewritten, 0)
        first = page.locator(".edit:not(.habit)").first
        first.click()
        assert result.input_value() not in (rewritten, original)
        page.click(".copy")
        assert page.evaluate("navigator.clipboard.readText()") == result.input_value()
        first.press("Space")
        assert result.input_value() == rewritten
        page.click(".reject-all")
        assert result.input_value() == original
