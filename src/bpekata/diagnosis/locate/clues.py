"""Say where a bug is without repairing it: from an exception, or from the first wrong state.

Each function returns None unless its evidence is strong: silence is better than a wrong line.
"""

import reprlib
from ast import ClassDef
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any, Literal

from bpekata.course.catalogue import Kata
from bpekata.diagnosis.comparison import Comparison
from bpekata.diagnosis.locate.code import Code, Function
from bpekata.diagnosis.locate.roles import CallRecorder, FunctionCall, right_result
from bpekata.diagnosis.own_state import OwnState, Reading
from bpekata.diagnosis.registry import sample_probes
from bpekata.diagnosis.tables import training_in
from bpekata.diagnosis.tracing import StepGuard
from bpekata.notation import show_pair, show_tokens
from bpekata.oracle import encoding, training
from bpekata.runner.calls import Call, Step
from bpekata.runner.failure import Failure, TrainingRow

# These errors are mistakes on the very line that raises them. Others may be due to earlier lines.
_LOCAL_ERRORS = ("NameError", "ImportError", "ModuleNotFoundError", "NotImplementedError")
_NEARLY_ALL = 0.75


@dataclass(frozen=True)
class Location:
    """Where the bug is, as far as that is known."""

    message: str
    function: str | None = None
    line: int | None = None
    proof: Literal["edit", "state", "exception"] | None = None
    fixed: str | None = None  # with an edit: the whole source, which passes

    @property
    def place(self) -> str:
        """The line and the function in words, or "" if neither is known."""
        parts = [self.line and f"line {self.line}", self.function and f"in {self.function}"]
        return ", ".join(part for part in parts if isinstance(part, str))


def best_clue(comparison: Comparison, kata: Kata, failure: Failure) -> Location | None:
    code = Code(comparison.answer.snapshot.source.text)
    if clue := _from_failure(code, failure):
        return clue
    if not isinstance(call := failure.call, Call):
        functions = [node.name for node in code.tree.body if isinstance(node, Function)]
        is_only_one = len(functions) == 1 and not any(
            isinstance(n, ClassDef) for n in code.tree.body
        )
        return Location("This is the file's only function.", functions[0]) if is_only_one else None
    calls = _calls_during(comparison, call)
    if comparison.right is not None:  # The checks below know only the house rules.
        return _main_suspect(calls, set())
    checked = [(each, right_result(each)) for each in calls if failure.kind == "wrong-answer"]
    for each, result in checked:
        if result is not NotImplemented and result != each.result:
            gives = f"gives {reprlib.repr(each.result)}, where {reprlib.repr(result)} is expected"
            return Location(f"`{each}` {gives}.", each.function, None, "state")
    right = {each.function for each, result in checked if result is not NotImplemented}
    state = _first_wrong_round(comparison, kata, call, failure)
    if state and state.function:
        return state
    if clue := _from_vocab(comparison, call, calls, right):
        return clue
    suspect = _main_suspect(calls, right)
    if suspect is None and failure.kind in ("wrong-answer", "exception", "bad-return"):
        suspect = _main_suspect(calls, right | _cleared_by_probes(comparison, kata))
    return replace(state, function=suspect.function if suspect else None) if state else suspect


def _calls_during(comparison: Comparison, call: Call) -> list[FunctionCall]:
    recorder = CallRecorder()
    replace(comparison, guard=StepGuard(comparison.answer, 5_000, recorder.on_event)).actual(call)
    return [each for each in recorder.calls if each.function != "__init__"]


def _from_failure(code: Code, failure: Failure) -> Location | None:
    function, raised = code.function_at(failure.line), failure.actual or ""
    if failure.line and (raised.startswith(_LOCAL_ERRORS) or not failure.call):
        return Location(f"This line fails: {failure.message}", function, failure.line, "exception")
    if failure.line and failure.kind == "too-slow":
        # The cause may be on another line, such as one that lets a list grow.
        return Location(f"Most of the time is spent on line {failure.line}.", function)
    if (
        failure.line
        and raised.startswith(("KeyError", "IndexError"))
        and failure.expected == "ValueError"
    ):
        message = f"This line raises {raised}, where the input should be refused with ValueError."
        return Location(message, function, failure.line, "exception")
    return None


def _first_wrong_round(
    comparison: Comparison, kata: Kata, call: Call, failure: Failure
) -> Location | None:
    """Find the first round whose tokens or counts are wrong, and the code that wrote them."""
    rows = [row for row in failure.table if isinstance(row, TrainingRow)]
    task = training_in(call, kata)
    if not (task and rows and (rows[-1].your_tokens or rows[-1].your_counts is not None)):
        return None
    state = OwnState.during(comparison, call, task)
    for row in rows:
        tokens = [token for chunk, _ in row.chunks for token in chunk]
        own = state.reading("tokens", row.number)
        if own and own.value != tokens:
            return _wrong_variable(row, own, show_tokens(own.value), show_tokens(tokens))
        reading = state.reading("counts", row.number)
        if reading and reading.value != row.counts:
            differing = {*reading.value.items()} ^ {*row.counts.items()}
            pair = min(pair for pair, _ in differing)
            yours, right = (
                f"{show_pair(pair)}×{c.get(pair, 0)}" for c in (reading.value, row.counts)
            )
            if own is None:  # The counts may be wrong only because tokens that are not seen are.
                reading = reading._replace(writes=[])
            return _wrong_variable(row, reading, yours, right)
    return None


def _wrong_variable(row: TrainingRow, reading: Reading, yours: str, right: str) -> Location:
    message = f"In round {row.number}, `{reading.name}` holds {yours}. It should hold {right}."
    writes = [each for each in reading.writes if each.is_direct]
    function = writes[0].function if len({each.function for each in writes}) == 1 else None
    line = writes[0].line if len({each.line for each in writes}) == 1 else None
    return Location(message, function, line, "state")


def _from_vocab(
    comparison: Comparison, call: Call, calls: list[FunctionCall], right: set[str]
) -> Location | None:
    """When a trained tokenizer encodes or decodes wrongly, its tables show who is to blame."""
    match call:
        case [made, Step(name="train", args=(str(text), int(threshold))) as trained, last]:
            if last.name not in ("encode", "decode") or threshold < 1:
                return None
        case _:
            return None
    vocab = encoding.build_vocab(text, training.train(text, threshold))
    tokenizer = comparison.actual(Call([made, trained, Step("", (trained.owner,))]))
    tables = {name: _as_vocab(value) for name, value in getattr(tokenizer, "__dict__", {}).items()}
    tables = {name: table for name, table in tables.items() if table}
    if vocab in tables.values():
        # A table of just the characters is right too, and so is an empty one that is filled later.
        if all(table.items() <= vocab.items() for table in tables.values()):
            return _main_suspect(
                calls[len(_calls_during(comparison, Call([made, trained]))) :], right
            )
    elif tables:
        name = max(tables, key=lambda name: len(tables[name]))
        holds = f"`self.{name}` numbers the tokens as {reprlib.repr(tables[name])}"
        suspect = _main_suspect(_calls_during(comparison, Call([made, trained])), right)
        message = f"After training, {holds}. They should be {reprlib.repr(vocab)}."
        return Location(message, suspect.function if suspect else None, None, "state")
    return None


def _as_vocab(value: object) -> dict[Any, Any]:
    """Return a table of tokens and ids as a dict from token to id. Anything else gives {}."""
    items = dict(enumerate(value)) if isinstance(value, list) else value
    if isinstance(items, dict):
        for table in (dict(items), {v: k for k, v in items.items() if isinstance(v, str)}):
            if all(isinstance(k, str) and isinstance(v, int) for k, v in table.items()):
                return table
    return {}


def _cleared_by_probes(comparison: Comparison, kata: Kata) -> set[str]:
    """Return the functions that the bug cannot be in, judging by which public functions fail.

    A helper is cleared if a public function that never fails relies on it. And if two public
    functions fail, then only what both of them run is left.
    """
    passing: dict[str, set[str]] = defaultdict(set)  # the functions run, by public function
    failing: dict[str, set[str]] = defaultdict(set)
    for call in sample_probes(kata, comparison.right_code()):
        if len(call) == 1:
            group = passing if comparison.actual(call) == comparison.expected(call) else failing
            group[call[0].name] |= {each.function for each in _calls_during(comparison, call)}
    cleared = {name for public in passing.keys() - failing.keys() for name in passing[public]}
    if len(failing) > 1:
        cleared |= set.union(*failing.values()) - set.intersection(*failing.values())
    return cleared


def _main_suspect(calls: list[FunctionCall], right: set[str]) -> Location | None:
    """Return the one function that holds nearly all of the lines that ran and were not cleared."""
    lines: dict[str, set[int]] = defaultdict(set)
    for each in (each for each in calls if each.function not in right):
        lines[each.function] |= each.lines
    total = sum(map(len, lines.values()))
    for function, own in lines.items():
        if len(own) >= _NEARLY_ALL * total:
            how_much = "All" if len(own) == total else "Nearly all"
            message = f"{how_much} of the code that could cause this failure is in this function."
            return Location(message, function, min(own) if len(own) == total == 1 else None)
    return None
