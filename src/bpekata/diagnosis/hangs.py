"""Find the loop that never ends, and show what its variables do."""

import ast
import reprlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from types import FrameType

from bpekata.checks.outcomes import Raised
from bpekata.diagnosis.comparison import Comparison
from bpekata.diagnosis.tracing import StepGuard, variables
from bpekata.runner.answer import Answer
from bpekata.runner.calls import Call
from bpekata.runner.failure import Failure, Loop, LoopVariable
from bpekata.runner.guard import Guard

STEPS = 20_000  # far more than a right answer needs for a small input
HANG = Raised("timeout")

_PASSES_READ = 40
_MIN_PASSES = 20


def with_loop(failure: Failure, comparison: Comparison, call: Call) -> Failure | None:
    """Return the failure with its loop, or None if the call does end when given more steps."""
    answer = comparison.answer
    if replace(comparison, guard=StepGuard(answer, 15 * STEPS)).actual(call) != HANG:
        return None
    return in_its_loop(failure, answer, lambda guard: replace(comparison, guard=guard).actual(call))


def in_its_loop(
    failure: Failure, answer: Answer, run: Callable[[Guard], object], is_endless: bool = True
) -> Failure:
    """Add the loop in which `run` spends its first steps, if there is one."""
    loops = _LoopWatcher(answer.snapshot.source.text)
    run(StepGuard(answer, STEPS, loops.on_event))
    if (found := loops.longest_running()) is None:
        return failure
    node, passes = found
    names = {ast.unparse(n) for n in ast.walk(node) if isinstance(n, ast.Name | ast.Attribute)}
    shown = [_variable(name, passes) for name in passes[-1] if name in names]
    return replace(failure, line=node.lineno, loop=Loop(node.lineno, shown, is_endless), advice="")


def _variable(name: str, passes: list[dict[str, tuple[str, int]]]) -> LoopVariable:
    values, sizes = zip(*(each[name] for each in passes if name in each), strict=True)
    # A loop may do useful work for some passes before it gets stuck, so the last ones decide.
    if len(set(zip(values[-10:], sizes[-10:], strict=True))) == 1:
        return LoopVariable(name, "stays", [values[-1]])
    grows = list(sizes[-10:]) == sorted(sizes[-10:]) and sizes[-1] > sizes[-10:][0]
    return LoopVariable(name, "grows" if grows else "changes", list(values[:3]))


class _LoopWatcher:
    """Counts the passes of each loop that is still running, and reads its variables."""

    def __init__(self, source: str) -> None:
        tree = ast.parse(source)
        self._loops = [node for node in ast.walk(tree) if isinstance(node, ast.While | ast.For)]
        self._passes: dict[tuple[FrameType, ast.While | ast.For], list[dict[str, tuple[str, int]]]]
        self._passes = defaultdict(list)

    def on_event(self, frame: FrameType, event: str, _: object) -> None:
        line = frame.f_lineno
        for loop in self._loops if event == "line" else ():
            if not loop.lineno <= line <= (loop.end_lineno or line):
                self._passes.pop((frame, loop), None)
            elif line == loop.body[0].lineno:
                passes = self._passes[frame, loop]
                passes.append(_read(frame) if len(passes) < _PASSES_READ else {})

    def longest_running(self) -> tuple[ast.stmt, list[dict[str, tuple[str, int]]]] | None:
        if not self._passes:
            return None
        (_, loop), passes = max(self._passes.items(), key=lambda item: len(item[1]))
        return (loop, passes[:_PASSES_READ]) if len(passes) >= _MIN_PASSES else None


def _read(frame: FrameType) -> dict[str, tuple[str, int]]:
    """Return each plain variable's value in short, and its size."""
    found = {}
    for name, value in variables(frame).items():
        if isinstance(value, int | None):
            found[name] = reprlib.repr(value), value or 0
        elif isinstance(value, str | bytes | list | tuple | set | dict):
            plain = dict(value) if isinstance(value, dict) else value
            found[name] = reprlib.repr(plain), len(repr(plain))
    return found
