"""What the grader's children do. Each finding is sent at once, since the next call may hang."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module

from bpekata.checks.outcomes import outcome, show_outcome
from bpekata.checks.spy import Spy, Timing
from bpekata.course.catalogue import Kata
from bpekata.diagnosis import diagnose
from bpekata.diagnosis.comparison import Comparison
from bpekata.diagnosis.registry import sample_probes
from bpekata.errors import GraderError
from bpekata.runner.answer import Answer
from bpekata.runner.calls import Call
from bpekata.runner.failure import Failure

# The first speed test goes to the largest size, so it takes about as long as all the others.
_FIRST, _OTHERS, _ALL = slice(1), slice(1, None), slice(None)
SPEED_IS_NEXT = "speed is next"

_REPRODUCIBLE = ("wrong-answer", "exception", "bad-return", "missing")


@dataclass(frozen=True)
class ProbeResults:
    """Some calls with their results, to be compared with those under another hash seed."""

    results: list[tuple[Call, str]]


def run_probes(answer: Answer, kata: Kata) -> Iterator[Failure | ProbeResults]:
    with optional_diagnosis(answer):
        yield from diagnose.from_probes(answer, kata)
    yield _probe_results(answer, kata)


def run_most_tests(answer: Answer, kata: Kata, with_speed: bool) -> Iterator[object]:
    yield _probe_results(answer, kata)
    yield from _run_tests(answer, kata, "not speed and not long", _OTHERS if with_speed else None)


def run_longest_tests(answer: Answer, kata: Kata, with_speed: bool) -> Iterator[object]:
    marks = "long" if kata.has_long_tests else None
    yield from _run_tests(answer, kata, marks, _FIRST if with_speed else None)


def _run_tests(
    answer: Answer, kata: Kata, marks: str | None, speed_share: slice | None
) -> Iterator[Failure | Timing | str]:
    failure = None
    for failure in run_suite(answer, kata, _spy_for_pytest(answer), marks) if marks else ():
        yield failure
    if speed_share and not failure:
        yield SPEED_IS_NEXT
        yield from run_speed_tests(answer, kata, speed_share)


def run_speed_tests(answer: Answer, kata: Kata, share: slice = _ALL) -> Iterator[Failure | Timing]:
    spy = _spy_for_pytest(answer)
    yield from run_suite(answer, kata, spy, "speed", share=share)
    yield from spy.timings


def _spy_for_pytest(answer: Answer) -> Spy:
    """Import pytest first, so that no folder which the answer puts on `sys.path` can affect it."""
    answer.snapshot.install()
    import_module("bpekata.grading.suite")
    return Spy.on(answer)


def run_suite(
    answer: Answer, kata: Kata, spy: Spy, marks: str, keywords: str = "", share: slice = _ALL
) -> Iterator[Failure]:
    """Yield the first failure of the tests that are selected, and then its smallest form."""
    from bpekata.grading.suite import first_failure  # The parent should not import pytest.

    if failure := first_failure(answer, kata, spy, marks, keywords, share):
        yield failure
        if failure.kind in _REPRODUCIBLE:
            with optional_diagnosis(answer):
                yield diagnose.from_test(Comparison(answer), kata, failure, spy)


@contextmanager
def optional_diagnosis(answer: Answer) -> Iterator[None]:
    """If a result is too strange for the diagnosis, the verdict of the tests still stands."""
    try:
        yield
    except Exception as error:
        if error is answer.guard.error or isinstance(error, GraderError):
            raise


def _probe_results(answer: Answer, kata: Kata) -> ProbeResults:
    spy, results = Spy.on(answer, strict=False), []
    for call in sample_probes(kata, spy):
        result = outcome(spy.run, call)
        if isinstance(result, dict):
            result = dict(sorted(result.items()))  # The order of a dict may vary.
        results.append((call, show_outcome(result)))
    return ProbeResults(results)
