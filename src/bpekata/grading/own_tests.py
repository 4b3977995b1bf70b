"""Run a candidate's own tests: on their code, and on right and wrong code in its place."""

import io
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any, Literal, NamedTuple

from bpekata.runner.answer import Answer
from bpekata.runner.process import Setup
from bpekata.runner.runner import Runner
from bpekata.runner.snapshot import Snapshot
from bpekata.text import clip_lines

MAX_OUTPUT = 20_000  # characters
_MAX_HANGS = 3  # Each hang takes seconds, so after this many the remaining tests are skipped.
_REPORT_LINES = 14
_TASKS = "bpekata.grading.own_test_tasks"

# Makes the classes or functions that replace the candidate's, with one mistake or none.
CodeWith = Callable[[str | None], dict[str, object]]


@dataclass(frozen=True)
class OwnTest:
    name: str
    state: Literal["passed", "failing", "skipped"]
    error: str = ""  # pytest's account of the failure, or the reason for a skip
    asserts: bool = True  # False for code that is listed only because it raised
    cannot_be_judged: bool = False  # It needs more of our code than its public interface.
    was_stopped: bool = False  # The guard ended it.

    @property
    def counts(self) -> bool:
        return self.asserts and self.state != "skipped"


class Printed(NamedTuple):
    text: str


class KeptOutput(io.StringIO):
    """Keeps the start of what is printed, and passes all of it to the guard, for after a hang."""

    def __init__(self) -> None:
        super().__init__()
        self._guarded = sys.stdout

    def write(self, text: str) -> int:
        self._guarded.write(text)
        super().write(text[: max(MAX_OUTPUT - self.tell(), 0)])
        return len(text)


class Caught(NamedTuple):
    mistake: str
    is_caught: bool


@dataclass(frozen=True)
class FileRun:
    output: str = ""
    tests: list[OwnTest] = field(default_factory=list)


@dataclass(frozen=True)
class TestReview:
    """What a candidate's tests are worth. A wrong or unjudged test catches nothing."""

    count: int
    wrong: dict[str, str]  # the tests that fail on right code, with how they fail
    unjudged: list[str]  # the tests that only their author's code can run
    caught: list[str]  # names of mistakes
    missed: list[str]
    sound: list[str] = field(default_factory=list)  # the tests that pass on right code


def failing_tests(runner: Runner, snapshot: Snapshot) -> list[str]:
    """Name the tests that fail. Nobody asked to run them, so they are confined."""
    tests = run_own_code(runner, snapshot.confined(), skipped=["__main__"]).tests
    return [t.name for t in tests if t.state == "failing" and t.asserts and not t.cannot_be_judged]


def run_own_code(
    runner: Runner,
    snapshot: Snapshot,
    code_with: CodeWith | None = None,
    skipped: Sequence[str] = (),
) -> FileRun:
    """Run the file and its tests. After a hang, the rest are run without the test that hung."""
    stopped: list[OwnTest] = []
    last_words: list[Printed] = []
    for _ in range(_MAX_HANGS):
        without = [*skipped, *(test.name for test in stopped)]
        results, crash = runner.run(
            _task, snapshot, "run_file", code_with, without, setup=_setup(snapshot)
        )
        if crash is None:
            break
        name = str(crash.call or "top-level code")
        said = f"line {crash.line}: {crash.message}" if crash.line else crash.message
        if name in without:
            break
        stopped.append(OwnTest(name, "failing", said, was_stopped=True))
        last_words.append(Printed(crash.output))
        if name == "top-level code":
            break
    return _summary([*results, *stopped, *last_words])


def review_tests(
    runner: Runner, snapshot: Snapshot, code_with: CodeWith, mistakes: Sequence[str]
) -> TestReview:
    """Run the tests on right code, and those that pass on code with each mistake."""
    confined = snapshot.confined()
    on_right = run_own_code(runner, confined, code_with).tests
    tests = [test for test in on_right if test.counts]
    unsound = [test.name for test in on_right if test.state != "passed"]

    unjudged = [test.name for test in tests if test.cannot_be_judged]
    is_import_refused = any(test.cannot_be_judged and not test.asserts for test in on_right)
    if doubtful := [t.name for t in tests if t.was_stopped or (is_import_refused and t.error)]:
        # Our code is slow and has no internals, so a test that fails on it may still be right.
        on_own = run_own_code(runner, snapshot).tests
        passing = [test.name for test in on_own if test.state == "passed"]
        unjudged += [name for name in doubtful if name in passing and name not in unjudged]

    sound = [test.name for test in tests if test.state == "passed"]
    caught = _caught(runner, confined, code_with, mistakes, unsound) if sound else []
    return TestReview(
        count=len(tests),
        wrong={t.name: t.error for t in tests if t.state == "failing" and t.name not in unjudged},
        unjudged=unjudged,
        caught=caught,
        missed=[name for name in mistakes if name not in caught],
        sound=sound,
    )


def _caught(
    runner: Runner,
    snapshot: Snapshot,
    code_with: CodeWith,
    mistakes: Sequence[str],
    without: Collection[str],
) -> list[str]:
    """Return the mistakes that make a test fail. One that makes it hang or crash is caught too."""
    results: list[Caught] = []
    while untried := mistakes[len(results) :]:
        found, crash = runner.run(
            _task, snapshot, "try_mistakes", code_with, untried, without, setup=_setup(snapshot)
        )
        results += found
        if crash and len(found) < len(untried):
            results.append(Caught(untried[len(found)], True))
    return [each.mistake for each in results if each.is_caught]


def _task(answer: Answer, name: str, *args: object) -> Iterator[Any]:
    """Run one of the child's tasks. It is given by name, since the parent imports no pytest."""
    for module in _setup(answer.snapshot).imports:
        import_module(module)
    getattr(import_module(_TASKS), name)(answer, *args)
    yield from ()


def _setup(snapshot: Snapshot) -> Setup:
    seeding = ["bpekata.checks.strategies"] if snapshot.mentions("hypothesis") else []
    return Setup(imports=(_TASKS, *seeding))


def _summary(results: Sequence[OwnTest | Printed]) -> FileRun:
    """Count all the cases of a test as one, and likewise the statements of a section."""
    tests: dict[str, OwnTest] = {}
    ranks = {"skipped": 0, "passed": 1, "failing": 2}
    for test in (each for each in results if isinstance(each, OwnTest)):
        if test.name not in tests or ranks[test.state] > ranks[tests[test.name].state]:
            tests[test.name] = replace(test, error=clip_lines(test.error, _REPORT_LINES))
    return FileRun(joined_output(results), list(tests.values()))


def joined_output(results: Sequence[object]) -> str:
    output = "".join(each.text for each in results if isinstance(each, Printed))
    if len(output) >= MAX_OUTPUT:
        return f"{output[:MAX_OUTPUT]}\n(The rest of the output is left out.)\n"
    return output
