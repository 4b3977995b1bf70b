"""Check each call of the learner's functions by itself, where it is clear which job it does."""

import reprlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from inspect import CO_GENERATOR
from itertools import pairwise
from types import FrameType
from typing import Any

from bpekata.checks.outcomes import outcome
from bpekata.diagnosis.line_steps import is_step
from bpekata.diagnosis.own_state import is_pair
from bpekata.oracle import training
from bpekata.runner.calls import copy_of


@dataclass
class FunctionCall:
    function: str
    args: list[Any]  # copies, as they were at the start
    is_plain: bool  # False for a method, or a function within another
    result: Any = None
    end: int = 0  # the step at which it returned; 0 if it has not, or if it raised
    is_helper: bool = False  # whether another of the learner's functions called it
    calls_others: bool = False  # whether it called another of the learner's functions
    lines: set[int] = field(default_factory=set)  # the lines that it ran
    yielded: list[Any] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.function}({', '.join(map(reprlib.repr, self.args))})"


class CallRecorder:
    """Listens to a tracer, and keeps each call of one of the answer's named functions."""

    def __init__(self) -> None:
        self.steps = 0
        self._calls: dict[FrameType, FunctionCall] = {}
        self._last_events: dict[FrameType, str] = {}

    @property
    def calls(self) -> list[FunctionCall]:
        return list(self._calls.values())

    def finished(self) -> list[FunctionCall]:
        return [call for call in self._calls.values() if call.end]

    def on_event(self, frame: FrameType, event: str, value: Any) -> None:
        code = frame.f_code
        if code.co_name.startswith("<"):
            return
        if frame not in self._calls:
            self._begin(frame)
        call = self._calls[frame]
        if event == "line":
            call.lines.add(frame.f_lineno)
        elif event == "return" and self._last_events.get(frame) != "exception":
            if code.co_flags & CO_GENERATOR:
                call.yielded += [] if value is None else [value]
                call.result, call.end = call.yielded, self.steps if value is None else 0
            else:
                first = frame.f_locals.get(_parameters(frame)[0]) if call.args else None
                is_in_place = value is None and isinstance(first, list) and first != call.args[0]
                call.result, call.end = _copied(first if is_in_place else value), self.steps
        self._last_events[frame] = event
        self.steps += is_step(frame, event)

    def _begin(self, frame: FrameType) -> None:
        code, caller = frame.f_code, frame.f_back
        args = [_copied(frame.f_locals.get(name)) for name in _parameters(frame)]
        is_plain = getattr(frame.f_globals.get(code.co_name), "__code__", None) is code
        self._calls[frame] = FunctionCall(code.co_name, args, is_plain)
        while caller and caller not in self._calls:
            caller = caller.f_back
        if caller:
            self._calls[caller].calls_others = self._calls[frame].is_helper = True


def _parameters(frame: FrameType) -> list[str]:
    code = frame.f_code
    return [name for name in code.co_varnames[: code.co_argcount] if name != "self"]


def right_result(call: FunctionCall, reference: object) -> Any:
    """Return what a call should give, or NotImplemented if that is not known.

    It is known for a function of the stub, and for one that counts, chooses or merges. A trainer
    is left out, since it is followed round by round.
    """
    is_public = call.is_plain and call.function[0] != "_" and call.function != "train"
    own = getattr(reference, call.function, None) if is_public else None
    if own and own.__module__ == getattr(reference, "__name__", "") and not call.yielded:
        right = outcome(own, *map(copy_of, call.args))
        is_comparable = isinstance(right, list | dict | str) and isinstance(
            call.result, type(right)
        )
        return right if is_comparable else NotImplemented
    match call.args, call.result:
        case [list() | tuple() as tokens], Mapping() if _are_tokens(tokens):
            if all(isinstance(k, tuple) and type(n) is int for k, n in call.result.items()):
                return dict(Counter(pairwise(tokens)))
        case [Mapping() as counts, *rest], result if counts and all(map(is_pair, counts)):
            rest = [each for each in rest if each is not None]  # such as an unused option
            numbers = [*rest, *counts.values()]
            if all(type(n) is int for n in numbers) and (result is None or is_pair(result)):
                return training.choose(counts, rest[0] if rest else 1)
        case [list() | tuple() as tokens, *rest], list() | tuple() if _are_tokens(tokens):
            pair = rest[0] if rest and isinstance(rest[0], tuple) else tuple(rest[:2])
            if is_pair(pair) and _are_tokens(call.result):
                return type(call.result)(training.merge(tokens, pair))
            if (
                len(rest) == 2
                and pair is rest[0]
                and {*map(type, [*tokens, *pair, rest[1]])} == {int}
            ):
                return _merged_ids(tokens, pair, rest[1])
    return NotImplemented


def _merged_ids(ids: Any, pair: Any, new_id: int) -> list[int]:
    """Merge ids by spelling each as one character, which the oracle can work on."""
    merged = training.merge([*map(chr, ids)], (chr(pair[0]), chr(pair[1])))
    return [ord(token) if len(token) == 1 else new_id for token in merged]


def _are_tokens(items: Any) -> bool:
    return all(isinstance(item, str | bytes | int) for item in items)


def _copied(value: Any) -> Any:
    if isinstance(value, dict):
        return dict(value)
    return list(value) if isinstance(value, list) else value
