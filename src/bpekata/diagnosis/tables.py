"""Show a wrong result round by round, up to the place where it parts from the right one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, zip_longest
from types import ModuleType
from typing import Any

from bpekata.display.tokens import show_counts, show_pair, show_tokens
from bpekata.grading.calls import Call
from bpekata.grading.verdict import Failure
from bpekata.oracle import encoding, training
from bpekata.oracle.training import Pair

_ROWS = 6
_SHORT = 24  # characters


def explain(failure: Failure, call: Call, reference: ModuleType, actual: Any) -> Failure:
    """Return the failure with a table, if its call trains on a text or encodes one."""
    steps = list(call.named_args(reference))
    trainings = [args for args in steps if {"text", "threshold"} == args.keys()]
    last = steps[-1]
    if len(trainings) == 1 and call[-1].name in ("train", "merges") and len(call) in (1, 3):
        return _training(failure, trainings[0]["text"], trainings[0]["threshold"], actual)
    if last.keys() == {"text", "merges", "vocab"}:
        return _encoding(failure, last["text"], last["merges"], last["vocab"], actual)
    if len(trainings) == 1 and call[-1].name == "encode":
        merges = training.train(**trainings[0])
        vocab = encoding.build_vocab(trainings[0]["text"], merges)
        return _encoding(failure, last["text"], merges, vocab, actual)
    return failure


def _training(failure: Failure, text: str, threshold: int, actual: Sequence[Pair]) -> Failure:
    rows = []
    tokens = list(text)
    expected = chain(training.train(text, threshold), [None])
    for number, (right, yours) in enumerate(zip_longest(expected, actual), 1):
        counts = training.count([(tokens, 1)])
        choices = [show_pair(pair) if pair else "stop" for pair in (right, yours)]
        rows.append([str(number), show_tokens(tokens), show_counts(counts, yours), *choices])
        if right is None or right != yours:
            break
        tokens = training.merge(tokens, right)
    headings = ["round", "tokens", "top pairs", "expected", "yours"]
    advice = _why(counts, threshold, right, yours)
    shown = _ROWS if len(text) <= _SHORT else 2  # Long rows wrap, and many of them are a thicket.
    return replace(failure, table=[headings, *rows[-shown:]], advice=advice)


def _why(counts: dict[Pair, int], threshold: int, right: Pair | None, yours: Pair | None) -> str:
    """Say why the round goes as it does. This is about the input, and guesses nothing."""
    if yours and yours not in counts:
        return f"{show_pair(yours)} does not occur in these tokens."
    if right is None:
        return f"No pair reaches the threshold of {threshold}, so training stops here."
    winner = f"{show_pair(right)} has a count of {counts[right]}"
    if yours is None:
        return f"Yours stops, but {winner}, which reaches the threshold of {threshold}."
    if counts[yours] < counts[right]:
        return f"{winner}, and {show_pair(yours)} only {counts[yours]}."
    side = int(right[0] == yours[0])
    return f"The counts tie, and {right[side]!r} < {yours[side]!r}, so {show_pair(right)} wins."


def _encoding(
    failure: Failure, text: str, merges: Sequence[Pair], vocab: dict[str, int], actual: list[int]
) -> Failure:
    tokens = list(text)
    rows = [["start", "", show_tokens(tokens)]]
    for number, pair in enumerate(merges, 1):
        if tokens != (tokens := training.merge(tokens, pair)):
            rows.append([str(number), show_pair(pair), show_tokens(tokens)])
    spelling = {token_id: token for token, token_id in vocab.items()}
    yours = [spelling.get(token_id, "?") for token_id in actual]
    if "".join(yours) != text:  # The ids are at fault, and the merges would only distract.
        ids = ", ".join(f"{token!r} is {vocab[token]}" for token in list(vocab)[:12])
        return replace(failure, advice=f"The ids should be: {ids}.")
    table = [["merge", "pair", "tokens"], *rows[-_ROWS:], ["yours", "", show_tokens(yours)]]
    return replace(failure, table=table)
