"""The mistakes in longest match, and the arguments on which they differ from one another."""

from functools import partial
from itertools import islice

from bpekata.checks.known_mistakes import KnownMistakes
from bpekata.course.mistakes import Mistake
from bpekata.subjects.matching import wrong_code as wrong

MISTAKES = [
    Mistake(
        "match-shortest",
        headline="you take the first token that matches",
        rule="The longest token at each place wins.",
        hint="Keep walking after a token ends, and remember the last that did.",
        kata=19,
        wrong={"encode": [partial(wrong.encode, mistake="match-shortest")]},
    ),
    Mistake(
        "match-stops-at-gap",
        headline="you stop at a prefix that is not a token",
        rule="A token's prefixes need not be tokens.",
        hint="Go on for as long as some token begins this way, whether or not one ends here.",
        kata=19,
        wrong={"encode": [partial(wrong.encode, mistake="match-stops-at-gap")]},
    ),
    Mistake(
        "unknown-per-character",
        headline="you give an id to each unknown character",
        rule="A run of characters that start no token gives one unknown id.",
        hint="Remember whether the character before this one was unknown too.",
        kata=23,
        wrong={"encode": [partial(wrong.encode, joins_runs=False)]},
    ),
    Mistake(
        "unknown-swallows-rest",
        headline="an unknown character ends your encoding",
        rule="Matching goes on at the next character that starts a token.",
        hint="After an unknown character, move on by one and try again.",
        kata=23,
        wrong={"encode": [partial(wrong.encode, mistake="unknown-swallows-rest")]},
    ),
    Mistake(
        "unknown-run-by-id",
        headline="you treat a real token whose id is unknown_id as part of an unknown run",
        rule="A token always gives its id, even if that is also the unknown id.",
        hint="The last id cannot tell you whether a run is open. Keep a flag.",
        kata=23,
        wrong={"encode": [partial(wrong.encode, mistake="unknown-run-by-id")]},
    ),
    Mistake(
        "pieces-encoded-alone",
        headline="you encode each piece by itself",
        rule="The ids never depend on how the text is cut.",
        hint=(
            "The end of a piece may be the start of a longer token. Keep it until more text has "
            "come."
        ),
        kata=23,
        wrong={"encode_stream": [wrong.each_piece_alone]},
    ),
    Mistake(
        "held-text-lost",
        headline="you lose the text that you are holding when the stream ends",
        rule="When the pieces run out, the text that is still waiting belongs to the result.",
        hint="After the loop over the pieces, deal with what is left in your buffer.",
        kata=23,
        wrong={"encode_stream": [wrong.without_the_last_id, wrong.with_all_text_held]},
    ),
    Mistake(
        "stream-not-lazy",
        headline="you keep reading the stream without yielding",
        rule="The stream may be endless, so ids have to come out while it is read.",
        hint=(
            "No token is longer than 32 characters. With that many waiting, the next match is "
            "final."
        ),
        kata=23,
        wrong={"encode_stream": [wrong.eagerly]},
    ),
    Mistake(
        "unspellable-accepted",
        headline="you return ids for a text that no tokens spell",
        rule="If no tokens spell the text, raise ValueError.",
        hint=(
            "Keep 'no spelling' apart from 'the empty spelling', and check which one you end with."
        ),
        kata=23,
        wrong={"fewest_tokens": [wrong.empty_if_unspellable]},
    ),
    Mistake(
        "fewest-is-greedy",
        headline="you take the longest token, without looking at what it leaves",
        rule=(
            "After a shorter token, the remaining text may need fewer tokens. After the longest, "
            "it may have no spelling at all."
        ),
        hint=("Work out the best spelling from every position, starting at the end of the text."),
        kata=23,
        wrong={"fewest_tokens": [wrong.greedy, wrong.greedy_with_backtracking]},
    ),
    Mistake(
        "fewest-tie-shorter",
        headline="you give a tie to the shorter first token",
        rule="In a tie the longer first token wins, then the longer second token, and so on.",
        hint=(
            "Try the longest token first, and replace it only with one that needs strictly fewer."
        ),
        kata=23,
        wrong={"fewest_tokens": [partial(wrong.fewest_tokens, tie=list)]},
    ),
    Mistake(
        "fewest-tie-from-end",
        headline="you settle a tie by the last token",
        rule="In a tie the longer first token wins, then the longer second token, and so on.",
        hint=(
            "A table that is filled from the start chooses the last token. Fill it from the end."
        ),
        kata=23,
        wrong={
            "fewest_tokens": [
                partial(wrong.fewest_tokens, tie=lambda lengths: lengths[::-1]),
                partial(wrong.fewest_tokens, tie=lambda n: wrong.longest_first(n)[::-1]),
            ]
        },
    ),
]

_VOCAB = {"a": 0, "b": 1, "ab": 2, "abcd": 3}
ENCODE = KnownMistakes(
    "encode",
    [(text, _VOCAB, unknown) for text in ["abcd", "azzb", "zabzazz", "abca"] for unknown in (9, 0)],
    MISTAKES,
)
ENCODE_STREAM = KnownMistakes(
    "encode_stream",
    [(pieces, _VOCAB, 9) for pieces in (["a"], ["a", "b"], ["a", "bc"], ["abc", ""])],
    MISTAKES,
    lambda ids: list(islice(ids, 100)),
)
_SPELLED = [
    ("abcd", ["abc", "ab", "cd", "a"]),
    ("abcde", ["ab", "a", "bcde", "c", "d", "e"]),
    ("aaa", ["a", "aa"]),
    ("z", ["a"]),
    ("abcdef", ["abc", "d", "ef", "ab", "cde", "f"]),
    ("abcdef", ["ab", "c", "def", "a", "bcd", "ef"]),
]
FEWEST_TOKENS = KnownMistakes(
    "fewest_tokens",
    [(text, {token: i for i, token in enumerate(tokens)}) for text, tokens in _SPELLED],
    MISTAKES,
)
