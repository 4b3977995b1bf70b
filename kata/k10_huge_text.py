"""Kata 10: tens of millions of characters.

Kata 8 grows well, but spends a microsecond or two and several Python objects on each character.
Here the constants count too. NumPy is installed, and allowed.
"""

Pair = tuple[str, str]


def train(text: str, threshold: int, max_merges: int | None = None) -> list[Pair]:
    """Return the merges that kata 4's `train` returns, or only the first `max_merges` of them.

    The rules are kata 4's: overlapping occurrences count, the smallest (left, right) wins a tie,
    merging goes from left to right, and a threshold below 1 raises ValueError. `max_merges` is
    None or at least 0. The text may hold any character, and need more than 65,536 tokens.

    Speed is graded, on up to half a million characters, and on long runs such as "aaaa…". Training
    must really stop at `max_merges`. To see how far yours goes beyond that, run `make bench`.

    >>> train("abababbbb", threshold=2, max_merges=2)
    [('a', 'b'), ('ab', 'ab')]
    """
    raise NotImplementedError
