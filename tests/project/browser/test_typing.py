"""Nothing that is typed in the pad is changed or lost."""

import random
import re

import pytest
from filelock import FileLock

from bpekata.course.catalogue import find
from pad_tab import expect

pytestmark = pytest.mark.exhaustive


def stored(workspace):
    """Return the text of kata 1's file, and of its kept copies."""
    copies = sorted(workspace.state.glob("attempts/k01/*.py"))
    return [file.read_text("utf-8") for file in [workspace.file(find(1)), *copies]]


def test_the_editor_indents_and_can_be_left_by_keyboard(new_tab, workspace):
    tab = new_tab("/kata/1")
    tab.write("def f():")
    tab.page.keyboard.type("\nif f:\nreturn 1\n\nelse:")
    tab.page.keyboard.press("Tab")
    tab.page.keyboard.type("# 😀")
    tab.is_saved()
    assert stored(workspace) == ["def f():\n    if f:\n        return 1\n\n        else:   # 😀"]
    tab.page.keyboard.press("Escape")
    tab.page.keyboard.press("Tab")
    expect(tab.page.get_by_label("Call", exact=True)).to_be_focused()


def test_a_reference_typed_key_by_key_is_what_the_file_holds(new_tab, workspace):
    tab, code = new_tab("/kata/1"), find(4).solution.read_text("utf-8")
    tab.editor.press("ControlOrMeta+a")
    tab.type_lines(code)
    tab.is_saved()
    assert stored(workspace) == [code]


def test_nothing_is_completed_or_closed_however_long_one_waits(new_tab, workspace):
    tab, lines = new_tab("/kata/1"), ["out = outer", "break", "continue", "return out", "f(['\""]
    tab.editor.press("ControlOrMeta+a")
    for line in lines:
        tab.page.keyboard.type(line)
        tab.is_saved()
        expect(tab.page.locator(".cm-tooltip")).to_have_count(0)
        tab.page.keyboard.press("Enter")
    tab.is_saved()
    assert stored(workspace) == ["\n".join(lines) + "\n"]


def test_a_text_that_cannot_be_stored_names_its_cause_and_survives_a_reload(new_tab, workspace):
    tab = new_tab("/kata/1")
    tab.write("# coding: rot13\nx = 1")
    tab.sees("cannot be stored as `# coding: rot13` asks")
    tab.page.reload()
    expect(tab.editor).to_contain_text("x = 1")
    tab.editor.press("ControlOrMeta+Home")
    tab.editor.press("ControlOrMeta+Shift+K")
    tab.is_saved()
    assert stored(workspace) == ["x = 1"]
    expect(tab.page.get_by_text("could not be saved")).to_have_count(0)


def test_a_hanging_answer_freezes_nothing(new_tab):
    tab = new_tab("/kata/1")
    tab.write("def count_pairs(tokens):\n    while True:\n        pass\n")
    tab.press("Check")
    tab.sees("Checking")
    new_tab("/learn").sees("Before training")
    tab.sees("This loop never ends")
    tab.write(find(1).solution.read_text("utf-8"))
    tab.sees("Every test passes")


def test_typing_survives_a_reload_and_a_closed_tab(new_tab, workspace):
    tab = new_tab("/kata/1")
    tab.cut_off()
    tab.write("one = 1")
    tab.sees("Not saved yet")
    tab.page.reload()
    tab.sees("cannot be reached")
    tab.page.unroute_all()
    expect(tab.editor).to_have_text("one = 1")
    tab.cut_off()
    tab.write("two = 2")
    tab.page.close()
    expect(new_tab("/kata/1").editor).to_have_text("two = 2")
    assert stored(workspace) == ["two = 2"]


def test_typing_survives_a_dropped_connection_and_a_restart(new_tab, pad, workspace):
    tab = new_tab("/kata/1")
    tab.is_saved()
    tab.page.context.set_offline(True)
    tab.write("one = 1")
    tab.sees("cannot be reached")
    tab.page.context.set_offline(False)
    tab.is_saved()
    assert stored(workspace) == ["one = 1"]
    pad.close()
    tab.write("two = 2")
    pad.start()
    tab.sees("Open the new link")
    tab.page.context.new_page().goto(pad.link)
    tab.is_saved()
    assert stored(workspace) == ["two = 2"]
    tab.page.reload()
    expect(tab.editor).to_have_text("two = 2")


def test_the_page_asks_before_it_is_left_only_if_its_text_cannot_be_saved(new_tab, workspace):
    tab = new_tab("/kata/1")
    tab.write("one = 1")
    tab.page.get_by_label("Next kata").click()
    tab.sees("k02_best_pair.py")
    assert (tab.dialogs, stored(workspace)) == ([], ["one = 1"])
    tab.cut_off()
    tab.write("two = 2")
    tab.page.get_by_label("Next kata").click()
    tab.sees("k03_merge_pair.py")
    assert tab.dialogs == ["beforeunload"]


def test_a_conflict_between_two_tabs_keeps_both(new_tab, workspace):
    first, second = new_tab("/kata/1"), new_tab("/kata/1")
    first.cut_off()
    first.write("first = 1")
    second.write("second = 2")
    second.is_saved()
    first.page.unroute_all()
    first.sees("Both versions are kept")
    assert stored(workspace) == ["first = 1", "second = 2"]
    expect(second.editor).to_have_text("first = 1")
    first.press("Use the other version")
    first.sees("The code that it replaced is kept as attempt 2")
    assert stored(workspace) == ["second = 2", "second = 2", "first = 1"]


def test_another_editors_save_is_shown_and_graded_and_loses_nothing(new_tab, workspace, write):
    tab = new_tab("/kata/1")
    tab.write("mine = 1")
    tab.is_saved()
    write(1)
    tab.sees("Another editor changed the file")
    tab.sees("Every test passes")
    assert stored(workspace)[1:] == ["mine = 1"]


def test_undo_leaves_another_editors_work_alone(new_tab, workspace, write):
    tab = new_tab("/kata/1")
    tab.write("mine = 1")
    tab.is_saved()
    write(1, "theirs = 2")
    expect(tab.editor).to_have_text("theirs = 2")
    tab.editor.press("End")
    tab.page.keyboard.type("0")
    for _ in range(3):
        tab.editor.press("ControlOrMeta+z")
    expect(tab.editor).to_have_text("theirs = 2")


def test_text_that_never_reached_the_file_can_be_brought_back(new_tab, workspace):
    tab = new_tab("/kata/1")
    tab.cut_off()
    tab.write("one = 1")
    tab.write("two = 2")
    tab.page.close()
    tab = new_tab("/versions/kata/1")
    tab.page.get_by_role("option", name="typed, not saved").click()
    expect(tab.page.get_by_label("The code of this version")).to_have_text("one = 1")
    tab.press("Bring this version back")
    expect(tab.editor).to_have_text("one = 1")
    assert stored(workspace) == ["one = 1", "two = 2"]


class Wanderer:
    """Does to one file all that a learner might, and notes every text that there has been."""

    def __init__(self, new_tab, pad, page, file, seed):
        self.new_tab, self.pad, self.page, self.file = new_tab, pad, page, file
        self.random, self.texts = random.Random(seed), []
        self.tabs, self.is_serving = [], True
        self.open_a_tab()

    def take_a_step(self):
        steps = [self.type, self.type, self.undo, self.save_elsewhere, self.stop_or_start]
        if self.is_serving:
            steps += [self.type, self.reload, self.open_a_tab, self.settle]
        self.random.choice(steps)()

    def type(self):
        self.texts.append(f"typed_{len(self.texts)}")
        self.random.choice(self.tabs).write(self.texts[-1])

    def undo(self):
        self.random.choice(self.tabs).editor.press("ControlOrMeta+z")

    def save_elsewhere(self):
        # The pad cannot know of a save that is replaced before it has looked.
        if self.is_serving:
            with FileLock(self.pad.folder / ".bpekata" / "documents.lock"):
                self.texts.append(f"elsewhere_{len(self.texts)}")
                self.file.write_text(self.texts[-1])
            self.pad.request(self.tabs[0].page.locator("#editor").get_attribute("data-file"))
        elif not self.file.read_text().startswith("elsewhere"):
            self.texts.append(f"elsewhere_{len(self.texts)}")
            self.file.write_text(self.texts[-1])

    def reload(self):
        self.random.choice(self.tabs).page.reload()

    def open_a_tab(self):
        self.tabs.append(self.new_tab(self.page))
        expect(self.tabs[-1].editor).to_be_visible()
        if len(self.tabs) > 2:
            self.tabs.pop(0).page.close()

    def stop_or_start(self):
        if self.is_serving:
            for tab in self.tabs:
                expect(tab.editor).to_be_visible()
            self.pad.close()
        else:
            self.pad.start()
            self.tabs[0].page.context.request.get(self.pad.link)  # This gets the new cookie.
            self.open_a_tab()
            for tab in self.tabs:
                expect(tab.page).to_have_url(re.compile(self.pad.root))
        self.is_serving = not self.is_serving

    def settle(self):
        for tab in self.tabs:
            tab.is_saved()


@pytest.mark.parametrize(("kind", "seed"), [("kata", 1), ("mock", 2)])
def test_every_text_is_among_the_versions_after_any_steps(new_tab, pad, workspace, kind, seed):
    name, page, file = "1", "/kata/1", workspace.file(find(1))
    if kind == "mock":
        pad.request("/mock", {"round": "onsite"})
        [file] = workspace.root.glob("mocks/*/tokenizer.py")
        name, page = file.parent.name, "/mock"
    wanderer = Wanderer(new_tab, pad, page, file, seed)
    for _ in range(25):
        wanderer.take_a_step()
    if not wanderer.is_serving:
        wanderer.stop_or_start()
    wanderer.open_a_tab()
    wanderer.settle()

    url = f"/versions/{kind}/{name}"
    numbers = re.findall(r'value="(\d+)"', pad.request(f"{url}/list", {}).text)
    shown = "".join(pad.request(f"{url}/show", {"number": each}).text for each in numbers)
    assert set(wanderer.texts) <= set(re.findall(r"\w+", shown))
