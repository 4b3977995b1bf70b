"""Find the first step of a run at which the learner's state parts from the oracle's."""

import reprlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from types import FrameType
from typing import Any, NamedTuple

from bpekata.diagnosis.helper_calls import CallRecorder, right_result
from bpekata.diagnosis.own_state import OwnState, Write, is_pair
from bpekata.diagnosis.tables import training_rows
from bpekata.diagnosis.train_arguments import TRAININGS, Training
from bpekata.notation import show_pair, show_tokens
from bpekata.runner.failure import TrainingRow


class Parting(NamedTuple):
    step: int  # the first of the run's steps at which it can be seen
    message: str
    function: str | None = None  # the one that went wrong, if that is certain
    line: int | None = None  # the one line that can have made it wrong, if there is one


class Follower:
    """A `Tracer`'s listener, which compares a run with the oracle.

    `trains_on` names the arguments of `train`, as a kata's entry does.
    """

    def __init__(self, reference: object, trains_on: str | None) -> None:
        self.recorder = CallRecorder()
        self._reference, self._trains_on = reference, trains_on
        self._trainings: list[_TrainingRun] = []

    def on_event(self, frame: FrameType, event: str, value: Any) -> None:
        step = self.recorder.steps
        self.recorder.on_event(frame, event, value)
        if self._trainings and self._trainings[-1].end is None:
            self._trainings[-1].on_event(frame, event, value, step)
        elif event == "call" and frame.f_code.co_name == "train":
            self._trainings.append(_TrainingRun(frame, self._task(self.recorder.calls[-1].args)))

    def _task(self, args: list[Any]) -> Training:
        """Return what `train` is asked to do. Without an oracle, or valid arguments: nothing."""
        with suppress(KeyError, TypeError, ValueError, AttributeError):
            return TRAININGS[self._trains_on or ""](*args)
        return Training([], threshold=0)

    def round_starts(self) -> list[int]:
        """Return the steps at which a trainer has just recorded a merge."""
        return [write.step for run in self._trainings for write in run.state.recordings()]

    def first_parting(self) -> Parting | None:
        """A helper's wrong result comes first, since it also says where the bug is."""
        helpers = (call for call in self.recorder.finished() if call.is_helper)
        cleared = set[str]()
        for call in sorted(helpers, key=lambda call: call.end):
            right = right_result(call, self._reference)
            if right is not NotImplemented and right != call.result:
                yours, expected = reprlib.repr(call.result), reprlib.repr(right)
                message = f"`{call}` gives {yours}, where {expected} is expected."
                line = min(call.lines) if len(call.lines) == 1 and not call.calls_others else None
                return Parting(
                    call.end, message, None if call.calls_others else call.function, line
                )
            cleared |= set() if right is NotImplemented else {call.function}
        found = next(filter(None, (run.first_parting() for run in self._trainings)), None)
        # A right helper makes wrong values out of wrong arguments.
        return Parting(found.step, found.message) if found and found.function in cleared else found


class _TrainingRun:
    def __init__(self, frame: FrameType, task: Training) -> None:
        self.state = OwnState([token for tokens, _ in task.chunks for token in tokens])
        self.end: int | None = None  # the step at which `train` is left
        self._frame, self._task = frame, task
        self._result: Any = None
        self._has_raised = False

    def on_event(self, frame: FrameType, event: str, value: Any, step: int) -> None:
        self.state.on_event(frame, event, value, step)
        if frame is not self._frame:
            return
        if event == "return":
            self.end = step
            kept = getattr(frame.f_locals.get("self"), "__dict__", {}).get("merges")
            merges = kept if value is None else value
            if isinstance(merges, list) and all(map(is_pair, merges)) and not self._has_raised:
                self._result = list(merges)
        self._has_raised = event == "exception"

    def first_parting(self) -> Parting | None:
        if self._task.threshold < 1 or (self._task.limit or 0) < 0:
            return None
        merges = self.state.merges() or [] if self._result is None else self._result
        rows = training_rows(self._task, merges)
        last = rows[-1]
        if last.yours == last.expected or (last.yours is None and self._result is None):
            return None
        return self._wrong_variable(rows) or self._wrong_choice(last)

    def _wrong_variable(self, rows: Sequence[TrainingRow]) -> Parting | None:
        """Go back from the wrong choice for as long as what it rests on is wrong too."""
        found, pairs = None, [pair for pair in (rows[-1].expected, rows[-1].yours) if pair]
        for row in reversed(rows):
            tokens, counts = (self.state.reading(kind, row.number) for kind in ("tokens", "counts"))
            right = [token for chunk, _ in row.chunks for token in chunk]
            miscounted = [p for p in pairs if counts and counts.value.get(p) != row.counts.get(p)]
            # Several chunks can be held in too many ways for their tokens to be compared.
            if tokens and [weight for _, weight in row.chunks] == [1] and tokens.value != right:
                found = _holds(row, tokens, show_tokens(tokens.value), show_tokens(right))
            elif counts and miscounted:
                yours, should = (_count(miscounted[0], c) for c in (counts.value, row.counts))
                found = _holds(row, counts, yours, should)
            else:
                break
        return found

    def _wrong_choice(self, row: TrainingRow) -> Parting | None:
        should = f"merge {show_pair(row.expected)}" if row.expected else "stop"
        does = f"merges {show_pair(row.yours)}" if row.yours else "stops"
        message = f"In round {row.number}, yours {does}. It should {should}."
        recorded = self.state.recordings()[row.number - 1 :][:1]
        if not (recorded and recorded[0].value[-1] == row.yours):
            return None if self.end is None else Parting(self.end, message)
        choice = self.state.choice_before(recorded[0])
        if choice and row.expected and self.state.reading("counts", row.number):
            return Parting(choice.step, message, choice.function, choice.line)
        return Parting(recorded[0].step, message)


def _count(pair: Any, counts: Mapping[Any, int]) -> str:
    return f"{show_pair(pair)}×{counts.get(pair, 0)}"


def _holds(row: TrainingRow, reading: Write, yours: str, right: str) -> Parting:
    """No line is blamed, since the one that wrote the value may have been given wrong ones."""
    message = f"In round {row.number}, `{reading.name}` holds {yours}. It should hold {right}."
    return Parting(reading.step, message)
