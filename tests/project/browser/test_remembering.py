"""Each screen survives a reload, Back and a second tab, and a double click acts once."""

import re

import pytest

from answers import FUNCTIONS, edited, with_mistakes
from bpekata.checks.prose import random_words
from bpekata.course.catalogue import find
from pad_tab import expect

pytestmark = pytest.mark.exhaustive


@pytest.fixture
def again(new_tab):
    """Give a function that yields a tab as it is, reloaded, returned to, and opened again."""

    def tabs(tab):
        yield tab
        tab.page.reload()
        yield tab
        address = tab.page.url.partition(tab.pad.root)[2]
        tab.open("/versions/kata/26").page.go_back()
        yield tab
        yield (second := new_tab(address))
        second.page.close()

    return tabs


def test_the_board(new_tab, again):
    tab = new_tab("/")
    tab.page.get_by_text("Plan for your own interview").click()
    tab.page.get_by_label("Days to go").fill("1")
    tab.page.get_by_label("The recruiter said").select_option("stream")
    tab.press_twice("Make the plan")
    for each in again(tab):
        each.sees("Sit the stream mock")


def test_a_katas_hints(new_tab, again, write):
    source = edited(FUNCTIONS, "range(len(tokens) - 1)", "range(len(tokens) - 2)")
    file = write(4, source)
    tab = new_tab("/kata/4")
    tab.press_twice("Hint")
    for each in again(tab):
        expect(each.page.locator(".hint")).to_contain_text(["Look in count_pairs"])
    tab.press_twice("Find my bug")
    for each in again(tab):
        expect(each.page.locator(".hint")).to_contain_text(["makes the tests pass"])
    file.write_text("\n" * 3 + source)
    tab.sees("Before your latest changes")
    tab.page.get_by_role("button", name="Line 7").click()
    expect(tab.page.locator(".located")).to_contain_text("- 2")
    file.write_text(edited(source, "- 2", "- 3"))
    tab.lacks("Before your latest changes")
    tab.press("Show answer")
    tab.sees("The reference")
    tab.page.get_by_text("Start again").click()
    tab.press_twice("Reset to the stub")
    for each in again(tab):
        each.sees("Not started")
        expect(each.page.locator(".hint, #explanation > *")).to_have_count(0)


def test_a_passed_kata_offers_no_answer_and_a_restore_blames_no_editor(new_tab, write):
    write(1)
    tab = new_tab("/kata/1")
    tab.sees("Every test passes")
    tab.lacks("Show answer")
    tab.page.get_by_text("Start again").click()
    tab.press("Reset to the stub")
    tab.sees("Not started")
    for key in ("#", "Backspace"):
        tab.editor.press(key)
        tab.is_saved()
    tab.page.get_by_text("Attempt 1:").click()
    tab.press_twice("Restore attempt 1")
    tab.sees("Every test passes")
    tab.lacks("Another editor")


def test_a_search_that_typing_stops_says_so(new_tab, write):
    write(4, edited(FUNCTIONS, "return merges", "return [pair for pair in merges if not pair]"))
    tab = new_tab("/kata/4")
    tab.press("Find my bug")
    tab.sees("Searching")
    tab.editor.press("Enter")
    tab.sees("The search was stopped")
    tab.is_saved()
    tab.page.locator("#locate").press("Enter")  # A click so soon would be half of a double click.
    expect(tab.page.locator(".hint")).to_have_count(1, timeout=60_000)
    tab.lacks("The search was stopped")


def test_the_versions(new_tab, again, pad, workspace):
    for text in ("one = 1", "two = 2"):
        pad.save("kata/1", text)
    tab = new_tab("/versions/kata/1")
    tab.page.get_by_role("option", name=re.compile("^2 ")).click()
    for each in again(tab):
        each.sees("one = 1")
    tab.press_twice("Bring this version back")
    expect(tab.editor).to_have_text("one = 1")
    assert workspace.file(find(1)).read_text() == "one = 1"


def test_a_mock_and_its_playback(new_tab, again):
    tab, left_open = new_tab("/mock"), new_tab("/mock")
    tab.page.get_by_role("radio", name=re.compile("^screen")).check()
    tab.press_twice("Start the clock")
    tab.is_saved()
    left_open.press("Start the clock")
    left_open.sees("screen mock is still open")
    tab.page.get_by_label("Say something").fill("Who wins a tie?")
    tab.press_twice("Ask")
    for each in again(tab):
        expect(each.page.locator(".candidate")).to_contain_text(["Who wins a tie?"])
        expect(each.page.locator(".candidate")).to_have_count(1)
    tab.write(with_mistakes("tie-joined"))
    tab.page.get_by_label("Your own input").fill("train('aaabaaab', 2)")
    tab.press("Step through")
    tab.sees("Step 1 of")
    tab.lacks("Reference")
    tab.press_twice("Finish")
    tab.sees("Debrief")
    tab.page.get_by_role("slider").press("End")
    for each in again(tab):
        expect(each.page.get_by_label("Your code at this moment")).to_contain_text("def train")


def test_learning(new_tab, again):
    tab = new_tab("/learn")
    tab.page.get_by_label("Let me guess").check()
    tab.page.locator("#guess-1").dblclick(delay=200)
    tab.sees("Round 1 of")
    tab.page.get_by_label("Try a text").check()
    tab.page.keyboard.press("ArrowRight")
    tab.page.get_by_label("The tokens of the text").click()
    tab.page.keyboard.press("ArrowRight")
    for each in again(tab):
        each.sees("Round 3 of")
        each.sees("after 3 merges")
    tab.page.get_by_label("The tokens of the text").focus()
    tab.page.locator("#play").dispatch_event("click")
    tab.sees("Round 5 of")
    expect(tab.page.get_by_label("The tokens of the text")).to_be_focused()
    tab.page.get_by_label("Any text").fill("a" * 4800)
    for each in again(tab):
        each.sees("4,000 characters")
        expect(each.page.locator("#stage")).to_be_hidden()


def test_the_quiz(new_tab, again):
    tab = new_tab("/quiz")
    tab.page.get_by_label("Your answer").fill("half an answer")
    for each in again(tab):
        expect(each.page.get_by_label("Your answer")).to_have_value("half an answer")
    tab.press_twice("Skip")
    for each in again(tab):
        each.sees("come back tomorrow")
        each.sees("Question 1 of 5")
    for number in range(2, 6):
        tab.page.get_by_role("button", name="Next question").press("Enter")
        tab.sees(f"Question {number} of 5")
        if not tab.page.get_by_label("Your answer").count():
            break
        tab.page.get_by_role("button", name="Skip").press("Enter")
    tab.page.get_by_role("button", name="Show the key points").press("Enter")
    tab.page.get_by_role("checkbox").first.press("Enter")
    for each in again(tab):
        expect(each.page.get_by_role("checkbox").first).to_be_checked()


def test_the_bench(new_tab, again, workspace, write):
    write(4, with_mistakes("tie-joined"))
    (workspace.root / "words.txt").write_text(random_words(64_000), "utf-8")
    tab = new_tab("/bench")
    tab.page.get_by_label("Text file").fill("words.txt")
    tab.page.get_by_label("Seconds").fill("150")
    tab.page.get_by_role("button", name="Run the bench").dblclick(delay=200)
    for each in again(tab):
        each.sees("Measuring")
        expect(each.page.get_by_label("Seconds")).to_have_value("150")
    tab.sees("kata 4 is left out")
    tab.press_twice("Stop")
    tab.sees("Stopped")
