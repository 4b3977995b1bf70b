"""Grade one snapshot.

Two children work at once. One runs the probes, which need no pytest and find most mistakes
quickly. The other runs the kata's tests, and is stopped as soon as the probes find a failure.
They have different hash seeds, which exposes an answer that depends on the order of a set.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

from bpekata.checks.naming import named, with_names
from bpekata.checks.spy import Timing
from bpekata.course.catalogue import Kata
from bpekata.diagnosis.diagnose import from_hang
from bpekata.grading.sources import with_code
from bpekata.grading.tasks import (
    ProbeResults,
    run_long_tests,
    run_probes,
    run_speed_tests,
    run_tests,
)
from bpekata.runner.failure import Failure
from bpekata.runner.process import Setup
from bpekata.runner.runner import Runner
from bpekata.runner.snapshot import Snapshot

PROBING = Setup(0, ("bpekata.grading.tasks",))
TESTING = Setup(1, ("bpekata.grading.tasks", "bpekata.grading.suite"))


def warm_up(runner: Runner) -> None:
    """Start both children now, so that the next grade need not wait for their imports."""
    runner.warm_up(TESTING)
    runner.warm_up(PROBING)


class Grade(NamedTuple):
    failure: Failure | None  # the one thing to fix, or None for a pass
    timings: Sequence[Timing] = ()


def grade(runner: Runner, kata: Kata, snapshot: Snapshot, with_speed: bool = True) -> Grade:
    """Return the grade of a snapshot. Raise `GraderError` if grading itself fails."""
    with ExitStack() as jobs:
        testing = jobs.enter_context(runner.start(run_tests, snapshot, kata, setup=TESTING))
        probed, crash = runner.run(run_probes, snapshot, kata, setup=PROBING)
        failure, tested = _last_failure(probed), iter(testing)
        first = next((each for each in probed if isinstance(each, ProbeResults)), None)
        if first and isinstance(second := next(tested, None), ProbeResults):
            failure = _disagreement(first, second, failure) or failure
        # The probes have left a core free, for the tests that take longest.
        later_tests = [] if failure or crash else _later_tests(kata, with_speed)
        later = [
            jobs.enter_context(runner.start(task, snapshot, kata, setup=setup))
            for task, setup in later_tests
        ]
        failure = failure or _last_failure(tested) or testing.crash or crash
        results: list[Failure | Timing] = []
        for job in later:
            if not failure:
                results += job
                failure = _last_failure(results) or job.crash
    if failure:
        return Grade(with_details(runner, kata, snapshot, failure))
    return Grade(None, [each for each in results if isinstance(each, Timing)])


def _later_tests(
    kata: Kata, with_speed: bool
) -> list[tuple[Callable[..., Iterator[Failure | Timing]], Setup]]:
    long = [(run_long_tests, PROBING)] if kata.has_long_tests else []
    # The first speed test goes to the largest size, so it takes about as long as all the others.
    shares = [(slice(1), PROBING), (slice(1, None), TESTING)]
    speed = [(partial(run_speed_tests, share=share), setup) for share, setup in shares]
    return [*long, *(speed if with_speed and kata.graded_on_speed else [])]


def grade_speed(runner: Runner, kata: Kata, snapshot: Snapshot) -> Failure | None:
    """Run only a kata's speed tests."""
    results, crash = runner.run(run_speed_tests, snapshot, kata, setup=TESTING)
    return _last_failure(results) or crash


def with_details(
    runner: Runner, kata: Kata, snapshot: Snapshot, failure: Failure, right: object = None
) -> Failure:
    """Add the failing line's text and, after a hang or a crash, what a new child can find out."""
    if failure.kind in ("timeout", "memory", "exited"):
        fuller, _ = runner.run(from_hang, snapshot, kata, failure, right, setup=PROBING)
        failure = [failure, *fuller][-1]
    return with_code(failure, snapshot)


def _last_failure(results: Iterable[object]) -> Failure | None:
    failures = [each for each in results if isinstance(each, Failure)]
    return failures[-1] if failures else None


def _disagreement(
    first: ProbeResults, second: ProbeResults, failure: Failure | None
) -> Failure | None:
    """Return a failure if the same call gave different results in the two children."""
    theirs = {str(call): result for call, result in second.results}
    differing = [(c, result) for c, result in first.results if theirs.get(str(c), result) != result]
    if not differing:
        return None
    if failure and failure.mistakes:
        return with_names(failure, "not-deterministic")
    call, result = min(differing, key=lambda each: len(str(each[0])))
    expected = "the same result in every run"
    actual = f"{result} in one run, {theirs[str(call)]} in another"
    return named(Failure("wrong-answer", "", [], call, expected, actual), "not-deterministic")
