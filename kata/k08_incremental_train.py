"""Kata 8: train without counting again.

Kata 4 reads the whole text in every round, although a merge changes only the pairs beside it. The
interviewer's first follow-up is to stop doing that. Use the standard library alone.
"""

Pair = tuple[str, str]


def train(text: str, threshold: int) -> list[Pair]:
    """Return exactly the merges that kata 4's `train` returns, in about O(n log n) time.

    The rules are kata 4's: overlapping occurrences count, the smallest (left, right) wins a tie,
    merging goes from left to right, and a threshold below 1 raises ValueError.

    Speed is graded, on up to 100,000 characters that need thousands of merges, and on long runs
    such as "aaaa…". A round must not read every token, nor look at every pair.

    >>> train("abababbbb", threshold=2)
    [('a', 'b'), ('ab', 'ab'), ('b', 'b')]
    """
    raise NotImplementedError
