"""The main path through each screen."""

import re

import pytest

from answers import FUNCTIONS, with_mistakes
from bpekata.checks.prose import random_words
from pad_tab import MARKUP, expect

pytestmark = pytest.mark.exhaustive


def test_a_kata_from_a_mistake_to_a_pass_and_a_reset(new_tab):
    tab = new_tab("/")
    tab.sees("Start here")
    tab.page.get_by_role("link", name="Learn merges until").click()
    tab.write(with_mistakes("tie-joined"))
    tab.sees("You break ties on the joined string")
    expect(tab.page.locator("tr.wrong")).to_contain_text("(a,b)×2 (aa,a)×2")
    tab.press("Hint")
    tab.sees("Python compares tuples")
    tab.press("Find my bug")
    expect(tab.page.locator(".located")).to_contain_text("p[0] + p[1]")
    tab.write(FUNCTIONS)
    tab.page.keyboard.press("ControlOrMeta+s")
    for words in ["Every test passes", "Why it works", "The reference"]:
        tab.sees(words)
    tab.page.get_by_text("Start again").click()
    tab.press("Reset to the stub")
    tab.sees("Not started")
    tab.page.get_by_text(re.compile("Attempt 1.*passed.*before a reset")).click()
    tab.sees("+def train")
    tab.press("Restore attempt 1")
    tab.sees("Every test passes")


def test_a_mock_survives_a_restart_and_is_played_back(new_tab, pad, cli):
    tab = new_tab("/mock")
    tab.page.get_by_role("radio", name=re.compile("^onsite")).check()
    tab.page.get_by_text("Options").click()
    tab.page.get_by_label("house rules").check()
    tab.press("Start the clock")
    tab.is_saved()
    say = tab.page.get_by_label("Say something")
    say.fill("Who wins a tie?")
    say.press("Enter")
    tab.sees("The smallest pair wins")
    cli("mock", "ask", "Do overlapping pairs count?")
    tab.sees("Overlapping occurrences all count")
    tab.write(f"print({MARKUP!r})  # first try")
    tab.page.keyboard.press("ControlOrMeta+Enter")
    expect(tab.page.get_by_label("Output")).to_contain_text(MARKUP)

    say.fill("half a thought")
    clock = tab.page.get_by_role("timer")
    before = clock.inner_text()
    pad.close()
    pad.start()
    tab.page.goto(pad.link)
    tab.open("/mock").sees("The smallest pair wins")
    expect(say).to_have_value("half a thought")
    assert "40:00" < clock.inner_text() < before

    tab.write(FUNCTIONS)
    tab.press("Submit")
    tab.sees("waiting for your answer")
    say.fill("O(n*m)")
    say.press("Enter")
    expect(say).to_have_value("")
    tab.sees("each of m rounds")
    say.fill("I would keep the counts in a heap")
    say.press("Enter")
    tab.page.get_by_label("from a heap").check()
    tab.press("Done")
    expect(tab.page.get_by_role("checkbox")).to_have_count(0)
    tab.press("Finish")
    tab.sees("passes every part")
    code = tab.page.get_by_label("Your code at this moment")
    expect(code).to_contain_text("NotImplementedError")
    tab.press("Play")
    expect(code).to_contain_text("first try")
    expect(code).to_contain_text("def count_pairs")


def test_learning_steps_both_ways_in_every_view(new_tab):
    tab = new_tab("/learn")
    page, view = tab.page, tab.page.locator("#view")
    page.get_by_label("Any text").fill("abababa")
    tab.sees("2 pairs have a count of 3")
    page.get_by_label("Let me guess").check()
    view.get_by_role("button", name="b and a").click()
    tab.sees("tied at 3")
    page.get_by_role("heading", name="Round 1 of 2").click()
    page.keyboard.press("ArrowRight")
    tab.sees("Round 2 of 2")
    page.get_by_label("Try a text").check()
    page.get_by_label("Type a text").fill("ababz")
    expect(view.locator(".token")).to_have_text(["abab", "z"])
    page.get_by_label("A word's tree").check()
    page.get_by_label("Type a word").fill("abab")
    expect(view.locator(".halves")).to_have_count(3)
    tab.press("Back one")
    expect(view.locator(".halves")).to_have_count(2)
    page.get_by_label("Links and heap").check()
    tab.sees("stale, now 0")
    page.get_by_label("A real model").check()
    tab.sees("from a vocab of 4,096")
    page.get_by_text("The five rules").click()
    page.locator("#rule-ties").select_option("largest-pair")
    expect(page.locator("#stage .tokens .token")).to_have_text(["a", "ba", "ba", "ba"])
    tab.sees("first differ in round 1")
    tab.press("Go back to the house rules")
    tab.lacks("under the house rules")
    page.reload()
    expect(page.get_by_label("Any text")).to_have_value("abababa")


def test_the_quiz_can_be_taken_by_keyboard(new_tab):
    tab = new_tab("/quiz")
    for number in range(1, 6):
        tab.sees(f"Question {number} of 5")
        if tab.page.get_by_label("Your answer").count():
            tab.page.get_by_role("button", name="Skip").press("Enter")
        else:
            expect(tab.page.get_by_role("button", name="Show the key points")).to_be_focused()
            tab.page.keyboard.press("Enter")
            tab.sees("Which of these key points")
            for _ in tab.page.get_by_role("checkbox").all():
                tab.page.keyboard.press("Space")
                tab.page.keyboard.press("Tab")
            tab.page.keyboard.press("Enter")
            tab.sees("That went well")
        if number < 5:
            expect(tab.page.get_by_role("button", name="Next question")).to_be_focused()
            tab.page.keyboard.press("Enter")
    tab.sees("of 5 went well")


def test_the_bench_draws_as_it_measures_and_can_be_stopped(new_tab, workspace, write):
    write(4)
    (workspace.root / "words.txt").write_text(random_words(64_000), "utf-8")
    tab = new_tab("/bench")
    tab.page.get_by_label("Text file").fill("words.txt")
    tab.press("Run the bench")
    expect(tab.page.locator(".chart .own path").first).to_be_visible()
    tab.page.reload()
    tab.sees("Measuring")
    tab.press("Stop")
    tab.sees("Stopped")
    tab.sees("yours-k04")


def test_a_call_is_run_and_stepped_through_as_text(new_tab, write):
    write(1, "def same(x):\n    return x\n\ndef count_pairs(t):\n    y = same(t)\n    return {}\n")
    tab = new_tab("/kata/1")
    tab.page.get_by_label("Call", exact=True).fill(f"count_pairs([{MARKUP!r}, 'b'])")
    tab.press("Run")
    tab.sees(f"{{({MARKUP!r}, 'b'): 1}}")
    tab.press("Step through")
    tab.sees("Step 1 of 5: count_pairs is about to run line 5")
    tab.press("Over the call")
    tab.sees("Step 4 of 5: count_pairs is about to run line 6")
    tab.editor.press("ArrowLeft")  # This moves the cursor, and not the step.
    tab.press("Back one line")
    tab.sees("Step 3 of 5: same leaves at line 2")
    tab.editor.press("Enter")  # The steps no longer fit the code.
    expect(tab.page.get_by_text("Step 3 of 5")).to_be_hidden()
    assert not tab.dialogs


def test_stepping_opens_where_the_failing_call_goes_wrong(new_tab, write):
    write(4, with_mistakes("tie-joined"))
    tab = new_tab("/kata/4")
    tab.press("Step through")
    tab.sees("first step that is seen to be wrong")
    tab.sees("('a', 'b') is expected")
    tab.page.get_by_role("slider").press("Home")
    tab.press("Next round")
    step = tab.page.locator("#steps > :visible")
    expect(step.locator(".changed")).to_have_text("[('a', 'a')]")
    expect(step.locator(".tokens").first).to_have_text("aaabaaab")
