"""Check each helper function by itself, where its arguments and result show which job it does."""

import copy
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from inspect import CO_GENERATOR
from itertools import pairwise
from types import FrameType
from typing import Any

from bpekata.diagnosis.own_state import is_pair
from bpekata.oracle import training


@dataclass
class FunctionCall:
    function: str
    args: list[Any]  # copies, as they were at the start
    result: Any = None
    lines: set[int] = field(default_factory=set)  # the lines that it ran
    yielded: list[Any] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.function}({', '.join(map(repr, self.args))})"


class CallRecorder:
    """Listens to a tracer, and keeps each call of one of the answer's named functions."""

    def __init__(self) -> None:
        self._calls: dict[FrameType, FunctionCall] = {}

    @property
    def calls(self) -> list[FunctionCall]:
        return list(self._calls.values())

    def on_event(self, frame: FrameType, event: str, value: Any) -> None:
        code = frame.f_code
        if event == "line" and frame in self._calls:
            self._calls[frame].lines.add(frame.f_lineno)
        if code.co_name.startswith("<") or event not in ("call", "return"):
            return
        names = [name for name in code.co_varnames[: code.co_argcount] if name != "self"]
        args = [_copied(frame.f_locals.get(name)) for name in names]
        call = self._calls.setdefault(frame, FunctionCall(code.co_name, args))
        if event == "return" and code.co_flags & CO_GENERATOR:
            call.yielded += [] if value is None else [value]
            call.result = call.yielded
        elif event == "return":
            changed_in_place = value is None and args and isinstance(args[0], list)
            call.result = args[0] if changed_in_place else _copied(value)


def right_result(call: FunctionCall) -> Any:
    """Return what a call should give if it counts, chooses or merges, or else NotImplemented."""
    match call.args, call.result:
        case [list() | tuple() as tokens], Mapping() if _are_tokens(tokens):
            if all(isinstance(key, tuple) for key in call.result):
                return dict(Counter(pairwise(tokens)))
        case [Mapping() as counts, *rest], result if counts and all(map(is_pair, counts)):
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
    return copy.copy(value) if isinstance(value, list) else value
