"""Kata 21: a rank cache whose readers take no lock.

Many threads look pairs up all the time, and now and then one publishes a batch of new ranks. The
tests stop a thread at each of its steps in turn, and let another run there.

A batch holds up to 1,600 ranks.
"""

import heapq
import threading
from collections.abc import Mapping
from types import MappingProxyType

BytePair = tuple[bytes, bytes]


class RankCache:
    """A rank for each pair. `get_rank`, `top_k` and `snapshot` read; `set_ranks` writes.

    - A reader never waits for a writer, and sees all of a batch or none of it.
    - Writers may wait for each other, but lose nothing when they race.

    >>> cache = RankCache()
    >>> cache.set_ranks({(b"a", b"b"): 2, (b"b", b"c"): 5})
    >>> cache.top_k(1)
    [((b'b', b'c'), 5)]
    """

    def __init__(self) -> None:
        """Start with no ranks. Instances share nothing."""
        # A published dict is never changed. A writer makes a new one, and swaps the reference.
        self._ranks: dict[BytePair, int] = {}
        self._writing = threading.Lock()

    def get_rank(self, pair: BytePair) -> int | None:
        """Return the pair's rank, or None if it has none."""
        return self._ranks.get(pair)

    def set_ranks(self, ranks: Mapping[BytePair, int]) -> None:
        """Add or replace these ranks, and keep the others. The caller may reuse `ranks` after."""
        with self._writing:
            self._ranks = {**self._ranks, **ranks}

    def top_k(self, k: int) -> list[tuple[BytePair, int]]:
        """Return up to `k` (pair, rank) items: the highest rank first, then the smallest pair."""
        return heapq.nsmallest(k, self._ranks.items(), key=lambda item: (-item[1], item[0]))

    def snapshot(self) -> Mapping[BytePair, int]:
        """Return the ranks as they are now. No later batch changes what was returned."""
        return MappingProxyType(self._ranks)
