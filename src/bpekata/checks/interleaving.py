"""Force two threads to interleave: stop one at each of its steps in turn, and run the other."""

import sys
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from types import FrameType
from typing import Any

Action = Callable[[Any], object]

_MAX_STEPS = 600


@dataclass(frozen=True)
class Interleaving:
    shared: Any
    first: object  # what the stopped action returned
    second: object  # what the other returned
    waited: bool  # whether the other could not finish until the first went on
    description: str


def interleavings(
    make: Callable[[], Any], first: Action, second: Action, wait_seconds: float
) -> Iterator[Interleaving]:
    """Yield what happens to a new shared object if `second` runs before each bytecode of `first`.

    `second` is taken to be waiting for a lock once `wait_seconds` seconds have passed.
    """
    for step in range(_MAX_STEPS):
        if not (interleaving := _interleave(make(), first, second, step, wait_seconds)):
            break
        yield interleaving
    assert step, "no step could be traced: is a debugger or a coverage tool running?"


def _interleave(
    shared: Any, first: Action, second: Action, step: int, wait_seconds: float
) -> Interleaving | None:
    steps, results, errors = count(), [], []
    stops: list[tuple[bool, str]] = []

    def run_second() -> None:
        try:
            results.append(second(shared))
        except Exception as error:
            errors.append(error)

    other = threading.Thread(target=run_second, daemon=True)

    def trace(frame: FrameType, event: str, _: object) -> Any:
        if frame.f_globals is first.__globals__:
            return None  # This frame belongs to the test, and not to the answer.
        frame.f_trace_opcodes = True
        if event == "opcode" and next(steps) == step:
            other.start()
            other.join(wait_seconds)
            stops.append((other.is_alive(), f"{frame.f_code.co_name}, line {frame.f_lineno}"))
        return trace

    earlier = sys.gettrace()
    sys._getframe().f_trace_opcodes = True  # Python 3.12 wants to know before tracing starts.
    sys.settrace(trace)
    try:
        result = first(shared)
    finally:
        sys.settrace(earlier)
    if not stops:
        return None
    other.join()
    if errors:
        raise errors[0]
    [(waited, place)] = stops
    description = f"One thread was stopped in {place}, while the other ran."
    return Interleaving(shared, result, results[0], waited, description)
