"""Try a candidate's code on the visible example, or on the interviewer's hidden tests.

A round that reveals one part at a time is handed to `staged_mock`.
"""

from dataclasses import replace
from functools import partial

from bpekata.course.catalogue import find
from bpekata.course.rounds import Change
from bpekata.diagnosis.locate.location import Location
from bpekata.diagnosis.wrong_tokenizers import mistake_names, tokenizer_class
from bpekata.grading import staged_mock
from bpekata.grading.assumptions import Assumptions, find_assumptions
from bpekata.grading.grader import with_details
from bpekata.grading.judgement import LOCATING_SECONDS, ExampleRun, Judgement
from bpekata.grading.locating import RepairTarget, locate
from bpekata.grading.mock_changes import run_change
from bpekata.grading.mock_tests import ExampleCall, oracle, run_example, run_input, run_parts
from bpekata.grading.own_tests import TestReview, review_tests
from bpekata.grading.sources import with_code
from bpekata.interviewer.interviewer import Interviewer
from bpekata.oracle.rules import Rules
from bpekata.runner.failure import Failure
from bpekata.runner.runner import Runner
from bpekata.runner.snapshot import Snapshot

__all__ = [
    "ExampleRun",
    "Judgement",
    "judge",
    "judge_change",
    "locate_bug",
    "review_own_tests",
    "try_example",
    "try_input",
]


def judge(runner: Runner, snapshot: Snapshot, interviewer: Interviewer) -> Judgement:
    """Run the hidden tests."""
    if interviewer.round.stages:
        return staged_mock.judge(runner, snapshot, interviewer)
    with runner.start(find_assumptions, snapshot, interviewer) as finding:
        results, crash = runner.run(run_parts, snapshot, interviewer)
        passed = interviewer.round.parts[: results.count(None)]
        if passed == interviewer.round.parts:
            return Judgement(passed, None, interviewer.values)
        *_, found = Assumptions({}, []), *finding
    failure = next(filter(None, [*results, crash]))
    kata, right = find(interviewer.round.kata), oracle(interviewer.rules)
    failure = with_details(runner, kata, snapshot, failure, right)
    return Judgement(passed, replace(failure, mistakes=[], loop=None), *found)


def locate_bug(
    runner: Runner, snapshot: Snapshot, interviewer: Interviewer, judged: Judgement
) -> Location:
    """Find where the code fails the hidden tests. A repair has to pass the part that failed."""
    if interviewer.round.stages:
        return staged_mock.locate_bug(runner, snapshot, interviewer, judged)
    assert judged.failure

    def failure_of(edited: Snapshot) -> Failure | None:
        result = judge(runner, edited, interviewer)
        return None if len(result.passed) > len(judged.passed) else result.failure

    standard = RepairTarget(find(interviewer.round.kata), oracle(interviewer.rules))
    return locate(runner, snapshot, judged.failure, standard, failure_of, LOCATING_SECONDS)


def try_example(runner: Runner, snapshot: Snapshot, interviewer: Interviewer) -> ExampleRun:
    """Run the prompt's example, and a round trip. Neither gives away more than the prompt does."""
    if interviewer.round.stages:
        return staged_mock.try_example(runner, snapshot, interviewer)
    return _example_run(snapshot, *runner.run(run_example, snapshot, interviewer))


def try_input(
    runner: Runner, snapshot: Snapshot, interviewer: Interviewer, arguments: tuple[str, int]
) -> ExampleRun:
    """Train on a text and a threshold of the candidate's choice."""
    if interviewer.round.stages:
        return staged_mock.try_input(runner, snapshot, interviewer, arguments)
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
    if interviewer.round.stages:
        return staged_mock.review_own_tests(runner, snapshot, interviewer)
    names = mistake_names(interviewer.rules, with_encoding="part 2" in interviewer.round.parts)
    if snapshot is None:
        return TestReview(0, {}, [], [], names)
    return review_tests(runner, snapshot, partial(_tokenizer_with, interviewer.rules), names)


def _tokenizer_with(rules: Rules, mistake: str | None) -> dict[str, object]:
    return {"Tokenizer": tokenizer_class(mistake, rules)}


def _example_run(snapshot: Snapshot, calls: list[ExampleCall], crash: Failure | None) -> ExampleRun:
    if crash is None or (calls and crash.kind == "missing"):  # Part 2 may not be written yet.
        return ExampleRun(calls, None)
    return ExampleRun(calls, with_code(crash, snapshot))
