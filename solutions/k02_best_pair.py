"""Kata 2: choose the pair to merge.

Each round merges one pair. The threshold says when to stop, and the tie-break makes training give
the same result every time.

There are up to 400 pairs.
"""

from collections.abc import Mapping

Pair = tuple[str, str]


def best_pair(counts: Mapping[Pair, int], threshold: int) -> Pair | None:
    """Return the most frequent pair that reaches the threshold, or None if there is none.

    - A pair reaches the threshold when its count is at least `threshold`, which is 1 or more.
    - Of pairs with the same count the smallest wins: compare the left tokens as Python compares
      strings, then the right ones. So ("a", "z") beats ("aa", "b").
    - `counts` may be empty, and is left as it was.

    >>> best_pair({("b", "a"): 3, ("a", "b"): 3, ("a", "a"): 2}, threshold=2)
    ('a', 'b')
    >>> best_pair({("a", "b"): 1}, threshold=2) is None
    True
    """
    eligible = (pair for pair, count in counts.items() if count >= threshold)
    return min(eligible, key=lambda pair: (-counts[pair], pair), default=None)
