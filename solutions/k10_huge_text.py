"""Kata 10: tens of millions of characters.

Kata 8 grows well, but spends a microsecond or two and several Python objects on each character.
Here the constants count too. NumPy is installed, and allowed.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import islice
from typing import Any

import numpy as np

__all__ = ["Pair", "train"]

Pair = tuple[str, str]

# This is kata 8, with the same counts and the same lazy heap. Three things change.
#
# 1. One array replaces the linked list. It has a cell for each character, and a token's id is
#    written in its first and its last cell, so either neighbour is one step away. Id 0 means "no
#    token": it marks the end of the row, and the cell where a merged pair's right half started.
#
#        the | ␣ | cat      [7, 0, 7, 1, 9, 0, 9, 0]
#
# 2. A pair's positions are an array, and not a set. The array is made once, with the pair, and is
#    not updated. The positions that have gone stale are filtered out when the pair is popped.
#
# 3. All the positions of a pair are merged at once, with NumPy. The new pairs show which counts
#    fall: if merging (a, b) made 500 of (x, ab), it destroyed 500 of (x, a).
#
# A call to NumPy costs as much as dozens of steps of a loop. So the rare pairs are ignored until no
# frequent one is left, and are then merged with plain loops.
Array = Any  # of integers
IdPair = tuple[int, int]
Entry = tuple[int, str, str, IdPair]  # minus the count, the two strings that break a tie, the ids

# A pair is frequent if its count is at least FREQUENT, and at least len(text) // RARITY.
FREQUENT = 8
RARITY = 500_000
BLOCK = 1 << 14  # Work on this many positions at a time, so that they fit the processor's cache.


def train(text: str, threshold: int, max_merges: int | None = None) -> list[Pair]:
    """Return the merges that kata 4's `train` returns, or only the first `max_merges` of them.

    The rules are kata 4's: overlapping occurrences count, the smallest (left, right) wins a tie,
    merging goes from left to right, and a threshold below 1 raises ValueError. `max_merges` is
    None or at least 0. The text may hold any character, and need more than 65,536 tokens.

    Speed is graded, on up to half a million characters, and on long runs such as "aaaa…". Training
    must really stop at `max_merges`. To see how far yours goes beyond that, run `make bench`.

    >>> train("abababbbb", threshold=2, max_merges=2)
    [('a', 'b'), ('ab', 'ab')]
    """
    if threshold < 1:
        raise ValueError(f"threshold must be at least 1, not {threshold}")
    return list(islice(learn(text, threshold), max_merges))


def learn(text: str, threshold: int) -> Iterator[Pair]:
    """Yield the merges one by one."""
    row = Row(text)
    frequent = max(FREQUENT, len(text) // RARITY)
    yield from merge_frequent_pairs(row, max(threshold, frequent))
    if threshold < frequent:
        yield from merge_rare_pairs(row, threshold)


def merge_frequent_pairs(row: "Row", threshold: int) -> Iterator[Pair]:
    """Run kata 8's loop with NumPy. Only the pairs that once reached the threshold are counted."""
    positions: dict[IdPair, Array] = {}
    counts = Counts()
    heap: list[Entry] = []

    def add(found: dict[IdPair, Array]) -> None:
        positions.update(found)
        counts.add({pair: len(starts) for pair, starts in found.items()})
        for pair, starts in found.items():
            heappush(heap, row.entry(pair, len(starts)))

    add(dict(row.first_pairs(threshold)))
    while heap:
        negated_count, _, _, pair = heappop(heap)
        count = counts.get(pair)
        if count < threshold:
            del positions[pair]
            continue
        if count < -negated_count:  # The entry is stale.
            heappush(heap, row.entry(pair, count))
            continue
        yield row.strings(pair)

        token, merged = row.merge_many(pair, positions.pop(pair))
        keys, sizes, frequent = group(row.neighbours(token, merged), threshold)
        counts.subtract(*lost_pairs(pair, token, keys), sizes)
        add({(k, token) if k < token else (token, k - token): frequent[k] for k in frequent})


def lost_pairs(pair: IdPair, token: int, keys: Array) -> tuple[Array, Array]:
    """Return the lefts and rights of the pairs that new ones replaced. See `Row.neighbours`."""
    left, right = pair
    keys = keys.astype(np.int64)
    is_before = keys < token
    # (x, token) was (x, left), (token, y) was (right, y), and (token, token) was (right, left).
    rights = np.where(is_before | (keys == 2 * token), left, keys - token)
    return np.where(is_before, keys, right), rights


class Counts:
    """A count for each pair, in arrays, so that many can be changed at once.

    The pairs are sorted by their newer token. New pairs hold the newest token, so they go last.
    """

    def __init__(self) -> None:
        self.index: dict[IdPair, int] = {}
        self.table: Array = np.empty((2, 0), np.int64)  # a row of keys, and a row of counts

    def get(self, pair: IdPair) -> int:
        return int(self.table[1, self.index[pair]])

    def add(self, counts: dict[IdPair, int]) -> None:
        if len(self.index) + len(counts) > self.table.shape[1]:
            self.table = np.pad(self.table, [(0, 0), (0, len(self.index) + len(counts))])
        keys, values = self.table[0].data, self.table[1].data
        for key, pair in sorted((self.key(*pair), pair) for pair in counts):
            i = self.index[pair] = len(self.index)
            keys[i], values[i] = key, counts[pair]

    def subtract(self, lefts: Array, rights: Array, amounts: Array) -> None:
        """Lower these pairs' counts. A pair that has no count is skipped."""
        keys, wanted = self.table[0, : len(self.index)], self.key(lefts, rights)
        found = keys[:-1].searchsorted(wanted)
        np.subtract.at(self.table[1], found, amounts * (keys.take(found) == wanted))

    @staticmethod
    def key(left: Any, right: Any) -> Any:
        """Return a number that sorts a pair by its newer token. This takes ints or arrays."""
        twice_newer = left + right + abs(left - right)
        return (twice_newer << 31) + (left - right)


def merge_rare_pairs(row: "Row", threshold: int) -> Iterator[Pair]:
    """Run kata 8's loop on lists. They are short, so a pair is recounted when it is popped."""
    heap: list[tuple[int, str, str, IdPair, list[int]]] = []  # an entry, and the pair's positions

    def add(found: dict[IdPair, list[int]]) -> None:
        for pair, starts in found.items():
            if len(starts) >= threshold:
                left, right = row.strings(pair)
                heappush(heap, (-len(starts), left, right, pair, starts))

    add(row.all_pairs())
    while heap:
        negated_count, left, right, pair, starts = heappop(heap)
        starts = row.still_holding(pair, starts)
        if len(starts) < -negated_count:  # The entry is stale.
            add({pair: starts})
            continue
        yield left, right
        add(row.merge_few(pair, starts))


class Row:
    """The cells, with the string and the length of each id."""

    def __init__(self, text: str) -> None:
        occurs = np.zeros(max(map(np.max, code_points(text)), default=0) + 1, bool)
        for codes in code_points(text):
            occurs[codes] = True
        self.tokens = ["", *map(chr, occurs.nonzero()[0].tolist())]
        self.lengths: Array = np.ones(len(self.tokens), np.uint32)
        ids = occurs.cumsum(dtype=np.min_scalar_type(len(self.tokens)))  # for each code point
        self.cells: Array = np.concatenate(
            [*map(ids.take, code_points(text)), np.zeros_like(ids[:1])]
        )

    def strings(self, pair: IdPair) -> Pair:
        return self.tokens[pair[0]], self.tokens[pair[1]]

    def entry(self, pair: IdPair, count: int) -> Entry:
        return -count, self.tokens[pair[0]], self.tokens[pair[1]], pair

    def add_token(self, pair: IdPair) -> tuple[int, int, int]:
        """Give a pair's token an id. Return that, the left half's length, and the whole length."""
        token, (left, right) = len(self.tokens), self.strings(pair)
        self.tokens.append(left + right)
        if token == len(self.lengths):
            self.lengths = np.resize(self.lengths, 2 * token)
        if token in (1 << 8, 1 << 16):  # The ids have outgrown the cells.
            self.cells = self.cells.astype(np.min_scalar_type(token))
        self.lengths[token] = length = len(left) + len(right)
        return token, len(left), length

    # For frequent pairs.

    def first_pairs(self, threshold: int) -> Iterator[tuple[IdPair, Array]]:
        """Yield the pairs of characters: group the positions by the left one, then by the right."""
        size, step = len(self.cells), 8 * BLOCK
        spans = ((start, min(start + step, size)) for start in range(0, size, step))
        lefts = ((self.cells[i:j], np.arange(i, j, dtype=np.uint32)) for i, j in spans)
        *_, by_left = group(lefts, threshold)
        while by_left:
            left, positions = by_left.popitem()
            rights = ((self.cells[1:].take(block), block) for block in blocks(positions, step))
            *_, by_right = group(rights, threshold)
            for right, starts in by_right.items():
                yield (left, right), starts

    def merge_many(self, pair: IdPair, positions: Array) -> tuple[int, list[Array]]:
        """Merge wherever the pair still is. Return the new id, and its positions in blocks."""
        left, right = pair
        token, step, length = self.add_token(pair)
        cells, merged = self.cells, []
        for block in blocks(positions, BLOCK):
            at = block.astype(np.intp)  # NumPy would otherwise convert it for every use.
            at = at.compress((cells.take(at) == left) & (cells[step:].take(at) == right))
            if left == right:
                at = every_other_in_runs(at, step)
            cells[step:][at] = 0
            cells[at] = cells[length - 1 :][at] = token
            merged.append(at.astype(np.uint32))
        return token, merged

    def neighbours(self, token: int, merged: list[Array]) -> Iterator[tuple[Array, Array]]:
        """Yield a key for each pair that holds the new token, and the position where it starts.

        The key of (x, token) is x, and that of (token, y) is token + y. The key 0 means "skip":
        it is used at the ends of the row, and so that (token, token) is counted only once.
        """
        length, key_type = len(self.tokens[token]), np.min_scalar_type(2 * token)
        for block in merged:
            at = block.astype(np.intp)
            before, after = self.cells.take(at - 1), self.cells[length:].take(at)
            keys = [before * (before != token), (after.astype(key_type) + token) * (after != 0)]
            yield np.concatenate(keys), np.concatenate([block - self.lengths.take(before), block])

    # For rare pairs. These use `cells.data`, a memoryview, which is quicker for single cells.

    def all_pairs(self) -> dict[IdPair, list[int]]:
        cells, lengths, found = self.cells.data, self.lengths.data, defaultdict(list)
        left = cells[0]
        i, j = 0, len(self.tokens[left])
        while right := cells[j]:
            found[left, right].append(i)
            left, i, j = right, j, j + lengths[right]
        return found

    def still_holding(self, pair: IdPair, positions: list[int]) -> list[int]:
        left, right = pair
        cells, step = self.cells.data, len(self.tokens[left])
        return [i for i in positions if cells[i] == left and cells[i + step] == right]

    def merge_few(self, pair: IdPair, positions: list[int]) -> dict[IdPair, list[int]]:
        """Merge at one position after another, and return the positions of the new pairs."""
        token, step, length = self.add_token(pair)
        cells, merged = self.cells.data, []
        for i in positions:
            if cells[i] == pair[0]:  # In a a a, the first merge uses up the second a.
                cells[i + step] = 0
                cells[i] = cells[i + length - 1] = token
                merged.append(i)
        found = defaultdict(list)
        for i in merged:
            if (before := cells[i - 1]) and before != token:
                found[before, token].append(i - len(self.tokens[before]))
            if after := cells[i + length]:
                found[token, after].append(i)
        return found


def group(
    parts: Iterable[tuple[Array, Array]], threshold: int
) -> tuple[Array, Array, dict[int, Array]]:
    """Return the distinct keys, their counts, and the positions of those that reach the threshold.

    Each part is an array of keys and one of positions. Each is sorted separately, so that it fits
    the cache. A key's positions keep their order. The key 0 gets no positions.
    """
    sorted_parts = []
    for keys, positions in parts:
        order = keys.argsort(kind="stable")  # On 8 or 16 bits, this is a radix sort.
        keys = keys.take(order)
        is_edge = np.empty(len(keys) + 1, bool)
        is_edge[0], is_edge[1:-1], is_edge[-1] = True, keys[1:] != keys[:-1], True
        edges = is_edge.nonzero()[0]  # where each run of one key starts, and the last one ends
        distinct, sizes = keys.take(edges[:-1]), edges[1:] - edges[:-1]
        sorted_parts.append((distinct, edges, positions.take(order)))
    if len(sorted_parts) > 1:
        totals = np.zeros(max(int(part[0].max(initial=0)) for part in sorted_parts) + 1, np.int64)
        for distinct, edges, _ in sorted_parts:
            totals[distinct] += np.diff(edges)
        distinct = totals.nonzero()[0]
        sizes = totals.take(distinct)

    frequent = distinct.compress(sizes >= threshold)
    slices: dict[int, list[Array]] = {key: [] for key in frequent.tolist()}
    for keys, edges, positions in sorted_parts if slices else ():
        starts = edges.take(keys.searchsorted(frequent, "left")).tolist()
        ends = edges.take(keys.searchsorted(frequent, "right")).tolist()
        for found, start, end in zip(slices.values(), starts, ends, strict=True):
            found.append(positions[start:end])
    return distinct, sizes, {key: np.concatenate(found) for key, found in slices.items() if key}


def code_points(text: str) -> Iterator[Array]:
    """Yield the text in blocks, because all its code points at once would take 8 bytes each."""
    for block in blocks(text, BLOCK):
        yield np.frombuffer(block.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.intp)


def blocks(items: Any, size: int) -> Iterator[Any]:
    return (items[start : start + size] for start in range(0, len(items), size))


def every_other_in_runs(positions: Array, step: int) -> Array:
    """Of overlapping positions, as in a a a a, keep the first, the third, and so on."""
    index = np.arange(len(positions))
    starts_run = np.diff(positions, prepend=-1) != step
    run_start = np.maximum.accumulate(index * starts_run)
    return positions[(index - run_start) % 2 == 0]
