"""Record a run line by line, for the learner to step through."""

import sys
from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice
from types import FrameType
from typing import Any, NamedTuple

from bpekata.diagnosis.tracing import variables
from bpekata.runner.snapshot import PACKAGE
from bpekata.text import clip

MAX_STEPS = 1_000
_MAX_ITEMS = 24  # of one container
_MAX_DEPTH = 3  # of containers within containers
_MAX_CHARS = 240  # of one value
_PLAIN = (type(None), bool, int, float, range)
_BRACKETS: dict[Any, str] = {list: "[]", deque: "[]", tuple: "()", set: "{}", frozenset: "{}"}


class LineStep(NamedTuple):
    """A line that is about to run, or a function that is about to be left."""

    line: int
    function: str
    variables: dict[str, str]
    changed: list[str]  # the variables that differ from the last step of the same call
    depth: int  # how many of the learner's calls are open
    leaves: bool
    tokens: dict[str, list[str | bytes]]  # the variables that hold tokens, to be drawn as such


class StepRecorder:
    """A `Tracer`'s listener. It sends each step at once, since the next line may hang."""

    def __init__(self, send: Callable[[LineStep], object]) -> None:
        self._send, self._count = send, 0
        self._open_calls: list[dict[str, str]] = []  # the variables that each showed last

    def __call__(self, frame: FrameType, event: str, value: object) -> None:
        function = frame.f_code.co_name
        if event == "call" and not function.startswith("<"):
            self._open_calls.append({})
        if not is_step(frame, event):
            return
        values = variables(frame)
        if (leaves := event == "return") and value is not None:
            values["(result)"] = value
        shown = {name: as_text(each) for name, each in values.items()}
        tokens = {name: list(each) for name, each in values.items() if _are_tokens(each)}
        changed = [name for name in shown if shown[name] != self._open_calls[-1].get(name)]
        depth = len(self._open_calls)
        self._send(LineStep(frame.f_lineno, function, shown, changed, depth, leaves, tokens))
        self._open_calls[-1] = shown
        if leaves:
            self._open_calls.pop()
        self._count += 1
        if self._count > MAX_STEPS:  # The extra step shows that the run went on.
            sys.settrace(None)


def is_step(frame: FrameType, event: str) -> bool:
    """A comprehension or a lambda is a part of its line, and no step of its own."""
    return event in ("line", "return") and not frame.f_code.co_name.startswith("<")


def _are_tokens(value: Any) -> bool:
    is_short = type(value) in (list, tuple) and 0 < len(value) <= _MAX_ITEMS
    return is_short and all(type(t) in (str, bytes) and 0 < len(t) <= _MAX_ITEMS for t in value)


def as_text(value: object, depth: int = 0) -> str:
    """Show a value without calling any method of the learner's, or advancing an iterator.

    >>> as_text({"b": [(1,), zip("ab")], "a": set()})
    "{'b': [(1,), <zip>], 'a': set()}"
    """
    return clip(_spelled(value, depth), _MAX_CHARS)


def _spelled(value: Any, depth: int) -> str:
    kind = type(value)
    if kind is int and value.bit_length() > 4 * _MAX_CHARS:  # Python refuses to write a huge one.
        return f"<int of {value.bit_length():,} bits>"
    if kind in _PLAIN:
        return repr(value)
    if kind in (str, bytes, bytearray):
        return repr(value[:_MAX_CHARS])
    if depth == _MAX_DEPTH:
        return "…"

    def inner(item: object) -> str:
        return _spelled(item, depth + 1)

    if issubclass(kind, dict):
        return "{" + _listed(f"{inner(k)}: {inner(v)}" for k, v in dict.items(value)) + "}"
    if base := next((each for each in _BRACKETS if issubclass(kind, each)), None):
        items, brackets = _listed(map(inner, base.__iter__(value))), _BRACKETS[base]
        comma = "," if base is tuple and tuple.__len__(value) == 1 else ""
        return brackets[0] + items + comma + brackets[1] if items or brackets != "{}" else "set()"
    if not callable(value) and kind.__module__.startswith(PACKAGE) and kind.__dictoffset__:
        fields = object.__getattribute__(value, "__dict__").items()
        return f"{kind.__name__}({_listed(f'{name}={inner(each)}' for name, each in fields)})"
    return f"<{kind.__name__}>"


def _listed(items: Iterable[str]) -> str:
    first = list(islice(items, _MAX_ITEMS + 1))
    return ", ".join([*first[:_MAX_ITEMS], "…"] if len(first) > _MAX_ITEMS else first)
