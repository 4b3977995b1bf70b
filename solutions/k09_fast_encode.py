"""Kata 9: encode without a pass for each merge.

Kata 5 reads the whole text once for each merge, and a real vocab has tens of thousands. Use the
standard library alone.
"""

from array import array
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

Pair = tuple[str, str]

# As in kata 8, a token is written in the first and the last of its characters' cells. Each merge
# has a list of the places where its pair has been seen. A merge makes pairs only with its new
# token, and only later merges can want those, so every list is complete when its turn comes.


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
    # Each merge's list can be reached from either of its tokens.
    after: dict[str, dict[str, array[int]]] = defaultdict(dict)
    before: dict[str, dict[str, array[int]]] = defaultdict(dict)
    for left, right in merges:
        after[left][right] = before[right][left] = array("i")
    for place, (left, right) in enumerate(pairwise(text)):
        if right in after[left]:
            after[left][right].append(place)

    cells = [*text, ""]
    for left, right in merges:
        token = left + right
        step, size = len(left), len(token)
        lefts, rights = before[token], after[token]
        for place in after[left][right]:
            if cells[place] == left and cells[place + step] == right:
                cells[place + step] = ""
                cells[place] = cells[place + size - 1] = token
                if (neighbour := cells[place - 1]) in lefts:
                    lefts[neighbour].append(place - len(neighbour))
                if (neighbour := cells[place + size]) in rights:
                    rights[neighbour].append(place)

    ids, place = [], 0
    while token := cells[place]:
        ids.append(vocab[token])
        place += len(token)
    return ids
