"""Every screen fits its window, keeps the focus in view, and passes axe-core."""

import pytest

from answers import with_mistakes
from pad_tab import expect

axe = pytest.importorskip("axe_playwright_python.sync_playwright")
pytestmark = pytest.mark.exhaustive

IS_IN_VIEW = """() => {
    const focused = document.activeElement;
    if (focused === document.body || focused.isContentEditable) return true;
    const box = focused.getBoundingClientRect();
    const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
    return [0.1, 0.5, 0.9].some((down) => [0.1, 0.5].some((across) => {
        const [x, y] = [box.left + across * box.width, top + down * (bottom - top)];
        return focused.contains(document.elementFromPoint(x, y));
    }));
}"""


def screens(tab):
    """Bring each screen up in turn, and yield its name."""
    tab.open("/").sees("Fix this next")
    yield "board"
    tab.open("/kata/4").press("Hint")
    tab.sees("Python compares tuples")
    yield "kata"
    tab.press("Step through")
    tab.sees("first step that is seen")
    yield "stepping"
    tab.open("/versions/kata/4").sees("def train")
    yield "versions"
    tab.open("/learn?round=3").sees("Round 3")
    yield "learn"
    for view, words in [("Links and heap", "Pop until"), ("A real model", "vocab of 4,096")]:
        tab.page.get_by_label(view).check()
        tab.sees(words)
        yield view
    for path in ("/quiz", "/bench", "/mock"):
        tab.open(path)
        yield path[1:]
    tab.press("Start the clock")
    tab.is_saved()
    yield "open mock"
    tab.press("Finish")
    tab.sees("Playback")
    yield "debrief"


# The second window is one of 1,280 by 720 pixels at 200% zoom.
@pytest.mark.parametrize(("width", "height", "theme"), [(1280, 720, "light"), (640, 360, "dark")])
def test_every_screen(new_tab, write, width, height, theme):
    write(4, with_mistakes("tie-joined"))
    tab = new_tab("/quiz")
    page = tab.page
    page.set_viewport_size({"width": width, "height": height})
    page.emulate_media(color_scheme=theme)
    for name in screens(tab):
        expect(page.locator("[aria-busy]")).to_have_count(0)
        assert page.locator("main").evaluate("main => main.scrollWidth <= main.clientWidth"), name
        found = axe.Axe().run(page).response["violations"]
        grave = [each for each in found if each["impact"] in ("serious", "critical")]
        assert not [(each["id"], each["nodes"][0]["html"]) for each in grave], name
        for _ in range(30):
            page.keyboard.press("Escape")
            page.keyboard.press("Tab")
            assert page.evaluate(IS_IN_VIEW), (
                name,
                page.evaluate("document.activeElement.outerHTML"),
            )
