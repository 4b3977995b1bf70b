"""Count the work of training, for a trainer that recounts and for one that repairs its counts.

The unit is a pair update: one occurrence of a pair being added to the counts, or taken from them.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from bpekata.oracle.training import Pair


class PairUpdates(NamedTuple):
    naive: int
    incremental: int


def count_pair_updates(text: str, merges: Iterable[Pair]) -> PairUpdates:
    """Replay the merges that training learned from `text`, on a linked list.

    >>> count_pair_updates("abab", [("a", "b")])
    PairUpdates(naive=4, incremental=9)
    """
    tokens, end = list(text), len(text)
    before, after = list(range(-1, end)), list(range(1, end + 1))
    positions: dict[Pair, set[int]] = defaultdict(set)
    updates = 0

    def toggle(*starts: int) -> None:
        """Add the pair that starts at each position, or remove it if it is there."""
        nonlocal updates
        for start in (start for start in starts if start >= 0 and after[start] < end):
            positions[tokens[start], tokens[after[start]]] ^= {start}
            updates += 1

    toggle(*range(end))
    recounted = pairs_left = updates
    for pair in merges:
        for start in sorted(positions[pair]):
            if start in positions[pair]:
                right = after[start]
                toggle(before[start], start, right)
                tokens[start] += tokens[right]
                after[start], before[after[right]] = after[right], start
                toggle(before[start], start)
                pairs_left -= 1
        recounted += pairs_left
    return PairUpdates(recounted, updates)
