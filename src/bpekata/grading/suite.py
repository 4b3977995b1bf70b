"""Run a kata's own test file on an answer with pytest, and stop at the first failure."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from inspect import signature
from types import ModuleType

import pytest

import bpekata.checks.strategies  # noqa: F401 (It seeds Hypothesis.)
from bpekata.checks.naming import named
from bpekata.checks.spy import Spy
from bpekata.course.catalogue import Kata
from bpekata.course.mistakes import mistakes
from bpekata.errors import GraderError
from bpekata.grading.pytest_session import ISOLATED
from bpekata.runner.answer import Answer
from bpekata.runner.failure import Failure, name_in_words


def first_failure(
    answer: Answer, kata: Kata, spy: Spy, marks: str, keywords: str, share: slice
) -> Failure | None:
    """Return None only if this share of the tests that -m and -k select all ran and passed."""
    recorder = _Recorder(answer, spy, share)
    run_pytest(kata, spy, "-qq", "--basetemp=tmp", "-m", marks, "-k", keywords, plugin=recorder)
    if recorder.error:
        return _describe(answer, recorder.error, recorder)
    if not (recorder.selected and recorder.passed == recorder.collected):
        ran = f"pytest ran {recorder.passed} of the {recorder.collected} tests in {kata.tests}"
        raise GraderError(f"{ran}. {recorder.problem or answer.guard.output[-300:]}")
    return None


def quick_tests(kata: Kata, also: Sequence[str]) -> dict[str, Callable[[Spy], object]]:
    """Return a kata's tests as functions of the `kata` fixture, which run without pytest.

    Speed tests and Hypothesis's tests are left out, unless they are named in `also`.
    """
    tests: dict[str, Callable[[Spy], object]] = {}

    class Collector:
        def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> bool:
            test = pyfuncitem.obj
            is_slow = pyfuncitem.get_closest_marker("speed") or hasattr(test, "hypothesis")
            if pyfuncitem.name in also or not is_slow:
                args = {name: pyfuncitem.funcargs[name] for name in signature(test).parameters}
                tests[pyfuncitem.name] = lambda spy: test(**{**args, "kata": spy})
            return True  # This tells pytest not to call the test itself.

    run_pytest(kata, None, "-qq", "--basetemp=tmp", plugin=Collector())
    return tests


def run_pytest(
    kata: Kata, spy: Spy | None, *options: str, test: str = "", plugin: object = None
) -> None:
    """Run a kata's tests, or one of them, ignoring any configuration in the folders around them."""
    fixtures = ModuleType("bpekata_fixtures")
    vars(fixtures)["kata"] = pytest.fixture(scope="module", name="kata")(lambda: spy)
    folder = str(kata.tests.parent)
    isolated = [*ISOLATED, "--rootdir", folder, "--confcutdir", folder]
    isolated += ["-o", "markers=speed\nlong"]
    target = f"{kata.tests}::{test}" if test else str(kata.tests)
    arguments = [*options, *isolated, "--import-mode=importlib", target]
    pytest.main(arguments, plugins=[fixtures, *filter(None, [plugin])])


class _Recorder:
    """The pytest plugin that counts the passes, and keeps what the first failure raised."""

    def __init__(self, answer: Answer, spy: Spy, share: slice) -> None:
        self._answer, self._share = answer, share
        self._spy = spy
        self.selected = self.collected = self.passed = 0
        self.problem = ""  # why pytest could not collect or set up a test
        self.test = ""
        self.output = ""  # what the failing call printed, without what pytest prints after it
        self.error: BaseException | None = None
        self.compared: tuple[str | None, str | None] = (None, None)  # actual and expected

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        self.selected, items[:] = len(items), items[self._share]

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self.collected = len(session.items)

    def pytest_exception_interact(self, report: pytest.CollectReport | pytest.TestReport) -> None:
        self.problem = report.longreprtext.strip().rpartition("\n")[2]

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        actual, expected = repr(left), f"{'' if op == '==' else f'{op} '}{right!r}"
        if op == "is" and (right is None or isinstance(right, bool)):
            expected = repr(right)
        if actual == expected:
            actual += f", of type {type(left).__name__}, which is not equal to it"
        self.compared = (actual, expected)

    @pytest.hookimpl(wrapper=True)
    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> Iterator[None]:
        self._spy.recent.clear()
        self.compared = (None, None)
        self.test = pyfuncitem.name
        try:
            yield
            self.passed += 1
        except BaseException as error:  # This includes a skip, which is not a pass.
            self.error, self.output = error, self._answer.guard.output
        if self.error:
            pytest.exit("The first failure is enough, and needs no traceback.")


def _describe(answer: Answer, error: BaseException, recorder: _Recorder) -> Failure:
    failure = replace(answer.describe(error), test=recorder.test, output=recorder.output)
    if isinstance(error, pytest.skip.Exception) and error is not answer.guard.error:
        raise GraderError(f"{recorder.test} was skipped: {error}")
    if failure.line or not isinstance(error, AssertionError | pytest.fail.Exception):
        return failure
    actual, expected = recorder.compared
    # The message after an assert's comma comes first, and pytest's own explanation after it.
    advice = re.split(r"(?m)^\s*assert ", str(error))[0].strip()
    if not_raised := re.match(r"DID NOT RAISE \W*(?:class ')?(\w+)", advice):
        actual, expected, advice = "no error", not_raised[1], ""
    message = f"it fails the test “{name_in_words(recorder.test)}”."
    failure = replace(failure, kind="wrong-answer", expected=expected, actual=actual)
    name, _, rest = advice.partition("\n")
    if name in mistakes():
        return named(replace(failure, advice=rest.strip()), name)
    return replace(failure, message=message, advice=advice)
