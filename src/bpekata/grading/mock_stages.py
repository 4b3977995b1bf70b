"""The hidden tests of a round that reveals one part at a time: a kata's tests, on one function."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Any

from bpekata.checks import wrong_matching
from bpekata.checks.outcomes import VALUE_ERROR, outcome, show_outcome
from bpekata.checks.spy import Spy
from bpekata.checks.wrong_functions import KNOWN_MISTAKES, wrong_function
from bpekata.course.catalogue import Kata, find
from bpekata.course.rounds import Round, Stage
from bpekata.grading.mock_tests import ExampleCall
from bpekata.grading.tasks import run_suite
from bpekata.interviewer.functions import calls
from bpekata.runner.answer import Answer
from bpekata.runner.calls import Step
from bpekata.runner.failure import Failure


def _has_single_unknowns(text: str, vocab: wrong_matching.Vocab, unknown_id: int) -> bool:
    per_character = wrong_matching.encode(text, vocab, unknown_id, "unknown-per-character")
    has_no_run = per_character == wrong_matching.encode(text, vocab, unknown_id)
    return has_no_run and unknown_id not in vocab.values()


def _has_one_stop(pieces: object, stops: Sequence[str]) -> bool:
    return len(stops) == 1


# Each says whether a call's arguments are among those that an early part has to handle.
SCOPES: dict[str, Callable[..., bool]] = {
    "single-unknowns": _has_single_unknowns,
    "one-stop": _has_one_stop,
}


@dataclass(frozen=True)
class _StageAnswer(Answer):
    """An answer that handles only one stage's calls. All other calls go to the reference."""

    round: Round
    stage: Stage

    def load(self) -> ModuleType:
        own, right, stage = super().load(), self.snapshot.reference(), self.stage
        mixed = ModuleType(own.__name__)
        vars(mixed).update(vars(own))
        for other in {each.function for each in self.round.stages.values()} - {stage.function}:
            setattr(mixed, other, getattr(right, other))

        def within_scope(*args: object) -> Any:
            return getattr(own if SCOPES[stage.scope](*args) else right, stage.function)(*args)

        if stage.scope and hasattr(own, stage.function):
            setattr(mixed, stage.function, within_scope)
        return mixed


def narrowed(round: Round, stage: Stage, answer: Answer) -> Answer:
    return _StageAnswer(**vars(answer), round=round, stage=stage)


def kata_of(round: Round, stage: Stage) -> Kata:
    """Return the round's kata, with the stage's own test file if it has one."""
    tests = Path(__file__).with_name(stage.tests) if stage.tests else None
    return replace(find(round.kata), other_tests=tests)


def run_stage(answer: Answer, round: Round, stage: Stage) -> Iterator[Failure]:
    """Yield the stage's first failure, and yield it again each time more is known about it."""
    if not hasattr(answer.load(), stage.function):
        yield Failure("missing", f"`{stage.function}` is not written yet.")
        return
    answer, failure = narrowed(round, stage, answer), None
    for marks in ["not speed", "speed"] if stage.timed else ["not speed"]:
        for failure in run_suite(
            answer, kata_of(round, stage), Spy.on(answer), marks, stage.select
        ):
            yield failure
        if failure:
            break
    if failure and stage.scope and not failure.mistakes:
        # The tests compare whole functions, but this one need be right only within its scope.
        known = KNOWN_MISTAKES[stage.function]
        probes = [args for args in known.probes if SCOPES[stage.scope](*args)]
        versions = [(name, wrong) for name, wrong in known.versions if name in stage.mistakes]
        if name := replace(known, probes=probes, versions=versions).identify(Spy.on(answer)):
            yield replace(failure, mistakes=[name])


def run_steps(
    answer: Answer, round: Round, steps: Sequence[Step], compares: bool
) -> Iterator[ExampleCall]:
    """Yield what the answer gives for each step, and if `compares`, what it should give."""
    spy = Spy.on(answer)
    for step in steps:
        call = calls.collected(round, step)
        expected = show_outcome(outcome(call.run, spy.reference)) if compares else None
        try:
            actual = spy.run(call)
        except ValueError:
            if compares:
                raise  # An example is valid input, so report the error with its line.
            actual = VALUE_ERROR
        yield ExampleCall(calls.shown(call), expected, show_outcome(actual), answer.guard.output)


def functions_with(round: Round, mistake: str | None) -> dict[str, object]:
    """Return the round's functions, by name. They are right, except for one mistake."""
    stages = round.stages.values()
    functions = {stage.function: getattr(round.reference(), stage.function) for stage in stages}
    for stage in stages:
        if mistake and mistake in stage.mistakes:
            functions[stage.function] = wrong_function(stage.function, mistake)
    return functions
