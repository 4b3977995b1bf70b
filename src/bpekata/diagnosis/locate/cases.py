"""The calls and tests on which edits are tried, and what an edit does to them."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from types import FrameType, ModuleType, NoneType
from typing import NamedTuple

from bpekata.checks.spy import Spy
from bpekata.diagnosis.locate.code import Code
from bpekata.diagnosis.tracing import Listener, Tracer, variables
from bpekata.errors import GraderError
from bpekata.runner.answer import Answer
from bpekata.runner.guard import limit_memory

Check = Callable[[Spy], object]  # A check raises if the answer is wrong.
Load = Callable[[], ModuleType]

_QUICK_STEPS = 5_000
_QUICK_SECONDS = 0.05
_MAX_STEPS = 30_000_000
_MEMORY = 200 << 20  # A wrong edit often doubles a list until the memory is gone.
_MAX_TARGETS = 4
_MAX_BROKEN = 2


@dataclass(eq=False)
class Case:
    """A check, and how the unedited answer did on it."""

    check: Check
    is_test: bool  # False for a single call
    spare_steps: int = 0  # extra steps, for an input so large that even a right answer needs many
    passed: bool = False
    steps: int = 0
    budget: int = 0  # the most steps that an edited answer may take
    is_quick: bool = True
    lines: set[int] = field(default_factory=set)  # the lines that the unedited answer ran

    def accepts(
        self, answer: Answer, load: Load, listener: Listener | None = None, to_the_end: bool = False
    ) -> bool:
        tracer = Tracer(answer.snapshot.source.path, self.budget, listener)
        # Once fixed, a test that failed early runs longer, so running out of steps is no proof.
        may_run_longer = self.is_test and not self.passed and not to_the_end
        has_passed = _passes(answer, load, self.check, tracer)
        return has_passed or (may_run_longer and tracer.is_out_of_steps)


class Effect(NamedTuple):
    """What an edit does to the cases."""

    mends_the_failure: bool  # the one that the learner was shown
    mended: int  # how many failing cases it makes right
    left: int  # how many still fail
    broken: int  # how many right ones it makes wrong
    share: float  # of the failing cases that come near its line, those that it makes right


class Cases:
    """Every `required` case, and each `optional` one that is quick.

    The first required case is the failure that the learner was shown.
    """

    def __init__(
        self, answer: Answer, required: Sequence[Case], optional: Sequence[Case], hangs: bool
    ) -> None:
        self.code = Code(answer.snapshot.source.text)
        self._answer, self._shown = answer, required[0]
        limit_memory(_MEMORY)
        for case in required:
            self._measure(case, _QUICK_STEPS if hangs else _MAX_STEPS)
        for case in optional:
            self._measure(case, _QUICK_STEPS + case.spare_steps)
        cases = [*required, *(case for case in optional if case.is_quick)]
        cases.sort(key=lambda case: (case.is_test, case.steps))
        self.passing = [case for case in cases if case.passed]
        self.failing = [case for case in cases if not case.passed]
        self.targets = self._targets()
        load = cache(answer.load)
        self._can_share_an_import = all(
            case.accepts(answer, load) == case.passed for case in cases if not case.is_test
        )

    def effect(self, source: str, line: int) -> Effect | None:
        """Return what an edit at a line does, or None if it is clearly no step towards a pass."""
        edited = self._answer.with_edit(source)
        load = cache(edited.load) if self._can_share_an_import else edited.load
        near = range(line - 3, line + 4)
        reached = [case for case in self.targets if not case.lines.isdisjoint(near)]
        if not any(case.accepts(edited, load) for case in reached or self.targets):
            return None
        broken = 0
        for case in list(self.passing):
            if not case.accepts(edited, load):
                # A case that one edit breaks is the likeliest to be broken by the next.
                self.passing.remove(case)
                self.passing.insert(0, case)
                if (broken := broken + 1) > _MAX_BROKEN:
                    return None
        mended = [case for case in self.failing if case.accepts(edited, load)]
        # An edit that only slows the code down also makes failing tests run out of steps.
        if self._shown not in mended and not any(
            case.accepts(edited, load, to_the_end=True) for case in mended
        ):
            return None
        left = len(self.failing) - len(mended)
        if left and self._switches_code_off(edited, load):
            return None
        nearby = {*mended, *(case for case in self.failing if not case.lines.isdisjoint(near))}
        share = len(mended) / max(len(nearby), 1)
        return Effect(self._shown in mended, len(mended), left, broken, share)

    def _switches_code_off(self, edited: Answer, load: Load) -> bool:
        """Say whether fewer lines do any work than before.

        Skipping a loop or an update makes some calls right, and seldom mends a bug.
        """
        cases, ran = [*self.failing, *self.passing], set[int]()
        before = _working_lines(self._answer, {line for case in cases for line in case.lines})
        for case in cases:
            case.accepts(edited, load, lambda frame, *_: ran.add(frame.f_lineno))
            if _working_lines(edited, ran) >= before:
                return False
        return True

    def _targets(self) -> list[Case]:
        """Return the shown failure, and a few short ones that run other lines than it does."""
        targets = [self._shown]
        others = [case for case in self.failing if case.is_quick]
        while others and len(targets) < _MAX_TARGETS:
            best = max(others, key=lambda case: min(len(case.lines ^ t.lines) for t in targets))
            others.remove(best)
            targets += [] if best in targets else [best]
        return targets

    def _measure(self, case: Case, most_steps: int) -> None:
        """Run a case on the unedited answer, and note the types that its variables hold."""
        answer, started = self._answer, time.process_time()

        def on_event(frame: FrameType, *_: object) -> None:
            if frame.f_lineno not in case.lines or tracer.steps < 100:
                case.lines.add(frame.f_lineno)
                for name, value in variables(frame).items():
                    self.code.types[name] |= {type(value)} - {NoneType}

        tracer = Tracer(answer.snapshot.source.path, most_steps, on_event)
        case.passed = _passes(answer, answer.load, case.check, tracer)
        case.steps = tracer.steps
        case.budget = 500 + case.spare_steps + (0 if tracer.is_out_of_steps else 3 * tracer.steps)
        is_short = tracer.steps < _QUICK_STEPS or not case.is_test
        case.is_quick = is_short and time.process_time() - started < _QUICK_SECONDS


def _working_lines(answer: Answer, numbers: set[int]) -> int:
    lines = map(answer.snapshot.source.line, numbers)
    return sum(not re.match(r"(break|continue|pass|raise|return)\b", line) for line in lines)


def _passes(answer: Answer, load: Load, check: Check, tracer: Tracer) -> bool:
    try:
        spy = Spy(load(), answer.snapshot.reference(), answer.guard)
        with tracer:
            check(spy)
    except (GraderError, KeyboardInterrupt):
        raise
    except BaseException:
        limit_memory(_MEMORY)  # The guard lifts the limit after a MemoryError.
        return False
    return True
