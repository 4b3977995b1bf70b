"""Say where a bug is without repairing it: from an exception, or from the first wrong state.

Each function returns None unless its evidence is strong: silence is better than a wrong line.
"""

import reprlib
from dataclasses import dataclass, replace
from typing import Literal

from bpekata.course.catalogue import Kata
from bpekata.diagnosis.comparison import Comparison
from bpekata.diagnosis.locate.code import Code
from bpekata.diagnosis.locate.roles import CallRecorder, FunctionCall, right_result
from bpekata.diagnosis.own_state import OwnState, Reading
from bpekata.diagnosis.tables import training_in
from bpekata.diagnosis.tracing import StepGuard
from bpekata.notation import show_pair, show_tokens
from bpekata.runner.calls import Call
from bpekata.runner.failure import Failure, TrainingRow

# These errors are mistakes on the very line that raises them. Others may be due to earlier lines.
_LOCAL_ERRORS = ("NameError", "ImportError", "ModuleNotFoundError", "NotImplementedError")


@dataclass(frozen=True)
class Location:
    """Where the bug is, as far as that is known."""

    message: str
    function: str | None = None
    line: int | None = None
    proof: Literal["edit", "state", "exception"] | None = None
    fixed: str | None = None  # with an edit: the whole source, which passes


def best_clue(comparison: Comparison, kata: Kata, failure: Failure) -> Location | None:
    code = Code(comparison.answer.snapshot.source.text)
    if clue := _from_failure(code, failure):
        return clue
    if not isinstance(call := failure.call, Call):
        return None
    recorder = CallRecorder()
    guard = StepGuard(comparison.answer, 100_000, recorder.on_event)
    replace(comparison, guard=guard).actual(call)
    calls = [each for each in recorder.calls if each.function != "__init__"]
    if comparison.right is not None:  # Under an interviewer's rules, the oracle's may not apply.
        return _only_function(calls, set())
    has_raised = failure.kind != "wrong-answer"
    checked = [(each, right_result(each)) for each in calls if not has_raised]
    right = {each.function for each, result in checked if result is not NotImplemented}
    for each, result in checked:
        if result is not NotImplemented and result != each.result:
            gives = f"gives {reprlib.repr(each.result)}, where {reprlib.repr(result)} is expected"
            return Location(f"`{each}` {gives}.", each.function, None, "state")
    return _first_wrong_round(comparison, kata, call, failure) or _only_function(calls, right)


def _from_failure(code: Code, failure: Failure) -> Location | None:
    function, raised = code.function_at(failure.line), failure.actual or ""
    if failure.line and (raised.startswith(_LOCAL_ERRORS) or not failure.call):
        return Location(f"This line fails: {failure.message}", function, failure.line, "exception")
    if failure.line and failure.kind == "too-slow":
        return Location("Most of the time is spent on this line.", function, failure.line)
    if failure.line and failure.kind == "exception" and failure.expected == "ValueError":
        message = f"This line raises {raised}, where the input should be refused with ValueError."
        return Location(message, function, failure.line, "exception")
    return None


def _first_wrong_round(
    comparison: Comparison, kata: Kata, call: Call, failure: Failure
) -> Location | None:
    """Find the first round whose tokens or counts are wrong, and the code that wrote them."""
    rows = [row for row in failure.table if isinstance(row, TrainingRow)]
    task = training_in(call, kata)
    if not (task and rows and (rows[-1].your_tokens or rows[-1].your_counts is not None)):
        return None
    state = OwnState.during(comparison, call, task)
    for row in rows:
        tokens = [token for chunk, _ in row.chunks for token in chunk]
        if (reading := state.reading("tokens", row.number)) and reading.value != tokens:
            return _wrong_variable(row, reading, show_tokens(reading.value), show_tokens(tokens))
        if (reading := state.reading("counts", row.number)) and reading.value != row.counts:
            differing = {*reading.value.items()} ^ {*row.counts.items()}
            pair = min(pair for pair, _ in differing)
            yours, right = (
                f"{show_pair(pair)}×{c.get(pair, 0)}" for c in (reading.value, row.counts)
            )
            return _wrong_variable(row, reading, yours, right)
    return None


def _wrong_variable(row: TrainingRow, reading: Reading, yours: str, right: str) -> Location:
    message = f"In round {row.number}, `{reading.name}` holds {yours}. It should hold {right}."
    writes = [each for each in reading.writes if each.is_direct]
    function = writes[0].function if len({each.function for each in writes}) == 1 else None
    line = writes[0].line if len({each.line for each in writes}) == 1 else None
    return Location(message, function, line, "state")


def _only_function(calls: list[FunctionCall], right: set[str]) -> Location | None:
    suspects = {each.function for each in calls} - right
    if len(suspects) != 1:
        return None
    others = ", and its helpers give the right results" if right else ""
    return Location(f"The failing call runs only this function{others}.", suspects.pop())
