"""Kata 10: tens of millions of characters.

Kata 8 grows well, but spends a microsecond or two and several Python objects on each character.
Here the constants count too. NumPy is installed, and allowed.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count, islice
from typing import Any

import numpy as np

__all__ = ["Pair", "train"]

Pair = tuple[str, str]

# This is kata 8 on arrays. Each character has a cell, and a token's id is written in its first and
# its last. Id 0 is nothing: it ends the row, and fills the cell where a right half used to begin.
#
# No heap entry counts too few, so the top one wins if its places are all still good. Two things
# keep Python out of the way:
#   - Most new pairs are too rare ever to win. They wait together, as one entry, in a `Batch`.
#   - A NumPy call costs as much as dozens of loop turns, so a pair with few places uses a list.
Array = Any  # of integers
Places = Array | list[int]
Batch = tuple[Array, Array]  # places sorted by pair; a row (count, start, left, right) a pair

FEW = 48
SHARES = 8
BLOCK = 1 << 14  # So many places, and the cells around them, stay in the processor's cache.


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
    queue = Queue(row.tokens, threshold)
    for batch in row.first_pairs(threshold):
        queue.push_batch(batch)
    for left, right, places in queue:
        good = row.still_good(left, right, places)
        if len(good) < len(places):
            queue.push(left, right, good)
            continue
        yield row.tokens[left], row.tokens[right]
        if isinstance(good, list):
            for pair, found in row.merge_few(left, right, good).items():
                queue.push(*pair, found)
        else:
            queue.push_batch(row.merge_many(left, right, good, threshold))


class Queue:
    """Pairs of ids with their places: the highest count first, and then the smallest strings."""

    def __init__(self, tokens: list[str], threshold: int) -> None:
        self.tokens = tokens
        self.threshold = threshold
        self.heap: list[tuple[Any, ...]] = []
        self.serial = count()

    def push(self, left: int, right: int, places: Places) -> None:
        if len(places) >= self.threshold:
            entry = (-len(places), self.tokens[left], self.tokens[right], left, right, places)
            heappush(self.heap, entry)

    def push_batch(self, batch: Batch) -> None:
        # It counts as its commonest pair, and "" wins every tie, so it is opened in time.
        if len(pairs := batch[1]):
            heappush(self.heap, (-int(pairs[:, 0].max()), "", next(self.serial), 0, 0, batch))

    def __iter__(self) -> Iterator[tuple[int, int, Places]]:
        while self.heap:
            minus_count, is_pair, _, left, right, held = heappop(self.heap)
            if is_pair:
                yield left, right, held
                continue
            places, pairs = held
            due = pairs[:, 0] > -minus_count // 2
            for number, start, left, right in pairs[due].tolist():
                self.push(left, right, places[start : start + number])
            self.push_batch((places, pairs[~due]))


class Row:
    """The cells, with each id's token and length."""

    def __init__(self, text: str) -> None:
        occurs = np.zeros(max(map(np.max, code_points(text)), default=0) + 1, bool)
        for codes in code_points(text):
            occurs[codes] = True
        self.tokens = ["", *map(chr, occurs.nonzero()[0].tolist())]
        self.lengths: Array = np.ones(len(self.tokens), np.uint32)
        ids = occurs.cumsum(dtype=np.uint16 if len(self.tokens) < 1 << 16 else np.uint32)
        self.cells: Array = np.concatenate(
            [*map(ids.take, code_points(text)), np.zeros_like(ids[:1])]
        )

    def first_pairs(self, threshold: int) -> Iterator[Batch]:
        """Yield the pairs of characters, in shares: one sort of them all needs too much memory."""
        size = len(self.tokens)
        lefts, rights = self.cells[:-2], self.cells[1:-1]
        kind = np.min_scalar_type((size // SHARES + 1) * size)
        for share in range(SHARES if len(lefts) else 0):
            keys, places = [], []
            for start in range(0, len(lefts), 16 * BLOCK):
                block = (lefts[start : start + 16 * BLOCK] & (SHARES - 1) == share).nonzero()[0]
                block += start
                keys.append((lefts.take(block) // SHARES).astype(kind) * size + rights.take(block))
                places.append(block.astype(np.uint32))
            yield self.group(keys, places, threshold)

    def still_good(self, left: int, right: int, places: Places) -> Places:
        step = len(self.tokens[left])
        if len(places) <= FEW:
            cells = self.cells.data
            places = places if isinstance(places, list) else places.tolist()
            return [at for at in places if cells[at] == left and cells[at + step] == right]
        if len(places) > BLOCK:
            parts = (places[start : start + BLOCK] for start in range(0, len(places), BLOCK))
            return np.concatenate([self._sift(left, right, step, part) for part in parts])
        return self._sift(left, right, step, places)

    def _sift(self, left: int, right: int, step: int, places: Array) -> Array:
        block = places.astype(np.intp)
        is_good = self.cells.take(block) == left
        is_good &= self.cells[step:].take(block) == right
        return places.compress(is_good)

    def merge_few(
        self, left: int, right: int, places: list[int]
    ) -> dict[tuple[int, int], list[int]]:
        """Merge as kata 8 does, and return the places of the new pairs."""
        token, step, size = self.add_token(left, right)
        cells = self.cells.data
        merged = []
        for place in places:
            if cells[place] == left:
                cells[place + step] = 0
                cells[place] = cells[place + size - 1] = token
                merged.append(place)
        found = defaultdict(list)
        for place in merged:
            if (before := cells[place - 1]) and before != token:
                found[before, token].append(place - len(self.tokens[before]))
            if after := cells[place + size]:
                found[token, after].append(place)
        return found

    def merge_many(self, left: int, right: int, places: Array, threshold: int) -> Batch:
        """Merge at all the places at once, and return the new pairs."""
        token, step, size = self.add_token(left, right)
        cells = self.cells
        if left == right:
            places = every_other_in_runs(places, step)
        for block in blocks(places):
            cells[step:][block] = 0
            cells[block] = cells[size - 1 :][block] = token
        # A new pair's key is its other token. (token, token) is found once, from its left half.
        kind = np.min_scalar_type(2 * token)
        keys, starts = [], []
        for block in blocks(places):
            before, after = cells.take(block - 1), cells[size:].take(block)
            keys += [before * (before != token), (after.astype(kind) + token) * (after != 0)]
            starts += [block.astype(np.uint32) - self.lengths.take(before), block.astype(np.uint32)]
        return self.group(keys, starts, threshold)

    def add_token(self, left: int, right: int) -> tuple[int, int, int]:
        """Give a pair's token an id. Return that, the left half's length, and the whole length."""
        token = len(self.tokens)
        self.tokens.append(self.tokens[left] + self.tokens[right])
        if token == len(self.lengths):
            self.lengths = np.resize(self.lengths, 2 * token)
        if token == 1 << 16:
            self.cells = self.cells.astype(np.uint32)
        self.lengths[token] = size = len(self.tokens[token])
        return token, len(self.tokens[left]), size

    def group(self, key_parts: list[Array], parts: list[Array], threshold: int) -> Batch:
        """Sort places by their keys, which tell their pairs apart, and count each. 0 is no pair."""
        keys, places = np.concatenate(key_parts), np.concatenate(parts)
        key_parts.clear()
        parts.clear()
        order = keys.argsort(kind="stable")  # On 16 bits, this is a radix sort.
        keys, places = keys.take(order), places.take(order)
        is_edge = np.ones(len(keys) + 1, bool)
        np.not_equal(keys[1:], keys[:-1], out=is_edge[1:-1])
        is_edge[0] = keys[:1].all()
        edges = is_edge.nonzero()[0]
        counts = edges[1:] - edges[:-1]
        often = counts >= threshold
        pairs = np.empty((4, np.count_nonzero(often)), np.uint32)
        pairs[0], pairs[1] = counts[often], edges[:-1][often]
        firsts = places[pairs[1]]
        pairs[2] = self.cells.take(firsts)
        pairs[3] = self.cells.take(firsts + self.lengths.take(pairs[2]))
        return places, pairs.T


def code_points(text: str) -> Iterator[Array]:
    for start in range(0, len(text), BLOCK):
        piece = text[start : start + BLOCK].encode("utf-32-le", "surrogatepass")
        yield np.frombuffer(piece, "<u4").astype(np.intp)


def blocks(places: Array) -> Iterator[Array]:
    return (places[start : start + BLOCK].astype(np.intp) for start in range(0, len(places), BLOCK))


def every_other_in_runs(places: Array, step: int) -> Array:
    """Of overlapping places, as in a a a a, keep the first, the third, and so on."""
    index = np.arange(len(places), dtype=np.uint32)
    run_start = index.copy()
    run_start[1:][places[1:] - places[:-1] == step] = 0
    np.maximum.accumulate(run_start, out=run_start)
    return places[(index ^ run_start) & 1 == 0]
