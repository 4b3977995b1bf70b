"""Tokens, pairs and counts as short plain text."""

from collections.abc import Mapping, Sequence
from typing import Any

from bpekata.text import clip, visible

Pair = tuple[Any, Any]  # of strings, or of bytes

_TOKEN_WIDTH = 7

# Which pair wins a tie, under each rule.
TIE_WINNERS = {
    "smallest-pair": "the smallest pair",
    "smallest-joined": "the smallest when joined",
    "largest-pair": "the largest pair",
    "first-seen": "the first in the text",
}


def show_tokens(tokens: Sequence[str | bytes], width: int = 32) -> str:
    """Return tokens with spaces between them. A space inside a token is shown as ␣.

    >>> show_tokens(["a b", "c"])
    'a␣b c'
    """
    return clip(" ".join(map(visible, tokens)), width)


def show_chunks(chunks: Sequence[tuple[Sequence[str | bytes], int]], width: int = 32) -> str:
    """Return chunks of tokens, with the weight of each that counts more than once.

    >>> show_chunks([(["a", "b"], 2), (["c"], 1)])
    'a b ×2 | c'
    """
    shown = (show_tokens(tokens, width) + (f" ×{n}" if n > 1 else "") for tokens, n in chunks)
    return clip(" | ".join(shown), width)


def show_pair(pair: Pair) -> str:
    """Return a pair as (left,right)."""
    left, right = (clip(visible(token), _TOKEN_WIDTH) for token in pair)
    return f"({left},{right})"


def show_counts(
    counts: Mapping[Pair, int], also: Pair | None = None, most: int = 3, tied_only: bool = True
) -> str:
    """Return the most frequent pairs with their counts, making room for the pair `also`.

    >>> show_counts({("b", "a"): 2, ("a", "b"): 2, ("b", "c"): 1})
    '(a,b)×2 (b,a)×2'
    """
    least = max(counts.values(), default=0) if tied_only else 0
    ranked = sorted((p for p in counts if counts[p] >= least), key=lambda p: (-counts[p], p))
    shown = ranked[:most]
    if also in counts and also and also not in shown:
        shown = [*shown[: most - 1], also]
    more = ["…"] if set(ranked) - set(shown) else []
    return " ".join([*(f"{show_pair(pair)}×{counts[pair]:,}" for pair in shown), *more]) or "none"
