"""Under plain pytest, each kata test runs as [solutions], and as [kata] once that is started."""

import re
import signal
import sys
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

import pytest

from bpekata.app.progress import Progress
from bpekata.app.session import Session
from bpekata.checks.spy import Spy
from bpekata.course.catalogue import find
from bpekata.course.stubs import stub
from bpekata.grading.sources import Reader
from bpekata.runner.calls import LONG, Call
from bpekata.runner.guard import Guard
from bpekata.store.workspace import Workspace

WORKSPACE = Workspace(Path(__file__).parents[1])


def pytest_addoption(parser):
    parser.addoption("--solutions-only", action="store_true", help="never read kata/")


def pytest_generate_tests(metafunc):
    if "kata" in metafunc.fixturenames and metafunc.definition.path.parent == Path(__file__).parent:
        # A speed test compares an answer with the reference, so the reference cannot fail it.
        is_speed_test = metafunc.definition.get_closest_marker("speed")
        skip = pytest.mark.skip("a speed test needs an answer to compare with the reference")
        folders = [pytest.param("solutions", marks=[skip] if is_speed_test else [])]
        if not metafunc.config.option.solutions_only:
            folders.append(pytest.param("kata", marks=_skips(metafunc.definition.path.name)))
        metafunc.parametrize("kata", folders, indirect=True, scope="module")


def pytest_itemcollected(item):
    """Speed tests are slow, so `-m "not exhaustive"` leaves them out too."""
    if item.get_closest_marker("speed"):
        item.add_marker("exhaustive")


@cache
def _skips(test_file):
    exercise = find(test_file)
    if Reader().is_started(exercise, WORKSPACE.file(exercise)):
        return []
    return [pytest.mark.skip(f"kata/{exercise.filename} is still the untouched stub")]


@pytest.fixture(scope="module")
def kata(request):
    """The module under test. Each call must also leave its arguments as they were."""
    exercise = find(request.path.name)
    reference = exercise.reference()
    if request.param == "solutions":
        yield (spy := Spy(reference, reference, Guard()))
        _check_that_the_stub_states(
            Call(s for s in spy.history if s.name != "write_bytes").size, exercise
        )
        return
    with closing(Session(workspace=WORKSPACE)) as session:
        verdict = Progress(session).verdict(exercise)
    # Code that cannot be imported has no tests to run, and a hang would take pytest down with it.
    failure = verdict.failure
    if failure and (not failure.call or failure.kind in ("timeout", "memory", "exited")):
        pytest.fail(f"{failure.message} {failure.call or ''}", pytrace=False)
    yield Spy(verdict.snapshot.load(), reference, AlarmGuard())


def _check_that_the_stub_states(size, exercise):
    stated = re.findall(
        r"(?:reach|up to|and) (?:about )?(\d[\d,]*)", " ".join(stub(exercise).split())
    )
    largest = max(int(number.replace(",", "")) for number in [*stated, str(LONG)])
    assert size <= largest or exercise.graded_on_speed, f"a test passes {size:,} items"


class AlarmGuard(Guard):
    """Stops a call that hangs, unless it is being debugged, and turns a skip into a failure."""

    @contextmanager
    def watching(self, call, seconds=0):
        def on_alarm(*_):
            if not (sys.gettrace() or "pydevd" in sys.modules):
                pytest.exit(f"{str(call)[:200]} did not finish. `make test` says where it was.", 1)

        has_alarm = hasattr(signal, "alarm")
        if has_alarm:
            signal.signal(signal.SIGALRM, on_alarm)
            signal.alarm(30 + int(seconds))
        try:
            yield
        except (pytest.skip.Exception, pytest.xfail.Exception):
            pytest.fail("an answer cannot skip a test")
        finally:
            if has_alarm:
                signal.alarm(0)
