"""A short path through each screen in Firefox and in WebKit, with their own drivers.

A browser that is missing is skipped, unless BPEKATA_OTHER_BROWSERS names it.
"""

import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest

from answers import with_mistakes
from bpekata.course.catalogue import find

webdriver = pytest.importorskip("selenium.webdriver")
ui = pytest.importorskip("selenium.webdriver.support.ui")
exceptions = pytest.importorskip("selenium.common.exceptions")
pytestmark = pytest.mark.exhaustive

ENTER = webdriver.Keys.ENTER
PROGRAMS = {"firefox": ["geckodriver"], "webkit": ["WebKitWebDriver", "Xvfb"]}


def firefox(stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit(stack):
    """WebKitGTK has no headless mode, so it gets a virtual screen."""
    screen = stack.enter_context(
        subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE)
    )
    stack.callback(screen.terminate)
    environment = os.environ | {"DISPLAY": f":{int(screen.stdout.readline())}"}
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture(params=[firefox, webkit])
def driver(request):
    name = request.param.__name__
    missing = [each for each in PROGRAMS[name] if not shutil.which(each)]
    if missing and name not in os.environ.get("BPEKATA_OTHER_BROWSERS", ""):
        pytest.skip(f"the pad's test in {name} needs {' and '.join(missing)} on PATH")
    with ExitStack() as stack:
        driver = stack.enter_context(request.param(stack))
        driver.set_window_size(1280, 800)
        yield driver


def test_each_screen(driver, pad, workspace, write):
    def find_on_page(path, then=lambda _: None):
        """Try until it works, since a page may still be opening."""
        waiting = ui.WebDriverWait(driver, 40, 0.1, [exceptions.WebDriverException])
        waiting.until(lambda _: [then(driver.find_element("xpath", path))], path)

    def sees(words):
        find_on_page(f"//main[contains(normalize-space(), '{words}')]")

    def press(words):
        controls = "(//main//button | //main//a | //nav/a)"
        find_on_page(f"{controls}[starts-with(normalize-space(), '{words}')]", lambda e: e.click())

    def type_into(label, keys):
        find_on_page(f"//*[starts-with(@aria-label, '{label}')]", lambda element: element.click())
        webdriver.ActionChains(driver).send_keys(keys).perform()

    write(4, with_mistakes("tie-joined"))
    write(1, "#")
    driver.get(pad.link)
    press("Open kata")
    type_into("Your code", f"{ENTER}def count_pairs(tokens):{ENTER}return 1")
    sees("gave a value of type int")
    assert workspace.file(find(1)).read_text() == "#\ndef count_pairs(tokens):\n    return 1"
    press("Versions")
    sees("saved in the pad")

    driver.get(f"{pad.origin}{pad.root}/kata/4")
    press("Hint")
    sees("Python compares tuples")
    driver.refresh()
    sees("Python compares tuples")
    press("Step through")
    sees("first step that is seen to be wrong")

    press("Learn")
    sees("Before training")
    press("Next")
    sees("Round 1 of")
    press("Quiz")
    press("Skip")
    sees("come back tomorrow")
    driver.back()
    sees("Round 1 of")

    press("Mock")
    press("Start the clock")
    type_into("Say something", f"Who wins a tie?{ENTER}")
    find_on_page("//article[contains(@class, 'candidate')][contains(., 'Who wins a tie?')]")
    press("Finish")
    driver.switch_to.alert.accept()
    sees("Debrief")

    press("Bench")
    press("Run the bench")
    sees("Time grows like")
