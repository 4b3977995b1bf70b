"""Run any Python of the learner's in their file's namespace, and then on the reference."""

import ast
import io
import sys
from collections.abc import Iterator
from contextlib import nullcontext, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from bpekata.course.catalogue import Kata
from bpekata.diagnosis.hangs import in_its_loop
from bpekata.diagnosis.line_steps import MAX_STEPS, LineStep, StepRecorder
from bpekata.diagnosis.parting import Follower, Parting
from bpekata.diagnosis.tracing import StepGuard, Tracer
from bpekata.errors import InputError
from bpekata.grading.own_tests import KeptOutput, Printed, joined_output
from bpekata.grading.sources import with_code
from bpekata.grading.tasks import optional_diagnosis
from bpekata.runner.answer import Answer
from bpekata.runner.failure import STUCK_IN_C, Failure
from bpekata.runner.guard import Guard
from bpekata.runner.runner import Runner
from bpekata.runner.snapshot import Snapshot
from bpekata.text import clip

_MAX_RESULT = 20_000  # characters
_FOLLOWED_STEPS = 10_000


@dataclass(frozen=True)
class CallRun:
    result: str | None = None  # a repr; None if the code failed, or ends in a statement
    expected: str | None = None  # the reference's, if it has such a call
    output: str = ""
    failure: Failure | None = None
    steps: list[LineStep] = field(default_factory=list)
    has_more_steps: bool = False
    rounds: list[int] = field(default_factory=list)  # the steps at which a merge has been recorded
    parting: Parting | None = None


class _Value(NamedTuple):
    text: str | None


def run_call(
    runner: Runner, snapshot: Snapshot, code: str, with_steps: bool, oracle: Kata | None
) -> CallRun:
    """Run some statements. If the last one is an expression, its value is the result.

    The run is compared with that of the kata `oracle`. In a mock there is none.
    """
    try:
        compile(code, "CALL", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
        raise InputError(f"Python cannot read the call: {getattr(error, 'msg', error)}") from None
    own, failure = runner.run(_on_the_answer, snapshot, code, with_steps)
    # Whatever has to run the code again is confined, so that none of its effects happens twice.
    copy = snapshot.confined()
    expected = runner.run(_on_the_reference, copy, code)[0] if oracle else []
    steps = [each for each in own if isinstance(each, LineStep)]
    followed = runner.run(_follow, copy, code, oracle)[0] if steps else []
    rounds, parting = followed[0] if followed else ([], None)
    if failure and failure.kind in ("timeout", "memory") and failure.advice != STUCK_IN_C:
        failure = [failure, *runner.run(_find_the_loop, copy, code, failure)[0]][-1]
    return CallRun(
        result=next((each.text for each in own if isinstance(each, _Value)), None),
        expected=next(iter(expected), None),
        output=joined_output(own) or (failure.output if failure else ""),  # as after a hang
        failure=failure and replace(with_code(failure, snapshot), output=""),
        steps=steps[:MAX_STEPS],
        has_more_steps=len(steps) > MAX_STEPS,
        rounds=[step for step in rounds if step < MAX_STEPS],
        parting=parting,
    )


def _on_the_answer(answer: Answer, code: str, with_steps: bool) -> Iterator[object]:
    namespace = vars(answer.load())
    tracer = Tracer(answer.snapshot.source.path, sys.maxsize, StepRecorder(answer.send))
    output = KeptOutput()
    tracing = tracer if with_steps else nullcontext()
    try:
        with answer.guard.watching(code), redirect_stdout(output), redirect_stderr(output), tracing:
            shown = _evaluate(code, namespace)
    finally:
        answer.send(Printed(output.getvalue()))
    yield _Value(shown)


def _follow(
    answer: Answer, code: str, oracle: Kata | None
) -> Iterator[tuple[list[int], Parting | None]]:
    """Yield where the rounds start, and where the state first parts from the oracle's."""
    follower = Follower(answer.snapshot.reference(), oracle.trains_on if oracle else None)
    _run_under(answer, code, StepGuard(answer, _FOLLOWED_STEPS, follower.on_event))
    with optional_diagnosis(answer):
        yield follower.round_starts(), follower.first_parting() if oracle else None


def _find_the_loop(answer: Answer, code: str, failure: Failure) -> Iterator[Failure]:
    yield in_its_loop(failure, answer, partial(_run_under, answer, code), is_endless=False)


def _run_under(answer: Answer, code: str, guard: Guard) -> None:
    namespace = vars(answer.load())
    with suppress(Exception), guard.watching("CALL"):
        _evaluate(code, namespace)


def _on_the_reference(answer: Answer, code: str) -> Iterator[str | None]:
    """Yield what the code gives on the reference. Yield nothing if it needs more than that has."""
    reference = answer.snapshot.reference()
    public = getattr(reference, "__all__", [name for name in vars(reference) if name[0] != "_"])
    named = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
    if named.isdisjoint(public):
        return
    namespace = {name: getattr(reference, name) for name in public}
    try:
        with answer.guard.watching(code), redirect_stdout(io.StringIO()):
            shown = _evaluate(code, namespace)
    except ValueError:  # This is the one error that the katas ask for.
        shown = "raises ValueError"
    yield shown


def _evaluate(code: str, namespace: dict[str, Any]) -> str | None:
    """Run the code, and return the repr of its last statement if that is an expression."""
    tree = ast.parse(code)
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        exec(compile(tree, "CALL", "exec"), namespace)
        return None
    exec(compile(ast.Module(tree.body[:-1], []), "CALL", "exec"), namespace)
    value = eval(compile(ast.Expression(last.value), "CALL", "eval"), namespace)
    return clip(repr(value), _MAX_RESULT)
