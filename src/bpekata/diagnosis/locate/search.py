"""Try small edits of an answer, the likeliest first, until one passes every quick test case."""

import ast
import math
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from types import FrameType, NoneType
from typing import Any

from bpekata.checks.spy import Spy
from bpekata.diagnosis.locate import expression_edits, missing_code, statement_edits
from bpekata.diagnosis.locate.code import Code, CodeEdit, Function
from bpekata.diagnosis.tracing import Tracer, variables
from bpekata.errors import GraderError
from bpekata.runner.answer import Answer
from bpekata.runner.guard import limit_memory

Check = Callable[[Spy], object]  # A check raises if the answer is wrong.

# The kinds of edit that most often repair an answer come first.
_KINDS_OF_EDIT = [
    expression_edits.slips,
    statement_edits.rearrangements,
    missing_code.function_start_edits,
    missing_code.heap_pushes,
    missing_code.back_links,
    expression_edits.similar_names,
    missing_code.checks,
    missing_code.leftovers,
    missing_code.calls,
    statement_edits.long_moves,
    expression_edits.wrappings,
    missing_code.updates,
    expression_edits.constant_conditions,
    expression_edits.other_values,
    missing_code.mirror_images,
]
_QUICK_STEPS = 5_000
_QUICK_SECONDS = 0.05
_MAX_STEPS = 30_000_000
_MEMORY = 200 << 20  # A wrong edit often doubles a list until the memory is gone.


@dataclass
class Case:
    """A check, and how the unedited answer did on it."""

    check: Check
    is_test: bool  # False for a single call
    spare_steps: int = 0  # extra steps, for an input so large that even a right answer needs many
    passed: bool = False
    budget: int = 0  # the most steps that an edited answer may take
    is_quick: bool = True
    lines: set[int] = field(default_factory=set)  # the lines that the unedited answer ran

    def rejects(self, answer: Answer) -> bool:
        tracer = Tracer(answer.snapshot.source.path, self.budget)
        # Once fixed, a test that failed early runs longer, so running out of steps is no proof.
        may_run_longer = self.is_test and not self.passed
        has_passed = _passes(answer, self.check, tracer)
        return not (has_passed or (may_run_longer and tracer.is_out_of_steps))


class Search:
    """An edit has to pass every `required` case, and each `optional` one that is quick.

    The first required case is the failure to be repaired.
    """

    def __init__(
        self, answer: Answer, required: Sequence[Case], optional: Sequence[Case], hangs: bool
    ) -> None:
        self.code = Code(answer.snapshot.source.text)
        self._answer = answer
        limit_memory(_MEMORY)
        most_steps = _QUICK_STEPS if hangs else _MAX_STEPS
        cases = [self._measure(case, most_steps) for case in required]
        extra = (self._measure(case, _QUICK_STEPS) for case in optional)
        for case in cases if hangs else ():
            case.is_quick = True
        self._cases = cases + [case for case in extra if case.is_quick]
        self._lines = cases[0].lines
        functions = (node for node in self.code.parents if isinstance(node, Function))
        self._names_used = {name for f in functions if self._runs(f) for name in _names(f)}
        for statement in reversed(self.code.tree.body):  # A constant may be built from others.
            if self._is_used_assignment(statement):
                self._names_used |= _names(statement)

    def edits(self) -> Iterator[CodeEdit]:
        """Yield edits of the functions that the failure runs, the most suspicious lines first."""
        suspicion = self._suspicion()
        nodes: list[Any] = [node for node in self.code.parents if self._is_involved(node)]
        nodes.sort(key=lambda node: (-suspicion.get(node.lineno, 0), node.lineno))
        for kind in _KINDS_OF_EDIT:
            for node in nodes:
                with suppress(RecursionError):  # A very long expression cannot be rewritten.
                    yield from kind(self.code, node)

    def is_repair(self, edit: CodeEdit) -> bool:
        """Say whether the edited answer passes every case."""
        edited = self._answer.with_edit(self.code.apply(edit))
        for case in sorted(self._cases, key=lambda case: not case.is_quick):
            if case.rejects(edited):
                # The case that rejects one edit is the likeliest to reject the next.
                self._cases.sort(key=lambda each: each is not case)
                return False
        return True

    def _measure(self, case: Case, most_steps: int) -> Case:
        path, started = self._answer.snapshot.source.path, time.process_time()

        def on_event(frame: FrameType, *_: object) -> None:
            if frame.f_lineno not in case.lines or tracer.steps < 100:
                case.lines.add(frame.f_lineno)
                for name, value in variables(frame).items():
                    self.code.types[name] |= {type(value)} - {NoneType}

        tracer = Tracer(path, most_steps, on_event)
        case.passed = _passes(self._answer, case.check, tracer)
        needed = 0 if tracer.is_out_of_steps else 4 * tracer.steps
        case.budget = 2_000 + case.spare_steps + needed
        is_short = tracer.steps < _QUICK_STEPS
        case.is_quick = is_short and time.process_time() - started < _QUICK_SECONDS
        return case

    def _suspicion(self) -> dict[int, float]:
        """Score each line by the Ochiai formula: high if mostly the failing cases run it."""
        failing = Counter(line for case in self._cases if not case.passed for line in case.lines)
        total = Counter(line for case in self._cases for line in case.lines)
        return {line: failing[line] / math.sqrt(total[line]) for line in total}

    def _is_involved(self, node: Any) -> bool:
        if not isinstance(node, ast.expr | ast.stmt):
            return False
        around = [node, *self.code.ancestors(node)]
        if any(map(self._is_annotation, around[:-1])) or any(
            isinstance(each, ast.JoinedStr) for each in around[1:]
        ):
            return False
        function = next((each for each in around if isinstance(each, Function)), None)
        if function is None:
            return any(map(self._is_used_assignment, around[:-1]))
        if not self._lines:
            return True
        # An edit can matter only if the failing input reaches its line, or the block around it.
        block = next(each for each in around if isinstance(each, ast.stmt))
        if isinstance(node, ast.stmt) and node is not function:
            block = self.code.parents[node]
        first = block.body[0].lineno if block is function else block.lineno
        return not self._lines.isdisjoint(range(first, (block.end_lineno or first) + 1))

    def _runs(self, function: Any) -> bool:
        return not self._lines.isdisjoint(range(function.body[0].lineno, function.end_lineno + 1))

    def _is_used_assignment(self, node: ast.AST) -> bool:
        """Say whether a statement outside any function sets a name that the failing call uses.

        No other such code is edited, so no edit can reach the `__main__` block.
        """
        if not isinstance(self.code.parents[node], ast.Module | ast.ClassDef):
            return False
        match node:
            case ast.Assign(targets=[target, *_]) | ast.AnnAssign(target=target):
                return not self._names_used.isdisjoint(_names(target))
        return False

    def _is_annotation(self, node: ast.AST) -> bool:
        parent = self.code.parents[node]
        return node in (getattr(parent, "annotation", None), getattr(parent, "returns", None))


def _names(code: ast.AST) -> set[str]:
    """Return the variables and the attributes that some code mentions."""
    nodes = list(ast.walk(code))
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    return attributes | {node.id for node in nodes if isinstance(node, ast.Name)}


def _passes(answer: Answer, check: Check, tracer: Tracer) -> bool:
    try:
        with tracer:
            check(Spy.on(answer))
    except (GraderError, KeyboardInterrupt):
        raise
    except BaseException:
        limit_memory(_MEMORY)  # The guard lifts the limit after a MemoryError.
        return False
    return True
