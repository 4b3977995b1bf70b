"""Calls to work by hand. Each is made from a seed, and none depends on a rule that is left open."""

import re
from collections.abc import Callable
from functools import partial
from random import Random

from bpekata.checks.arguments import byte_alphabet
from bpekata.interviewer.bpe.exercises import Exercise
from bpekata.interviewer.functions.working import working
from bpekata.runner.calls import Step
from bpekata.solutions.k23_unknown_runs import encode
from bpekata.solutions.k24_given_slow import slow_tokenize
from bpekata.solutions.k25_stop_sequences import until_stop

_LIST_IDS = "List the ids in order, such as 7, 8, 9"


def _matching(random: Random) -> Exercise:
    vocab = {"a": 0, "b": 1, "c": 2, "ab": 3, "bc": 4, "abc": 5, "ca": 6}
    text = "".join(random.sample(["abc", "ab", "ca", "bc", "b"], 4))
    ids = encode(text, vocab, -1)
    return Exercise(
        f"Without running it: which ids does longest match give for `{text}`, with `{vocab}`?",
        " ".join([f"`{ids}`.", *working(Step("encode", (text, vocab, -1)))]),
        _LIST_IDS,
        partial(_mark_ids, ids),
    )


def _passes(random: Random) -> Exercise:
    tokens = [*random.sample([b"ab", b"bc", b"ca"], 2), b"abc"]
    data = b"".join(random.sample([b"abc", b"ab", b"ca", b"bc"], 3))
    ids = slow_tokenize(data, byte_alphabet(*tokens))
    named = ", ".join(f"`{token.decode()}` is {i}" for i, token in enumerate(tokens, 256))
    return Exercise(
        f"Without running it: with one pass for each longer token, which ids does `{data.decode()}`"
        f" get? `a`, `b` and `c` are 97, 98 and 99; {named}.",
        " ".join([f"`{ids}`.", *working(Step("tokenize", (data, byte_alphabet(*tokens))))]),
        _LIST_IDS,
        partial(_mark_ids, ids),
    )


def _stop(random: Random) -> Exercise:
    text = "x" + "".join(random.sample(["ab", "a", "bc", "ac"], 3)).replace("abac", "acab") + "abac"
    text += "x"
    pieces = [text[i : i + 3] for i in range(0, len(text), 3)]
    result = "".join(until_stop(pieces, ["abac"]))
    return Exercise(
        f"Without running it: what text is shown for the pieces `{pieces}`, with the stop `abac`?",
        f"`{result}`. Joined, the pieces are `{text}`, and that is all that comes before `abac`.",
        "Write the text as one word, such as xcba",
        partial(_mark_text, result),
    )


def _mark_ids(right: list[int], answer: str) -> bool | None:
    lists = re.findall(r"\[[-\d,\s]+\]", answer)
    numbers = re.findall(r"-?\d{1,9}", lists[-1] if lists else answer)
    return [*map(int, numbers)] == right if numbers else None


def _mark_text(right: str, answer: str) -> bool | None:
    words = set(re.findall(r"\bx[abcx]*\b", answer.lower()))
    return words == {right} if len(words) == 1 else None


KINDS: dict[str, Callable[[Random], Exercise]] = {
    "matching": _matching,
    "passes": _passes,
    "stop": _stop,
}
