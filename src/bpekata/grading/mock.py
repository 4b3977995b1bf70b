"""Try a candidate's code on the visible example, or on the interviewer's hidden tests."""

from dataclasses import dataclass, field, replace

from bpekata.course.catalogue import find
from bpekata.course.rounds import Change
from bpekata.diagnosis.locate.location import Location
from bpekata.diagnosis.wrong_tokenizers import mistake_names
from bpekata.grading.assumptions import Assumptions, find_assumptions
from bpekata.grading.grader import completed
from bpekata.grading.locating import Standard, locate
from bpekata.grading.mock_changes import run_change
from bpekata.grading.mock_tests import ExampleCall, oracle, run_example, run_input, run_parts
from bpekata.grading.own_tests import TestReview, review_tests
from bpekata.grading.sources import with_code
from bpekata.interviewer.interviewer import Interviewer
from bpekata.runner.failure import Failure
from bpekata.runner.runner import Runner
from bpekata.runner.snapshot import Snapshot

LOCATING_SECONDS = 15


@dataclass(frozen=True)
class Judgement:
    """The candidate is told `passed` and `failure`. The rest is kept for the debrief."""

    passed: list[str]  # parts
    failure: Failure | None
    assumed: dict[str, str] = field(default_factory=dict)  # the code's own rules, by topic
    mistakes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ExampleRun:
    """What the visible example gave, as far as it got."""

    calls: list[ExampleCall]
    failure: Failure | None

    @property
    def passed(self) -> bool:
        return not self.failure and all(each.expected in (None, each.actual) for each in self.calls)


def judge(runner: Runner, snapshot: Snapshot, interviewer: Interviewer) -> Judgement:
    """Run the hidden tests."""
    with runner.start(find_assumptions, snapshot, interviewer) as finding:
        results, crash = runner.run(run_parts, snapshot, interviewer)
        passed = interviewer.round.parts[: results.count(None)]
        if passed == interviewer.round.parts:
            return Judgement(passed, None, interviewer.values)
        *_, found = Assumptions({}, []), *finding
    failure = next(filter(None, [*results, crash]))
    kata, right = find(interviewer.round.kata), oracle(interviewer.rules)
    failure = completed(runner, kata, snapshot, failure, right)
    return Judgement(passed, replace(failure, mistakes=[], loop=None), *found)


def locate_bug(
    runner: Runner, snapshot: Snapshot, interviewer: Interviewer, judged: Judgement
) -> Location:
    """Find where the code fails the hidden tests. A repair has to pass the part that failed."""
    assert judged.failure

    def failure_of(edited: Snapshot) -> Failure | None:
        result = judge(runner, edited, interviewer)
        return None if len(result.passed) > len(judged.passed) else result.failure

    standard = Standard(find(interviewer.round.kata), oracle(interviewer.rules))
    return locate(runner, snapshot, judged.failure, standard, failure_of, LOCATING_SECONDS)


def try_example(runner: Runner, snapshot: Snapshot, interviewer: Interviewer) -> ExampleRun:
    """Run the prompt's example, and a round trip. Neither gives away more than the prompt does."""
    return _example_run(snapshot, *runner.run(run_example, snapshot, interviewer))


def try_input(
    runner: Runner, snapshot: Snapshot, interviewer: Interviewer, arguments: tuple[str, int]
) -> ExampleRun:
    """Train on a text and a threshold of the candidate's choice."""
    return _example_run(snapshot, *runner.run(run_input, snapshot, interviewer, arguments))


def judge_change(
    runner: Runner, snapshot: Snapshot, interviewer: Interviewer, change: Change
) -> Failure | None:
    failures, crash = runner.run(run_change, snapshot, interviewer, change.name)
    failure = failures[0] if failures else crash
    return failure and with_code(replace(failure, mistakes=[]), snapshot)


def review_own_tests(
    runner: Runner, snapshot: Snapshot | None, interviewer: Interviewer
) -> TestReview:
    """Find which of the round's mistakes the tests in a file would catch."""
    names = mistake_names(interviewer.rules, with_encoding="part 2" in interviewer.round.parts)
    if snapshot is None:
        return TestReview(0, {}, [], [], names)
    return review_tests(runner, snapshot, interviewer.rules, names)


def _example_run(snapshot: Snapshot, calls: list[ExampleCall], crash: Failure | None) -> ExampleRun:
    if crash is None or (calls and crash.kind == "missing"):  # Part 2 may not be written yet.
        return ExampleRun(calls, None)
    return ExampleRun(calls, with_code(crash, snapshot))
