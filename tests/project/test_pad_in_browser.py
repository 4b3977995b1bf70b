"""The pad in a real Chromium: the one that BPEKATA_BROWSER names, or else one on PATH."""

import os
import random
import re
import shutil
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from filelock import FileLock

from answers import FUNCTIONS, with_mistakes
from bpekata.checks.prose import random_words
from bpekata.course.catalogue import find
from pad_server import PadServer

playwright = pytest.importorskip(
    "playwright.sync_api", reason="the pad's browser tests need: sh scripts/setup.sh browser"
)
expect = playwright.expect
pytestmark = pytest.mark.exhaustive

MARKUP = "<img src=x onerror=alert(1)>"
PATIENCE = 40_000  # milliseconds


@pytest.fixture(scope="module")
def browser():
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


@pytest.fixture
def new_tab(browser, pad):
    """Give a function that opens a tab. No script may fail, and nothing may come from elsewhere."""
    problems = []
    with closing(browser.new_context(viewport={"width": 1280, "height": 720})) as context:
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda event: problems.append(event.error))
        context.on("request", lambda r: r.url.startswith(pad.origin) or problems.append(r.url))
        assert context.request.get(pad.link).ok
        yield lambda path: Tab(context.new_page(), pad).open(path)
    assert problems == []


def stored(workspace):
    """Return the text of kata 1's file, and of its kept copies."""
    copies = sorted(workspace.state.glob("attempts/k01/*.py"))
    return [file.read_text("utf-8") for file in [workspace.file(find(1)), *copies]]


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
    tab.press("Restore attempt 1")
    tab.sees("Every test passes")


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
    tab.page.get_by_role("slider").press("Home")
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
    tab.press("b and a")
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


def test_every_screen_fits_half_a_laptop_and_labels_its_controls(new_tab, pad):
    tab = new_tab("/")
    tab.page.set_viewport_size({"width": 640, "height": 720})
    screens = ["/", "/kata/1", "/versions/kata/1", "/learn", "/quiz", "/bench", "/mock"]
    for path in [*screens, "an open mock"]:
        if not path.startswith("/"):
            tab.press("Start the clock")
            tab.is_saved()
        else:
            tab.open(path)
        expect(tab.page.locator(".working:not(:empty)")).to_have_count(0)
        assert tab.page.locator("main").evaluate("main => main.scrollWidth <= main.clientWidth")
        tree = tab.page.locator("body").aria_snapshot()
        unnamed = (
            r"(?m)- (?:button|link|textbox|slider|checkbox|radio|combobox|spinbutton)\b(?! \")"
        )
        assert not re.findall(unnamed, tree), path


def test_a_browser_without_the_link_or_on_another_origin_is_refused(
    browser, new_tab, pad, workspace
):
    with closing(browser.new_context()) as stranger:
        assert stranger.new_page().goto(pad.origin).status == 403

    # A second pad stands for any other local server, and one that has learnt the root.
    page, address = new_tab("/learn").page, f"{pad.origin}{pad.root}/file/kata/1"
    assert page.goto(address).status == 200
    with closing(PadServer(workspace.root)) as other, closing(browser.new_context()) as owner:
        owner.add_cookies(page.context.cookies())
        page = owner.new_page()
        assert page.goto(other.origin).status == 403
        with page.expect_response(address) as attempt:
            page.evaluate("address => { location = address }", address)
        assert attempt.value.status == 403


@pytest.fixture
def other_server(pad):
    """A server on another port. Its page links to the pad, and `heard` has all that it was sent."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.heard.append(f"{self.path} {self.headers}")
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.send_header("Set-Cookie", f"bpekata-{pad.port}=from-an-earlier-release")
            self.end_headers()
            self.wfile.write(f'<a href="{pad.link}">the pad</a>'.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.heard = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"], ids=["same site", "another site"])
def test_the_link_works_from_a_web_page_and_no_other_port_hears_a_secret(
    browser, pad, other_server, host
):
    port = other_server.server_port
    with closing(browser.new_context()) as context:
        tab = Tab(context.new_page(), pad)
        tab.page.goto(f"http://{host}:{port}")
        tab.page.get_by_role("link").click()
        tab.sees("Start here")
        tab.page.reload()
        tab.sees("Start here")
        tab.page.evaluate("address => { location = address }", f"http://127.0.0.1:{port}/from-pad")
        tab.page.wait_for_url("**/from-pad")
    heard = "".join(other_server.heard)
    assert "/from-pad" in heard
    assert pad.root[1:] not in heard
    assert pad.cookie.partition("=")[2] not in heard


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
