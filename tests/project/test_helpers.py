"""An answer may import helpers from any ordinary place, and a verdict depends on all of them."""

import os
from pathlib import Path

import pytest

from answers import FUNCTIONS, edited, with_mistakes
from bpekata.app import locating
from bpekata.app.interview.finishing import finish
from bpekata.app.progress import Progress
from bpekata.app.session import Session
from bpekata.course.catalogue import find
from waiting import wait_until

WRONG = with_mistakes("negative-id-wraps")
ADD_TO_PATH = "import sys, pathlib\nsys.path.insert(0, str(pathlib.Path(__file__).parent / {!r}))\n"

# How kata 6 gets `decode`, the file that holds it, and any other files.
LAYOUTS = {
    "beside": ("from helper import decode", "kata/helper.py", {}),
    "in-a-folder": ("from .utils.pairs import decode", "kata/utils/pairs.py", {}),
    "by-full-name": ("from kata.utils.pairs import *", "kata/utils/pairs.py", {}),
    "by-short-name": ("from utils.pairs import decode", "kata/utils/pairs.py", {}),
    "from-a-package": (
        "from .utils import decode",
        "kata/utils/pairs.py",
        {"kata/utils/__init__.py": "from .pairs import decode"},
    ),
    "from-above": (
        "from .utils.pairs import decode",
        "kata/base.py",
        {"kata/utils/pairs.py": "from ..base import decode"},
    ),
    "in-init": ("from . import decode", "kata/__init__.py", {}),
    "through-the-package": ("import kata\ndecode = kata.decode", "kata/__init__.py", {}),
    "beside-kata": ("from shared import decode", "shared.py", {}),
    "on-the-path": (ADD_TO_PATH.format("../../lib") + "from far import *", "../lib/far.py", {}),
    "computed": (
        "import importlib\ndecode = importlib.import_module('hel' + 'per').decode",
        "kata/helper.py",
        {},
    ),
    "executed": (
        "import pathlib\nexec(pathlib.Path(__file__).with_name('code.txt').read_text())",
        "kata/code.txt",
        {},
    ),
}


def save(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


@pytest.fixture
def check(runner):
    """Give a function that returns kata 6's state, and whether it had to be graded."""

    def check():
        lines = []
        return Progress(Session(lines.append, runner=runner)).verdict(find(6)).state, bool(lines)

    return check


@pytest.mark.parametrize(
    "layout",
    [
        pytest.param(
            name, marks=[pytest.mark.exhaustive] * (name not in ("in-init", "on-the-path"))
        )
        for name in LAYOUTS
    ],
)
def test_a_helper_is_imported_and_a_change_to_it_is_noticed(workspace, write, check, layout):
    answer, helper, others = LAYOUTS[layout]
    write(6, answer)
    save(workspace.root, others)
    assert check()[0] == "failing"
    save(workspace.root, {helper: FUNCTIONS})
    assert [check(), check()] == [("passed", True), ("passed", False)]
    save(workspace.root, {helper: WRONG})
    assert check()[0] == "failing"


def test_an_init_file_that_imports_later_katas_fails_none(workspace, write, check):
    save(workspace.answers, {"__init__.py": "from .k07_tokenizer import Tokenizer, nothing"})
    write(6)
    assert check()[0] == "passed"


@pytest.mark.exhaustive
def test_installing_a_package_is_noticed(write, cli, tmp_path):
    write(6, "from newly_installed import decode")
    save(tmp_path, {"packages/other.py": ""})
    assert cli("check", 6, PYTHONPATH=str(tmp_path / "packages")).code == 1
    save(tmp_path, {"packages/newly_installed/__init__.py": FUNCTIONS})
    assert cli("check", 6, PYTHONPATH=str(tmp_path / "packages")).code == 0


@pytest.mark.exhaustive
def test_a_call_that_was_stopped_by_the_clock_is_not_cached(write, check, impatient):
    write(6, "import time\ndef decode(ids, vocab):\n    time.sleep(2)")
    assert [check(), check()] == [("failing", True)] * 2


@pytest.mark.exhaustive
def test_a_search_that_ran_out_of_time_is_not_cached(write, new_session, monkeypatch):
    def too_late(*_):
        raise locating.locating.OutOfTime

    write(6, edited(FUNCTIONS, "key=vocab.get", "key=vocab.get, reverse=True"))
    verdict = locating.current(session := new_session(), "6")
    with monkeypatch.context() as patched:
        patched.setattr("bpekata.grading.locating._EditSearch.run", too_late)
        assert locating.location(session, verdict).fixed is None
    assert locating.location(session, verdict).fixed


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("answer", "helper"),
    [
        ("from helper import Tokenizer", "helper.py"),
        ("from lib.bpe import Tokenizer", "lib/bpe.py"),
        (ADD_TO_PATH.format("lib") + "from bpe import Tokenizer", "lib/bpe.py"),
    ],
    ids=["beside", "in-a-folder", "on-the-path"],
)
@pytest.mark.parametrize(
    ("in_time", "late", "passes"),
    [(None, FUNCTIONS, False), (WRONG, FUNCTIONS, False), (FUNCTIONS, WRONG, True)],
    ids=["written-late", "mended-late", "broken-late"],
)
def test_a_mocks_deadline_covers_its_helpers(start, answer, helper, in_time, late, passes):
    def save_helper(minute, text):
        mock.minute = minute
        save(mock.file.parent, {helper: text})
        os.utime(mock.file.parent / helper, (mock.clock(), mock.clock()))
        mock.at(minute)

    (mock := start()).save(1, answer)
    if in_time:
        save_helper(2, in_time)
    save_helper(46, late)
    assert finish(mock.at(47)).debrief.passed is passes


@pytest.mark.exhaustive
def test_the_last_save_in_time_counts_although_no_command_saw_it(workspace, cli):
    started = cli("mock", "start", "--house", "--minutes", 0.15, "--json", process=True)
    (file := Path(started.json["file"])).write_text(FUNCTIONS)
    wait_until(lambda: "saved" in (workspace.state / "mock" / "events.jsonl").read_text())
    file.write_text("broken(")
    os.utime(file, (late := file.stat().st_mtime + 1, late))
    assert cli("mock", "finish", "--json").json["passed"]
