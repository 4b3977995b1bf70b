"""Check that a function keeps nothing from one call to the next, such as a stale cache."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from bpekata.checks.outcomes import REFUSED, outcome
from bpekata.checks.spy import Spy
from bpekata.runner.calls import Call, Step, Variable
from bpekata.runner.guard import Guard


def assert_calls_are_independent(kata: Spy, function: str, *arguments: tuple[Any, ...]) -> None:
    """Call a function with every two of the arguments in turn, in each way that could leak state.

    Choose arguments that differ in just one place, or only in content and not in length.
    """
    right = Spy(kata.reference, kata.reference, Guard())
    for first, second in product([Step(function, args) for args in arguments], repeat=2):
        calls = [Call([first._replace(may_raise=True), second])]
        if outcome(right.run, Call([first])) != REFUSED:
            calls = [Call([first, second]), *_with_changed_arguments(first, second)]
            if isinstance(kata.run(Call([first._replace(target="result")])), list | dict):
                calls += _with_a_kept_result(first, second, outcome(right.run, Call([second])))
        for call in calls:
            assert outcome(kata.run, call) == outcome(right.run, call)


def _with_changed_arguments(first: Step, second: Step) -> Iterator[Call]:
    """The caller fills one of its lists or dicts with new content, and passes it again."""
    shared = Variable("reused")
    for i, (old, new) in enumerate(zip(first.args or (), second.args or (), strict=False)):
        if isinstance(old, list | dict) and old != new:
            refill = Step("extend" if isinstance(old, list) else "update", (new,), shared)
            before, after = (_with_argument(step, i, shared) for step in (first, second))
            make = Step("", (old,), target=shared.name)
            yield Call([make, before, Step("clear", (), shared), refill, after])


def _with_a_kept_result(first: Step, second: Step, second_outcome: object) -> Iterator[Call]:
    """The caller empties the first result, or looks at it again after the second call."""
    kept, result = first._replace(target="result"), Variable("result")
    yield Call([kept, Step("clear", (), result), second])
    yield Call([kept, second._replace(may_raise=second_outcome == REFUSED), Step("", (result,))])


def _with_argument(step: Step, index: int, value: object) -> Step:
    args = step.args or ()
    return step._replace(args=(*args[:index], value, *args[index + 1 :]))
