"""Follow an answer line by line, and stop it after a number of lines."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from bpekata.runner.answer import Answer
from bpekata.runner.calls import Call
from bpekata.runner.failure import Failed, Failure
from bpekata.runner.guard import Guard

# Takes a frame, an event ("call", "line", "return" or "exception"), and that event's value.
Listener = Callable[[FrameType, str, Any], object]

_STEPS_PER_CALL = 10  # for a function of another file, whose lines are not followed


class OutOfSteps(BaseException):
    """This is not an Exception, so that no `except Exception` hides it."""


class Tracer:
    """Within its `with` block, counts each line that runs in one file as a step."""

    def __init__(self, path: object, budget: int, listener: Listener | None = None) -> None:
        self.steps = 0
        self._path, self._budget, self._listener = str(path), budget, listener

    @property
    def is_out_of_steps(self) -> bool:
        return self.steps > self._budget

    def __enter__(self) -> "Tracer":
        self._earlier = sys.gettrace()
        sys.settrace(self._on_call)
        return self

    def __exit__(self, *_: object) -> None:
        sys.settrace(self._earlier)

    def _on_call(self, frame: FrameType, event: str, value: object) -> Any:
        if frame.f_code.co_filename == self._path:
            return self._on_event(frame, event, value)
        if frame.f_back and frame.f_back.f_trace:
            self.steps += _STEPS_PER_CALL
        return None

    def _on_event(self, frame: FrameType, event: str, value: object) -> Any:
        self.steps += 1
        if self.steps > self._budget:
            raise OutOfSteps
        if self._listener:
            self._listener(frame, event, value)
        return self._on_event


class StepGuard(Guard):
    """Ends a call that takes too many steps with a failure, so that the child survives a hang."""

    def __init__(self, answer: Answer, steps: int, listener: Listener | None = None) -> None:
        self._answer, self._steps, self._listener = answer, steps, listener

    @contextmanager
    def watching(self, call: Call | str, seconds: float = 0) -> Iterator[None]:
        budget = self._steps + 3 * len(repr(call)) ** 2  # An answer may be quadratic.
        tracer = Tracer(self._answer.snapshot.source.path, budget, self._listener)
        try:
            with self._answer.guard.watching(call, seconds), tracer:
                yield
        except OutOfSteps:
            raise Failed(Failure("timeout", "this call did not finish, and was stopped.")) from None


def variables(frame: FrameType) -> dict[str, Any]:
    """Return a frame's local variables, with the attributes of `self` among them."""
    found = dict(frame.f_locals)
    attributes = getattr(found.pop("self", None), "__dict__", {})
    return found | {f"self.{name}": value for name, value in attributes.items()}


def function_name(frame: FrameType) -> str:
    """Return the name of the function that is running, counting a lambda as part of its caller."""
    while frame.f_code.co_name.startswith("<") and frame.f_back:
        frame = frame.f_back
    return frame.f_code.co_name
