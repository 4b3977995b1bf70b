"""Kata 9: encode without a pass for each merge.

Kata 5 reads the whole text once for each merge, and a real vocab has tens of thousands. Use the
standard library alone.
"""

from collections.abc import Mapping, Sequence
from heapq import heapify, heappop, heappush
from itertools import pairwise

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
    if unseen := set(text) - vocab.keys():
        raise ValueError(f"{min(unseen)!r} was not in the training text")
    ranks = {pair: rank for rank, pair in enumerate(merges)}

    # A linked list, as in kata 8. The empty string is in no merge, so it can mark both ends of the
    # text, and the position of a token that has been merged into the one before it.
    tokens = ["", *text, ""]
    before = list(range(-1, len(tokens) - 1))
    after = list(range(1, len(tokens) + 1))

    # The top of the heap is the earliest merge, at its leftmost position.
    heap = [(ranks[pair], i) for i, pair in enumerate(pairwise(tokens)) if pair in ranks]
    heapify(heap)
    while heap:
        rank, i = heappop(heap)
        j = after[i]
        if (tokens[i], tokens[j]) != merges[rank]:  # Another merge has taken one of the two.
            continue
        # Join the tokens at i and j. Their neighbours, at h and k, each make a new pair.
        h, k = before[i], after[j]
        tokens[i], tokens[j] = tokens[i] + tokens[j], ""
        after[i], before[k] = k, i
        if (pair := (tokens[h], tokens[i])) in ranks:
            heappush(heap, (ranks[pair], h))
        if (pair := (tokens[i], tokens[k])) in ranks:
            heappush(heap, (ranks[pair], i))
    return [vocab[token] for token in tokens if token]
