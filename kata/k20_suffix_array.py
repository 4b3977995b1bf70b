"""Kata 20: byte frequencies, and pair counts from a suffix array.

Some versions of the question build the tokenizer from these three parts. Symbols are any integers.

There are up to 300 symbols.
"""

from collections.abc import Sequence
from typing import BinaryIO


def byte_frequencies(stream: BinaryIO) -> list[int]:
    """Return how often each of the 256 bytes occurs in the rest of `stream`.

    It may be larger than memory, so read it in blocks. A block may come back shorter than you
    asked for; only an empty one marks the end.

    >>> from io import BytesIO
    >>> byte_frequencies(BytesIO(b"abba"))[96:100]
    [0, 2, 2, 0]
    """
    raise NotImplementedError


def suffix_array(symbols: Sequence[int]) -> list[int]:
    """Return the starts of all non-empty suffixes, in the suffixes' order, using O(n) memory.

    Suffixes compare as lists do: one that is a prefix of another comes first.

    >>> suffix_array(list(b"banana"))
    [5, 3, 1, 0, 4, 2]
    """
    raise NotImplementedError


def count_pairs(symbols: Sequence[int], suffixes: Sequence[int]) -> dict[tuple[int, int], int]:
    """Return the count of every pair that occurs, given the suffix array. Overlaps all count.

    >>> count_pairs([7, 7, 7, 1], [3, 2, 1, 0])
    {(7, 1): 1, (7, 7): 2}
    """
    raise NotImplementedError
