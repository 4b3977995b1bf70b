"""Work out the failure that the learner is shown, from the probes or from a failed test."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from io import IOBase
from typing import NamedTuple

from bpekata.checks.naming import named, with_names
from bpekata.checks.outcomes import outcome, show_outcome
from bpekata.checks.spy import Spy
from bpekata.course.catalogue import Kata
from bpekata.diagnosis import hangs
from bpekata.diagnosis.comparison import Comparison
from bpekata.diagnosis.incremental import has_stale_back_link
from bpekata.diagnosis.probe_set import ProbeSet
from bpekata.diagnosis.registry import PATIENCE, probe_sets, sample_probes
from bpekata.diagnosis.sequences import failing_sequence
from bpekata.diagnosis.tables import with_table
from bpekata.diagnosis.tracing import StepGuard
from bpekata.runner.answer import Answer
from bpekata.runner.calls import Call
from bpekata.runner.failure import STUCK_IN_C, Failed, Failure


class Fault(NamedTuple):
    """A probe set that an answer fails: the probes that show it, and the mistakes they prove."""

    probe_set: ProbeSet
    wrong: list[Call]
    mistakes: list[str]


def faults(kata: Kata, spy: Spy) -> Iterator[Fault]:
    for probe_set in probe_sets(kata, spy):
        evidence, wrong, deadline = [], [], time.process_time() + PATIENCE
        for call in probe_set.probes:
            evidence.append((call, result := outcome(spy.run, call)))
            if not probe_set.is_right(call, result):
                wrong.append(evidence[-1])
            if wrong and time.process_time() > deadline:
                # Naming a mistake takes every probe, so very slow code gets no name.
                yield Fault(probe_set, [call for call, _ in wrong], mistakes=[])
                return
        if wrong:
            # Wrong outcomes go first, because they rule out theories soonest.
            mistakes = probe_set.mistakes([*wrong[:20], *evidence])
            yield Fault(probe_set, [call for call, _ in wrong], mistakes)
            if probe_set.invalidates_later_sets:
                return


def from_probes(answer: Answer, kata: Kata) -> Iterator[Failure]:
    """Yield the failure again each time more is known about it, since a later probe may hang."""
    spy, failure = Spy.on(answer, strict=False), None
    for fault in faults(kata, spy):
        if failure:
            yield (failure := with_names(failure, *fault.mistakes))
        elif failure := _smallest_example(answer, kata, spy, fault):
            yield failure
    if failure and _changes_an_argument(answer, kata):
        yield with_names(failure, "mutates-input")


def from_test(comparison: Comparison, kata: Kata, failure: Failure, spy: Spy) -> Failure:
    """Return the smallest call that fails like a test did, or else the test's own failure."""
    if failure.mistakes and failure.mistakes != ["mutates-input"]:
        # The test has named the mistake, on an input chosen to show it, so that is not shrunk.
        call = failure.call
        fails_alone = isinstance(call, Call) and _can_be_replayed(call) and comparison.fails(call)
        return replace(failure, test=None) if fails_alone else failure
    if small := smallest_recent(comparison, spy):
        return failure_for_call(comparison, kata, small)
    if not (failure.expected or failure.kind == "missing"):
        return replace(failure, expected="no error")
    return failure


def smallest_recent(comparison: Comparison, spy: Spy) -> Call | None:
    """Shrink the latest call that fails alone, or else the earlier calls that make one fail."""
    if not spy.recent or not _can_be_replayed(spy.recent[-1]):
        return None
    for call in filter(_can_be_replayed, reversed(spy.recent)):
        if small := comparison.smallest(call):
            return small
    steps = [step for step in spy.history if _can_be_replayed(Call([step]))]
    sequence = failing_sequence(comparison, steps)
    return sequence and comparison.smallest(sequence)


def from_hang(answer: Answer, kata: Kata, failure: Failure, right: object) -> Iterator[Failure]:
    """Yield more about a call that killed an earlier child: its expected result, then its loop."""
    if not (isinstance(call := failure.call, Call) and _can_be_replayed(call)):
        return
    comparison = Comparison(answer, right, strict=False, guard=StepGuard(answer, hangs.STEPS))
    yield (failure := replace(failure, expected=show_outcome(comparison.expected(call))))
    # Counting steps cannot stop a call in C, so running it again would only double the wait.
    can_be_followed = failure.kind != "exited" and failure.advice != STUCK_IN_C
    if can_be_followed and comparison.actual(call) == hangs.HANG:
        small = comparison.smallest(call) or call
        expected = show_outcome(comparison.expected(small))
        shrunk = replace(failure, call=small, expected=expected, test=None, output="")
        if explained := hangs.with_loop(shrunk, comparison, small):
            yield explained if right else with_table(explained, kata, comparison)


def _smallest_example(answer: Answer, kata: Kata, spy: Spy, fault: Fault) -> Failure | None:
    """Return None if the probes fail only after other calls. The tests then find those calls."""
    probe_set, comparison = fault.probe_set, Comparison(answer, strict=False)
    found = (c for c in probe_set.shortest_first if not probe_set.is_right(c, outcome(spy.run, c)))
    call = next(found, None) or min(fault.wrong, key=lambda call: len(str(call)))
    if (small := comparison.smallest(call)) is None:
        return None
    result = comparison.actual(small)
    names = sorted(fault.mistakes, key=lambda name: not probe_set.is_shown_by(name, small, result))
    return failure_for_call(comparison, kata, small, names)


def failure_for_call(
    comparison: Comparison, kata: Kata, call: Call, names: Sequence[str] = ()
) -> Failure:
    failure = comparison.describe(call)
    if kata.graded_on_speed and not names and has_stale_back_link(comparison, call):
        names = ["back-link-not-repaired"]
    return with_table(named(failure, *names) if names else failure, kata, comparison)


def _can_be_replayed(call: Call) -> bool:
    """A test's iterator may never end, so the reference could hang on it."""
    args = (arg for step in call.all_steps for arg in step.args or ())
    return not any(isinstance(arg, Iterator) and not isinstance(arg, IOBase) for arg in args)


def _changes_an_argument(answer: Answer, kata: Kata) -> bool:
    spy = Spy.on(answer)
    errors = (getattr(outcome(spy.run, call), "error", None) for call in sample_probes(kata, spy))
    return any(isinstance(error, Failed) and error.failure.mistakes for error in errors)
