"""A call to work by hand. It is made from a seed, and depends on no rule that is left open."""

import re
from functools import partial
from random import Random

from bpekata.interviewer.questions import Exercise, Heard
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
        partial(read_text, result),
    )


def read_text(right: str, answer: str) -> Heard | None:
    """Read the last word that could be the text shown. It may be spelled out letter by letter."""
    joined = re.sub(
        r"\bx(?:[ ,-]+[abcx]\b){2,}", lambda word: re.sub("[ ,-]", "", word[0]), answer.lower()
    )
    words = re.findall(r"\bx[abcx]*\b", joined)
    # The working often goes on to name a piece, or the whole text with its stop.
    words = [each for each in words if len(each) > 3 and not each.endswith("abacx")] or words
    is_plain = bool(re.fullmatch(r"\W*\w+\W*", answer))
    return Heard(f"`{words[-1]}`", words[-1] == right, is_plain) if words else None


KINDS = {"stop": _stop}
