"""The mistakes with stop sequences, and the arguments on which they differ from one another."""

from functools import partial

from bpekata.checks.known_mistakes import KnownMistakes
from bpekata.course.mistakes import Mistake, WrongCode
from bpekata.subjects.stopping import wrong_code as wrong

MISTAKES = [
    Mistake(
        "stop-leaks",
        headline="you yield the beginning of a stop",
        rule="Text that could still begin a stop is held back until the next pieces decide.",
        hint=(
            "Before you yield, find the longest suffix of the text that is a prefix of some stop."
        ),
        kata=25,
        wrong={"until_stop": [partial(wrong.until_stop, "stop-leaks")]},
    ),
    Mistake(
        "stop-within-piece",
        headline="you look for a stop in each piece by itself",
        rule="A stop may be spread over several pieces.",
        hint=(
            "Hold back an ending that could begin a stop, and search it together with the next "
            "piece."
        ),
        kata=25,
        wrong={"until_stop": [partial(wrong.until_stop, "stop-within-piece")]},
    ),
    Mistake(
        "stop-first-listed",
        headline="you let the first stop in the list win",
        rule="The stop that ends first wins, and of stops that end together, the longest.",
        hint="Find every stop before you choose one.",
        kata=25,
        wrong={
            "until_stop": [
                partial(wrong.until_stop, "stop-first-listed"),
                wrong.first_listed_by_character,
            ]
        },
    ),
    Mistake(
        "stop-earliest-start",
        headline="you choose the stop that starts first",
        rule="The stop that ends first wins. Otherwise the result would depend on the cuts.",
        hint="Compare the positions where the stops end, and only then where they start.",
        kata=25,
        wrong={"until_stop": [partial(wrong.until_stop, "stop-earliest-start")]},
    ),
    Mistake(
        "stop-tie-shortest",
        headline="of stops that end together, you choose the shortest",
        rule="Of stops that end together, the longest counts.",
        hint="When the ends are equal, take the earlier start.",
        kata=25,
        wrong={"until_stop": [partial(wrong.until_stop, "stop-tie-shortest")]},
    ),
    Mistake(
        "stop-included",
        headline="you yield the stop itself",
        rule="The result is the text before the stop.",
        hint="Cut where the stop starts.",
        kata=25,
        wrong={"until_stop": [partial(wrong.until_stop, "stop-included")]},
    ),
    Mistake(
        "stop-tail-lost",
        headline="you lose the text that you were holding back when no stop comes",
        rule="If the stream ends with no stop, all of its text is yielded.",
        hint="After the loop over the pieces, yield what you are still holding.",
        kata=25,
        wrong={"until_stop": [partial(wrong.until_stop, "stop-tail-lost")]},
    ),
    Mistake(
        "stop-holds-too-much",
        headline="you hold back text that cannot begin a stop",
        rule=("Only the longest ending that could still begin a stop may wait for the next piece."),
        hint=("Do not hold a fixed length. Compare the text's suffixes with each stop's prefixes."),
        kata=25,
        wrong={"until_stop": [partial(wrong.until_stop, "stop-holds-too-much")]},
    ),
    Mistake(
        "reads-past-stop",
        headline="you read another piece after the stop",
        rule="The piece that completes a stop is the last one that is read.",
        hint="Return as soon as a stop is complete, even if a longer one might follow.",
        kata=25,
        wrong={"until_stop": [partial(wrong.until_stop, "reads-past-stop")]},
    ),
    Mistake(
        "empty-stop-accepted",
        headline="you accept an empty stop",
        rule="An empty stop raises ValueError, whatever the text.",
        hint="Check the stops before you read the first piece.",
        kata=25,
        wrong={"until_stop": [partial(wrong.until_stop, "empty-stop-accepted")]},
    ),
    *(
        WrongCode(name, {"decode_until_stop": [partial(wrong.decode_until_stop, name)]})
        for name in ["decode-token-by-token", "broken-utf8-raises", "stream-drops-tail"]
    ),
]

UNTIL_STOP = KnownMistakes(
    "until_stop",
    [
        (["xa", "by"], ["ab"]),
        (["xaby"], ["ab"]),
        (["xa"], ["ab"]),
        (["xabcd"], ["abcd", "bc"]),
        (["xabcd"], ["bc", "abcd"]),
        (["xabc"], ["c", "a"]),
        (["xabc"], ["bc", "abc"]),
        (["xabc"], ["abc", "bc"]),
    ],
    MISTAKES,
    wrong.joined,
)
