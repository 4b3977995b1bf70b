"""Kata 8: train without counting again.

Kata 4 reads the whole text in every round, although a merge changes only the pairs beside it. The
interviewer's first follow-up is to stop doing that. Use the standard library alone.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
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
_Entry = tuple[int, str, str, Sequence[int]]  # minus the count, left, right, places
_Found = tuple[str, str, Sequence[int]]  # left, right, places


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
    for found in _first_pairs(text, threshold):
        _push(heap, *found)

    merges: list[Pair] = []
    while heap:
        _, left, right, places = heappop(heap)
        good = _still_good(cells, left, right, places)
        if len(good) == len(places):
            merges.append((left, right))
            for found in _merge(cells, left, right, good, threshold):
                _push(heap, *found)
        elif len(good) >= threshold:
            # The entry was stale, but the pair may yet win with what is left.
            _push(heap, left, right, good)
    return merges


def _push(heap: list[_Entry], left: str, right: str, places: Sequence[int]) -> None:
    # An array takes a tenth of a list's memory, and the garbage collector need not walk it.
    heappush(heap, (-len(places), left, right, array("i", places)))


def _first_pairs(text: str, threshold: int) -> Iterator[_Found]:
    found: dict[str, dict[str, array[int]]] = defaultdict(lambda: defaultdict(lambda: array("i")))
    for place, (left, right) in enumerate(pairwise(text)):
        found[left][right].append(place)
    for left, rights in found.items():
        for right, places in rights.items():
            if len(places) >= threshold:
                yield left, right, places


def _still_good(cells: list[str], left: str, right: str, places: Sequence[int]) -> list[int]:
    step = len(left)
    return [place for place in places if cells[place] == left and cells[place + step] == right]


def _merge(
    cells: list[str], left: str, right: str, places: list[int], threshold: int
) -> Iterator[_Found]:
    """Merge the pair at its places, and yield the new pairs that may reach the threshold."""
    token = left + right
    step, size = len(left), len(token)
    befores, afters = defaultdict(list), defaultdict(list)
    for place in places:
        if cells[place] == left:  # In a run, the merge before may have used this token up.
            cells[place + step] = ""
            cells[place] = cells[place + size - 1] = token
            before = cells[place - 1]
            befores[before].append(place - len(before))
            afters[cells[place + size]].append(place)
    for before, found in befores.items():
        if len(found) >= threshold and before:
            yield before, token, found
    for after, found in afters.items():
        if len(found) >= threshold and after:
            yield token, after, found
