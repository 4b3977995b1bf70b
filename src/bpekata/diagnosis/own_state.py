"""Read a learner's own tokens, counts and merges from the variables of a running trainer.

Variables are recognised by what they hold, so their names do not matter.
"""

from collections import defaultdict
from collections.abc import Mapping, Sized
from dataclasses import dataclass, field, replace
from inspect import CO_GENERATOR
from itertools import chain
from types import FrameType
from typing import Any, Literal, NamedTuple

from bpekata.diagnosis.comparison import Comparison
from bpekata.diagnosis.tracing import StepGuard, function_name, variables
from bpekata.diagnosis.train_arguments import Training
from bpekata.runner.calls import Call
from bpekata.runner.failure import Pair

MAX_CALL_CHARS = 250  # characters; reading every variable at every line is slow
_STEPS = 10_000

Kind = Literal["tokens", "counts", "merges", "pair"]


class Write(NamedTuple):
    """A variable got a new value on this line."""

    kind: Kind
    name: str
    value: Any
    function: str
    line: int
    is_exact: bool  # False for sets of positions, whose sizes are read as counts
    is_direct: bool  # False for an argument, or if the line called a function of the answer
    step: int
    is_readable: bool  # False if the tokens are held in a form that could be misread


@dataclass
class OwnState:
    """Every write to a variable that holds tokens, counts or merges, in order."""

    characters: list[Any]  # the tokens that training starts from
    writes: list[Write] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.on_event = _Recorder(self.writes, self.characters).on_event

    @classmethod
    def during(cls, comparison: Comparison, call: Call, task: Training) -> "OwnState":
        state = cls([token for tokens, _ in task.chunks for token in tokens])
        if len(str(call)) <= MAX_CALL_CHARS:
            guard = StepGuard(comparison.answer, _STEPS, state.on_event)
            replace(comparison, guard=guard).actual(call)
        return state

    def merges(self) -> list[Pair] | None:
        """Return the merges as far as they were recorded, or None if they cannot be told."""
        return next((write.value for write in self.recordings()[-1:] if write.is_readable), None)

    def recordings(self) -> list[Write]:
        """Return each write that added one merge to the list of merges."""
        return [self.writes[index] for index in self._recordings()]

    def choice_before(self, recording: Write) -> Write | None:
        """Return the write that chose a recorded pair, if it was in the recording function."""
        latest = {
            each.name: each
            for each in self.writes[: self.writes.index(recording)]
            if each.kind == "pair" and each.function == recording.function
        }
        chosen = [each for each in latest.values() if each.value == recording.value[-1]]
        return next((each for each in reversed(chosen) if each.is_direct), None)

    def reading(self, kind: str, round_number: int) -> Write | None:
        """Return the tokens or the counts from which the trainer chose in a round."""
        ends = [0, *self._recordings(), len(self.writes)]
        if round_number >= len(ends):
            return None
        # Some trainers record a merge before they apply it, and some after.
        is_late = len(ends) > 2 and self._is_applied(kind, ends[1])
        last = round_number - 1 if is_late else round_number
        return self._latest(kind, ends[last]) if last else None

    def _recordings(self) -> list[int]:
        """Return the index of each write that added one merge to the list of merges."""
        by_variable: dict[tuple[str, str], list[int]] = {}
        for index, write in enumerate(self.writes):
            if write.kind == "merges" and write.is_direct:
                by_variable.setdefault((write.function, write.name), []).append(index)
        growing = (
            indices
            for indices in by_variable.values()
            if [len(self.writes[i].value) for i in indices] == list(range(1, len(indices) + 1))
        )
        return max(growing, key=lambda indices: (len(indices), indices[-1]), default=[])

    def _latest(self, kind: str, end: int) -> Write | None:
        writes = [each for each in self.writes[:end] if each.kind == kind]
        if kind == "tokens":  # Other lists of strings, such as a vocab, start from something else.
            starts = {(w.function, w.name) for w in writes if w.value == self.characters}
            writes = [each for each in writes if (each.function, each.name) in starts]
        # Sets of positions stand for counts only if there are no plain ones: they may be stale.
        writes = [each for each in writes if each.is_exact] or writes
        if recordings := self._recordings():
            trainer = self.writes[recordings[0]].function
            writes = [each for each in writes if each.function == trainer] or writes
        return writes[-1] if writes and writes[-1].is_readable else None

    def _is_applied(self, kind: str, recording: int) -> bool:
        [pair] = self.writes[recording].value
        if (reading := self._latest(kind, recording)) is None:
            return False
        return pair[0] + pair[1] in reading.value if kind == "tokens" else pair not in reading.value


class _Recorder:
    def __init__(self, writes: list[Write], characters: list[Any]) -> None:
        self._writes, self._characters = writes, characters
        self._alphabet = {unit for token in characters for unit in token}
        self._rows: list[object] = []  # the lists that have held the characters
        self._values: dict[tuple[FrameType, str], object] = {}
        self._yielded: dict[FrameType, list[object]] = defaultdict(list)
        self._lines: dict[FrameType, int] = {}  # the line that each frame ran last
        self._callers: set[FrameType | None] = set()  # frames whose last line called a function

    def on_event(self, frame: FrameType, event: str, value: object, step: int = 0) -> None:
        if frame.f_code.co_name.startswith("<"):
            return  # A comprehension or a lambda is a part of its line.
        if event == "call":
            self._callers.add(frame.f_back)
        found_variables = variables(frame)
        if event == "return" and frame.f_code.co_flags & CO_GENERATOR and is_pair(value):
            self._yielded[frame].append(value)  # A trainer may yield its merges one at a time.
            found_variables["yielded"] = self._yielded[frame]
        for name, held in found_variables.items():
            if (found := _recognise(held)) and found != self._values.get((frame, name)):
                self._values[frame, name] = found
                line = self._lines.get(frame)  # None for an argument, since no line has run yet.
                is_exact = found[0] != "counts" or all(type(n) is int for n in held.values())
                is_direct = line is not None and frame not in self._callers
                place = function_name(frame), line or 0
                is_readable = self._is_readable(*found, held)
                self._writes.append(
                    Write(found[0], name, found[1], *place, is_exact, is_direct, step, is_readable)
                )
                self._rows += [held] if found[1] == self._characters else []
        self._lines[frame] = frame.f_lineno
        self._callers.discard(frame)

    def _is_readable(self, kind: Kind, value: Any, held: object) -> bool:
        """Right code may hold bytes as text, name tokens its own way, or keep dead slots."""
        tokens = value if kind in ("tokens", "pair") else list(chain.from_iterable(value))
        if not self._alphabet.issuperset(chain.from_iterable(tokens)):
            return False
        is_changed_in_place = any(held is row for row in self._rows) and value != self._characters
        return not (is_changed_in_place and len(value) == len(self._characters))


def _recognise(value: object) -> tuple[Kind, Any] | None:
    """Return what a value is, with a plain copy of it."""
    if is_pair(value):
        return "pair", value
    if isinstance(value, list) and any(value):
        if all(map(is_pair, value)):
            return "merges", [tuple(pair) for pair in value]
        # A linked list leaves an empty slot where a token has been merged away.
        if all(isinstance(token, str | bytes | None) for token in value):
            return "tokens", [token for token in value if token]
    if isinstance(value, Mapping) and value and all(map(is_pair, value)):
        counts = {pair: len(n) if isinstance(n, Sized) else n for pair, n in value.items()}
        is_ranks = list(counts.values()) == list(range(len(counts)))
        if all(isinstance(n, int) for n in counts.values()) and not is_ranks:
            return "counts", {pair: n for pair, n in counts.items() if n > 0}
    return None


def is_pair(value: object) -> bool:
    is_two = isinstance(value, tuple) and len(value) == 2
    return is_two and all(isinstance(token, str | bytes) for token in value)  # type: ignore[attr-defined]
