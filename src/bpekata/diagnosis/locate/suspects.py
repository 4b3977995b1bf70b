"""Find the function that most likely holds a bug, by setting the others aside."""

import re
import reprlib
from dataclasses import replace
from typing import Any

from bpekata.diagnosis.comparison import Comparison
from bpekata.diagnosis.helper_calls import FunctionCall
from bpekata.diagnosis.locate.location import Location
from bpekata.diagnosis.parting import Follower
from bpekata.diagnosis.tracing import StepGuard
from bpekata.oracle import encoding, training
from bpekata.runner.calls import Call, Step
from bpekata.text import join_words


def follow(comparison: Comparison, call: Call, trains_on: str | None = None) -> Follower:
    follower = Follower(comparison.answer.snapshot.reference(), trains_on)
    replace(comparison, guard=StepGuard(comparison.answer, 5_000, follower.on_event)).actual(call)
    return follower


def main_suspect(calls: list[FunctionCall], right: set[str]) -> Location | None:
    """Say which functions ran. Name one as the place to look only if all the others were right."""
    if not (ran := list(dict.fromkeys(e.function for e in calls if e.function != "__init__"))):
        return None
    message = f"The line could not be found. The failing call runs {_listed(ran)}."
    if cleared := [name for name in ran if name in right]:
        message += f" In this call, {_listed(cleared)} gave the right results."
    left = [name for name in ran if name not in right]
    return Location(message, left[0] if len(left) == 1 else None)


def _listed(functions: list[str]) -> str:
    return join_words([f"`{name}`" for name in functions])


def wrong_vocab(
    comparison: Comparison, call: Call, calls: list[FunctionCall], right: set[str]
) -> Location | None:
    """When a trained tokenizer encodes or decodes wrongly, its tables show the faulty step."""
    match call:
        case [made, Step(name="train", args=(str(text), int(threshold))) as trained, last]:
            if last.name not in ("encode", "decode") or threshold < 1:
                return None
        case _:
            return None
    merges = training.train(text, threshold)
    vocab = encoding.build_vocab(text, merges)
    tokenizer = comparison.actual(Call([made, trained, Step("", (trained.owner,))]))
    tables = {name: _as_vocab(value) for name, value in getattr(tokenizer, "__dict__", {}).items()}
    tables = {name: table for name, table in tables.items() if table}
    in_training = follow(comparison, Call([made, trained])).recorder.calls
    if vocab in tables.values():
        # A table of just the characters is right too, and so is an empty one that is filled later.
        if all(table.items() <= vocab.items() for table in tables.values()):
            return main_suspect(calls[len(in_training) :], right)
    elif wrong := [name for name in tables if not tables[name].items() <= vocab.items()]:
        name = max(wrong, key=lambda name: len(tables[name]))
        holds = f"`self.{name}` numbers the tokens as {reprlib.repr(tables[name])}"
        suspect = main_suspect(in_training, right)
        message = f"After training, {holds}. They should be {reprlib.repr(vocab)}."
        match _lines_that_write(name, comparison, in_training):
            case [(function, line)] if getattr(tokenizer, "merges", None) == merges:
                return Location(f"{message} This line sets it.", function, line, "state")
        return Location(message, suspect.function if suspect else None, None, "state")
    return None


def _lines_that_write(
    attribute: str, comparison: Comparison, calls: list[FunctionCall]
) -> list[tuple[str, int]]:
    """Return the lines that ran and that change an attribute, other than to empty it."""
    assigned = r"(\[.*\])? *(:.*)?\+?=(?!=| *(\[\]|\{\})$)"
    writes = rf"\.{attribute}({assigned}|\.(append|extend|insert|setdefault|update)\()"
    source = comparison.answer.snapshot.source
    ran = {(call.function, line) for call in calls for line in call.lines}
    return [
        (function, line)
        for function, line in ran
        if function != "__init__" and re.search(writes, source.line(line))
    ]


def _as_vocab(value: object) -> dict[Any, Any]:
    """Return a table of tokens and ids as a dict from token to id. Anything else gives {}."""
    items = dict(enumerate(value)) if isinstance(value, list) else value
    if isinstance(items, dict):
        for table in (dict(items), {v: k for k, v in items.items() if isinstance(v, str)}):
            if all(isinstance(k, str) and isinstance(v, int) for k, v in table.items()):
                return table
    return {}
