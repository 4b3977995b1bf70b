"""Grade a round that reveals one part at a time. `mock.py` has the same steps for the others."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bpekata.course.rounds import TESTED_IN, Round, Stage
from bpekata.diagnosis.locate.location import Location
from bpekata.errors import InputError
from bpekata.grading.grader import TESTING, with_details
from bpekata.grading.judgement import LOCATING_SECONDS, ExampleRun, Judgement
from bpekata.grading.locating import RepairTarget, locate
from bpekata.grading.mock_stages import functions_with, kata_of, narrowed, run_stage, run_steps
from bpekata.grading.own_tests import TestReview, review_tests
from bpekata.grading.sources import with_code
from bpekata.interviewer.functions import calls
from bpekata.interviewer.interviewer import Interviewer
from bpekata.runner.calls import Step
from bpekata.runner.failure import Failure, name_in_words
from bpekata.runner.runner import Runner
from bpekata.runner.snapshot import Snapshot


def judge(runner: Runner, snapshot: Snapshot, interviewer: Interviewer) -> Judgement:
    """Run the hidden tests of each part, up to the first that fails."""
    round, passed, failure = interviewer.round, [], None
    for part, stage in round.stages.items():
        if failure := _failure(runner, snapshot, round, stage):
            break
        passed.append(part)
    # Code cannot be blamed, or praised, for a part that its author has not been given.
    made = failure.mistakes if failure and part in interviewer.parts else []
    assumed = {}
    for topic, right in interviewer.values.items():
        if TESTED_IN[topic] in set(passed) & set(interviewer.parts):
            assumed[topic] = right
        elif wrong := [name for name in made if name in interviewer.subject.rules[topic]]:
            assumed[topic] = wrong[0]
    return Judgement(passed, failure and _without_diagnosis(failure), assumed, made)


def _failure(runner: Runner, snapshot: Snapshot, round: Round, stage: Stage) -> Failure | None:
    failures, crash = runner.run(run_stage, snapshot, round, stage, setup=TESTING)
    failure = failures[-1] if failures else crash
    return failure and with_details(runner, kata_of(round, stage), snapshot, failure)


def _without_diagnosis(failure: Failure) -> Failure:
    message = failure.message
    if failure.mistakes:
        rule = name_in_words(failure.test or "")
        message = f"it fails my test “{rule}”." if rule else "the result is wrong."
    return replace(failure, message=message, mistakes=[], loop=None)


def locate_bug(
    runner: Runner, snapshot: Snapshot, interviewer: Interviewer, judged: Judgement
) -> Location:
    """Find where the code fails the hidden tests. A repair has to pass the part that failed."""
    assert judged.failure
    round = interviewer.round
    stage = round.stages[round.parts[len(judged.passed)]]

    def failure_of(edited: Snapshot) -> Failure | None:
        return _failure(runner, edited, round, stage)

    standard = RepairTarget(kata_of(round, stage), narrow=partial(narrowed, round, stage))
    return locate(runner, snapshot, judged.failure, standard, failure_of, LOCATING_SECONDS)


def try_example(runner: Runner, snapshot: Snapshot, interviewer: Interviewer) -> ExampleRun:
    """Run the example of each part that has been given."""
    return _try(runner, snapshot, interviewer.round, _examples(interviewer), compares=True)


def try_input(
    runner: Runner, snapshot: Snapshot, interviewer: Interviewer, arguments: tuple[str, int]
) -> ExampleRun:
    """Run a call that the candidate has written, or else the latest example on a text of theirs."""
    round, text, examples = interviewer.round, arguments[0], _examples(interviewer)
    by_function = {step.name: step for step in examples}
    try:
        steps = [
            calls.step_of(round, node, by_function[calls.function_of(node)].args or ())
            for *_, node in calls.written_calls(text, by_function)
        ]
        takes_text = [step for step in examples if not isinstance(_first_item(step), int)]
        steps = steps or [calls.with_text(round, (takes_text or examples)[-1], text)]
    except (ValueError, TypeError) as error:
        like = calls.shown(examples[-1])
        raise InputError(
            f"give a text, or a call with its arguments written out: {like}"
        ) from error
    return _try(runner, snapshot, round, steps, compares=False)


def review_own_tests(
    runner: Runner, snapshot: Snapshot | None, interviewer: Interviewer
) -> TestReview:
    """Find which mistakes of the parts that were given the tests in a file would catch."""
    round = interviewer.round
    names = [name for part in interviewer.parts for name in round.stages[part].mistakes]
    if snapshot is None:
        return TestReview(0, {}, [], [], names)
    return review_tests(runner, snapshot, partial(functions_with, round), names)


def _examples(interviewer: Interviewer) -> list[Step]:
    round = interviewer.round
    first_ones = (each for part in interviewer.parts for each in round.stages[part].examples[:1])
    return [calls.example_step(round, example) for example in first_ones]


def _first_item(step: Step) -> object:
    first = (step.args or ())[0]
    return first[0] if isinstance(first, list) else first


def _try(
    runner: Runner, snapshot: Snapshot, round: Round, steps: Sequence[Step], compares: bool
) -> ExampleRun:
    results, crash = runner.run(run_steps, snapshot, round, steps, compares)
    if crash and crash.kind == "missing":
        crash = replace(crash, advice="")
    return ExampleRun(results, crash and with_code(crash, snapshot))
