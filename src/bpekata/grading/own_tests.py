"""Run a candidate's own tests: on their code, and on right and wrong tokenizers in its place."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import partial

from bpekata.grading.finding_tests import TOP_LEVEL
from bpekata.grading.whole_file import MAX_OUTPUT, StandIn, StepResult, run_file
from bpekata.runner.process import Setup
from bpekata.runner.runner import Runner
from bpekata.runner.snapshot import Snapshot

_MAX_HANGS = 3  # Each hang takes seconds, so after this many the remaining tests are skipped.


@dataclass(frozen=True)
class OwnTest:
    name: str
    passed: bool
    error: str = ""
    asserts: bool = True  # False for code that is listed only because it raised
    uses_internals: bool = False
    was_stopped: bool = False


@dataclass(frozen=True)
class FileRun:
    output: str = ""
    tests: list[OwnTest] = field(default_factory=list)


@dataclass(frozen=True)
class TestReview:
    """What a candidate's tests are worth. A wrong or unjudged test catches nothing."""

    count: int
    wrong: dict[str, str]  # the tests that fail on a right tokenizer, with how they fail
    unjudged: list[str]  # the tests that only their author's class can run
    caught: list[str]  # names of mistakes
    missed: list[str]


def run_own_code(
    runner: Runner,
    snapshot: Snapshot,
    stand_in: StandIn | None = None,
    skipped: Collection[str] = (),
) -> FileRun:
    """Run the file and its tests. After a hang, the rest are run without the test that hung."""
    libraries = [name for name in ("pytest", "hypothesis") if name in snapshot.source.text]
    setup = Setup(imports=(run_file.__module__, *libraries))
    stopped: list[StepResult] = []
    for _ in range(_MAX_HANGS):
        left_out = [*skipped, *(each.name for each in stopped)]
        results, crash = runner.run(run_file, snapshot, stand_in, left_out, setup=setup)
        if crash is None:
            break
        name = str(crash.call or TOP_LEVEL)
        stopped.append(
            StepResult(name, True, crash.output, crash.message, crash.line, was_stopped=True)
        )
        if name == TOP_LEVEL:
            break
    return _summary([*results, *stopped])


def review_tests(
    runner: Runner,
    snapshot: Snapshot,
    code_with: Callable[[str | None], dict[str, object]],
    mistakes: Sequence[str],
) -> TestReview:
    """Run the tests on right code, and those that pass on code with each mistake."""
    on_right = run_own_code(runner, snapshot, partial(code_with, None)).tests
    tests = [test for test in on_right if test.asserts]
    sound = {test.name for test in tests if test.passed}
    unsound = [test.name for test in tests if not test.passed]

    unjudged = [test.name for test in tests if test.uses_internals]
    if slow := [test.name for test in tests if test.was_stopped]:
        # Our right tokenizer is slow, so a test that times out on it may still be right.
        on_own = run_own_code(runner, snapshot).tests
        unjudged += [test.name for test in on_own if test.passed and test.name in slow]

    def is_caught(mistake: str) -> bool:
        run = run_own_code(runner, snapshot, partial(code_with, mistake), unsound)
        return any(test.name in sound and not test.passed for test in run.tests)

    caught = list(filter(is_caught, mistakes)) if sound else []
    return TestReview(
        count=len(tests),
        wrong={t.name: t.error for t in tests if not t.passed and t.name not in unjudged},
        unjudged=unjudged,
        caught=caught,
        missed=[name for name in mistakes if name not in caught],
    )


def _summary(results: list[StepResult]) -> FileRun:
    """Count all the statements of a section as one test, which fails with its first error."""
    tests: dict[str, OwnTest] = {}
    for ran in results:
        if (ran.is_test or ran.error) and (ran.name not in tests or tests[ran.name].passed):
            error = f"line {ran.line}: {ran.error}" if ran.line else ran.error
            tests[ran.name] = OwnTest(
                ran.name, not error, error, ran.is_test, ran.uses_internals, ran.was_stopped
            )
    output = "".join(ran.output for ran in results)
    if len(output) >= MAX_OUTPUT:
        output = f"{output[:MAX_OUTPUT]}\n(The rest of the output is left out.)\n"
    return FileRun(output, list(tests.values()))
