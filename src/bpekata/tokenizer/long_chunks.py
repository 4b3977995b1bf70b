"""Kata 9, tuned: it needs no heap and no links, and much less memory.

The text is a row of cells, one for each character. A token is written in its first and its last
cell, so either neighbour is one step away. An empty cell ends the row.

    the | ␣ | cat      ["the", "", "the", " ", "cat", "", "cat", ""]

Each merge has a list of the positions where its pair has been seen. A merge makes pairs only with
its new token, and only later merges can use those, so every list is complete when its turn comes.
"""

from array import array
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise


def encode(text: str, merges: Sequence[tuple[str, str]], vocab: Mapping[str, int]) -> list[int]:
    """Return the ids that kata 9 returns. Every character must be in `vocab`."""
    # A merge's list can be reached from either of its tokens.
    after: dict[str, dict[str, array[int]]] = defaultdict(dict)
    before: dict[str, dict[str, array[int]]] = defaultdict(dict)
    for left, right in merges:
        after[left][right] = before[right][left] = array("i")
    for i, (left, right) in enumerate(pairwise(text)):
        if right in after[left]:
            after[left][right].append(i)

    cells = [*text, ""]
    for left, right in merges:
        token = left + right
        step, size = len(left), len(token)
        lefts, rights = before[token], after[token]
        for i in after[left][right]:
            if cells[i] == left and cells[i + step] == right:
                cells[i + step] = ""
                cells[i] = cells[i + size - 1] = token
                if (neighbour := cells[i - 1]) in lefts:
                    lefts[neighbour].append(i - len(neighbour))
                if (neighbour := cells[i + size]) in rights:
                    rights[neighbour].append(i)

    ids, i = [], 0
    while token := cells[i]:
        ids.append(vocab[token])
        i += len(token)
    return ids
