"""A call to work by hand. It is made from a seed, and depends on no rule that is left open."""

import re
from functools import partial
from random import Random

from bpekata.interviewer.questions import Exercise
from bpekata.solutions.k25_stop_sequences import until_stop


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


def _mark_text(right: str, answer: str) -> bool | None:
    words = set(re.findall(r"\bx[abcx]*\b", answer.lower()))
    return words == {right} if len(words) == 1 else None


KINDS = {"stop": _stop}
