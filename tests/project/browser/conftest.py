"""The pad in a real Chromium: the one that BPEKATA_BROWSER names, or else one on PATH."""

import os
import shutil
from contextlib import closing

import pytest

from pad_server import PadServer


@pytest.fixture(scope="module")
def browser():
    from pad_tab import PATIENCE, expect, playwright  # This skips the test without Playwright.

    on_path = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    if not (path := os.environ.get("BPEKATA_BROWSER") or next(filter(None, on_path), None)):
        pytest.skip("the pad's browser tests need chromium on PATH, or BPEKATA_BROWSER")
    expect.set_options(timeout=PATIENCE)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def pad(workspace):
    with closing(PadServer(workspace.root)) as server:
        yield server


@pytest.fixture
def new_tab(browser, pad):
    """Give a function that opens a tab. No script may fail, and nothing may come from elsewhere."""
    from pad_tab import PATIENCE, Tab

    problems = []
    with closing(browser.new_context(viewport={"width": 1280, "height": 720})) as context:
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda event: problems.append(event.error))
        context.on("request", lambda r: r.url.startswith(pad.origin) or problems.append(r.url))
        assert context.request.get(pad.link).ok
        yield lambda path: Tab(context.new_page(), pad).open(path)
    assert problems == []
