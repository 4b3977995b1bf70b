"""Kata 1: count the adjacent pairs.

Byte-pair encoding (BPE) starts from single characters and keeps joining the most frequent pair of
neighbours into one new token. Every round of it begins by counting.

Lists reach 2,000 tokens.
"""

from collections.abc import Sequence

Pair = tuple[str, str]


def count_pairs(tokens: Sequence[str]) -> dict[Pair, int]:
    """Return how often each pair of neighbours, (left, right), occurs in `tokens`.

    - Overlapping occurrences all count: a a a holds (a, a) twice.
    - A token is any non-empty string, so ("a", "bc") and ("ab", "c") are different pairs.
    - Only pairs that occur are listed; fewer than two tokens hold none.
    - `tokens` is left as it was.

    >>> count_pairs(["a", "b", "a", "b"])
    {('a', 'b'): 2, ('b', 'a'): 1}
    """
    raise NotImplementedError
