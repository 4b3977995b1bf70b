"""Run a candidate's file in the guarded child as a script: its code, then its tests."""

import __future__

import ast
import inspect
import io
import sys
import traceback
import unittest
from collections.abc import Callable, Collection, Iterator
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from functools import partial
from types import ModuleType
from typing import Any, NamedTuple

from bpekata.diagnosis.wrong_tokenizers import NotInInterface
from bpekata.grading.finding_tests import MAIN, TOP_LEVEL, asserting_sections, section_of
from bpekata.grading.finding_tests import collect as collect_tests
from bpekata.runner.answer import Answer
from bpekata.runner.snapshot import Source

MAX_OUTPUT = 20_000  # characters

# Makes the classes or functions that take the place of the candidate's, by name.
StandIn = Callable[[], dict[str, object]]


class StepResult(NamedTuple):
    """One test, or one statement of the file."""

    name: str  # the test's, or the section's
    is_test: bool  # whether it asserts anything
    output: str
    error: str = ""
    line: int | None = None
    uses_internals: bool = False  # It needs more of the class than its public interface.
    was_stopped: bool = False  # The guard ended it.


def run_file(
    answer: Answer, stand_in: StandIn | None, skipped: Collection[str]
) -> Iterator[StepResult]:
    """Yield what each statement and each test did. An error ends only the one that raised it."""
    source = answer.snapshot.source
    tree = ast.parse(source.text)
    asserting = asserting_sections(tree)
    namespace = _new_main_module(answer)
    replacements = stand_in() if stand_in else {}
    whole = compile(tree, source.path, "exec", dont_inherit=True)
    flags = whole.co_flags & __future__.annotations.compiler_flag
    for statement in tree.body:
        section = section_of(statement)
        if section == MAIN and (MAIN in skipped or (stand_in and MAIN not in asserting)):
            continue
        code = compile(ast.Module([statement], []), source.path, "exec", flags, dont_inherit=True)
        yield _attempt(answer, section, section in asserting, partial(exec, code, namespace))
        namespace.update({name: new for name, new in replacements.items() if name in namespace})
    for name, test in collect_tests(namespace):
        if name not in skipped:
            yield _attempt(answer, name, True, test)


def _new_main_module(answer: Answer) -> dict[str, Any]:
    snapshot = answer.snapshot
    # Loading an empty answer makes the candidate's helper files importable.
    emptied = {**snapshot.sources, snapshot.name: Source(snapshot.source.path, "")}
    replace(snapshot, sources=emptied).load()
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = str(snapshot.source.path)
    sys.argv = [module.__file__]
    return vars(module)


def _attempt(answer: Answer, name: str, is_test: bool, action: Callable[[], object]) -> StepResult:
    output = _Output()
    with answer.guard.watching(name), redirect_stdout(output), redirect_stderr(output):
        try:
            action()
        except MemoryError:
            raise  # The guard reports it.
        except BaseException as error:  # pytest's own failures are not Exceptions.
            if not (isinstance(error, SystemExit) and not error.code and not _is_function(name)):
                said, line = _described(error, answer.snapshot.source)
                return StepResult(
                    name, is_test, output.getvalue(), said, line, _needs_internals(error)
                )
    return StepResult(name, is_test, output.getvalue())


def _is_function(name: str) -> bool:
    return name not in (TOP_LEVEL, MAIN)


def _needs_internals(error: BaseException) -> bool:
    on_the_class = isinstance(error, AttributeError) and inspect.isclass(error.obj)
    return on_the_class or isinstance(error, NotInInterface | unittest.SkipTest)


def _described(error: BaseException, source: Source) -> tuple[str, int | None]:
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == str(source.path)]
    line = lines[-1] if lines else None
    said = f"{type(error).__name__}: {error}".removesuffix(": ")[:300]
    return (f"{said} at `{source.line(line)}`" if line else said), line


class _Output(io.StringIO):
    """Keeps the start of what is printed, and passes all of it to the guard, for after a hang."""

    def __init__(self) -> None:
        super().__init__()
        self._guarded = sys.stdout

    def write(self, text: str) -> int:
        self._guarded.write(text)
        super().write(text[: max(MAX_OUTPUT - self.tell(), 0)])
        return len(text)
