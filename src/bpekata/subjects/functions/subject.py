"""A subject whose parts each ask for one plain function, and are tested by a kata's own tests.

A part's `tests` in rounds.toml may have:

    select   which of the tests to run, as pytest's -k takes it
    file     a test file in the subject's folder, instead of the kata's
    scope    a name in the subject's `scopes`, if the part is about only some inputs
"""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from types import ModuleType, SimpleNamespace
from typing import Any, ClassVar

from bpekata.checks.known_mistakes import KnownMistakes
from bpekata.checks.outcomes import VALUE_ERROR, outcome, show_outcome
from bpekata.checks.spy import Spy
from bpekata.course.catalogue import Kata, find
from bpekata.course.mistakes import WrongCode, wrong_versions
from bpekata.errors import InputError
from bpekata.grading.edit_tasks import RepairTarget
from bpekata.grading.grader import TESTING
from bpekata.grading.tasks import run_suite
from bpekata.markdown import bullets
from bpekata.runner.answer import Answer
from bpekata.runner.calls import Step
from bpekata.runner.failure import Failure
from bpekata.runner.runner import Runner
from bpekata.runner.snapshot import Snapshot
from bpekata.subjects.functions import calls
from bpekata.subjects.functions.worker import FunctionWorker
from bpekata.subjects.interviewer import Interviewer
from bpekata.subjects.script import Part, Round
from bpekata.subjects.subject import ExampleCall, Subject, Tried


class FunctionSubject(Subject):
    setup = TESTING
    mistakes: ClassVar[Sequence[WrongCode]]
    # Each says whether a call is among those that an early part has to handle, with the probes
    # that name a mistake there.
    scopes: ClassVar[Mapping[str, tuple[Callable[..., bool], KnownMistakes]]] = {}

    @abstractmethod
    def working(self, step: Step) -> Iterator[str]:
        """Yield how a call comes to its result, a line for each step."""

    def code_with(self, interviewer: Interviewer, mistake: str | None) -> dict[str, object]:
        round, code = interviewer.round, {}
        for function in {part.function for part in round.parts.values()}:
            wrong = (f for name, f in wrong_versions(function, self.mistakes) if name == mistake)
            code[function] = next(wrong, getattr(calls.reference(round), function))
        return dict(code)

    def worker(self, interviewer: Interviewer) -> FunctionWorker:
        return FunctionWorker(interviewer, partial(self._module, interviewer), self.working)

    def example(self, interviewer: Interviewer, part: str) -> str:
        round = interviewer.round
        at_that_time = replace(interviewer, revealed=list(round.parts).index(part) + 1)
        steps = (calls.example_step(round, each) for each in round.parts[part].examples[:1])
        return "".join(f"For example, {self.worker(at_that_time).told(step)}" for step in steps)

    def first_example_worked(self, interviewer: Interviewer) -> str:
        lines = bullets(self.working(_examples(interviewer)[0]))
        return f"If they ask how the first example comes about:\n\n{lines}"

    def run_example(self, runner: Runner, snapshot: Snapshot, interviewer: Interviewer) -> Tried:
        return runner.run(self._run_steps, snapshot, interviewer, _examples(interviewer), True)

    def run_input(
        self,
        runner: Runner,
        snapshot: Snapshot,
        interviewer: Interviewer,
        text: str,
        threshold: int,
    ) -> Tried:
        """Run a call that the candidate has written, or else the latest example on their text."""
        round, examples = interviewer.round, _examples(interviewer)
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
            advice = f"give a text, or a call with its arguments written out: {like}"
            raise InputError(advice) from error
        return runner.run(self._run_steps, snapshot, interviewer, steps, False)

    def test_part(self, answer: Answer, interviewer: Interviewer, part: str) -> Iterator[Failure]:
        round, wanted = interviewer.round, interviewer.round.parts[part]
        if not hasattr(answer.load(), wanted.function):
            yield Failure("missing", f"`{wanted.function}` is not written yet.")
            return
        answer, failure = self._narrowed(round, wanted, answer), None
        for marks in ["not speed", "speed"] if wanted.timed else ["not speed"]:
            select = wanted.tests.get("select", "")
            for failure in run_suite(answer, _kata(round, wanted), Spy.on(answer), marks, select):
                yield failure
            if failure:
                break
        if failure and "scope" in wanted.tests and not failure.mistakes:
            # The tests compare whole functions, but this one need be right only within its scope.
            is_in_scope, known = self.scopes[wanted.tests["scope"]]
            probes = [args for args in known.probes if is_in_scope(*args)]
            possible = [each for each in known.mistakes if each.name in wanted.mistakes]
            if name := replace(known, probes=probes, mistakes=possible).identify(Spy.on(answer)):
                yield replace(failure, mistakes=[name])

    def repair_target(self, interviewer: Interviewer, part: str) -> RepairTarget:
        round, wanted = interviewer.round, interviewer.round.parts[part]
        return RepairTarget(_kata(round, wanted), narrow=partial(self._narrowed, round, wanted))

    def _module(self, interviewer: Interviewer, mistake: str | None = None) -> object:
        return SimpleNamespace(**self.code_with(interviewer, mistake))

    def _narrowed(self, round: Round, part: Part, answer: Answer) -> Answer:
        scope = self.scopes[part.tests["scope"]][0] if "scope" in part.tests else None
        return _PartOfAnswer(**vars(answer), round=round, function=part.function, scope=scope)

    def _run_steps(
        self, answer: Answer, interviewer: Interviewer, steps: Sequence[Step], compares: bool
    ) -> Iterator[ExampleCall]:
        """Yield what the answer gives for each step, and if `compares`, what it should give."""
        spy, right = Spy.on(answer), self._module(interviewer)
        for step in steps:
            call = calls.collected(interviewer.round, step)
            expected = show_outcome(outcome(call.run, right)) if compares else None
            try:
                actual = spy.run(call)
            except ValueError:
                if compares:
                    raise  # An example is valid input, so report the error with its line.
                actual = VALUE_ERROR
            yield ExampleCall(
                calls.shown(call), expected, show_outcome(actual), answer.guard.output
            )


@dataclass(frozen=True)
class _PartOfAnswer(Answer):
    """An answer that handles only one part's calls. All other calls go to the reference."""

    round: Round
    function: str
    scope: Callable[..., bool] | None

    def load(self) -> ModuleType:
        own, right, scope = super().load(), self.snapshot.reference(), self.scope
        mixed = ModuleType(own.__name__)
        vars(mixed).update(vars(own))
        for other in {part.function for part in self.round.parts.values()} - {self.function}:
            setattr(mixed, other, getattr(right, other))

        def within_scope(*args: object) -> Any:
            return getattr(own if scope and scope(*args) else right, self.function)(*args)

        if scope and hasattr(own, self.function):
            setattr(mixed, self.function, within_scope)
        return mixed


def _kata(round: Round, part: Part) -> Kata:
    """Return the round's kata, with the part's own test file if it has one."""
    tests = round.folder / part.tests["file"] if "file" in part.tests else None
    return replace(find(round.kata), other_tests=tests)


def _examples(interviewer: Interviewer) -> list[Step]:
    round = interviewer.round
    first_ones = (each for part in interviewer.parts for each in round.parts[part].examples[:1])
    return [calls.example_step(round, example) for example in first_ones]


def _first_item(step: Step) -> object:
    first = (step.args or ())[0]
    return first[0] if isinstance(first, list) else first
