"""Kata 8: train without counting again.

Kata 4 reads the whole text in every round, although a merge changes only the pairs beside it. The
interviewer's first follow-up is to stop doing that. Use the standard library alone.
"""

from collections import defaultdict
from heapq import heapify, heappop, heappush
from itertools import pairwise

Pair = tuple[str, str]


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
    tokens = _LinkedTokens(text)
    heap = [(-tokens.count(pair), pair) for pair in tokens.positions]
    heapify(heap)

    # A pair's count can only fall after its entry is pushed. So an entry may overstate a count
    # but never understates it, and if the top entry's count is up to date, its pair is the winner.
    merges: list[Pair] = []
    while heap:
        negated_count, pair = heappop(heap)
        count = tokens.count(pair)
        if count < threshold:
            continue
        if count < -negated_count:  # The entry is stale, but the pair may still win later.
            heappush(heap, (-count, pair))
            continue
        merges.append(pair)
        for new_pair in tokens.merge(pair):
            if (count := tokens.count(new_pair)) >= threshold:
                heappush(heap, (-count, new_pair))
    return merges


class _LinkedTokens:
    """The tokens as a doubly linked list, with the positions of every pair.

    A token's position is that of its first character, and a pair's is that of its left token.
    """

    def __init__(self, text: str) -> None:
        self.tokens = list(text)
        self.end = len(text)
        self.before = list(range(-1, self.end - 1))  # -1 for the first token
        self.after = list(range(1, self.end + 1))  # `end` for the last token
        self.positions: dict[Pair, set[int]] = defaultdict(set)
        for i, pair in enumerate(pairwise(text)):
            self.positions[pair].add(i)

    def count(self, pair: Pair) -> int:
        return len(self.positions[pair])

    def merge(self, pair: Pair) -> set[Pair]:
        """Merge `pair` everywhere, and return the new pairs that this makes."""
        tokens, before, after, positions = self.tokens, self.before, self.after, self.positions
        left, right = pair
        joined = left + right
        new_pairs = set()
        remaining = positions[pair]
        for i in sorted(remaining):  # Sorted, because a run must merge from left to right.
            if i not in remaining:  # In a a a, the first merge uses up the second a.
                continue
            # The tokens at h, i, j, k are: x, left, right, y. They become x, joined, y.
            h, j = before[i], after[i]
            k = after[j]
            tokens[i], after[i] = joined, k
            if h >= 0:
                positions[tokens[h], left].remove(h)
                new_pair = (tokens[h], joined)
                positions[new_pair].add(h)
                new_pairs.add(new_pair)
            if k < self.end:
                before[k] = i
                positions[right, tokens[k]].remove(j)
                new_pair = (joined, tokens[k])
                positions[new_pair].add(i)
                new_pairs.add(new_pair)
        del positions[pair]
        return new_pairs
