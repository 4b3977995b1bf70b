"""Have pytest run a learner's tests, many times over if need be, in one session.

Starting pytest takes far longer than a small test does, so one session collects the file afresh
for each tokenizer that the tests are tried on.
"""

import io
import os
import random
import re
import sys
from collections.abc import Callable, Collection, Generator
from contextlib import AbstractContextManager, closing, redirect_stdout
from dataclasses import dataclass
from itertools import count, pairwise
from pathlib import Path
from types import ModuleType
from typing import Any, Literal

import pytest

from bpekata.errors import GraderError
from bpekata.runner.snapshot import Source

# These options ignore any configuration around the tests, and turn off the plugins not needed.
ISOLATED = ["--noconftest", "-c", os.devnull, "--disable-plugin-autoload", "--capture=no"]
_UNNEEDED = "cacheprovider doctest faulthandler junitxml pastebin setuponly setupplan"
ISOLATED += [f"-pno:{name}" for name in _UNNEEDED.split()]
ISOLATED += ["-pno:unraisableexception"]  # That one runs the garbage collector, which is slow.
_ENDED_NORMALLY = (
    pytest.ExitCode.OK,
    pytest.ExitCode.TESTS_FAILED,
    pytest.ExitCode.NO_TESTS_COLLECTED,
)
_NOISE = re.compile(r"E?[ ^~]*|E +Use -v to get more diff")

State = Literal["passed", "failing", "skipped"]
Watch = Callable[[str], AbstractContextManager[object]]  # guards the test of that name


@dataclass(frozen=True)
class CaseResult:
    """What pytest made of one test, or of one case of a parametrized test."""

    name: str  # the function's, after its class's if it has one
    state: State
    report: str = ""  # pytest's own account of a failure, or the reason for a skip
    error: BaseException | None = None
    line: int | None = None


class TestRunner:
    """Runs the tests of one file. `source` is a copy of it, from which pytest quotes lines."""

    def __init__(self, session: pytest.Session, source: Source) -> None:
        self.source = source
        self._session = session
        self._runs = count()
        self._listener = _Listener(source.path)
        session.config.pluginmanager.register(self._listener)

    def results(
        self, module: ModuleType, watch: Watch, without: Collection[str] = ()
    ) -> Generator[CaseResult, None, None]:
        """Run a module's tests, other than those named, and yield each result."""
        self._listener.explains = True
        return self._run(module, watch, without)

    def any_fails(self, module: ModuleType, watch: Watch, without: Collection[str] = ()) -> bool:
        """Run a module's tests up to the first failure, which is not explained."""
        self._listener.explains = False
        with closing(self._run(module, watch, without)) as results:
            return any(each.state == "failing" for each in results)

    def _run(
        self, module: ModuleType, watch: Watch, without: Collection[str]
    ) -> Generator[CaseResult, None, None]:
        listener, path = self._listener, self.source.path
        # Fixtures are told apart by the id of their file, so each run needs its own.
        nodeid = f"{path.name}-{next(self._runs)}"
        file = pytest.Module.from_parent(self._session, path=path, nodeid=nodeid)
        file.obj = module
        with watch(""):
            items = [each for each in self._session.genitems(file) if _name(each) not in without]
        yield from listener.take()
        if not listener.explains:
            items.sort(key=_uses_hypothesis)  # These try many inputs, so they go last.
        for item, next_item in pairwise([*items, None]):
            assert item
            _make_repeatable(item, shrinks=listener.explains)
            try:
                with watch(_name(item)):
                    item.ihook.pytest_runtest_protocol(item=item, nextitem=next_item)
                yield from listener.take()
            except (KeyboardInterrupt, pytest.exit.Exception) as error:
                self._tear_down(item)
                yield CaseResult(_name(item), "failing", f"It ends pytest: {error!r}", error)
            except GeneratorExit:
                with watch(_name(item)):
                    self._tear_down(item)
                raise

    def _tear_down(self, item: pytest.Item) -> None:
        """End every fixture. pytest does so after a last test, even one that it skips."""
        item.add_marker("skip")
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        self._listener.take()


def in_pytest(source: Source, work: Callable[[TestRunner], object], *plugins: object) -> None:
    """Start pytest in the current folder, which must be a temporary one, and do `work` in it."""
    copy = Source(Path.cwd() / source.path.name, source.text)
    copy.path.write_text(f"{copy.text}\n", encoding="utf-8")
    stdout, raised = sys.stdout, list[BaseException]()

    class Driver:
        def pytest_collection(self) -> bool:
            return True  # This tells pytest not to look for files.

        def pytest_runtestloop(self, session: pytest.Session) -> bool:
            try:
                with redirect_stdout(stdout):
                    work(TestRunner(session, copy))
            except BaseException as error:  # pytest would print it, and return.
                raised.append(error)
            return True

    options = ["-qq", "--no-summary", "--tb=short", "--color=no", "--rootdir=.", "--basetemp=tmp"]
    options += ["-o", "console_output_style=classic"]
    with redirect_stdout(io.StringIO()) as said:
        code = pytest.main([*options, *ISOLATED], plugins=[Driver(), *plugins])
    if raised:
        raise raised[0]
    if code not in _ENDED_NORMALLY:
        raise GraderError(f"pytest could not run: {code!r}. {said.getvalue()[-300:]}")


class _Listener:
    """The pytest plugin that gathers the results."""

    def __init__(self, file: Path) -> None:
        self.explains = True
        self._file = file
        self._results: list[CaseResult] = []

    def take(self) -> list[CaseResult]:
        taken, self._results = self._results, []
        return taken

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            self._results.append(CaseResult(self._file.name, "failing", report.longreprtext))

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        if info := call.excinfo:
            if info.errisinstance(MemoryError):
                raise info.value  # The guard reports it.
            if not (self.explains or info.errisinstance(pytest.skip.Exception)):
                del info.traceback[:]  # Quoting lines is slow, and nobody will read these.
        report = yield
        if hasattr(report, "wasxfail"):
            self._results.append(CaseResult(_name(item), "skipped", "It is expected to fail."))
        elif report.skipped:
            self._results.append(CaseResult(_name(item), "skipped", _skipped(report)))
        elif report.failed:
            self._results.append(self._failure(item, report, call.excinfo))
        elif report.when == "call":
            self._results.append(CaseResult(_name(item), "passed"))
        return report

    def _failure(
        self,
        item: pytest.Item,
        report: pytest.TestReport,
        info: pytest.ExceptionInfo[BaseException] | None,
    ) -> CaseResult:
        said, line = report.longreprtext, None
        if info and (own := info.traceback.filter(self._is_the_learners)):
            # Other frames are left out, so that no report quotes a reference.
            said = str(info.getrepr(style="short", tbfilter=lambda _: own, chain=False))
            line = own[-1].lineno + 1
        lines = [item.name] if hasattr(item, "callspec") else []
        lines += [each for each in said.splitlines() if not _NOISE.fullmatch(each)]
        return CaseResult(
            _name(item), "failing", "\n".join(lines), info.value if info else None, line
        )

    def _is_the_learners(self, entry: Any) -> bool:
        # Hypothesis's wrapper of a test claims the same file, but has other globals.
        return bool(entry.path == self._file and entry.frame.f_globals.get("__package__"))


def _name(item: pytest.Item) -> str:
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    return ".".join([*classes, getattr(item, "originalname", item.name)])


def _skipped(report: pytest.TestReport) -> str:
    return report.longrepr[2] if isinstance(report.longrepr, tuple) else report.longreprtext


def _uses_hypothesis(item: pytest.Item) -> bool:
    return hasattr(getattr(item, "function", None), "is_hypothesis_test")


def _make_repeatable(item: Any, shrinks: bool) -> None:
    """Seed a test, and lift any deadline of Hypothesis's, whatever its own settings say."""
    random.seed(0)
    if _uses_hypothesis(item):
        from hypothesis import HealthCheck, Phase, settings

        # Hypothesis's own pytest plugin changes a test's settings through this attribute too.
        item.function._hypothesis_internal_use_settings = settings(
            item.function._hypothesis_internal_use_settings,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.explicit, Phase.generate, *([Phase.shrink] if shrinks else [])],
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
        )
