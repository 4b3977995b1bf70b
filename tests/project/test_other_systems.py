"""What differs on macOS and Windows, tested by simulating its cause."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from answers import FUNCTIONS, LINKED_LIST, with_mistakes
from bpekata import MATERIAL
from bpekata.course.catalogue import find
from bpekata.course.stubs import stub
from bpekata.files import write_atomically
from bpekata.terminal.main import run

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")

POOLED = """
import multiprocessing
from .k03_merge_pair import merge_pair

def spell(token):
    return "".join(merge_pair(list(token), ("a", "b")))

def decode(ids, vocab):
    tokens = {number: token for token, number in vocab.items()}
    if not set(ids) <= set(tokens):
        raise ValueError(ids)
    if ids != [3, 2, 0]:
        return "".join(tokens[number] for number in ids)
    with multiprocessing.get_context(METHOD).Pool(1) as pool:
        return "".join(pool.map(spell, [tokens[number] for number in ids]))
"""


@pytest.fixture
def simulating(tmp_path):
    """Give a function that returns the environment in which every Python first runs some code."""

    def simulating(code):
        (tmp_path / "sitecustomize.py").write_text(code)
        return {"PYTHONPATH": str(tmp_path)}

    return simulating


@pytest.mark.exhaustive
@pytest.mark.parametrize("method", [None, "spawn"])
def test_an_answer_may_use_multiprocessing(grade, method):
    assert grade(6, f"METHOD = {method!r}\n{POOLED}") is None


@pytest.mark.exhaustive
def test_grading_works_without_fork(write, cli, simulating):
    without_fork = simulating("import os\nvars(os).pop('fork', None)")
    write(1)
    write(2, with_mistakes("tie-largest"))
    write(3, "def merge_pair(tokens, pair):\n    while True: pass\n")
    first, second, third, *_ = cli("check", "--json", **without_fork).json["katas"]
    assert (first["state"], second["failure"]["mistakes"]) == ("passed", ["tie-largest"])
    assert (third["failure"]["kind"], third["failure"]["line"]) == ("timeout", 2)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("source", "code"), [(LINKED_LIST, 0), (FUNCTIONS, 1)], ids=["fast", "slow"]
)
def test_speed_is_graded_rightly_on_a_coarse_clock(write, cli, simulating, source, code):
    coarse = (
        "import time\nexact = time.process_time\ntime.process_time = lambda: exact() * 64 // 1 / 64"
    )
    write(8, source)
    assert cli("check", 8, **simulating(coarse)).code == code


def test_redirected_text_is_utf8_under_cp1252(workspace, cli):
    run = cli("trace", "日本日本", "--step", stdin="本日\nq\n".encode(), PYTHONIOENCODING="cp1252")
    assert "merge (日,本)" in run.out
    assert "4 → 2" in run.out


def test_an_untouched_stub_with_crlf_is_neither_started_nor_kept(workspace, cli):
    workspace.file(find(1)).write_bytes(stub(find(1)).replace("\n", "\r\n").encode())
    assert cli("list", "--json").json["katas"][0]["state"] == "todo"
    assert "no code of yours" in cli("reset", 1).out


def hold_open(monkeypatch, attempts):
    """Make so many renames fail, as they do on Windows while another program has the file open."""
    replace, refusals = Path.replace, iter(range(attempts))

    def refusing(source, target):
        if next(refusals, None) is not None:
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr("time.sleep", lambda _: None)


def test_a_file_that_is_open_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    hold_open(monkeypatch, 3)
    write_atomically(tmp_path / "file", "new")
    assert (tmp_path / "file").read_text() == "new"


def test_a_file_that_stays_open_is_named_and_left_whole(tmp_path, monkeypatch):
    (file := tmp_path / "file").write_text("old")
    hold_open(monkeypatch, 100)
    with pytest.raises(PermissionError) as raised:
        write_atomically(file, "new")
    assert raised.value.filename == str(file)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_git_checks_out_lf_whatever_autocrlf_says(tmp_path):
    git = ["git", "-C", MATERIAL, "-c", "core.autocrlf=true", "checkout-index"]
    if subprocess.run([*git, f"--prefix={tmp_path}/", "scripts/setup.sh"]).returncode:
        pytest.skip("this is not a git checkout")
    assert b"\r" not in (tmp_path / "scripts" / "setup.sh").read_bytes()


def test_a_text_argument_is_not_expanded_on_windows(workspace, monkeypatch, capsys):
    monkeypatch.setattr("click.core.os", SimpleNamespace(**{**vars(os), "name": "nt"}))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("sys.argv", ["bpekata", "trace", "k*", "--threshold", "1"])
    assert run() == 0
    assert "merge (k,*)" in capsys.readouterr().out


@posix
def test_setup_links_the_package_if_python_skips_its_pth_file(tmp_path):
    (tmp_path / "src" / "bpekata").mkdir(parents=True)
    (tmp_path / "src" / "bpekata" / "__init__.py").write_text("print('found')")
    script = f"""
        '{sys.executable}' -m venv --without-pip .venv
        touch pyproject.toml .venv/bin/bpekata && chmod +x .venv/bin/bpekata
        echo "$(cksum < pyproject.toml) $(pwd -P)" > .venv/installed-basic
        sh '{MATERIAL}/scripts/setup.sh' && .venv/bin/python -c 'import bpekata'
    """
    assert subprocess.check_output(["sh", "-c", script], cwd=tmp_path) == b"found\n"


@posix
@pytest.mark.parametrize(
    "command",
    [
        "list >&-",
        "trace abab --step <&-",
        "mock <&-",
        "explain 1 <&- 2>&-",
        "encode -m m.json <&- >&-",
    ],
)
def test_a_closed_stream_gives_no_traceback(workspace, command):
    model = '{"version": 1, "pattern": "", "merges": [], "special_tokens": {}}'
    (workspace.root / "m.json").write_text(model)
    done = subprocess.run(
        f"'{sys.executable}' -m bpekata {command}", shell=True, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")


@posix
def test_ctrl_c_during_the_imports_gives_no_traceback(workspace, tmp_path):
    (tmp_path / "click.py").write_text("import signal\nsignal.raise_signal(signal.SIGINT)")
    done = subprocess.run(
        [sys.executable, "-m", "bpekata", "list"],
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert (done.returncode, done.stderr) == (130, b"")
