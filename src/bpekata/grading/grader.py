"""Grade one snapshot.

Two children work at once. One runs the probes, which need no pytest and find most mistakes
quickly. The other runs the kata's tests, and is stopped as soon as the probes find a failure.
Otherwise the first child goes on to the tests that take longest. The two have different hash seeds,
which exposes an answer that depends on the order of a set.
"""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from itertools import takewhile
from typing import NamedTuple

from bpekata.checks.naming import named, with_names
from bpekata.checks.spy import Timing
from bpekata.course.catalogue import Kata
from bpekata.diagnosis.diagnose import from_hang
from bpekata.grading.sources import with_code
from bpekata.grading.tasks import (
    SPEED_IS_NEXT,
    ProbeResults,
    run_longest_tests,
    run_most_tests,
    run_probes,
    run_speed_tests,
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
    with_speed = with_speed and kata.graded_on_speed
    with ExitStack() as stack:
        testing = stack.enter_context(
            runner.start(run_most_tests, snapshot, kata, with_speed, setup=TESTING)
        )
        probed, crash = runner.run(run_probes, snapshot, kata, setup=PROBING)
        failure, tested = _last_failure(probed), iter(testing)
        first = next((each for each in probed if isinstance(each, ProbeResults)), None)
        if first and isinstance(second := next(tested, None), ProbeResults):
            failure = _disagreement(first, second, failure) or failure
        jobs = [testing]
        if (with_speed or kata.has_long_tests) and not (failure or crash):
            # The probes have left a core free.
            longest = runner.start(run_longest_tests, snapshot, kata, with_speed, setup=PROBING)
            jobs.insert(0, stack.enter_context(longest))
        before_speed = takewhile(lambda each: each != SPEED_IS_NEXT, tested)
        failure = failure or _last_failure(before_speed) or testing.crash or crash
        results: list[object] = []
        for job in jobs:
            if not failure:
                results += job
                failure = _last_failure(results) or job.crash
    if failure:
        return Grade(with_details(runner, kata, snapshot, failure))
    return Grade(None, [each for each in results if isinstance(each, Timing)])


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
    if first == second:
        return None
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
