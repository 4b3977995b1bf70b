"""Find the earlier calls that a failure needs, when the failing call passes by itself."""

from collections.abc import Sequence
from functools import partial

from bpekata.checks.outcomes import VALUE_ERROR, Raised, outcome
from bpekata.checks.spy import Spy
from bpekata.diagnosis.comparison import Comparison
from bpekata.runner.calls import Call, Step


def failing_sequence(comparison: Comparison, history: Sequence[Step]) -> Call | None:
    """Return the shortest run of the latest steps that fails on a newly imported answer."""
    count = 4
    while count < 4 * len(history):
        if call := _up_to_first_difference(comparison, history[-count:]):
            return call
        count *= 4
    return None


def _up_to_first_difference(comparison: Comparison, steps: Sequence[Step]) -> Call | None:
    run_yours, run_right = (_stepper(spy) for spy in (comparison.yours(), comparison.right_code()))
    kept: list[Step] = []
    for step in steps:
        expected = outcome(run_right, step._replace(may_raise=False))
        if isinstance(expected, Raised) and expected != VALUE_ERROR:
            continue  # It needs an object that was made before these steps.
        actual = outcome(run_yours, step._replace(may_raise=False))
        # A step that makes an object gives one of another class, so only an error counts there.
        is_compared = not step.target or isinstance(actual, Raised)
        if is_compared and actual != expected:
            return Call([*kept, step._replace(may_raise=False)])
        kept.append(step._replace(may_raise=expected == VALUE_ERROR))
    return None


def _stepper(spy: Spy) -> partial[object]:
    """Return a function that runs one step at a time, and keeps the variables in between."""
    return partial(spy.run_step, {})
