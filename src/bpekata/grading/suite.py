"""Run a kata's own test file on an answer, and keep the first failure."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from types import ModuleType

import pytest

from bpekata.course.catalogue import Kata
from bpekata.course.mistakes import mistakes
from bpekata.grading.calls import Call
from bpekata.grading.spy import Spy
from bpekata.grading.trial import Trial
from bpekata.grading.verdict import Failure


@dataclass(frozen=True)
class Lead:
    """A failed test, with the calls that it made last."""

    failure: Failure
    calls: list[Call]


def fixture_plugin(spy: Spy) -> ModuleType:
    """Return the pytest plugin that gives tests this spy as their `kata`."""
    plugin = ModuleType("bpekata_fixture")
    vars(plugin)["kata"] = pytest.fixture(scope="module", name="kata")(lambda: spy)
    return plugin


class _Watcher:
    """The pytest plugin that turns the first failure into a lead."""

    def __init__(self, trial: Trial, spy: Spy) -> None:
        self.trial = trial
        self.spy = spy
        self.lead: Lead | None = None
        self.compared: tuple[str, str] | None = None

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        self.compared = (repr(left), repr(right)) if op in ("==", "is") else None

    @pytest.hookimpl(wrapper=True)
    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> Iterator[None]:
        self.spy.calls.clear()
        try:
            yield
        except pytest.skip.Exception:
            raise
        except BaseException as error:
            self.lead = Lead(self._failure(error, pyfuncitem), list(self.spy.calls))
        if self.lead:
            pytest.exit("The first failure is enough, and needs no traceback.")

    def _failure(self, error: BaseException, test: pytest.Function) -> Failure:
        failure = replace(self.trial.failure(error), test=test.name)
        if failure.line or not isinstance(error, AssertionError | pytest.fail.Exception):
            return failure
        rule = test.originalname.removeprefix("test_").replace("_", " ")
        actual, expected = self.compared or (None, None)
        if refusal := re.match(r"DID NOT RAISE \W*(?:class ')?(\w+)", str(error)):
            actual, expected = "no error", refusal[1]
        # What a test wrote after the comma of its assert comes before pytest's own words.
        advice = "" if refusal else re.split(r"(?m)^\s*assert ", str(error))[0].strip()
        failure = replace(
            failure,
            kind="wrong-answer",
            message=f"this does not hold yet: {rule}.",
            expected=expected,
            actual=actual,
            advice=advice,
        )
        name, _, rest = advice.partition("\n")
        return replace(failure, advice=rest.strip()).named(name) if name in mistakes() else failure


def arguments(kata: Kata, test: str = "") -> list[str]:
    """Return the arguments with which pytest runs a kata's tests, whatever is configured nearby."""
    alone = ["--noconftest", "-c", os.devnull, "--rootdir", str(kata.tests.parent)]
    bare = ["--capture=no", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
    return [*alone, *bare, "--import-mode=importlib", f"{kata.tests}::{test}".removesuffix("::")]


def first_failure(trial: Trial) -> Lead | None:
    """Run the tests in order, and stop at the first that fails."""
    spy = trial.spy()
    watcher = _Watcher(trial, spy)
    options = ["-qq", "--basetemp=tmp", *arguments(trial.answer.kata)]
    status = pytest.main(options, plugins=[fixture_plugin(spy), watcher])
    if status != pytest.ExitCode.OK and not watcher.lead:
        raise RuntimeError(f"pytest could not run the tests: {trial.guard.box.output[-200:]}")
    return watcher.lead
