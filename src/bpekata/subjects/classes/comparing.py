"""Run calls on a candidate's class and on a right one, and report the first that differs."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bpekata.checks.outcomes import EMPTY_MIN_OR_MAX, VALUE_ERROR, Raised, outcome, show_outcome
from bpekata.checks.spy import Spy
from bpekata.diagnosis.comparison import Comparison
from bpekata.diagnosis.diagnose import smallest_recent
from bpekata.runner.answer import Answer
from bpekata.runner.calls import Call
from bpekata.runner.failure import Failure


def agrees(actual: object, expected: object) -> bool:
    """Say whether an outcome is right. Where ValueError is due, that of `max([])` will do."""
    return actual == expected or (actual, expected) == (EMPTY_MIN_OR_MAX, VALUE_ERROR)


def first_wrong(answer: Answer, right: object, calls: Iterable[Call]) -> Iterator[Failure]:
    spy, comparison = Spy.on(answer), Comparison(answer, right)
    for call in calls:
        actual, expected = outcome(spy.run, call), outcome(call.run, right)
        if agrees(actual, expected):
            spy.recent.clear()
            continue
        if small := smallest_recent(comparison, spy):
            yield comparison.describe(small)
        elif isinstance(actual, Raised) and actual.error:
            yield replace(answer.describe(actual.error), expected=show_outcome(expected))
        else:
            message = "the result is right alone, but wrong after earlier calls."
            shown = show_outcome(expected), show_outcome(actual)
            yield Failure("wrong-answer", message, [], call, *shown)
        return
