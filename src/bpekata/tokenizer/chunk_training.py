"""Kata 15, tuned with NumPy.

Most merges have so few positions that NumPy's calls would cost more than the work. So several
merges are made at once. That is safe because a merge changes only the pairs that overlap it, and
each new pair replaces one of those, with no higher a count. The runner-up is therefore sure to win
next if its count is higher than that of every pair which overlaps the winner, and so on down the
list.
"""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush

import numpy as np

from bpekata.tokenizer.arrays import Array
from bpekata.tokenizer.chunk_row import BytePair, Row

Entry = tuple[int, str, str, int]  # minus the count, the two strings that break a tie, the pair

_FLIPPED = bytes(reversed(range(256)))
_MAX_LEADERS = 32  # pairs that are considered at once
_MAX_POSITIONS = 1 << 13  # Pairs with this many positions gain nothing from more company.


def learn(chunk_counts: Mapping[bytes, int], threshold: int, ties: str) -> Iterator[BytePair]:
    """Yield kata 15's merges one by one."""
    row = Row(chunk_counts)
    pairs, heap = row.pairs, list[Entry]()
    tie_keys = [_tie_key(token, ties) for token in row.tokens]

    def push(numbers: Array) -> None:
        numbers = numbers.compress(pairs.counts.take(numbers) >= lowest)
        columns = (
            each.take(numbers).tolist() for each in (pairs.counts, pairs.lefts, pairs.rights)
        )
        for pair, count, left, right in zip(numbers.tolist(), *columns, strict=True):
            heappush(heap, (-count, tie_keys[left], tie_keys[right], pair))

    def pop_leaders() -> list[int]:
        leaders, positions = list[int](), 0
        while heap and len(leaders) < _MAX_LEADERS and positions < _MAX_POSITIONS:
            negated_count, left, right, pair = heappop(heap)
            if (count := pairs.counts.item(pair)) == -negated_count:
                leaders.append(pair)
                positions += pairs.edges.item(pair + 1) - pairs.edges.item(pair)
            elif count >= lowest:  # The entry is stale.
                heappush(heap, (-count, left, right, pair))
        return leaders

    # Most pairs are too rare ever to win, so the heap holds only those near the highest count.
    while (highest := int(pairs.counts.max())) >= threshold:
        lowest = max(highest // 2, threshold)
        push(np.arange(pairs.size))
        while leaders := pop_leaders():
            first_new = pairs.size
            merges = row.merge_sure_winners(np.array(leaders))
            yield from merges
            tie_keys += [_tie_key(left + right, ties) for left, right in merges]
            push(np.concatenate([leaders, np.arange(first_new, pairs.size)]))


def _tie_key(token: bytes, ties: str) -> str:
    """Return a string that is smallest for the token that wins a tie."""
    if ties == "smallest":
        return token.decode("latin-1")
    return token.translate(_FLIPPED).decode("latin-1") + chr(256)  # so that "ab" comes before "a"
