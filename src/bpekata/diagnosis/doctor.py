"""From a failed test to the failure that the learner is shown."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from bpekata.diagnosis.aspect import Aspect, spread
from bpekata.diagnosis.aspects import aspects_of
from bpekata.diagnosis.shrink import shrink
from bpekata.diagnosis.tables import explain
from bpekata.grading.calls import REFUSED, Call, Raised, is_literal, outcome
from bpekata.grading.spy import Spy
from bpekata.grading.trial import Trial
from bpekata.grading.verdict import Failed, Failure


def diagnose(trial: Trial, failed_test: Failure, calls: Sequence[Call]) -> Iterator[Failure]:
    """Yield ever fuller accounts of what is wrong, because a later probe may hang."""
    spy = trial.spy(strict=False)
    failure = None
    for aspect, wrong, names in _faults(trial, spy):
        failure = failure.also(*names) if failure else _witness(trial, spy, aspect, wrong, names)
        if failure:
            yield failure
    if failure is None:
        yield _from_test(trial, failed_test, calls)
    elif _changes_an_argument(trial):
        yield failure.also("mutates-input")


def all_names(trial: Trial) -> list[str]:
    """Return the name of every mistake that an answer can be proved to make."""
    faults = _faults(trial, trial.spy(strict=False))
    return list(dict.fromkeys(name for _, _, names in faults for name in names))


def _faults(trial: Trial, spy: Spy) -> Iterator[tuple[Aspect, list[Call], list[str]]]:
    """Yield each aspect that is wrong, with the probes that show it and its mistakes."""
    for aspect in aspects_of(trial.answer.kata, spy):
        evidence = [(call, outcome(call.run, spy)) for call in aspect.probes]
        if wrong := [each for each in evidence if not aspect.is_right(*each)]:
            names = aspect.names([*wrong[:20], *evidence])  # The wrong ones rule out the most.
            yield aspect, [call for call, _ in wrong], names
            if aspect.spoils_the_rest:
                return


def _witness(
    trial: Trial, spy: Spy, aspect: Aspect, wrong: list[Call], names: list[str]
) -> Failure | None:
    """Return the smallest call on which an aspect is wrong."""
    found = (call for call in aspect.search if not aspect.is_right(call, outcome(call.run, spy)))
    call = next(found, None) or min(wrong, key=lambda call: len(str(call)))
    small = smallest(trial, call, trial.reference, strict=False)
    if small is None:
        return None  # It fails only after other calls.
    result = outcome(small.run, trial.spy(strict=False))
    names = sorted(names, key=lambda name: not aspect.shown_by(name, small, result))
    failure = account(trial, small, trial.reference, strict=False)
    return failure.named(*names) if names else failure


def _from_test(trial: Trial, failed_test: Failure, calls: Sequence[Call]) -> Failure:
    """Return the smallest form of what the test itself tried."""
    if failed_test.mistakes and failed_test.mistakes != ["mutates-input"]:
        return failed_test
    literal = [call for call in reversed(calls) if _can_be_compared(call, trial.reference)]
    twice = (Call([*call, *call]) for call in literal if not call[0].subject)
    for call in chain(literal, twice):
        if small := smallest(trial, call, trial.reference):
            failure = account(trial, small, trial.reference)
            if call not in literal:
                return replace(
                    failure, message="your code remembers something from an earlier call."
                )
            general = failure.kind == failed_test.kind == "wrong-answer" and not failure.mistakes
            return replace(failure, message=failed_test.message) if general else failure
    return failed_test


def _can_be_compared(call: Call, reference: object) -> bool:
    if not is_literal(call.args):
        return False
    result = outcome(call.run, reference)
    return isinstance(result, Raised) or is_literal(result)


def smallest(trial: Trial, call: Call, right: object, strict: bool = True) -> Call | None:
    """Shrink a call while it differs from `right` in the same manner. None if it does not."""

    def manner(call: Call) -> tuple[object, object] | None:
        expected = outcome(call.run, right)
        actual = outcome(call.run, trial.spy(strict))
        if actual == expected:
            return None
        return isinstance(expected, Raised), isinstance(actual, Raised) and actual

    original = manner(call)
    return original and shrink(call, trial.reference, lambda each: manner(each) == original)


def account(trial: Trial, call: Call, right: object, strict: bool = True) -> Failure:
    """Run a failing call once more, and describe it."""
    expected = outcome(call.run, right)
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


def _changes_an_argument(trial: Trial) -> bool:
    spy = trial.spy()
    probes = (call for each in aspects_of(trial.answer.kata, spy) for call in spread(each.probes))
    errors = (getattr(outcome(call.run, spy), "error", None) for call in probes)
    return any(isinstance(error, Failed) and error.failure.mistakes for error in errors)
