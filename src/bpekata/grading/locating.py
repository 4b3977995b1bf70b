"""Locate the bug in a failing answer. An edit is a repair only if it passes a full grade."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from bpekata.checks.outcomes import outcome
from bpekata.checks.spy import Spy
from bpekata.course.catalogue import Kata
from bpekata.diagnosis import hangs
from bpekata.diagnosis.comparison import Comparison
from bpekata.diagnosis.locate.clues import best_clue
from bpekata.diagnosis.locate.code import Code, CodeEdit
from bpekata.diagnosis.locate.location import Location
from bpekata.diagnosis.locate.search import Case, Search
from bpekata.diagnosis.registry import sample_probes
from bpekata.diagnosis.tracing import StepGuard
from bpekata.grading.grader import TESTING
from bpekata.runner.answer import Answer
from bpekata.runner.calls import Call
from bpekata.runner.confinement import Refused
from bpekata.runner.failure import Failure
from bpekata.runner.runner import OutOfTime, Runner
from bpekata.runner.snapshot import Snapshot

SECONDS = 30
_NOT_TIMED = "One small edit here fixes the results. There was no time left to test its speed."


@dataclass(frozen=True)
class RepairTarget:
    """What an answer has to match: a kata's reference and tests, or else the module `right`."""

    kata: Kata
    right: object = None
    narrow: Callable[[Answer], Answer] | None = None  # restricts the answer to one part of a mock


class Tried(NamedTuple):
    edit: CodeEdit
    # An edit is first reported with False, so it counts as tried even if it kills the child.
    is_promising: bool


def locate(
    runner: Runner,
    snapshot: Snapshot,
    failure: Failure,
    standard: RepairTarget,
    grade: Callable[[Snapshot], Failure | None],
    seconds: float = SECONDS,
    grade_speed: Callable[[Snapshot], Failure | None] | None = None,
) -> Location:
    """Return where the bug is, as far as can be found in `seconds`.

    `grade_speed` runs the slow tests that `grade` leaves out, if there are any.
    """
    clues, tried = list[Location](), set[CodeEdit]()
    ran_out_of_time = False
    try:
        with runner.time_limit(seconds):
            runner.on_progress("Following your code on the failing input…")
            clues, _ = runner.run(find_clue, snapshot, standard, failure, setup=TESTING)
            can_search = failure.call and failure.kind != "too-slow"
            if can_search and (why := _why_no_edit_can_run(runner, snapshot, failure)):
                return clues[-1] if clues else Location(f"No edits were tried: {why}.")
            failures = [failure]
            while can_search and (
                found := _repair(runner, snapshot, failures, standard, grade, tried)
            ):
                clues.append(Location(_NOT_TIMED, found.function, found.line))
                if not (grade_speed and grade_speed(snapshot.with_edit(found.fixed or ""))):
                    return found
                clues.pop()
    except OutOfTime:
        ran_out_of_time = True
    ending = "the time ran out before one repaired it" if ran_out_of_time else "none repairs it"
    not_found = (
        f"The bug could not be located: {len(tried):,} small edits were tried, and {ending}."
    )
    return replace(clues[-1] if clues else Location(not_found), ran_out_of_time=ran_out_of_time)


def _why_no_edit_can_run(runner: Runner, snapshot: Snapshot, failure: Failure) -> str | None:
    """Return what the answer does, even unedited, that an edited copy is not allowed to do."""
    refusals, _ = runner.run(find_refusal, snapshot.confined(), failure, setup=TESTING)
    return next(iter(refusals), None)


def _repair(
    runner: Runner,
    snapshot: Snapshot,
    failures: list[Failure],
    standard: RepairTarget,
    grade: Callable[[Snapshot], Failure | None],
    tried: set[CodeEdit],
) -> Location | None:
    """Return the first edit that passes a full grade, as a location, or None.

    The failure of each rejected edit is added to `failures`, which later edits must all fix.
    """
    code = Code(snapshot.source.text)
    while edit := _next_promising(runner, snapshot, standard, failures, tried):
        runner.on_progress(f"Running all the tests on an edit ({len(tried):,} tried)…")
        fixed = code.apply(edit)
        if (failure := grade(snapshot.with_edit(fixed))) is None:
            message = "One small edit here makes the tests pass."
            return Location(message, code.function_at(edit.line), edit.line, "edit", fixed)
        failures.append(failure)
    return None


def _next_promising(
    runner: Runner,
    snapshot: Snapshot,
    standard: RepairTarget,
    failures: list[Failure],
    tried: set[CodeEdit],
) -> CodeEdit | None:
    copy = snapshot.confined()
    while True:
        before = len(tried)
        with runner.start(try_edits, copy, standard, failures, tried, setup=TESTING) as job:
            for edit, is_promising in job:
                tried.add(edit)
                if is_promising:
                    return edit
                if len(tried) % 100 == 1:
                    runner.on_progress(f"Trying small edits of a copy: {len(tried):,}…")
        if job.crash is None or len(tried) == before:
            return None


def find_clue(answer: Answer, standard: RepairTarget, failure: Failure) -> Iterator[Location]:
    answer = standard.narrow(answer) if standard.narrow else answer
    if clue := best_clue(Comparison(answer, standard.right), standard.kata, failure):
        yield clue


def find_refusal(answer: Answer, failure: Failure) -> Iterator[str]:
    try:
        spy = Spy.on(answer, guard=StepGuard(answer, hangs.STEPS))
        if isinstance(failure.call, Call):
            outcome(spy.run, failure.call)
    except Refused as refusal:
        yield str(refusal)


def try_edits(
    answer: Answer, standard: RepairTarget, failures: Sequence[Failure], tried: set[CodeEdit]
) -> Iterator[Tried]:
    from bpekata.grading.suite import quick_tests  # Only the child imports pytest.

    answer = standard.narrow(answer) if standard.narrow else answer
    comparison = Comparison(answer, standard.right)

    def case_of(call: Call) -> Case:
        check = partial(_check_call, call, comparison.expected(call))
        return Case(check, is_test=False, spare_steps=len(repr(call)) ** 2 // 8)

    named = [failure.test for failure in failures if failure.test]
    tests = {} if standard.right else quick_tests(standard.kata, also=named)
    required = []
    for failure in failures:
        if failure.test in tests:
            required.append(Case(tests[failure.test], is_test=True, spare_steps=50_000))
        elif isinstance(failure.call, Call):
            required.append(case_of(failure.call))
    if not required:
        return
    optional = [Case(test, is_test=True) for name, test in tests.items() if name not in named]
    probes = list(sample_probes(standard.kata, comparison.right_code()))
    if standard.right:  # A part that is not written yet must not rule out a repair of this one.
        probes = [call for call in probes if call[-1].name == _last_name(failures[0])]
    optional += map(case_of, probes[:: len(probes) // 60 + 1])
    search = Search(answer, required, optional, hangs=failures[0].kind in ("timeout", "memory"))
    for edit in search.edits():
        if edit not in tried:
            tried.add(edit)
            yield Tried(edit, False)
            if search.is_repair(edit):
                yield Tried(edit, True)


def _last_name(failure: Failure) -> str:
    return failure.call[-1].name if isinstance(failure.call, Call) else ""


def _check_call(call: Call, expected: object, spy: Spy) -> None:
    assert outcome(spy.run, call) == expected
