"""A call to work by hand. It is made from a seed, and depends on no rule that is left open."""

from functools import partial
from random import Random

from bpekata.interviewer.marking import LIST_IDS, read_ids
from bpekata.interviewer.questions import Exercise
from bpekata.solutions.k23_unknown_runs import encode
from bpekata.subjects.matching.working import WORKING


def _matching(random: Random) -> Exercise:
    vocab = {"a": 0, "b": 1, "c": 2, "ab": 3, "bc": 4, "abc": 5, "ca": 6}
    text = "".join(random.sample(["abc", "ab", "ca", "bc", "b"], 4))
    ids = encode(text, vocab, -1)
    return Exercise(
        f"Without running it: which ids does longest match give for `{text}`, with `{vocab}`?",
        " ".join([f"`{ids}`.", *WORKING["encode"](text, vocab, -1)]),
        LIST_IDS,
        partial(read_ids, ids),
    )


KINDS = {"matching": _matching}
