"""Grade one snapshot.

Two children work at once. One runs the probes, which need no pytest and find most mistakes
quickly. The other runs the kata's tests, and is stopped as soon as the probes find a failure.
They have different hash seeds, which exposes an answer that depends on the order of a set.
"""

from collections.abc import Iterator

from bpekata.checks.naming import named, with_names
from bpekata.course.catalogue import Kata
from bpekata.grading.sources import with_code
from bpekata.grading.tasks import Sample, run_probes, run_tests
from bpekata.runner.failure import Failure
from bpekata.runner.process import Setup
from bpekata.runner.runner import Runner
from bpekata.runner.snapshot import Snapshot

PROBING = Setup(0, ("bpekata.grading.tasks",))
TESTING = Setup(1, ("bpekata.grading.tasks", "bpekata.grading.suite", "bpekata.checks.strategies"))


def warm_up(runner: Runner) -> None:
    """Start both children now, so that the next grade need not wait for their imports."""
    runner.warm_up(TESTING)
    runner.warm_up(PROBING)


def grade(runner: Runner, kata: Kata, snapshot: Snapshot) -> Failure | None:
    """Return the one thing to fix, or None for a pass. Raise `GraderError` if grading fails."""
    with runner.start(run_tests, snapshot, kata, setup=TESTING) as testing:
        probed, crash = runner.run(run_probes, snapshot, kata, setup=PROBING)
        failure = _last_failure(iter(probed))
        first = next((each for each in probed if isinstance(each, Sample)), None)
        tested = iter(testing)
        if first and isinstance(second := next(tested, None), Sample):
            failure = _disagreement(first, second, failure) or failure
        failure = failure or _last_failure(tested) or testing.crash or crash
    return failure and with_code(failure, snapshot)


def _last_failure(results: Iterator[Failure | Sample]) -> Failure | None:
    failures = [each for each in results if isinstance(each, Failure)]
    return failures[-1] if failures else None


def _disagreement(first: Sample, second: Sample, failure: Failure | None) -> Failure | None:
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
