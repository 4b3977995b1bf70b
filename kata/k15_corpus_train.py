"""Kata 15: train on a whole corpus.

After splitting, a gigabyte is only a few million distinct chunks. Real trainers count those once,
and then work incrementally, as in kata 8. The standard library is enough; NumPy is allowed.
"""

from collections.abc import Mapping

BytePair = tuple[bytes, bytes]


def train(
    chunk_counts: Mapping[bytes, int], num_merges: int, threshold: int = 1, ties: str = "smallest"
) -> list[BytePair]:
    """Return the first `num_merges` merges, or fewer if no pair reaches the threshold.

    - Pairs lie within one chunk, and count as often as their chunk does, which is at least once.
    - Overlapping occurrences all count, and merging goes from left to right.
    - A tie goes to the "smallest" or to the "largest" (left, right), compared as bytes.
    - A threshold below 1 raises ValueError.

    Speed is graded, on twenty thousand short chunks that need tens of thousands of merges. A
    round must not read every chunk, nor look at every pair.

    >>> train({b"abc": 1, b"bc": 3, b"ab": 2}, 2)
    [(b'b', b'c'), (b'a', b'b')]
    """
    raise NotImplementedError
