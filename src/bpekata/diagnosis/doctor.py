"""From a failed test to the failure that the learner is shown."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from bpekata.diagnosis.aspect import Aspect, spread
from bpekata.diagnosis.aspects import aspects_of
from bpekata.diagnosis.shrink import shrink
from bpekata.diagnosis.tables import explain
from bpekata.grading.calls import REFUSED, Call, Raised, outcome
from bpekata.grading.spy import Spy
from bpekata.grading.trial import Trial
from bpekata.grading.verdict import Failed, Failure


def diagnose(trial: Trial, failed_test: Failure, calls: Sequence[Call]) -> Iterator[Failure]:
    """Yield ever fuller accounts of what is wrong, because a later probe may hang."""
    spy = trial.spy(strict=False)
    failure = None
    probes: list[Call] = []
    for aspect in aspects_of(trial.answer.kata, spy):
        probes += spread(aspect.probes)
        evidence = [(call, outcome(call.run, spy)) for call in aspect.probes]
        wrong = [each for each in evidence if not aspect.is_right(*each)]
        if not wrong:
            continue
        names = aspect.names([*wrong[:20], *evidence])  # The wrong ones rule out the most.
        if failure:
            failure = failure.also(*names)
        else:
            failure = _witness(trial, spy, aspect, [call for call, _ in wrong], names)
        if failure:
            yield failure
        if aspect.spoils_the_rest:
            break
    if failure is None:
        yield _from_test(trial, failed_test, calls)
    elif _changes_an_argument(trial, probes):
        yield failure.also("mutates-input")


def _witness(
    trial: Trial, spy: Spy, aspect: Aspect, wrong: list[Call], names: list[str]
) -> Failure | None:
    """Return the smallest call on which an aspect is wrong."""
    found = (call for call in aspect.search if not aspect.is_right(call, outcome(call.run, spy)))
    call = next(found, None) or min(wrong, key=lambda call: len(str(call)))
    smallest = _smallest(trial, call, strict=False)
    if smallest is None:
        return None  # It fails only after other calls.
    result = outcome(smallest.run, trial.spy(strict=False))
    names = sorted(names, key=lambda name: not aspect.shown_by(name, smallest, result))
    failure = _account(trial, smallest, strict=False)
    return failure.named(*names) if names else failure


def _from_test(trial: Trial, failed_test: Failure, calls: Sequence[Call]) -> Failure:
    """Return the smallest form of what the test itself tried."""
    literal = [call for call in reversed(calls) if call.is_literal()]
    twice = (Call([*call, *call]) for call in literal if not call[0].subject)
    for call in chain(literal, twice):
        if smallest := _smallest(trial, call, strict=True):
            failure = _account(trial, smallest, strict=True)
            if call not in literal:
                return replace(
                    failure, message="your code remembers something from an earlier call."
                )
            general = failure.kind == failed_test.kind == "wrong-answer" and not failure.mistakes
            return replace(failure, message=failed_test.message) if general else failure
    return failed_test


def _smallest(trial: Trial, call: Call, strict: bool) -> Call | None:
    """Shrink a call while it fails in the same manner. Return None if it does not fail."""

    def manner(call: Call) -> tuple[object, object] | None:
        expected = outcome(call.run, trial.reference)
        actual = outcome(call.run, trial.spy(strict))
        if actual == expected:
            return None
        return isinstance(expected, Raised), isinstance(actual, Raised) and actual

    original = manner(call)
    return original and shrink(call, trial.reference, lambda each: manner(each) == original)


def _account(trial: Trial, call: Call, strict: bool) -> Failure:
    """Run a failing call once more, and describe it."""
    expected = outcome(call.run, trial.reference)
    actual = outcome(call.run, trial.spy(strict))
    if isinstance(actual, Raised) and actual.error:
        failure = trial.failure(actual.error)
    else:
        message = "this should be refused." if expected == REFUSED else "the result is wrong."
        failure = Failure(
            "wrong-answer", message, actual=repr(actual), output=trial.guard.box.output
        )
        if not isinstance(expected, Raised):
            failure = explain(failure, call, trial.reference, actual)
    wanted = expected.sort if isinstance(expected, Raised) else repr(expected)
    return replace(failure, call=str(call), expected=failure.expected or wanted)


def _changes_an_argument(trial: Trial, probes: Sequence[Call]) -> bool:
    spy = trial.spy()
    errors = (getattr(outcome(call.run, spy), "error", None) for call in probes)
    return any(isinstance(error, Failed) and error.failure.mistakes for error in errors)
