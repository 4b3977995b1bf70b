"""What a child does with a candidate's file: run it as a script, and have pytest run its tests.

Each result is sent at once, since the next test may hang.
"""

import inspect
import sys
import traceback
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import ModuleType

from bpekata.errors import NotInInterface
from bpekata.grading.own_tests import Caught, CodeWith, KeptOutput, OwnTest, Printed
from bpekata.grading.pytest_session import TestRunner, in_pytest
from bpekata.grading.whole_file import MAIN, TOP_LEVEL, asserting_sections, new_module, statements
from bpekata.runner.answer import Answer
from bpekata.runner.confinement import Refused
from bpekata.runner.snapshot import PACKAGE


def run_file(answer: Answer, code_with: CodeWith | None, without: Collection[str]) -> None:
    """Run the script and the tests: on the candidate's own code, or else on right code."""
    replacements = code_with(None) if code_with else {}
    in_pytest(
        answer.snapshot.source, lambda tests: _File(answer, tests, replacements, without).run()
    )


def try_mistakes(
    answer: Answer, code_with: CodeWith, mistakes: Sequence[str], without: Collection[str]
) -> None:
    """Say of each mistake in turn whether any test, other than those named, fails on it."""

    def try_each(tests: TestRunner) -> None:
        for mistake in mistakes:
            file = _File(answer, tests, code_with(mistake), without)
            answer.send(Caught(mistake, file.any_test_fails()))

    in_pytest(answer.snapshot.source, try_each)


class _File:
    """The candidate's file, with some of its classes or functions replaced."""

    def __init__(
        self,
        answer: Answer,
        tests: TestRunner,
        replacements: Mapping[str, object],
        without: Collection[str],
    ) -> None:
        self._answer, self._tests = answer, tests
        self._replacements, self._without = replacements, without
        self._asserting = asserting_sections(tests.source.text)

    def run(self) -> None:
        for result in self._script():
            self._answer.send(result)
        for case in self._tests.results(self._imported(), self._printing, self._without):
            cannot_be_judged = _needs_more_than_the_interface(case.error)
            self._answer.send(OwnTest(case.name, case.state, case.report, True, cannot_be_judged))

    def any_test_fails(self) -> bool:
        sections = self._asserting.difference(self._without)
        if sections and any(t.state == "failing" and t.name in sections for t in self._script()):
            return True
        return self._tests.any_fails(self._imported(), self._answer.guard.watching, self._without)

    def _script(self) -> Iterator[OwnTest]:
        """Run the file as `python` does, except that an error ends only its own statement."""
        # With our code in it, the __main__ block runs only if it is a test.
        runs_main = MAIN not in self._without and (
            MAIN in self._asserting or not self._replacements
        )
        for section, run in self._statements(self._new_module(MAIN)):
            if section == TOP_LEVEL or runs_main:
                with self._printing(section):
                    error = _error_of(run)
                if error or section in self._asserting:
                    yield self._section_result(section, error)

    def _imported(self) -> ModuleType:
        """Import the file as pytest does. The script has already shown what this prints."""
        module = self._new_module(f"{PACKAGE}.{self._answer.snapshot.name}")
        for _, run in self._statements(module):
            with self._answer.guard.watching(TOP_LEVEL):
                _error_of(run)
        return module

    def _new_module(self, name: str) -> ModuleType:
        self._answer.snapshot.install()
        sys.argv = [str(self._answer.snapshot.source.path)]
        return new_module(name, sys.argv[0])

    def _statements(self, module: ModuleType) -> Iterator[tuple[str, Callable[[], None]]]:
        return statements(self._tests.source, module, self._replacements)

    @contextmanager
    def _printing(self, name: str) -> Iterator[None]:
        output = KeptOutput()
        with self._answer.guard.watching(name), redirect_stdout(output), redirect_stderr(output):
            yield
        if output.getvalue() and not self._replacements:
            self._answer.send(Printed(output.getvalue()))

    def _section_result(self, section: str, error: BaseException | None) -> OwnTest:
        if error is None:
            return OwnTest(section, "passed")
        source, said = self._tests.source, "".join(traceback.format_exception_only(error)).strip()
        frames = traceback.walk_tb(error.__traceback__)
        if lines := [
            line for frame, line in frames if frame.f_code.co_filename == str(source.path)
        ]:
            said = f"{source.path.name}:{lines[-1]}\n    {source.line(lines[-1])}\n{said}"
        is_test = section in self._asserting
        return OwnTest(section, "failing", said, is_test, _needs_more_than_the_interface(error))


def _error_of(run: Callable[[], None]) -> BaseException | None:
    try:
        run()
    except MemoryError:
        raise  # The guard reports it.
    except BaseException as error:  # pytest's own failures are not Exceptions.
        return None if isinstance(error, SystemExit) and not error.code else error
    return None


def _needs_more_than_the_interface(error: BaseException | None) -> bool:
    on_the_class = isinstance(error, AttributeError) and inspect.isclass(error.obj)
    return on_the_class or isinstance(error, NotInInterface | Refused)
