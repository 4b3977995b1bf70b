"""One tab of the pad in Chromium, as a test drives it."""

import pytest

playwright = pytest.importorskip(
    "playwright.sync_api", reason="the pad's browser tests need: sh scripts/setup.sh browser"
)
expect = playwright.expect

MARKUP = "<img src=x onerror=alert(1)>"
PATIENCE = 40_000  # milliseconds


class Tab:
    def __init__(self, page, pad):
        self.page, self.pad, self.editor = page, pad, page.get_by_label("Your code", exact=True)
        self.dialogs = []
        page.on("dialog", lambda dialog: (self.dialogs.append(dialog.type), dialog.accept()))

    def open(self, path):
        self.page.goto(self.pad.origin + self.pad.root + path)
        return self

    def sees(self, words):
        expect(self.page.get_by_text(words).filter(visible=True).first).to_be_visible()

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click()

    def lacks(self, words):
        expect(self.page.get_by_text(words).filter(visible=True)).to_have_count(0)

    def press_twice(self, name):
        self.page.get_by_role("button", name=name).first.dblclick(delay=40)

    def write(self, code):
        """Replace all the code."""
        self.editor.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def type_lines(self, code):
        """Type code key by key, and correct each new line's indentation as a person would."""
        keyboard = self.page.keyboard
        for number, line in enumerate(code.split("\n")):
            if number:
                keyboard.press("Enter")
                keyboard.press("Shift+Home")
                keyboard.press("Delete")
            keyboard.type(line)

    def is_saved(self):
        expect(self.page.locator("#save-status")).to_have_text("Saved")

    def cut_off(self):
        self.is_saved()
        self.page.route("**/file/**", lambda route: route.abort())
