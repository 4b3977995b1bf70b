"""Say where a bug is without repairing it: from an exception, or from the first wrong state.

Each function returns None unless its evidence is strong: silence is better than a wrong line.
"""

import reprlib
from ast import ClassDef, FunctionDef
from dataclasses import replace

from bpekata.course.catalogue import Kata
from bpekata.diagnosis.comparison import Comparison
from bpekata.diagnosis.locate.code import Code, Function
from bpekata.diagnosis.locate.location import Location
from bpekata.diagnosis.locate.roles import right_result
from bpekata.diagnosis.locate.state import first_wrong_round, wrong_vocab
from bpekata.diagnosis.locate.suspects import calls_during, cleared_by_probes, main_suspect
from bpekata.runner.calls import Call
from bpekata.runner.failure import Failure

# These errors are mistakes on the very line that raises them. Others may be due to earlier lines.
_LOCAL_ERRORS = ("NameError", "ImportError", "ModuleNotFoundError", "NotImplementedError")


def best_clue(comparison: Comparison, kata: Kata, failure: Failure) -> Location | None:
    code = Code(comparison.answer.snapshot.source.text)
    if clue := _from_failure(code, failure):
        return clue
    if not isinstance(call := failure.call, Call):
        match [node for node in code.tree.body if isinstance(node, Function | ClassDef)]:
            case [FunctionDef(name=name)]:
                return Location(
                    "No single line stands out, and the file has only this function.", name
                )
        return None
    calls = calls_during(comparison, call)
    if comparison.right is not None:  # The checks below know only the house rules.
        return main_suspect(calls, set())
    checked = [(each, right_result(each)) for each in calls if failure.kind == "wrong-answer"]
    for each, result in checked:
        if result is not NotImplemented and result != each.result:
            gives = f"gives {reprlib.repr(each.result)}, where {reprlib.repr(result)} is expected"
            return Location(f"`{each}` {gives}.", each.function, None, "state")
    right = {each.function for each, result in checked if result is not NotImplemented}
    state = first_wrong_round(comparison, kata, call, failure)
    if state and state.function:
        return state
    if clue := wrong_vocab(comparison, call, calls, right):
        return clue
    suspect = main_suspect(calls, right)
    if suspect is None and failure.kind in ("wrong-answer", "exception", "bad-return"):
        suspect = main_suspect(calls, right | cleared_by_probes(comparison, kata))
    return replace(state, function=suspect.function if suspect else None) if state else suspect


def _from_failure(code: Code, failure: Failure) -> Location | None:
    """Return what the failure's own line shows, if anything."""
    line, raised = failure.line, failure.actual or ""
    if line is None:
        return None
    function = code.function_at(line)
    if raised.startswith(_LOCAL_ERRORS) or not failure.call:
        return Location(f"This line fails: {failure.message}", function, line, "exception")
    if failure.kind == "too-slow":  # The cause may be another line, which lets a list grow.
        return Location(f"Most of the time is spent on line {line}.", function)
    if raised.startswith(("KeyError", "IndexError")) and failure.expected == "ValueError":
        message = f"This line raises {raised}, but it should raise ValueError for this input."
        return Location(message, function, line, "exception")
    return None
