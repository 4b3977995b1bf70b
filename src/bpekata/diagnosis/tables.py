"""Show a wrong result round by round, up to the place where it departs from the right one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from bpekata.checks.outcomes import TOO_DEEP, Raised
from bpekata.course.catalogue import Kata
from bpekata.diagnosis.comparison import Comparison
from bpekata.diagnosis.own_state import OwnState
from bpekata.diagnosis.train_arguments import TRAININGS, Training
from bpekata.notation import show_pair
from bpekata.oracle import encoding, training
from bpekata.oracle.training import Pair
from bpekata.runner.calls import Call, Variable
from bpekata.runner.failure import EncodingRow, Failure, TrainingRow
from bpekata.text import ordinal, plural


def with_table(failure: Failure, kata: Kata, comparison: Comparison) -> Failure:
    """Return the failure with a table, if its call trains on a text or encodes one."""
    call = failure.call
    if not isinstance(call, Call) or "mutates-input" in failure.mistakes:
        return failure
    expected, actual, (*earlier, last) = comparison.expected(call), comparison.actual(call), call
    if isinstance(expected, Raised) or actual in (expected, TOO_DEEP):
        return failure
    if task := training_in(call, kata):
        return _training(failure, task, actual, OwnState.during(comparison, call, task))
    if isinstance(actual, Raised) or failure.advice:
        return failure
    match last.name, last.args, [step.args for step in earlier if step.name == "train"]:
        case "encode", (str(text), list(merges), dict(vocab)), _:
            return _encoding(failure, text, merges, vocab, actual)
        case "encode", (str(text),), [(str(corpus), int(threshold))]:
            merges = training.train(corpus, threshold)
            return _encoding(failure, text, merges, encoding.build_vocab(corpus, merges), actual)
    return failure


def training_in(call: Call, kata: Kata) -> Training | None:
    """Return the training whose result the call gives, if it gives one."""
    trainings = [step.args or () for step in call.last_alone() if step.name == "train"]
    if not (kata.trains_on and trainings and call[-1].name in ("train", "merges")):
        return None
    has_variable = any(type(arg) is Variable for arg in trainings[0])
    return None if has_variable else TRAININGS[kata.trains_on](*trainings[0])


def _training(failure: Failure, task: Training, actual: Any, state: OwnState) -> Failure:
    if isinstance(actual, Raised):  # The merges that it made before it failed can often be read.
        *rows, last = training_rows(task, state.merges() or [])
        return replace(failure, table=[*rows, replace(last, is_known=last.yours is not None)])
    *rows, last = training_rows(task, actual)
    if last.expected == last.yours:
        return failure  # The merges are right, and something else in the result is wrong.
    tokens, counts = (state.reading(kind, last.number) for kind in ("tokens", "counts"))

    # A variable is shown only if it explains the wrong choice. Otherwise it may be misread.
    def explains(own_counts: Mapping[Pair, int]) -> bool:
        return training.choose(own_counts, task.threshold, task.rules) == last.yours

    right_tokens = [token for chunk, _ in last.chunks for token in chunk]
    if tokens and tokens.value != right_tokens and explains(training.count([(tokens.value, 1)])):
        last = replace(last, your_tokens=tokens.value)
    if counts and counts.value != last.counts and explains(counts.value):
        last = replace(last, your_counts=counts.value)
    advice = [_why(last, task, failure.mistakes), failure.advice]
    if counts and counts.value == last.counts and not failure.mistakes:
        advice.append(f"Your `{counts.name}` was right at the start of this round.")
    return replace(failure, table=[*rows, last], advice=" ".join(filter(None, advice)))


def training_rows(task: Training, result: Sequence[Any] | Mapping[int, bytes]) -> list[TrainingRow]:
    """Return the rounds up to the first that differs. `result` is merges, or else a vocab."""
    rows, chunks = [], task.chunks
    for done in count():
        counts = training.count(chunks)
        expected = training.choose(counts, task.threshold, task.rules)
        expected = None if done == task.limit else expected
        yours = _merge_in(result, done, [*filter(None, [expected]), *counts])
        rows.append(TrainingRow(done + 1, chunks, counts, expected, yours))
        if expected is None or expected != yours:
            break
        chunks = [(training.merge(tokens, expected), weight) for tokens, weight in chunks]
    return rows


def _merge_in(result: Sequence[Any] | Mapping[int, bytes], index: int, pairs: list[Any]) -> Any:
    if not isinstance(result, Mapping):
        return result[index] if index < len(result) else None
    # A vocab holds only what each merge spells, after the 256 bytes and one reserved id.
    if (token := result.get(257 + index)) is None:
        return None
    return next((pair for pair in pairs if b"".join(pair) == token), (token, b""))


def _why(row: TrainingRow, task: Training, mistakes: Sequence[str]) -> str:
    """State what is true of this round. Mention the tie-break only if it is the proved mistake."""
    counts, expected, yours = row.counts, row.expected, row.yours
    if yours is None:
        assert expected
        return f"Yours stops, but {show_pair(expected)} occurs {plural(counts[expected], 'time')}."
    made = f"Your {ordinal(row.number)} merge is {show_pair(yours)}"
    if yours not in counts:
        return f"{made}, but that pair does not occur in these tokens."
    if expected is None:
        if row.number - 1 == task.limit:
            return f"{made}, but the call asks for {plural(task.limit, 'merge')}."
        return f"{made}, but no pair reaches the threshold of {task.threshold}."
    if counts[yours] < counts[expected]:
        rarer = f"{made}, which occurs {plural(counts[yours], 'time')}"
        return f"{rarer}. {show_pair(expected)} occurs {counts[expected]} times."
    if any(name.startswith("tie-") for name in mistakes) and expected < yours:
        side = int(expected[0] == yours[0])
        order = f"{expected[side]!r} < {yours[side]!r}"
        return f"The counts tie, and {order}, so {show_pair(expected)} wins."
    return f"{made}, where {show_pair(expected)} is expected."


def _encoding(
    failure: Failure, text: str, merges: Sequence[Pair], vocab: dict[str, int], actual: list[int]
) -> Failure:
    tokens = list(text)
    rows = [EncodingRow("start", None, tokens)]
    for number, pair in enumerate(merges, 1):
        if (merged := training.merge(tokens, pair)) != tokens:
            rows.append(EncodingRow(str(number), pair, merged))
        tokens = merged
    spelling = {token_id: token for token, token_id in vocab.items()}
    yours = [spelling.get(token_id, "?") for token_id in actual]
    if "".join(yours) != text:  # These ids spell another text, so the merges would not help.
        ids = ", ".join(f"{token!r} is {vocab[token]}" for token in list(vocab)[:12])
        return replace(failure, advice=f"The ids should be: {ids}.")
    return replace(failure, table=[*rows, EncodingRow("yours", None, yours)])
