"""What the grader's children do. Each finding is sent at once, since the next call may hang."""

from collections.abc import Iterator
from dataclasses import dataclass

from bpekata.checks.outcomes import outcome, show_outcome
from bpekata.checks.spy import Spy, Timing
from bpekata.course.catalogue import Kata
from bpekata.diagnosis import diagnose
from bpekata.diagnosis.comparison import Comparison
from bpekata.diagnosis.registry import sample_probes
from bpekata.runner.answer import Answer
from bpekata.runner.calls import Call
from bpekata.runner.failure import Failure

_REPRODUCIBLE = ("wrong-answer", "exception", "bad-return", "missing")


@dataclass(frozen=True)
class Sample:
    """Some calls with their results, to be compared with those under another hash seed."""

    results: list[tuple[Call, str]]


def run_probes(answer: Answer, kata: Kata) -> Iterator[Failure | Sample]:
    yield from diagnose.from_probes(answer, kata)
    yield _sample(answer, kata)


def run_tests(answer: Answer, kata: Kata) -> Iterator[Failure | Sample]:
    yield _sample(answer, kata)
    yield from _run_suite(answer, kata, Spy.on(answer), "not exhaustive")


def run_speed_tests(answer: Answer, kata: Kata) -> Iterator[Failure | Timing]:
    spy = Spy.on(answer)
    yield from _run_suite(answer, kata, spy, "exhaustive")
    yield from spy.timings


def _run_suite(answer: Answer, kata: Kata, spy: Spy, marks: str) -> Iterator[Failure]:
    from bpekata.grading.suite import first_failure  # The parent should not import pytest.

    if failure := first_failure(answer, kata, spy, marks):
        yield failure
        if failure.kind in _REPRODUCIBLE:
            yield diagnose.from_test(Comparison(answer), kata, failure, spy)


def _sample(answer: Answer, kata: Kata) -> Sample:
    spy, results = Spy.on(answer, strict=False), []
    for call in sample_probes(kata, spy):
        result = outcome(spy.run, call)
        if isinstance(result, dict):
            result = dict(sorted(result.items()))  # The order of a dict may vary.
        results.append((call, show_outcome(result)))
    return Sample(results)
