"""Under plain pytest each kata test runs as [solutions], and as [kata] once that is started."""

import signal
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest

from bpekata.course.catalogue import find
from bpekata.grading.guard import Guard
from bpekata.grading.spy import Spy
from bpekata.practice.progress import Progress, is_started
from bpekata.practice.workspace import Workspace

WORKSPACE = Workspace(Path(__file__).parents[1])


def pytest_addoption(parser):
    parser.addoption("--solutions-only", action="store_true", help="never read kata/")


def pytest_generate_tests(metafunc):
    if "kata" in metafunc.fixturenames and metafunc.definition.path.parent == Path(__file__).parent:
        folders = ["solutions"]
        if not metafunc.config.option.solutions_only:
            folders.append(pytest.param("kata", marks=_skips(metafunc.definition.path.name)))
        metafunc.parametrize("kata", folders, indirect=True, scope="module")


@cache
def _skips(test_file):
    exercise = find(test_file)
    if is_started(exercise, WORKSPACE.file(exercise)):
        return []
    return [pytest.mark.skip(f"kata/{exercise.filename} is still the untouched stub")]


@pytest.fixture(scope="module")
def kata(request):
    """The module under test. Each call must also leave its arguments as they were."""
    exercise = find(request.path.name)
    module = reference = exercise.reference()
    if request.param == "kata":
        progress = Progress(WORKSPACE)
        failure = progress.verdict(exercise).failure
        if failure and not _is_for_tests_to_find(failure):
            pytest.fail(f"{failure.message} {failure.call or ''}", pytrace=False)
        module = progress.answer(exercise).load()
        return Spy(module, reference, Alarm())
    return Spy(module, reference, Guard())


class Alarm(Guard):
    """Stops a call that hangs, unless a debugger holds it. The grader stops at one failure."""

    @contextmanager
    def watching(self, call, seconds=0):
        def ring(*_):
            if not (sys.gettrace() or "pydevd" in sys.modules):
                pytest.exit(f"{call[:200]} did not finish. `make test` says where it was.", 1)

        if not hasattr(signal, "alarm"):
            yield
            return
        signal.signal(signal.SIGALRM, ring)
        signal.alarm(30 + int(seconds))
        try:
            yield
        finally:
            signal.alarm(0)


def _is_for_tests_to_find(failure):
    """A file that cannot be imported has no tests to run, and a hang would take pytest with it."""
    return failure.call and failure.kind not in ("timeout", "memory", "exited")
