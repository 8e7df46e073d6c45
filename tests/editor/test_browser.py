from pathlib import Path

import pytest

from stylo_tf.editor import serving
from tests.support.browser import MARKUP, chromium_page, clipboard, fits

EXAMPLES = Path(__file__).parents[2] / "examples"


def settled(page):
    page.wait_for_selector("body[aria-busy=false] main:not([inert]) #status:empty", state="attached")
    assert fits(page) and page.locator("img").count() == 0
    assert page.text_content("#marks") == page.input_value("#text") or page.is_hidden("#text")
    return page.input_value("#text")


def press(page, selector, key="Enter"):
    page.locator(selector).first.press(key)
    return settled(page)


@pytest.mark.slow
def test_from_a_pasted_text_to_a_saved_one_by_keyboard():
    original = f"{MARKUP} 𝒳\n\n" + (EXAMPLES / "post.txt").read_text(encoding="utf-8")
    with serving() as served, chromium_page(locale="ru-RU") as page:
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(served.url)
        settled(page)
        page.fill("#original", original)
        page.reload()
        settled(page)
        assert page.input_value("#original") == original and page.inner_text("[data-do=rewrite]") == "Переписать"
        assert page.locator("textarea:not([spellcheck=false][autocomplete=off][translate=no])").count() == 0

        press(page, "#drafting summary")
        other = {"name": "<img src=x>.txt", "mimeType": "text/plain", "buffer": original[-900:].encode()}
        for field, file in (("draft", EXAMPLES / "post-draft.txt"), ("other", other)):
            with page.expect_file_chooser() as chooser:
                page.press(f"[data-upload={field}]", "Enter")
            chooser.value.set_files(file)
            settled(page)
        assert other["name"] in page.inner_text("#others")
        drafted = press(page, "[data-do=rewrite]")
        assert "onerror" in drafted and "Я хочу наконец" in drafted

        # The card at the caret offers the writer's own paragraph, and the rules' changes come with it.
        page.evaluate(
            "field => { field.focus(); field.selectionStart = field.selectionEnd = 100 }", page.query_selector("#text")
        )
        page.keyboard.press("Control+Enter")
        own_words = press(page, "#popup [data-do=draft]:not([data-choice])")
        assert "руки написать" in own_words and "Ну вот" not in own_words
        assert press(page, "#side details[open] [type=checkbox]", "Space") != own_words
        assert page.evaluate("document.activeElement.checked") is False
        assert press(page, "#text", "Control+z") == own_words
        assert press(page, "[data-do=undo]") == drafted

        press(page, "[data-onward]")
        press(page, "#side .card:has(mark:text('Игорь Павлович')) [data-mend]")
        page.keyboard.type("начальник")
        assert page.text_content("#marks") == page.input_value("#text")
        page.reload()
        mended = settled(page)
        assert mended == drafted.replace("Игорь Павлович", "начальник") and "Игорь" not in page.inner_text("#side")

        press(page, "[data-onward]")
        page.press("#copy", "Enter")
        with page.expect_download() as download:
            page.press("#save", "Enter")
        assert clipboard(page) == mended == Path(download.value.path()).read_text(encoding="utf-8")
        assert page.context.storage_state(indexed_db=True) == {"cookies": [], "origins": []}
        assert page.evaluate("sessionStorage.length") == 0
        assert all(url.startswith((served.url, "blob:")) for url in asked)

        page.once("dialog", lambda dialog: dialog.accept())
        page.press("#finish", "Enter")
        page.wait_for_selector("body > h1")
        assert served.finished.wait(10) and "начальник" not in page.content()
