"""Kata 15, tuned with NumPy.

The chunks lie in one row of cells, with a wall after each. As in kata 10, a token's id is written
in its first and its last cell. Each cell also has its chunk's weight, and a pair's count is the sum
of the weights at its positions.

A heap entry holds the positions that its pair had when it was pushed. Counts only fall, so the top
entry wins if all its positions still hold the pair; otherwise it goes back with those that do. Most
new pairs are too rare ever to win, so they wait in a batch: one entry, with the highest of their
counts. When a batch reaches the top, its most frequent pairs get entries of their own.
"""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from bpekata.solutions.k10_huge_text import every_other_in_runs
from bpekata.tokenizer.characters import Array

BytePair = tuple[bytes, bytes]

_SEPARATOR = 256  # the id after the bytes'; it also fills the cell where a right half used to begin
_FLIPPED = bytes(reversed(range(256)))
_SHARD_SIZE = 1 << 20  # About this many of the first pairs are sorted at once, to save memory.


class _Batch(NamedTuple):
    positions: Array  # sorted by pair
    pairs: Array  # a row for each: its count, left, right, and its start and end in `positions`


def learn(chunk_counts: Mapping[bytes, int], threshold: int, ties: str) -> Iterator[BytePair]:
    """Yield kata 15's merges one by one."""
    row = _Row(chunk_counts)
    tie_keys = [_tie_key(token, ties) for token in row.tokens]
    heap: list[tuple[Any, ...]] = []
    serial = count()

    def push(weight: int, left: int, right: int, positions: Array) -> None:
        if weight >= threshold:
            heappush(heap, (-weight, tie_keys[left], tie_keys[right], left, right, positions))

    def push_batch(batch: _Batch) -> None:
        if len(batch.pairs):  # "" wins every tie, so the batch is opened in time.
            heappush(heap, (-int(batch.pairs[:, 0].max()), "", next(serial), 0, 0, batch))

    for positions, keys in row.first_pairs():
        push_batch(row.group(positions, keys, threshold))
    while heap:
        negated_weight, _, _, left, right, held = heappop(heap)
        if isinstance(held, _Batch):
            is_due = held.pairs[:, 0] > -negated_weight // 2
            for weight, left, right, start, end in held.pairs[is_due].tolist():
                push(weight, left, right, held.positions[start:end])
            push_batch(_Batch(held.positions, held.pairs[~is_due]))
        elif len(good := row.still_holding(left, right, held)) < len(held):
            push(
                int(row.weights.take(good).sum(dtype=np.int64)), left, right, good.astype(np.uint32)
            )
        else:
            yield row.tokens[left], row.tokens[right]
            push_batch(row.group(*row.merge(left, right, good), threshold))
            tie_keys.append(_tie_key(row.tokens[-1], ties))


def _tie_key(token: bytes, ties: str) -> str:
    """Return a string that is smallest for the token that wins a tie."""
    if ties == "smallest":
        return token.decode("latin-1")
    return token.translate(_FLIPPED).decode("latin-1") + chr(256)  # so that "ab" comes before "a"


class _Row:
    """The cells and their weights, with each id's token and length."""

    def __init__(self, chunk_counts: Mapping[bytes, int]) -> None:
        sizes = np.fromiter(map(len, chunk_counts), np.intp) + 1
        self.cells: Array = np.frombuffer(b" ".join([*chunk_counts, b""]), np.uint8).astype(
            np.uint16
        )
        self.cells[sizes.cumsum() - 1] = _SEPARATOR
        weights = np.fromiter(chunk_counts.values(), np.int64)
        self.weights = weights.astype(np.min_scalar_type(weights.max(initial=0))).repeat(sizes)
        self.tokens = [*(bytes([byte]) for byte in range(256)), b""]
        self.lengths: Array = np.ones(len(self.tokens), np.intp)

    def first_pairs(self) -> Iterator[tuple[Array, Array]]:
        """Yield the positions of pairs of bytes, with a key for each pair, a shard at a time."""
        lefts, rights = self.cells[:-1], self.cells[1:]
        num_shards = min(len(lefts) // _SHARD_SIZE + 1, 31)
        keys = lefts << 8 | rights
        shards = (keys % num_shards).astype(np.uint8)
        shards[(lefts == _SEPARATOR) | (rights == _SEPARATOR)] = num_shards
        for shard in range(num_shards):
            positions = (shards == shard).nonzero()[0]
            yield positions, keys.take(positions)

    def still_holding(self, left: int, right: int, positions: Array) -> Array:
        at = positions.astype(np.intp)
        lefts, rights = self.cells, self.cells[len(self.tokens[left]) :]
        return at.compress((lefts.take(at) == left) & (rights.take(at) == right))

    def merge(self, left: int, right: int, positions: Array) -> tuple[Array, Array]:
        """Merge at all the positions at once. Return the new pairs' positions and keys."""
        token, step = len(self.tokens), len(self.tokens[left])
        self.tokens.append(self.tokens[left] + self.tokens[right])
        if token == len(self.lengths):
            self.lengths = np.resize(self.lengths, 2 * token)
        if token == 1 << 15:  # The keys below would outgrow 16 bits.
            self.cells = self.cells.astype(np.uint32)
        self.lengths[token] = size = len(self.tokens[token])
        if left == right:
            positions = every_other_in_runs(positions, step)
        self.cells[step:][positions] = _SEPARATOR
        self.cells[positions] = self.cells[size - 1 :][positions] = token
        before, after = self.cells.take(positions - 1), self.cells[size:].take(positions)
        once = after != token  # (token, token) is found from its right half.
        starts = np.concatenate([positions - self.lengths.take(before), positions.compress(once)])
        return starts, np.concatenate([before, after.compress(once) + (token + 1)])

    def group(self, positions: Array, keys: Array, threshold: int) -> _Batch:
        """Sort positions by the keys of their pairs, and count the pairs."""
        order = keys.argsort(kind="stable")  # On 16 bits, this is a radix sort.
        positions, keys = positions.take(order), keys.take(order)
        is_edge = np.empty(len(keys) + 1, bool)
        is_edge[0], is_edge[1:-1], is_edge[-1] = True, keys[1:] != keys[:-1], True
        edges = is_edge.nonzero()[0]
        starts, ends = edges[:-1], edges[1:]
        counts = np.add.reduceat(self.weights.take(positions), starts, dtype=np.int64)
        firsts = positions.take(starts)
        lefts = self.cells.take(firsts)
        rights = self.cells.take(firsts + self.lengths.take(lefts))
        wanted = (counts >= threshold) & (lefts != _SEPARATOR) & (rights != _SEPARATOR)
        pairs = np.array([counts, lefts, rights, starts, ends]).compress(wanted, axis=1).T
        return _Batch(positions.astype(np.uint32), pairs)
