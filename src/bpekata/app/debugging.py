"""Run a failing call again in this process, with no time limit, so that a debugger works."""

import os
import tempfile
import traceback
from bdb import BdbQuit
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from bpekata.checks.spy import Spy
from bpekata.grading.verdict import Verdict
from bpekata.runner.calls import Call
from bpekata.runner.failure import Failed
from bpekata.runner.guard import MEMORY_LIMIT, Guard, limit_memory
from bpekata.runner.snapshot import Snapshot


@dataclass(frozen=True)
class Replayed:
    """Both fields are None if there was nothing to return, or the learner left the debugger."""

    result: str | None = None
    traceback: str | None = None


def can_replay(verdict: Verdict) -> bool:
    failure = verdict.failure
    return bool(verdict.snapshot and failure and (failure.call or failure.line))


def replay(verdict: Verdict) -> Replayed:
    """Import the graded code, and make its failing call. Whatever it prints goes to stdout."""
    snapshot, failure = verdict.snapshot, verdict.failure
    assert snapshot and failure
    reference = snapshot.reference()
    try:
        with _in_a_temporary_folder(), _limited_memory():
            spy = Spy(snapshot.load(), reference, Guard())
            if failure.test:
                from bpekata.grading.suite import run_pytest

                run_pytest(verdict.kata, spy, "-q", "--tb=short", test=failure.test)
            elif isinstance(failure.call, Call):
                return Replayed(result=repr(spy.run(failure.call)))
    except BdbQuit:
        pass
    except Failed as error:
        return Replayed(result=error.failure.actual or error.failure.message)
    except BaseException as error:  # This includes Ctrl-C, which shows where a hang was.
        return Replayed(traceback=_own_traceback(error, snapshot))
    return Replayed()


def _own_traceback(error: BaseException, snapshot: Snapshot) -> str:
    report = traceback.TracebackException.from_exception(error)
    own_files = {str(source.path) for source in snapshot.files}
    frames = [frame for frame in report.stack if frame.filename in own_files]
    report.stack = traceback.StackSummary.from_list(frames)
    return "".join(report.format()).rstrip()


@contextmanager
def _limited_memory() -> Iterator[None]:
    """Limit memory, so that a loop that appends for ever cannot take the machine down."""
    limit_memory(3 * MEMORY_LIMIT)
    try:
        yield
    finally:
        limit_memory(None)


@contextmanager
def _in_a_temporary_folder() -> Iterator[None]:
    """A call may write files, and must not replace any of the learner's."""
    before = Path.cwd()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            yield
        finally:
            os.chdir(before)
