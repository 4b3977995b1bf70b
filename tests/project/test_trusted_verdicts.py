"""A verdict is about the code that was read, and the grader's own trouble is never a verdict."""

import ctypes
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

from answers import FUNCTIONS, edited, with_mistakes
from bpekata.app.interview import mock
from bpekata.app.interview.finishing import finish
from bpekata.app.progress import Progress
from bpekata.app.session import Session
from bpekata.course.catalogue import find
from bpekata.errors import GraderError, InputError
from bpekata.grading.sources import Reader
from bpekata.grading.tasks import run_probes
from bpekata.runner.runner import Runner

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and capabilities")


def shell(script, *, without_root_powers=False):
    """Run a bash script in which `bpekata` is the command under test."""

    def obey_permissions():
        for capability in (1, 2):  # CAP_DAC_OVERRIDE and CAP_DAC_READ_SEARCH
            ctypes.CDLL(None).prctl(24, capability)  # PR_CAPBSET_DROP

    define = 'bpekata() { "$0" -m bpekata "$@"; }'
    return subprocess.run(
        ["bash", "-c", f"{define}; {script}", sys.executable],
        capture_output=True,
        encoding="utf-8",
        preexec_fn=obey_permissions if without_root_powers else None,
    )


def verdict_with_a_save(runner, kata, during, save):
    """Grade a kata, and save a file just as the grading of kata `during` begins."""
    session = Session(lambda line: line == f"Checking kata {during}…" and save(), runner=runner)
    return Progress(session).verdict(find(kata))


@pytest.mark.exhaustive
def test_breaking_an_earlier_kata_during_a_grade_changes_nothing(write, runner, cli):
    write(1)
    write(4)
    broken = with_mistakes("count-non-overlapping")
    assert verdict_with_a_save(runner, 4, 4, lambda: write(1, broken)).state == "passed"
    write(1)
    assert cli("check", 4).code == 0


def test_a_right_answer_saved_during_a_grade_does_not_pass_the_wrong_one(write, runner, cli):
    wrong = edited(find(4).solution.read_text("utf-8"), "threshold < 1", "False")
    write(1)
    write(4, wrong)
    assert verdict_with_a_save(runner, 4, 1, lambda: write(4)).state == "failing"
    write(4, wrong)
    assert cli("check", 4).code == 1


@pytest.mark.parametrize("kata", [1, 13, 16, 17, 18, 20, 21, 22])
def test_a_skipped_test_is_not_a_pass(grade, kata):
    skipping = "import pytest\ndef __getattr__(name):\n    return lambda *args: pytest.skip()\n"
    assert "Skipped" in grade(kata, skipping).message


@pytest.mark.parametrize("leave", ["pytest.xfail()", "pytest.exit('', 0)", "raise SkipTest"])
def test_no_other_way_out_of_a_test_is_a_pass(grade, leave):
    source = f"import pytest\nfrom unittest import SkipTest\ndef decode_stream(*args): {leave}\n"
    assert grade(13, source).kind == "exception"


def test_tests_that_cannot_be_collected_are_the_graders_failure(grade, tmp_path):
    # A broken copy of the project, in which the module that every test file imports is gone.
    breaking = "import sys\nsys.modules['bpekata.checks.texts'] = None\n"
    with pytest.raises(GraderError, match="pytest ran 0"):
        grade(1, breaking + FUNCTIONS)


def test_a_child_that_cannot_start_is_reported_with_its_stderr(write, cli, workspace, tmp_path):
    (tmp_path / "hypothesis.py").write_text("raise ImportError('a broken install')")
    write(1)
    assert cli("check", 1, PYTHONPATH=str(tmp_path)).refused("a broken install")
    assert not workspace.state.exists()


@linux
def test_a_child_that_is_killed_from_outside_is_no_verdict(grade):
    with pytest.raises(GraderError, match="SIGKILL"):
        grade(1, "import os\ndef count_pairs(tokens): os.kill(os.getpid(), 9)\n")


@linux
@pytest.mark.exhaustive
def test_a_failed_write_is_not_blamed_cached_or_recorded(write, cli):
    write(1)
    limited = shell("ulimit -f 20; bpekata check 1")
    assert (limited.returncode, "File too large" in limited.stderr) == (2, True)
    assert cli("stats", "--json").json["katas"] == []
    assert cli("check", 1).code == 0


@linux
def test_a_mock_stays_open_when_its_grading_fails(workspace, cli):
    cli("mock", "start")
    assert shell("ulimit -f 20; bpekata mock finish").returncode == 2
    assert cli("mock", "status").code == 0
    assert cli("stats", "--json").json["mocks"]["sat"] == 0


@linux
@pytest.mark.exhaustive
def test_a_large_stack_limit_does_not_stop_the_grading(write):
    threaded = "import threading\nthreading.Thread(target=print).start()\n"
    write(1, threaded + FUNCTIONS)
    assert shell("ulimit -s 1048576 || exit 0; bpekata check 1").returncode == 0


@linux
@pytest.mark.exhaustive
def test_a_folder_that_cannot_be_listed_above_the_tests_does_no_harm(tmp_path, write):
    tests = tmp_path / "hidden" / "project" / "tests"
    tests.mkdir(parents=True)
    (tests / find(1).tests.name).write_bytes(find(1).tests.read_bytes())
    (tmp_path / "sitecustomize.py").write_text(
        "import pathlib, bpekata.course.catalogue as course\n"
        f"course.Kata.tests = pathlib.Path({str(tests / find(1).tests.name)!r})\n"
    )
    write(1)
    (tmp_path / "hidden").chmod(0o111)
    run = shell(f"PYTHONPATH='{tmp_path}' bpekata check 1", without_root_powers=True)
    (tmp_path / "hidden").chmod(0o755)
    assert run.returncode == 0, run.stderr


@linux
@pytest.mark.parametrize(("source", "code"), [(FUNCTIONS, 0), ("broken(", 1)], ids=["pass", "fail"])
@pytest.mark.exhaustive
def test_a_closed_pipe_does_not_change_the_exit_code(write, source, code):
    write(1, source)
    assert shell("set -o pipefail; bpekata check | true").returncode == code


def at_once(action):
    """Run an action in two threads, and return how many succeeded. The others must be told."""
    both_ready = Barrier(2)

    def attempt(_):
        session = Session(runner=Runner())
        try:
            action(session, both_ready.wait)
        except InputError:
            return False
        finally:
            session.close()
        return True

    with ThreadPoolExecutor(2) as pool:
        return sum(pool.map(attempt, range(2)))


def test_of_two_starts_at_once_one_wins(workspace):
    assert at_once(lambda session, wait: (wait(), mock.start(session))) == 1
    assert len(list(workspace.root.glob("mocks/*"))) == 1


def test_of_two_finishes_at_once_one_wins(workspace, cli):
    def finish_together(session, wait):
        opened = mock.require_open(session)
        wait()
        finish(opened)

    Path(cli("mock", "start", "--json").json["file"]).write_text("broken(")
    assert at_once(finish_together) == 1
    assert cli("stats", "--json").json["mocks"]["sat"] == 1


@linux
@pytest.mark.exhaustive
def test_a_mock_with_a_read_only_record_grades_the_file_and_says_what_is_not_kept(workspace, cli):
    started = cli("mock", "start", "--house", "--round", "screen", "--json").json
    Path(started["file"]).write_text(FUNCTIONS)
    script = "chmod -R a-w .bpekata; bpekata mock submit && bpekata mock finish; chmod -R u+w ."
    run = shell(script, without_root_powers=True)
    assert "part 1 passes" in run.stdout
    assert "passes every part" in run.stdout
    assert "not kept" in run.stderr


@pytest.mark.exhaustive
def test_debug_replays_a_call_whose_argument_is_a_stream(write, cli, impatient):
    source = "def byte_frequencies(stream):\n    while True:\n        breakpoint()\n"
    write(20, source)
    assert cli("check", 20, "--json").json["katas"][0]["failure"]["kind"] == "timeout"
    assert (
        "ShortReads(b'')"
        in cli("debug", 20, stdin=b"p stream\nq\n", process=True).out.split("(Pdb)")[1]
    )


def test_a_damaged_cache_is_graded_again(write, cli, workspace):
    write(1, with_mistakes("count-non-overlapping"))
    first = cli("check", 1, "--json").json
    for file in (workspace.state / "verdicts").iterdir():
        file.write_bytes(file.read_bytes()[:-9])
    assert cli("check", 1, "--json").json == first


def test_stopping_a_task_at_any_moment_leaves_its_child_fit_for_the_next(runner):
    snapshot, _ = Reader().snapshot(find(6), find(6).solution)
    for wait in (0, 0.001, 0.01, 0.1, 0.3):
        with runner.start(run_probes, snapshot, find(6)):
            time.sleep(wait)
        results, crash = runner.run(run_probes, snapshot, find(6))
        assert (len(results), crash) == (1, None)
