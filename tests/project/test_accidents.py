"""Code that misbehaves ends in a plain message, and leaves no process behind."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from waiting import wait_until

posix = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc, or needs RLIMIT_AS")


def counting(body):
    return "import os, sys\ndef count_pairs(tokens):\n    " + body.replace("\n", "\n    ") + "\n"


def is_gone(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "sum(range(10**15))",
        "while True:\n    try:\n        while True: pass\n    except: pass",
        "while True: print('x' * 100)",
        "import time; time.sleep(999)",
    ],
)
@pytest.mark.exhaustive
def test_a_hang_is_stopped_and_its_line_named(grade, impatient, body):
    failure = grade(1, counting(body))
    assert (failure.kind, failure.call[0].name) == ("timeout", "count_pairs")
    assert failure.line >= 3
    assert len(failure.output) <= 1000


@pytest.mark.exhaustive
def test_wrong_code_that_is_slow_on_every_call_fails_without_all_the_probes(grade, runner):
    slow = "def train(text, threshold):\n    sum(range(len(text) * 500_000))\n    return []\n"
    with runner.time_limit(120):
        assert grade(4, slow).kind == "wrong-answer"


def test_code_that_is_slow_on_every_call_is_told_why_it_waits(grade, runner, monkeypatch):
    def stop(line):
        raise TimeoutError(line)

    monkeypatch.setattr(runner, "on_progress", stop)
    with pytest.raises(TimeoutError, match="s on a short input"):
        grade(1, counting("import time; time.sleep(0.06); return {}"))


@pytest.mark.exhaustive
def test_a_hang_on_import_is_stopped(grade, impatient):
    failure = grade(1, "x = 1\nwhile x: x += 1\n")
    assert (failure.kind, failure.call, failure.line) == ("timeout", None, 2)


@posix
@pytest.mark.parametrize(
    "body", ["bytearray(10**11)", "x = []\nwhile True: x.append(bytes(10**8))"]
)
def test_eating_memory_is_stopped(grade, body):
    assert grade(1, counting(body)).kind == "memory"


@pytest.mark.parametrize("body", ["sys.exit(0)", "os._exit(0)", "os.abort()"])
def test_exiting_is_never_a_pass(grade, body):
    assert grade(1, counting(body)).kind == "exited"
    assert grade(1, f"import os, sys\n{body}\n").kind == "exited"


@pytest.mark.parametrize(
    ("body", "kind", "words"),
    [
        ("return input()", "exception", "input()"),
        ("return count_pairs(tokens)", "exception", "recurses"),
        ("return 1 / 0", "exception", "ZeroDivisionError"),
        ("assert False", "exception", "AssertionError"),
        ("raise KeyboardInterrupt", "exception", "KeyboardInterrupt"),
        ("import pytest; pytest.skip()", "exception", "Skipped"),
        ("raise NotImplementedError", "missing", "`count_pairs` is not written"),
        ("return {", "syntax", "cannot read"),
        ("import solutions", "exception", "cannot import `solutions`"),
        ("__import__('bpekata.solutions')", "exception", "cannot import `bpekata`"),
        ("from .k04_train import train", "exception", "only earlier katas"),
    ],
)
def test_an_error_is_put_in_plain_words_with_its_line(grade, body, kind, words):
    failure = grade(1, counting(body))
    assert (failure.kind, failure.line, failure.mistakes) == (kind, 3, [])
    assert words in failure.message


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("pass", "gave None"),
        ("yield tokens", "gave a generator"),
        ("return {a + b: 1 for a, b in zip(tokens, tokens[1:])}", "a dict that holds 'aa'"),
        ("return type('Any', (), {'__eq__': lambda *_: True})()", "of type Any"),
    ],
)
def test_a_wrong_shape_says_what_came_and_what_was_expected(grade, body, words):
    failure = grade(1, counting(body))
    assert failure.kind == "bad-return"
    assert words in failure.message
    assert "dict[tuple[str, str], int]" in failure.message


def test_a_renamed_function_is_reported_as_that(grade):
    failure = grade(1, "def countpairs(tokens): ...\n")
    assert (failure.kind, failure.message) == ("missing", "the file has no `count_pairs`.")


def test_the_blank_page_imports_no_other_kata(grade):
    assert "blank page" in grade(7, "from .k04_train import train\n").message


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("x = 'é'".encode("latin-1"), "not UTF-8"),
        (b"x\0", "not UTF-8"),
        (b"#" * 2_000_000, "limit"),
    ],
    ids=["latin-1", "nul", "huge"],
)
def test_an_unreadable_file_is_refused_by_cause(grade, data, cause):
    assert cause in grade(1, data).message


@posix
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGKILL"])
@pytest.mark.exhaustive
def test_no_process_outlives_the_command(write, tmp_path, ending):
    pids = tmp_path / "pids"
    body = f"""\
import subprocess
helper = subprocess.Popen(['sleep', '999'])
print(os.getpid(), helper.pid, file=open({str(pids)!r}, 'a'), flush=True)
while True: pass"""
    write(1, counting(body))
    command = subprocess.Popen(
        [sys.executable, "-m", "bpekata", "check"],
        stderr=subprocess.PIPE,
        text=True,
        env={**os.environ, "TMPDIR": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until(lambda: pids.exists() and pids.read_text().count("\n") == 2)
    command.send_signal(getattr(signal, ending))
    assert "Traceback" not in command.communicate()[1]
    wait_until(lambda: all(map(is_gone, pids.read_text().split())))


@pytest.mark.exhaustive
def test_a_hang_in_c_is_not_run_a_second_time(grade, impatient, tmp_path):
    log = tmp_path / "runs"
    failure = grade(
        1, counting(f"print(file=open({str(log)!r}, 'a'), flush=True)\nsum(range(10**15))")
    )
    assert "built-in" in failure.advice
    assert len(log.read_text()) <= 2  # once in each of the two children that work at once
