"""Kata 15, tuned with NumPy.

The chunks lie in one row of cells, with a wall after each. As in kata 10, a token's id is written
in its first and its last cell, and a heap entry holds the positions where its pair once began. Each
cell also has its chunk's weight, and a pair's count is the sum of the weights at its positions.
"""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from itertools import count
from typing import Any

import numpy as np

BytePair = tuple[bytes, bytes]

Array = Any  # of integers

WALL = 256  # the id after the bytes'; it also fills the cell where a right half used to begin
FLIPPED = bytes(reversed(range(256)))


def learn(chunk_counts: Mapping[bytes, int], threshold: int, ties: str) -> Iterator[BytePair]:
    """Yield the merges one by one."""
    row = Row(chunk_counts)
    ranks = [rank(token, ties) for token in row.tokens]
    heap: list[tuple[Any, ...]] = []
    serial = count()

    def push(weight: int, left: int, right: int, positions: Array) -> None:
        if weight >= threshold:
            heappush(heap, (-weight, ranks[left], ranks[right], left, right, positions))

    def set_aside(positions: Array, pairs: Array) -> None:
        if len(pairs):  # "" wins every tie, so the batch is opened in time.
            heappush(heap, (-int(pairs[:, 0].max()), "", next(serial), 0, 0, (positions, pairs)))

    set_aside(*row.group(*row.first_pairs(), threshold))
    while heap:
        minus_weight, is_pair, _, left, right, held = heappop(heap)
        if not is_pair:
            positions, pairs = held
            due = pairs[:, 0] > -minus_weight // 2
            for weight, left, right, start, end in pairs[due].tolist():
                push(weight, left, right, positions[start:end])
            set_aside(positions, pairs[~due])
        elif len(good := row.still_good(left, right, held)) < len(held):
            push(int(row.weights.take(good).sum()), left, right, good)
        else:
            yield row.tokens[left], row.tokens[right]
            set_aside(*row.group(*row.merge(left, right, good), threshold))
            ranks.append(rank(row.tokens[-1], ties))


def rank(token: bytes, ties: str) -> str:
    """Return a string that is smallest for the token that wins a tie."""
    if ties == "smallest":
        return token.decode("latin-1")
    return token.translate(FLIPPED).decode("latin-1") + chr(256)  # so that "ab" comes before "a"


class Row:
    """The cells and their weights, with each id's token and length."""

    def __init__(self, chunk_counts: Mapping[bytes, int]) -> None:
        sizes = np.fromiter(map(len, chunk_counts), np.intp) + 1
        self.cells = np.frombuffer(b" ".join([*chunk_counts, b""]), np.uint8).astype(np.int32)
        self.cells[sizes.cumsum() - 1] = WALL
        self.weights = np.fromiter(chunk_counts.values(), np.int64).repeat(sizes)
        self.tokens = [*(bytes([byte]) for byte in range(256)), b""]
        self.lengths = np.ones(len(self.tokens) + len(self.cells), np.int32)

    def first_pairs(self) -> tuple[Array, Array]:
        """Return the positions of the pairs of bytes, and keys that tell the pairs apart."""
        positions = ((self.cells[:-1] != WALL) & (self.cells[1:] != WALL)).nonzero()[0]
        return positions, (self.cells[:-1] << 8 | self.cells[1:]).astype(np.uint16).take(positions)

    def still_good(self, left: int, right: int, positions: Array) -> Array:
        lefts, rights = self.cells, self.cells[len(self.tokens[left]) :]
        return positions.compress(
            (lefts.take(positions) == left) & (rights.take(positions) == right)
        )

    def merge(self, left: int, right: int, positions: Array) -> tuple[Array, Array]:
        """Merge at all the positions at once. Return the new pairs' positions, and keys."""
        token, step = len(self.tokens), len(self.tokens[left])
        self.tokens.append(self.tokens[left] + self.tokens[right])
        self.lengths[token] = size = len(self.tokens[token])
        if left == right:  # Of overlapping positions, keep the first, the third, and so on.
            index = np.arange(len(positions))
            run_starts = np.maximum.accumulate(index * (np.diff(positions, prepend=0) != step))
            positions = positions[(index - run_starts) % 2 == 0]
        self.cells[positions + step] = WALL
        self.cells[positions] = self.cells[positions + (size - 1)] = token
        before, after = self.cells.take(positions - 1), self.cells[size:].take(positions)
        once = after != token  # (token, token) is found from its right half.
        starts = np.concatenate([positions - self.lengths.take(before), positions.compress(once)])
        keys = np.concatenate([before, after.compress(once) + (token + 1)])
        return starts, keys.astype(np.min_scalar_type(2 * token))

    def group(self, positions: Array, keys: Array, threshold: int) -> tuple[Array, Array]:
        """Return the positions, sorted by pair, and rows of (count, left, right, start, end)."""
        order = keys.argsort(kind="stable")  # On 16 bits, this is a radix sort.
        positions, keys = positions.take(order), keys.take(order)
        is_edge = np.empty(len(keys) + 1, bool)
        is_edge[0], is_edge[1:-1], is_edge[-1] = True, keys[1:] != keys[:-1], True
        edges = is_edge.nonzero()[0]
        starts, ends = edges[:-1], edges[1:]
        counts, firsts = (
            np.add.reduceat(self.weights.take(positions), starts),
            positions.take(starts),
        )
        lefts = self.cells.take(firsts)
        rights = self.cells.take(firsts + self.lengths.take(lefts))
        wanted = (counts >= threshold) & (lefts != WALL) & (rights != WALL)
        return positions, np.array([counts, lefts, rights, starts, ends]).compress(wanted, axis=1).T
