"""A call to work by hand. It is made from a seed, and depends on no rule that is left open."""

from functools import partial
from random import Random

from bpekata.checks.arguments import byte_alphabet
from bpekata.interviewer.marking import LIST_IDS, read_ids
from bpekata.interviewer.questions import Exercise
from bpekata.runner.calls import Step
from bpekata.solutions.k24_given_slow import slow_tokenize
from bpekata.subjects.passes.subject import SUBJECT


def _passes(random: Random) -> Exercise:
    tokens = [*random.sample([b"ab", b"bc", b"ca"], 2), b"abc"]
    data = b"".join(random.sample([b"abc", b"ab", b"ca", b"bc"], 3))
    ids = slow_tokenize(data, byte_alphabet(*tokens))
    named = ", ".join(f"`{token.decode()}` is {i}" for i, token in enumerate(tokens, 256))
    return Exercise(
        f"Without running it: with one pass for each longer token, which ids does `{data.decode()}`"
        f" get? `a`, `b` and `c` are 97, 98 and 99; {named}.",
        " ".join([f"`{ids}`.", *SUBJECT.working(Step("tokenize", (data, byte_alphabet(*tokens))))]),
        LIST_IDS,
        partial(read_ids, ids),
    )


KINDS = {"passes": _passes}
