"""Kata 20: byte frequencies, and pair counts from a suffix array.

Some versions of the question build the tokenizer from these three parts. Symbols are any integers.

There are up to 300 symbols.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import BinaryIO


def byte_frequencies(stream: BinaryIO) -> list[int]:
    """Return how often each of the 256 bytes occurs in the rest of `stream`.

    It may be larger than memory, so read it in blocks. A block may come back shorter than you
    asked for; only an empty one marks the end.

    >>> from io import BytesIO
    >>> byte_frequencies(BytesIO(b"abba"))[96:100]
    [0, 2, 2, 0]
    """
    counts: Counter[int] = Counter()
    while block := stream.read(1 << 16):
        counts.update(block)
    return [counts[byte] for byte in range(256)]


def suffix_array(symbols: Sequence[int]) -> list[int]:
    """Return the starts of all non-empty suffixes, in the suffixes' order, using O(n) memory.

    Suffixes compare as lists do: one that is a prefix of another comes first.

    >>> suffix_array(list(b"banana"))
    [5, 3, 1, 0, 4, 2]
    """
    # Prefix doubling. ranks[i] is the rank of suffix i when only its first `width` symbols count.
    n = len(symbols)
    ranks = _ranks([(symbol,) for symbol in symbols])
    width = 1
    while len(set(ranks)) < n:  # Some suffixes still tie.
        # The next `width` symbols of suffix i are the first of suffix i + width. A suffix that has
        # no more symbols gets -1, and so comes first.
        next_ranks = [ranks[i + width] if i + width < n else -1 for i in range(n)]
        ranks = _ranks(list(zip(ranks, next_ranks, strict=True)))
        width *= 2
    return sorted(range(n), key=lambda i: ranks[i])


def count_pairs(symbols: Sequence[int], suffixes: Sequence[int]) -> dict[tuple[int, int], int]:
    """Return the count of every pair that occurs, given the suffix array. Overlaps all count.

    >>> count_pairs([7, 7, 7, 1], [3, 2, 1, 0])
    {(7, 1): 1, (7, 7): 2}
    """
    # Suffixes that begin with the same pair stand together, so a count is the size of a group.
    # The suffix of one symbol begins with no pair.
    pairs = [(symbols[i], symbols[i + 1]) for i in suffixes if i + 1 < len(symbols)]
    return {pair: len(list(group)) for pair, group in groupby(pairs)}


def _ranks(keys: Sequence[tuple[int, ...]]) -> list[int]:
    """Replace each key by its index among the sorted distinct keys, so equal keys rank equally."""
    rank_of = {key: rank for rank, key in enumerate(sorted(set(keys)))}
    return [rank_of[key] for key in keys]
