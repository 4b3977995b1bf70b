"""Kata 15: train on a whole corpus.

After splitting, a gigabyte is only a few million distinct chunks. Real trainers count those once,
and then work incrementally, as in kata 8. The standard library is enough; NumPy is allowed.
"""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from itertools import count, islice
from typing import Any

import numpy as np

__all__ = ["BytePair", "train"]

BytePair = tuple[bytes, bytes]

# The chunks lie in one row of cells, with a wall after each. As in kata 10, a token's id is written
# in its first and its last cell, and a heap entry holds the places where its pair once began. Here
# each cell also has its chunk's weight, and a pair's count is the sum of the weights at its places.
#
# No entry counts too few, so the top one wins if its places are all still good. Most new pairs are
# too rare ever to win: they wait together, as one entry that counts as the commonest of them.
Array = Any  # of integers

WALL = 256  # the id after the bytes'; it also fills the cell where a right half used to begin
FLIPPED = bytes(reversed(range(256)))


def train(
    chunk_counts: Mapping[bytes, int], num_merges: int, threshold: int = 1, ties: str = "smallest"
) -> list[BytePair]:
    """Return the first `num_merges` merges, or fewer if no pair reaches the threshold.

    - Pairs lie within one chunk, and count as often as their chunk does, which is at least once.
    - Overlapping occurrences all count, and merging goes from left to right.
    - A tie goes to the "smallest" or to the "largest" (left, right), compared as bytes.
    - A threshold below 1 raises ValueError.

    Speed is graded, on twenty thousand short chunks that need tens of thousands of merges. A
    round must not read every chunk, nor look at every pair.

    >>> train({b"abc": 1, b"bc": 3, b"ab": 2}, 2)
    [(b'b', b'c'), (b'a', b'b')]
    """
    if threshold < 1:
        raise ValueError(f"threshold must be at least 1, not {threshold}")
    if ties not in ("smallest", "largest"):
        raise ValueError(f"ties go to the smallest or the largest, not the {ties}")
    return list(islice(learn(chunk_counts, threshold, ties), num_merges))


def learn(chunk_counts: Mapping[bytes, int], threshold: int, ties: str) -> Iterator[BytePair]:
    """Yield the merges one by one."""
    row = Row(chunk_counts)
    ranks = [rank(token, ties) for token in row.tokens]
    heap: list[tuple[Any, ...]] = []
    serial = count()

    def push(weight: int, left: int, right: int, places: Array) -> None:
        if weight >= threshold:
            heappush(heap, (-weight, ranks[left], ranks[right], left, right, places))

    def set_aside(places: Array, pairs: Array) -> None:
        if len(pairs):  # "" wins every tie, so the batch is opened in time.
            heappush(heap, (-int(pairs[:, 0].max()), "", next(serial), 0, 0, (places, pairs)))

    set_aside(*row.group(*row.first_pairs(), threshold))
    while heap:
        minus_weight, is_pair, _, left, right, held = heappop(heap)
        if not is_pair:
            places, pairs = held
            due = pairs[:, 0] > -minus_weight // 2
            for weight, left, right, start, end in pairs[due].tolist():
                push(weight, left, right, places[start:end])
            set_aside(places, pairs[~due])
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
        """Return the places of the pairs of bytes, and keys that tell the pairs apart."""
        places = ((self.cells[:-1] != WALL) & (self.cells[1:] != WALL)).nonzero()[0]
        return places, (self.cells[:-1] << 8 | self.cells[1:]).astype(np.uint16).take(places)

    def still_good(self, left: int, right: int, places: Array) -> Array:
        lefts, rights = self.cells, self.cells[len(self.tokens[left]) :]
        return places.compress((lefts.take(places) == left) & (rights.take(places) == right))

    def merge(self, left: int, right: int, places: Array) -> tuple[Array, Array]:
        """Merge at all the places at once. Return the new pairs' places, and keys."""
        token, step = len(self.tokens), len(self.tokens[left])
        self.tokens.append(self.tokens[left] + self.tokens[right])
        self.lengths[token] = size = len(self.tokens[token])
        if left == right:  # Of overlapping places, keep the first, the third, and so on.
            index = np.arange(len(places))
            run_starts = np.maximum.accumulate(index * (np.diff(places, prepend=0) != step))
            places = places[(index - run_starts) % 2 == 0]
        self.cells[places + step] = WALL
        self.cells[places] = self.cells[places + (size - 1)] = token
        before, after = self.cells.take(places - 1), self.cells[size:].take(places)
        once = after != token  # (token, token) is found from its right half.
        starts = np.concatenate([places - self.lengths.take(before), places.compress(once)])
        keys = np.concatenate([before, after.compress(once) + (token + 1)])
        return starts, keys.astype(np.min_scalar_type(2 * token))

    def group(self, places: Array, keys: Array, threshold: int) -> tuple[Array, Array]:
        """Return the places, sorted by pair, and rows of (count, left, right, start, end)."""
        order = keys.argsort(kind="stable")  # On 16 bits, this is a radix sort.
        places, keys = places.take(order), keys.take(order)
        is_edge = np.empty(len(keys) + 1, bool)
        is_edge[0], is_edge[1:-1], is_edge[-1] = True, keys[1:] != keys[:-1], True
        edges = is_edge.nonzero()[0]
        starts, ends = edges[:-1], edges[1:]
        counts, firsts = np.add.reduceat(self.weights.take(places), starts), places.take(starts)
        lefts = self.cells.take(firsts)
        rights = self.cells.take(firsts + self.lengths.take(lefts))
        wanted = (counts >= threshold) & (lefts != WALL) & (rights != WALL)
        return places, np.array([counts, lefts, rights, starts, ends]).compress(wanted, axis=1).T
