"""Find the function that most likely holds a bug, by setting the others aside."""

from collections import defaultdict
from dataclasses import replace

from bpekata.course.catalogue import Kata
from bpekata.diagnosis.comparison import Comparison
from bpekata.diagnosis.locate.location import Location
from bpekata.diagnosis.locate.roles import CallRecorder, FunctionCall
from bpekata.diagnosis.registry import sample_probes
from bpekata.diagnosis.tracing import StepGuard
from bpekata.runner.calls import Call
from bpekata.text import join_words

_NEARLY_ALL = 0.75


def calls_during(comparison: Comparison, call: Call) -> list[FunctionCall]:
    recorder = CallRecorder()
    replace(comparison, guard=StepGuard(comparison.answer, 5_000, recorder.on_event)).actual(call)
    return [each for each in recorder.calls if each.function != "__init__"]


def cleared_by_probes(comparison: Comparison, kata: Kata) -> set[str]:
    """Return the functions that seem right, judging by which public functions fail.

    A helper is cleared if a public function that never fails relies on it. And if two public
    functions fail, then only what both of them run is left.
    """
    passing: dict[str, set[str]] = defaultdict(set)  # the functions run, by public function
    failing: dict[str, set[str]] = defaultdict(set)
    for call in sample_probes(kata, comparison.right_code()):
        if len(call) == 1:
            group = passing if comparison.actual(call) == comparison.expected(call) else failing
            group[call[0].name] |= {each.function for each in calls_during(comparison, call)}
    cleared = {name for public in passing.keys() - failing.keys() for name in passing[public]}
    if len(failing) > 1:
        cleared |= set.union(*failing.values()) - set.intersection(*failing.values())
    return cleared


def main_suspect(calls: list[FunctionCall], right: set[str]) -> Location | None:
    """Return the one function that holds nearly all of the lines that ran and were not cleared."""
    lines: dict[str, set[int]] = defaultdict(set)
    for each in (each for each in calls if each.function not in right):
        lines[each.function] |= each.lines
    total = sum(map(len, lines.values()))
    for function, own in lines.items():
        if len(own) >= _NEARLY_ALL * total:
            return Location(_evidence(function, calls, right), function)
    return None


def _evidence(suspect: str, calls: list[FunctionCall], right: set[str]) -> str:
    """Say what was seen. It makes a function the first place to look, and proves nothing."""
    ran = list(dict.fromkeys(each.function for each in calls))
    seen = f"The line could not be found. The failing call runs {_listed(ran, 'and')}."
    if cleared := [name for name in ran if name in right]:
        return f"{seen} No check points to {_listed(cleared, 'or')}, so start with `{suspect}`."
    return f"{seen} Of their lines that ran, most are in `{suspect}`." if len(ran) > 1 else seen


def _listed(functions: list[str], last: str) -> str:
    return join_words([f"`{name}`" for name in functions], last)
