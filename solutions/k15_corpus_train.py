"""Kata 15: train on a whole corpus.

After splitting, a gigabyte is only a few million distinct chunks. Real trainers count those once,
and then work incrementally, as in kata 8. The standard library is enough; NumPy is allowed.
"""

from collections import defaultdict
from collections.abc import Mapping
from heapq import heappop, heappush
from itertools import pairwise

BytePair = tuple[bytes, bytes]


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
    corpus = _Corpus(chunk_counts)
    heap: list[tuple[int, BytePair | list[int], BytePair]] = []

    def push(pair: BytePair) -> None:
        if corpus.counts[pair] >= threshold:
            tie_key = pair if ties == "smallest" else _largest_first(pair)
            heappush(heap, (-corpus.counts[pair], tie_key, pair))

    for pair in corpus.counts:
        push(pair)

    # As in kata 8, a count only falls after its entry is pushed, so an up-to-date top entry wins.
    merges: list[BytePair] = []
    while heap and len(merges) < num_merges:
        negated_count, _, pair = heappop(heap)
        if corpus.counts[pair] < -negated_count:  # The entry is stale.
            push(pair)
            continue
        merges.append(pair)
        for new_pair in corpus.merge(pair):
            push(new_pair)
    return merges


def _largest_first(pair: BytePair) -> list[int]:
    """Return a key that sorts the largest pair first, by negating each byte.

    Each token ends in 1, which is above any negated byte, so that "ab" comes before "a".
    """
    left, right = pair
    return [*(-byte for byte in left), 1, *(-byte for byte in right), 1]


class _Corpus:
    """Each distinct chunk's tokens, each pair's count, and the chunks in which to look for it."""

    def __init__(self, chunk_counts: Mapping[bytes, int]) -> None:
        self.chunks = [[bytes([byte]) for byte in chunk] for chunk in chunk_counts]
        self.weights = list(chunk_counts.values())
        self.counts: dict[BytePair, int] = defaultdict(int)
        self.chunks_with: dict[BytePair, set[int]] = defaultdict(set)
        for index in range(len(self.chunks)):
            self._add_pairs(index)

    def merge(self, pair: BytePair) -> set[BytePair]:
        """Merge `pair` in every chunk that has it, and return the new pairs that this makes."""
        joined = pair[0] + pair[1]
        new_pairs: set[BytePair] = set()
        for index in self.chunks_with.pop(pair):
            self._subtract_pairs(index)
            self.chunks[index] = _merge(self.chunks[index], pair)
            self._add_pairs(index)
            new_pairs.update(each for each in pairwise(self.chunks[index]) if joined in each)
        return new_pairs

    def _add_pairs(self, index: int) -> None:
        for pair in pairwise(self.chunks[index]):
            self.counts[pair] += self.weights[index]
            self.chunks_with[pair].add(index)

    def _subtract_pairs(self, index: int) -> None:
        # `chunks_with` is left alone: visiting a chunk that has lost the pair does no harm.
        for pair in pairwise(self.chunks[index]):
            self.counts[pair] -= self.weights[index]


def _merge(tokens: list[bytes], pair: BytePair) -> list[bytes]:
    merged = []
    i = 0
    while i < len(tokens):
        if i + 1 < len(tokens) and (tokens[i], tokens[i + 1]) == pair:
            merged.append(tokens[i] + tokens[i + 1])
            i += 2
        else:
            merged.append(tokens[i])
            i += 1
    return merged
