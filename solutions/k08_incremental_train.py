"""Kata 8: train without counting again.

Kata 4 reads the whole text in every round, although a merge changes only the pairs beside it. The
interviewer's first follow-up is to stop doing that. Use the standard library alone.
"""

from collections import defaultdict
from heapq import heappop, heappush
from itertools import pairwise

Pair = tuple[str, str]

# The text is a row of cells, one for each character. A token is written in its first and its last
# cell, so either neighbour is one step away, as in a linked list. An empty cell ends the row.
#
#     the | ␣ | cat      ["the", "", "the", " ", "cat", "", "cat", ""]
#
# A heap entry holds a pair and the places where it began when the entry was made. All of a pair's
# occurrences appear in one round, that of its newer token, and later rounds can only destroy them.
# So no entry counts too few, and the top entry, if its places are all still good, is the winner.
_Entry = tuple[int, str, str, list[int]]  # minus the count, left, right, places


def train(text: str, threshold: int) -> list[Pair]:
    """Return exactly the merges that kata 4's `train` returns, in about O(n log n) time.

    The rules are kata 4's: overlapping occurrences count, the smallest (left, right) wins a tie,
    merging goes from left to right, and a threshold below 1 raises ValueError.

    Speed is graded, on up to 100,000 characters that need thousands of merges, and on long runs
    such as "aaaa…". A round must not read every token, nor look at every pair.

    >>> train("abababbbb", threshold=2)
    [('a', 'b'), ('ab', 'ab'), ('b', 'b')]
    """
    if threshold < 1:
        raise ValueError(f"threshold must be at least 1, not {threshold}")
    cells = [*text, ""]
    heap: list[_Entry] = []
    found = defaultdict(list)
    for place, pair in enumerate(pairwise(text)):
        found[pair].append(place)
    _push(heap, found, threshold)

    merges: list[Pair] = []
    while heap:
        _, left, right, places = heappop(heap)
        good = _still_good(cells, left, right, places)
        if len(good) == len(places):
            merges.append((left, right))
            _push(heap, _merge(cells, left, right, places), threshold)
        elif len(good) >= threshold:
            # The entry was stale, but the pair may yet win with what is left.
            heappush(heap, (-len(good), left, right, good))
    return merges


def _push(heap: list[_Entry], found: dict[Pair, list[int]], threshold: int) -> None:
    for (left, right), places in found.items():
        if len(places) >= threshold:
            heappush(heap, (-len(places), left, right, places))


def _still_good(cells: list[str], left: str, right: str, places: list[int]) -> list[int]:
    step = len(left)
    return [place for place in places if cells[place] == left and cells[place + step] == right]


def _merge(cells: list[str], left: str, right: str, places: list[int]) -> dict[Pair, list[int]]:
    """Merge the pair at its places, and return the places of the pairs that this makes."""
    token = left + right
    step, size = len(left), len(token)
    merged = []
    for place in places:
        if cells[place] == left:  # In a run, the merge before may have used this token up.
            cells[place + step] = ""
            cells[place] = cells[place + size - 1] = token
            merged.append(place)

    found = defaultdict(list)
    for place in merged:
        before, after = cells[place - 1], cells[place + size]
        if before and before != token:  # (token, token) is found once, from its left half.
            found[before, token].append(place - len(before))
        if after:
            found[token, after].append(place)
    return found
