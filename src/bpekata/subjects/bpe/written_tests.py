"""Grade a file of tests: they must pass on right tokenizers, and catch every wrong one."""

import inspect
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from pathlib import Path
from types import ModuleType

import pytest

from bpekata.checks.spy import Spy
from bpekata.grading.pytest_session import CaseResult, TestRunner, in_pytest
from bpekata.grading.whole_file import new_module, statements
from bpekata.runner.confinement import Refused, confined
from bpekata.runner.failure import Failed, Failure
from bpekata.runner.snapshot import Source
from bpekata.subjects.bpe.right_tokenizers import right_classes
from bpekata.subjects.bpe.tokenizers import mistake_names, tokenizer_class
from bpekata.text import clip_lines

SECONDS = 10  # for one test on one tokenizer
_REPORT_LINES = 10


class WrittenTests:
    """The tests in an answer, run in `folder`. Each method raises `Failed` if they fall short."""

    def __init__(self, kata: Spy, folder: Path) -> None:
        self._kata, self._folder = kata, folder
        with kata.unchecked("") as module:
            self._module: ModuleType = module
        text = module.__loader__.get_source(module.__name__)
        self._source = Source(Path(module.__file__), text)
        self._fixtures = _Fixtures()

    def require_to_pass_on_right_tokenizers(self) -> None:
        self._in_pytest(self._pass_on_right_tokenizers)

    def require_to_catch_every_mistake(self) -> None:
        self._in_pytest(self._catch_every_mistake)

    def _in_pytest(self, work: Callable[[TestRunner], None]) -> None:
        try:
            with confined(self._folder):
                in_pytest(self._source, work, self._fixtures)
        finally:
            sys.modules[self._module.__name__] = self._module

    def _pass_on_right_tokenizers(self, tests: TestRunner) -> None:
        for description, tokenizer in right_classes().items():
            self._pass_on(tests, tokenizer, description)

    def _pass_on(self, tests: TestRunner, tokenizer: type, description: str = "") -> None:
        count = 0
        with closing(tests.results(self._on(tests, tokenizer), self._watch)) as results:
            for result in results:
                if result.state == "skipped":
                    raise Failed(_skipped(result))
                if result.state == "failing":
                    raise Failed(_rejects_right(result, description))
                count += 1
        if not count:
            advice = "A test is a function such as `def test_ties(Tokenizer):`."
            raise Failed(Failure("missing", "the file has no tests.", advice=advice))

    def _catch_every_mistake(self, tests: TestRunner) -> None:
        missed = [
            mistake
            for mistake in mistake_names()
            if not tests.any_fails(self._on(tests, tokenizer_class(mistake)), self._watch)
        ]
        # A test that has begun to fail on every tokenizer has caught nothing.
        self._pass_on(tests, right_classes()[""])
        if missed:
            total, verb = len(mistake_names()), "gets" if len(missed) == 1 else "get"
            failure = Failure(
                "wrong-answer",
                f"{len(missed)} of the {total} mistakes {verb} past your tests.",
                call=f"Your tests were run on {total} wrong tokenizers, one for each mistake.",
                expected=f"{total} caught",
                actual=f"{total - len(missed)} caught",
                advice="Your tests pass on the right tokenizers. `hint` names a mistake to catch.",
                missed=missed,
            )
            raise Failed(failure)

    def _on(self, tests: TestRunner, tokenizer: type) -> ModuleType:
        """Import the file afresh, so that nothing that it kept from another tokenizer is left."""
        self._fixtures.tokenizer = tokenizer
        module = new_module(self._module.__name__, str(self._source.path))
        with self._watch(""):
            for _, run in statements(tests.source, module, {}):
                run()
        if "Tokenizer" in vars(module):  # an import of the learner's kata 7, or their own fixture
            vars(module)["Tokenizer"] = tokenizer
        return module

    def _watch(self, test: str) -> AbstractContextManager[object]:
        return self._kata.unchecked(test and f"{test}(Tokenizer)", SECONDS)


class _Fixtures:
    """The pytest plugin that gives each test the class."""

    tokenizer: type

    @pytest.fixture(scope="session", name="Tokenizer")
    def the_class(self) -> type:
        return self.tokenizer

    @pytest.fixture(autouse=True)
    def under_another_name(self, request: pytest.FixtureRequest) -> None:
        """Give the class to the first parameter that is no fixture, if none is `Tokenizer`."""
        parameters = inspect.signature(request.function).parameters
        for name in () if "Tokenizer" in request.fixturenames else parameters:
            try:
                if name in request.fixturenames:
                    request.getfixturevalue(name)
            except pytest.FixtureLookupError:
                request.node.funcargs[name] = self.tokenizer
                return


def _rejects_right(result: CaseResult, description: str) -> Failure:
    message = f"`{result.name}` rejects a right tokenizer."
    advice = "Work out the expected value by hand, from the rules in kata 7's docstrings."
    if isinstance(result.error, Refused):
        message = f"`{result.name}` was stopped: {result.error}."
        advice = "A test may write only in its temporary folder, such as pytest's `tmp_path`."
    elif result.line is None:
        message, advice = f"pytest fails `{result.name}`.", ""
    elif description:
        advice = (
            f"It passes on one right tokenizer, but not on one {description}. "
            "Rely only on what kata 7's docstrings state."
        )
    return Failure(
        "wrong-answer",
        message,
        call=f"{result.name}(Tokenizer)",
        expected="no error",
        actual=clip_lines(result.report, _REPORT_LINES),
        line=result.line,
        advice=advice,
    )


def _skipped(result: CaseResult) -> Failure:
    message = f"`{result.name}` does not run to its end, and a skipped test proves nothing."
    call, expected = f"{result.name}(Tokenizer)", "a test that passes"
    return Failure("wrong-answer", message, call=call, expected=expected, actual=result.report)
