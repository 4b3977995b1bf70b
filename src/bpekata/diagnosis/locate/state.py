"""Find the first variable that holds wrong tokens, counts or ids."""

import reprlib
from typing import Any

from bpekata.course.catalogue import Kata
from bpekata.diagnosis.comparison import Comparison
from bpekata.diagnosis.locate.location import Location
from bpekata.diagnosis.locate.roles import FunctionCall
from bpekata.diagnosis.locate.suspects import calls_during, main_suspect
from bpekata.diagnosis.own_state import OwnState, VariableInRound
from bpekata.diagnosis.tables import training_in
from bpekata.notation import show_pair, show_tokens
from bpekata.oracle import encoding, training
from bpekata.runner.calls import Call, Step
from bpekata.runner.failure import Failure, TrainingRow


def first_wrong_round(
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
            if own is None:  # The real fault may be in the tokens, which could not be read.
                reading = reading._replace(writes=[])
            return _wrong_variable(row, reading, yours, right)
    return None


def _wrong_variable(row: TrainingRow, reading: VariableInRound, yours: str, right: str) -> Location:
    message = f"In round {row.number}, `{reading.name}` holds {yours}. It should hold {right}."
    writes = [each for each in reading.writes if each.is_direct]
    function = writes[0].function if len({each.function for each in writes}) == 1 else None
    line = writes[0].line if len({each.line for each in writes}) == 1 else None
    return Location(message, function, line, "state")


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
    vocab = encoding.build_vocab(text, training.train(text, threshold))
    tokenizer = comparison.actual(Call([made, trained, Step("", (trained.owner,))]))
    tables = {name: _as_vocab(value) for name, value in getattr(tokenizer, "__dict__", {}).items()}
    tables = {name: table for name, table in tables.items() if table}
    in_training = calls_during(comparison, Call([made, trained]))
    if vocab in tables.values():
        # A table of just the characters is right too, and so is an empty one that is filled later.
        if all(table.items() <= vocab.items() for table in tables.values()):
            return main_suspect(calls[len(in_training) :], right)
    elif tables:
        name = max(tables, key=lambda name: len(tables[name]))
        holds = f"`self.{name}` numbers the tokens as {reprlib.repr(tables[name])}"
        suspect = main_suspect(in_training, right)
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
