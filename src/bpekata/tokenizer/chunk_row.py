"""The chunks that are being trained on, and their pairs.

The chunks lie in one row of cells, with a separator after each. As in kata 10, a token's id is
written in its first and its last cell. Each cell also has its chunk's weight, and a pair's count is
the sum of the weights at its positions.

    cells     the  ·  the  m  |  he  he  |
    pair_at    4   0   0   0  0   0   0  0      if (the, m) is pair number 4
"""

from collections.abc import Mapping

import numpy as np

from bpekata.solutions.k10_huge_text import every_other_in_runs
from bpekata.tokenizer.arrays import Array, ranges, written

BytePair = tuple[bytes, bytes]

_SEPARATOR = 256  # the id after the bytes'
_NO_PAIR = 0
_FIRST_PAIRS_AT_ONCE = 1 << 18  # About this many are sorted together, to save memory.


class Pairs:
    """A table of every pair that has occurred, by its number. The arrays have room to spare.

    Pair i was made at positions[edges[i] : edges[i + 1]]. Some of these may have gone stale since.
    """

    def __init__(self) -> None:
        self.size = _NO_PAIR + 1
        self.counts: Array = np.zeros(1, np.int64)
        self.lefts: Array = np.zeros(1, np.int32)
        self.rights: Array = np.zeros(1, np.int32)
        self.edges: Array = np.zeros(2, np.intp)
        self.positions: Array = np.zeros(0, np.uint32)

    def add(self, lefts: Array, rights: Array, counts: Array, at: Array, edges: Array) -> Array:
        """Add pairs, and return their numbers."""
        first, used = self.size, self.edges.item(self.size)
        self.lefts = written(self.lefts, first, lefts)
        self.rights = written(self.rights, first, rights)
        self.counts = written(self.counts, first, counts)
        self.edges = written(self.edges, first, edges + used)
        self.positions = written(self.positions, used, at)
        self.size += len(counts)
        return np.arange(first, self.size, dtype=np.uint32)


class Row:
    """The cells, with each id's token and length."""

    def __init__(self, chunk_counts: Mapping[bytes, int]) -> None:
        sizes = np.fromiter(map(len, chunk_counts), np.intp) + 1
        data = b" ".join([*chunk_counts, b""])
        self._cells: Array = np.frombuffer(data, np.uint8).astype(np.uint16)
        self._cells[sizes.cumsum() - 1] = _SEPARATOR
        weights = np.fromiter(chunk_counts.values(), np.int64)
        self._weights = weights.astype(np.min_scalar_type(weights.max(initial=0))).repeat(sizes)
        self.tokens = [*(bytes([byte]) for byte in range(256)), b""]
        self._lengths: Array = np.ones(len(self.tokens), np.intp)
        self.pairs = Pairs()
        self._pair_at = np.zeros(len(data), np.uint32)
        self._add_first_pairs()

    def merge_sure_winners(self, leaders: Array) -> list[BytePair]:
        """Merge the first of these pairs, and the next ones while they are sure to win in turn."""
        pairs = self.pairs
        at, ranks = self._positions(leaders)
        steps = self._lengths.take(pairs.lefts.take(leaders))
        # The pairs that overlap a leader start at the token before it, and at its right half.
        before, middle = at - self._lengths.take(self._cells.take(at - 1)), at + steps.take(ranks)
        rivals = np.maximum(*(pairs.counts.take(self._pair_at.take(p)) for p in (before, middle)))
        edges = ranks.searchsorted(np.arange(len(leaders) + 1))
        best_rivals = np.maximum.accumulate(np.maximum.reduceat(rivals, edges[:-1]))
        last = np.count_nonzero(pairs.counts.take(leaders[1:]) > best_rivals[:-1])

        chosen: Array = slice(edges[last + 1])
        # A pair that overlaps itself, as in a a a, is its own rival, so it can only be the last.
        if pairs.lefts[leaders[last]] == pairs.rights[leaders[last]]:
            own = at[edges[last] : edges[last + 1]]
            kept = own.searchsorted(every_other_in_runs(own, steps[last]))
            chosen = np.concatenate([np.arange(edges[last]), edges[last] + kept])
        self._remove_pairs(at[chosen], before[chosen], middle[chosen])
        return self._merge(leaders[: last + 1], ranks[chosen], at[chosen], before[chosen])

    def _positions(self, numbers: Array) -> tuple[Array, Array]:
        """Return where these pairs still are, and for each position its pair's index in them."""
        starts = self.pairs.edges.take(numbers)
        sizes = self.pairs.edges.take(numbers + 1) - starts
        at = self.pairs.positions.take(ranges(starts, sizes)).astype(np.intp)
        fresh = (self._pair_at.take(at) == numbers.repeat(sizes)).nonzero()[0]
        return at.take(fresh), np.arange(len(numbers)).repeat(sizes).take(fresh)

    def _remove_pairs(self, at: Array, before: Array, middle: Array) -> None:
        weights = self._weights.take(at).astype(np.int64)
        for lost in (at, before, middle):  # A pair between two merges is found only once.
            np.subtract.at(self.pairs.counts, self._pair_at.take(lost), weights)
            self._pair_at[lost] = _NO_PAIR

    def _merge(self, winners: Array, ranks: Array, at: Array, before: Array) -> list[BytePair]:
        """Write the winners' tokens, and add the pairs that those are in."""
        first_new, tokens = len(self.tokens), self.tokens
        halves = (each.take(winners).tolist() for each in (self.pairs.lefts, self.pairs.rights))
        merges = [(tokens[left], tokens[right]) for left, right in zip(*halves, strict=True)]
        tokens += map(b"".join, merges)
        self._lengths = written(self._lengths, first_new, [*map(len, tokens[first_new:])])
        if first_new < 1 << 16 <= len(tokens):  # The ids have outgrown the cells.
            self._cells = self._cells.astype(np.uint32)

        cells, ids = self._cells, first_new + ranks
        ends = at + self._lengths.take(ids)
        cells[at] = cells[ends - 1] = ids.astype(cells.dtype)
        lefts, rights = cells.take(at - 1), cells.take(ends)
        # A pair of two new tokens is found from its left half.
        has_left = ((lefts != _SEPARATOR) & (lefts < first_new)).nonzero()[0]
        has_right = (rights != _SEPARATOR).nonzero()[0]
        # A new pair is told apart by its winner, its side, and the neighbour on that side.
        keys = ranks * 2 * len(tokens)
        self._add_pairs(
            np.concatenate([before.take(has_left), at.take(has_right)]),
            np.concatenate(
                [(keys + lefts).take(has_left), (keys + len(tokens) + rights).take(has_right)]
            ),
        )
        return merges

    def _add_first_pairs(self) -> None:
        lefts, rights = self._cells[:-1], self._cells[1:]
        num_shares = min(len(lefts) // _FIRST_PAIRS_AT_ONCE + 1, 31)
        keys = lefts << 8 | rights
        shares = (keys % num_shares).astype(np.uint8)
        shares[(lefts == _SEPARATOR) | (rights == _SEPARATOR)] = num_shares
        for share in range(num_shares):
            at = (shares == share).nonzero()[0]
            self._add_pairs(at, keys.take(at))

    def _add_pairs(self, at: Array, keys: Array) -> None:
        """Number and count the pairs at these positions. Equal keys mean equal pairs."""
        both = np.sort(keys.astype(np.int64) << 32 | at)  # This is quicker than `argsort`.
        keys, at = both >> 32, both & 0xFFFFFFFF
        is_edge = np.ones(len(keys) + 1, bool)
        is_edge[1:-1] = keys[1:] != keys[:-1]
        edges = is_edge.nonzero()[0]  # where each run of one key starts, and the last one ends
        counts = np.add.reduceat(self._weights.take(at), edges[:-1], dtype=np.int64)
        firsts = at.take(edges[:-1])
        lefts = self._cells.take(firsts)
        rights = self._cells.take(firsts + self._lengths.take(lefts))
        numbers = self.pairs.add(lefts, rights, counts, at, edges)
        self._pair_at[at] = numbers.repeat(edges[1:] - edges[:-1])
