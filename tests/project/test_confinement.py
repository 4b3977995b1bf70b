"""Code that the learner did not write changes nothing outside its temporary folder."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from answers import FUNCTIONS
from bpekata.app.interview.finishing import finish
from bpekata.course.catalogue import find
from bpekata.runner.confinement import Refused, confined

# Each acts on FILE, which holds a text, or on FOLDER, which holds FILE.
ACTIONS = {
    "empty": "open(FILE, 'w')",
    "append": "open(FILE, 'a').write('more')",
    "update": "open(FILE, 'r+').write('new')",
    "descriptor": "os.open(FILE, os.O_WRONLY | os.O_TRUNC)",
    "relative-to-a-folder": "os.unlink('corpus.txt', dir_fd=os.open(FOLDER, os.O_RDONLY))",
    "after-chdir": "os.chdir(FOLDER); open('corpus.txt', 'w')",
    "through-a-link": "os.symlink(FILE, 'link'); open('link', 'w')",
    "delete": "pathlib.Path(FILE).unlink()",
    "delete-all": "shutil.rmtree(FOLDER, ignore_errors=True)",
    "rename": "os.rename(FILE, FILE + '.old')",
    "move-in": "shutil.move(FILE, 'taken.txt')",
    "copy-over": "shutil.copy(sys.executable, FILE)",
    "truncate": "os.truncate(FILE, 0)",
    "chmod": "os.chmod(FILE, 0)",
    "mkdir": "os.makedirs(FILE + '.d/new')",
    "fifo": "os.mkfifo(FILE + '.fifo')",
    "database": "__import__('sqlite3').connect(FILE + '.db').execute('create table t (x)')",
    "shelf": "__import__('shelve').open(FILE + '.shelf')",
    "numpy": "__import__('numpy').zeros(1).tofile(FILE)",
    "shell": "os.system('echo more >> ' + FILE)",
    "program": "subprocess.run([sys.executable, '-c', f'open({FILE!r}, \"w\")'])",
    "c": "__import__('ctypes').CDLL(None).unlink(FILE.encode())",
}
IMPORTS = "import os, pathlib, shutil, subprocess, sys\n"
WRONG_COUNT = "    return {p: 1 for p in zip(tokens, tokens[1:])}\n"


@pytest.fixture
def outside(tmp_path):
    """Give code that names a learner's file, and check at the end that nothing has touched it."""
    folder = tmp_path / "outside"
    folder.mkdir()
    (file := folder / "corpus.txt").write_text("my only copy")
    mode = file.stat().st_mode
    yield f"{IMPORTS}FILE, FOLDER = {str(file)!r}, {str(folder)!r}\n"
    assert [(f, f.read_text(), f.stat().st_mode) for f in folder.iterdir()] == [
        (file, "my only copy", mode)
    ]


@pytest.mark.skipif(os.name != "posix", reason="some of the actions exist only there")
@pytest.mark.parametrize("action", ACTIONS.values(), ids=ACTIONS)
def test_an_action_outside_the_folder_is_refused(tmp_path, outside, action):
    (inside := tmp_path / "inside").mkdir()
    with confined(inside), pytest.raises(Refused):
        exec(f"{outside}try: {action}\nexcept Exception: pass", {})


def test_the_folder_itself_can_be_used_and_the_rest_can_be_read(tmp_path):
    with confined(tmp_path):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "a").write_text(Path(__file__).read_text("utf-8"), "utf-8")
            Path(folder, "a").rename("b")
        Path(os.devnull).write_text("nothing")
    assert [file.name for file in tmp_path.iterdir()] == ["b"]
    assert subprocess.run([sys.executable, "-c", ""]).returncode == 0


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", ["FILE", "__file__"])
def test_a_hint_does_not_empty_a_file_that_the_answer_reads(write, cli, outside, name):
    reading = (
        f"def count_pairs(tokens):\n    with open({name}, 'r') as file:\n        file.read()\n"
    )
    file = write(1, source := outside + reading + WRONG_COUNT)
    assert "count_pairs" in cli("hint", 1).out + cli("hint", 1).out
    assert file.read_text("utf-8") == source


@pytest.mark.exhaustive
def test_no_edit_reaches_an_action_behind_a_condition(write, cli, outside):
    chosen = ["append", "delete", "delete-all", "rename", "shell", "program"]
    guarded = "".join(f"    if DEBUG:\n        {ACTIONS[name]}\n" for name in chosen)
    demo = "if __name__ == '__main__':\n    os.remove(FILE)\n"
    write(1, f"{outside}DEBUG = False\ndef count_pairs(tokens):\n{guarded}{WRONG_COUNT}{demo}")
    assert cli("locate", 1, "--json").json["function"] == "count_pairs"


@pytest.mark.exhaustive
def test_a_constant_is_edited_but_no_other_top_level_code(write, cli):
    counting = FUNCTIONS.replace("range(len(tokens) - 1)", "range(len(tokens) - LAST)")
    write(1, f"LAST = 2\n{counting}")
    assert cli("locate", 1, "--json").json["fixed"].startswith("LAST = 1\n")
    write(1, f"{FUNCTIONS}\nif __name__ != '__main__':\n    count_pairs = lambda tokens: {{}}\n")
    assert cli("locate", 1, "--json").json["fixed"] is None


def test_locate_says_why_it_tries_no_edit_of_an_answer_that_keeps_a_log(write, cli, tmp_path):
    log = f"open({str(tmp_path / 'log')!r}, 'a')\n"
    write(6, f"{log}decode = lambda ids, vocab: ''\n")
    assert "No edits were tried: it tries to change" in cli("locate", 6, "--json").json["message"]


@pytest.mark.exhaustive
def test_a_wrong_tokenizer_leads_no_test_of_kata_26_to_delete_a_file(grade, outside):
    test = """
def test_a_clean_up(Tokenizer):
    if trained(Tokenizer, "aaa", 2).merges == []:
        os.remove(FILE)
"""
    assert grade(26, outside + test + find(26).solution.read_text("utf-8")) is None


@pytest.mark.exhaustive
def test_nor_a_test_in_a_debrief(start, outside):
    test = """
def test_a_clean_up():
    (t := Tokenizer()).train("aaa", 2)
    if t.merges == []:
        os.remove(FILE)
"""
    (mock := start()).save(1, outside + FUNCTIONS + test)
    assert finish(mock.at(2)).debrief.own_tests.count == 1
