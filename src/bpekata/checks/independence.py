"""Check that a function keeps nothing from one call to the next, such as a stale cache."""

from collections.abc import Iterator
from itertools import product
from typing import Any, get_args

from bpekata.checks.outcomes import VALUE_ERROR, outcome
from bpekata.checks.spy import Spy, declared_type
from bpekata.runner.calls import Call, Step, Variable
from bpekata.runner.failure import Failed, Failure
from bpekata.runner.guard import Guard


def assert_calls_are_independent(kata: Spy, function: str, *arguments: tuple[Any, ...]) -> None:
    """Call a function with each pair of argument sets in turn, in every way that could leak state.

    Choose arguments that differ in just one place, or only in content and not in length.
    """
    right = Spy(kata.reference, kata.reference, Guard())
    for first, second in product([Step(function, args) for args in arguments], repeat=2):
        calls = [Call([first._replace(may_raise=True), second])]
        if outcome(right.run, Call([first])) != VALUE_ERROR:
            calls = [Call([first, second]), *_with_changed_arguments(first, second)]
            if isinstance(kata.run(Call([first._replace(target="result")])), list | dict):
                calls += _with_a_kept_result(first, second, outcome(right.run, Call([second])))
        for call in calls:
            assert outcome(kata.run, call) == outcome(right.run, call)


def assert_encodings_are_independent(kata: Spy) -> None:
    """Check `encode(text, merges, vocab)`, with each of its arguments changed in turn."""
    merges, vocab = [("a", "b"), ("b", "a")], {"a": 0, "b": 1, "ab": 2, "ba": 3}
    assert_calls_are_independent(
        kata,
        "encode",
        ("aba", merges, vocab),
        ("aba", merges[::-1], {"a": 0, "b": 1, "ba": 2, "ab": 3}),
        ("aba", merges, {" ": 0, "a": 1, "b": 2, "ab": 3, "ba": 4}),
        ("bab", merges, vocab),
        ("az", merges, vocab),
    )


def assert_streams_are_independent(kata: Spy, function: str, *arguments: tuple[Any, ...]) -> None:
    """Read a stream after another that has ended, that was left half-way, and that is still open.

    The function returns an iterator. Each of the arguments must make it yield something.
    """
    right = Spy(kata.reference, kata.reference, Guard())
    is_text = get_args(declared_type(kata.reference, function)) == (str,)

    def read(stream: Step | Variable) -> Step:
        return Step("join", (stream,), "") if is_text else Step("list", (stream,))

    for first, second in product([Step(function, args) for args in arguments], repeat=2):
        opened, stream = first._replace(target="stream"), Variable("stream")
        started = [opened, Step("next", (stream,))]
        calls = [[read(first), read(second)], [*started, read(second)]]
        calls.append([opened, read(second), read(stream)])
        for make, before, *refill, after in _with_changed_arguments(first, second):
            calls.append([make, read(before), *refill, read(after)])
        for call in map(Call, calls):
            assert outcome(kata.run, call) == outcome(right.run, call)
        # Right answers may cut a stream into items differently, so compare the answer with itself.
        alone = kata.run(Call([*started, read(stream)]))
        if (resumed := kata.run(Call([*started, read(second), read(stream)]))) != alone:
            kata.recent.clear()  # The reference's first item may differ, so it cannot be compared.
            kata.history.clear()
            message = "a stream changes when another is read in the middle of it."
            raise Failed(
                Failure("wrong-answer", message, expected=repr(alone), actual=repr(resumed))
            )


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
    yield Call(
        [kept, second._replace(may_raise=second_outcome == VALUE_ERROR), Step("", (result,))]
    )


def _with_argument(step: Step, index: int, value: object) -> Step:
    args = step.args or ()
    return step._replace(args=(*args[:index], value, *args[index + 1 :]))
