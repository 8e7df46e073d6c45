"""Chromium, for the tests of pages."""

import shutil
from contextlib import contextmanager

import pytest

MARKUP = "</textarea></script><img src=x onerror='document.title=1'> {{ 7 * 7 }} &amp;"


@contextmanager
def chromium_page(**context):
    """A page 375 px wide. An error in its script, or a breach of its security policy, fails the test."""
    sync_api = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or pytest.skip("needs chromium on PATH")
    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])
        permissions, viewport = ["clipboard-read", "clipboard-write"], {"width": 375, "height": 700}
        page = browser.new_context(permissions=permissions, viewport=viewport, **context).new_page()
        page.set_default_timeout(120_000)
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        yield page
        assert not errors


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")
