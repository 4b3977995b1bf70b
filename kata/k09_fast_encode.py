"""Kata 9: encode without a pass for each merge.

Kata 5 reads the whole text once for each merge, and a real vocab has tens of thousands. Use the
standard library alone.
"""

from collections.abc import Mapping, Sequence

Pair = tuple[str, str]


def encode(text: str, merges: Sequence[Pair], vocab: Mapping[str, int]) -> list[int]:
    """Return exactly the ids that kata 5's `encode` returns, in about O(n log n) time or better.

    The rules are kata 5's: merges apply in the order learned, each from left to right, and a
    character that is not in `vocab` raises ValueError. The merges are well formed.

    Speed is graded, on a few hundred thousand characters with tens of thousands of merges, and on
    long runs such as "aaaa…". Even one `str.replace` for each merge is too slow.

    >>> merges = [("b", "c"), ("a", "b")]
    >>> encode("abcab", merges, {"a": 0, "b": 1, "c": 2, "bc": 3, "ab": 4})
    [0, 3, 4]
    """
    raise NotImplementedError
