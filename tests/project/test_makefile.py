"""The Makefile and the scripts pass on what was typed, and keep to the tools that a Mac ships."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from bpekata import MATERIAL

pytestmark = pytest.mark.skipif(
    sys.platform == "win32" or not shutil.which("make"), reason="needs make and a POSIX shell"
)

MAKEFILE = (MATERIAL / "Makefile").read_text("utf-8")
SCRIPTS = [*sorted(MATERIAL.glob("scripts/*.sh")), MATERIAL / ".ci" / "run"]

# The few forms that the Makefile needs. Add one only if the manual of GNU Make 3.81 has it.
LINE_OF_MAKE_3_81 = re.compile(
    r"(override )?\w+ :?= [^#]*"
    r"|(un)?export( \w+)+"
    r"|(\.PHONY|[a-z]+):( [a-z]+)*( ## .*)?"
    r"|\t.*|#.*|"
)
FUNCTIONS_OF_MAKE_3_81 = {"call", "if", "subst", "value"}
NOT_ON_A_MAC = re.compile(
    r"\b(mapfile|readarray|coproc|nproc|timeout|tac|realpath|sha\d+sum|md5sum)\s"
    r"|(declare|local) -[An]|\$\{\w+(,|\^|@)|&>>|\|&|;;?&|\[\[ -v|echo -[en]"
    r"|sed -[ir]|grep -\w*P|readlink -f|stat -c|date -d|xargs -[rd]|head -n -"
    r"|\b(awk|cp|cut|diff|grep|head|ln|mkdir|mktemp|rm|sed|sort|tail|xargs) --\w"
)
AWKWARD = """it's "a" $HOME $(shell touch ran) `touch ran` \\n  #,;*é)"""


def beyond_make_3_81(makefile):
    lines = [line for line in makefile.splitlines() if not LINE_OF_MAKE_3_81.fullmatch(line)]
    functions = set(re.findall(r"(?<!\$)\$[({]([a-z-]+) ", makefile))
    return lines + sorted(functions - FUNCTIONS_OF_MAKE_3_81)


def test_the_makefile_keeps_to_make_3_81():
    assert beyond_make_3_81(MAKEFILE) == []


@pytest.mark.parametrize(
    "line",
    [
        "tree: override export WORD := $(value WORD)",
        "override export WORD := a",
        "A != date",
        "A ::= b",
        "undefine A",
        ".ONESHELL:",
        ".SHELLFLAGS := -ec",
        "a b &: c",
        "A := $(file <b)",
    ],
)
def test_newer_make_syntax_is_noticed(line):
    assert beyond_make_3_81(line)


@pytest.mark.parametrize("file", [MATERIAL / "Makefile", *SCRIPTS], ids=lambda file: file.name)
def test_no_script_needs_bash_4_or_gnu_tools(file):
    assert not NOT_ON_A_MAC.search(file.read_text("utf-8"))


def write_program(path, code):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{code}\n")
    path.chmod(0o755)


@pytest.fixture
def make(tmp_path):
    """Give a function that runs make, and returns the arguments that its recipe passes on."""
    shutil.copy(MATERIAL / "Makefile", tmp_path)
    write_program(tmp_path / "scripts" / "setup.sh", 'printf %s "$PYTHON" > python.txt')
    for name in ("bpekata", "python"):
        write_program(tmp_path / ".venv" / "bin" / name, r'''printf '%s\0' "$@"''')

    def make(*arguments):
        env = {"PATH": os.environ["PATH"], "HOME": "/home/me"}
        output = subprocess.check_output(["make", *arguments], cwd=tmp_path, env=env)
        assert not (tmp_path / "ran").exists()
        return output.decode().split("\0")[:-1]

    return make


@pytest.mark.parametrize(
    "command",
    [
        "test KATA",
        "hint KATA",
        "restore KATA ATTEMPT",
        "pad PORT",
        "mock ROUND SEED",
        "bench FILE",
        "trace TEXT",
        "trace FILE",
        "tree WORD TEXT",
        "tree WORD FILE",
        "latency AGAINST",
    ],
)
def test_quotes_and_dollars_in_a_variable_stay_text(make, command):
    target, *names = command.split()
    assert make(target, *(f"{name}={AWKWARD}" for name in names)).count(AWKWARD) == len(names)


def test_the_set_up_gets_the_python_as_typed(make, tmp_path):
    assert make("test", f"PYTHON={AWKWARD}") == ["check"]
    assert (tmp_path / "python.txt").read_text("utf-8") == AWKWARD


def test_a_path_may_start_with_a_tilde(make):
    assert make("trace", "FILE=~/a  b/~/c") == ["trace", "--file", "/home/me/a  b/~/c"]


def test_an_attempt_is_never_taken_for_a_kata(make):
    assert make("restore", "ATTEMPT=2") == ["restore"]


def test_a_macs_old_python_is_named_with_what_to_do(tmp_path):
    write_program(tmp_path / "bin" / "uname", "echo Darwin")
    write_program(tmp_path / "bin" / "python3", '[ "$1" = --version ] && echo Python 3.9.6')
    (tmp_path / "pyproject.toml").touch()
    env = {"PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}", "PYTHON": "python3"}
    command = ["sh", MATERIAL / "scripts" / "setup.sh"]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == 2
    assert "needs Python 3.10 or newer. python3 is: Python 3.9.6" in done.stderr
    assert "brew install python" in done.stderr
