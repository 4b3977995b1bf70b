"""The mistakes in a tokenizer of passes, and the arguments on which they differ."""

from functools import partial

from bpekata.checks.arguments import byte_alphabet
from bpekata.checks.known_mistakes import KnownMistakes
from bpekata.course.mistakes import Mistake, WrongCode
from bpekata.subjects.passes import wrong_code as wrong

MISTAKES = [
    Mistake(
        "finished-pass-returns",
        headline="you merge a pair whose pass is already over",
        rule="Each id has one pass. A pair that appears after that pass is never merged.",
        hint=(
            "After a merge, ignore a new pair whose id is lower than the one that you have just "
            "made."
        ),
        kata=24,
        wrong={"tokenize": [partial(wrong.by_lowest_id, mistake="finished-pass-returns")]},
    ),
    WrongCode(
        "merge-right-to-left",
        {"tokenize": [partial(wrong.by_lowest_id, mistake="merge-right-to-left")]},
    ),
    Mistake(
        "one-split-only",
        headline="your code makes each token from only one fixed pair",
        rule="Any two neighbours that together spell a token are merged.",
        hint=(
            "Look a pair up by its joined bytes, and not in a table with one pair for each token."
        ),
        kata=24,
        wrong={"tokenize": [partial(wrong.by_one_split, which=which) for which in (0, -1)]},
    ),
    WrongCode("encode-longest-match", {"tokenize": [wrong.by_longest_match]}),
    Mistake(
        "estimate-not-exact",
        headline="you estimate although the data fits the budget",
        rule="If the data is no longer than the budget, the result is exact.",
        hint="Count all of the data in one call. A cut would change the count.",
        kata=24,
        wrong={"estimate_count": [partial(wrong.estimate_count, "estimate-not-exact")]},
    ),
    Mistake(
        "over-budget",
        headline="you pass count_tokens more bytes than the budget",
        rule="The budget is for all the calls together.",
        hint=("Work out the number and the width of the windows from the budget, rounding down."),
        kata=24,
        wrong={"estimate_count": [partial(wrong.estimate_count, "over-budget")]},
    ),
    Mistake(
        "sample-one-region",
        headline="your sample comes from one region of the data",
        rule="The density of tokens varies, so a sample has to come from all over the data.",
        hint="Share the budget between some twenty windows, at random or evenly spaced.",
        kata=24,
        wrong={"estimate_count": [partial(wrong.estimate_count, "sample-one-region")]},
    ),
    Mistake(
        "sample-windows-tiny",
        headline="your windows are so short that their cuts inflate the count",
        rule=("Each cut can split a token in two, so a window has to be much longer than a token."),
        hint="Use fewer windows, of a few hundred bytes each.",
        kata=24,
        wrong={"estimate_count": [partial(wrong.estimate_count, "sample-windows-tiny")]},
    ),
]

TOKENIZE = KnownMistakes(
    "tokenize",
    [
        (b"abc", byte_alphabet(b"abc", b"ab")),
        (b"abc", byte_alphabet(b"bc", b"ab", b"abc")),
        (b"abc", byte_alphabet(b"ab", b"bc", b"abc")),
        (b"abc", byte_alphabet(b"bc", b"ab")),
        (b"aaaaa", byte_alphabet(b"aa")),
    ],
    MISTAKES,
)
