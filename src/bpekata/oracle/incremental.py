"""Kata 8's algorithm, written to be watched: a linked list, each pair's positions, a lazy heap.

Work is counted in pair updates: one occurrence of a pair being added to the counts, or taken from
them. A trainer that recounts makes one update for every pair of the text in every round.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from bpekata.oracle.training import Pair

_LINKS_SHOWN = 60
_LINKS_BEFORE = 3  # how many tokens are shown to the left of the first merge, in a long text
_ENTRIES_SHOWN = 8


class PairUpdates(NamedTuple):
    naive: int
    incremental: int


class Link(NamedTuple):
    """A token, at the position of its first character, with the positions of its neighbours."""

    position: int
    token: str
    before: int  # -1 for the first token
    after: int  # the length of the text, for the last token


class Entry(NamedTuple):
    """An entry of the heap."""

    pair: Pair
    pushed_count: int
    true_count: int

    @property
    def is_stale(self) -> bool:
        return self.true_count != self.pushed_count


class Pop(NamedTuple):
    entry: Entry
    outcome: Literal["merged", "pushed back", "dropped"]


class CountChange(NamedTuple):
    pair: Pair
    old_count: int
    new_count: int


@dataclass(frozen=True)
class IncrementalRound:
    """What one round did, and how it left the list and the heap."""

    pair: Pair
    pops: list[Pop]  # in order; the last one is the pair that is merged
    merged_at: list[int]
    changes: list[CountChange]  # the largest first
    pushed: list[Entry]
    links: list[Link]  # all of a short text, or those around the first merge
    end: int  # the `after` of the last token
    heap: list[Entry]  # the first few, in the order in which they will be popped
    heap_size: int
    work: PairUpdates
    total_work: PairUpdates  # with the first count, which both trainers need


def incremental_rounds(text: str, threshold: int) -> Iterator[IncrementalRound]:
    """Train under the house rules, and yield each round.

    >>> [(each.pair, each.merged_at) for each in incremental_rounds("abababa", 2)]
    [(('a', 'b'), [0, 2, 4]), (('ab', 'ab'), [0])]
    """
    row = _Row(text)
    heap = [(-len(found), pair) for pair, found in row.positions.items()]
    heapify(heap)
    total = PairUpdates(row.updates, row.updates)
    pops: list[Pop] = []
    while heap:
        top = row.entry(*heappop(heap))
        if top.true_count < threshold:
            pops.append(Pop(top, "dropped"))
            continue
        if top.is_stale:
            pops.append(Pop(top, "pushed back"))
            heappush(heap, (-top.true_count, top.pair))
            continue
        merged_at, changes = row.merge(top.pair)
        pushed = [
            Entry(pair, new, new) for pair, old, new in changes if old == 0 and new >= threshold
        ]
        for entry in pushed:
            heappush(heap, (-entry.pushed_count, entry.pair))
        work = PairUpdates(row.length - 1, row.updates - total.incremental)
        total = PairUpdates(total.naive + work.naive, row.updates)
        # The k smallest entries of a heap are all within its first k levels.
        next_up = sorted(heap[: 2**_ENTRIES_SHOWN])[:_ENTRIES_SHOWN]
        yield IncrementalRound(
            pair=top.pair,
            pops=[*pops, Pop(top, "merged")],
            merged_at=merged_at,
            changes=changes,
            pushed=pushed,
            links=list(islice(row.links_around(merged_at[0]), _LINKS_SHOWN)),
            end=row.end,
            heap=[row.entry(*each) for each in next_up],
            heap_size=len(heap),
            work=work,
            total_work=total,
        )
        pops = []


class _Row:
    """The tokens as a doubly linked list, with the positions of every pair."""

    def __init__(self, text: str) -> None:
        self.tokens = list(text)
        self.length = self.end = len(text)
        self.before, self.after = list(range(-1, self.end)), list(range(1, self.end + 1))
        self.positions: dict[Pair, set[int]] = defaultdict(set)
        for position, pair in enumerate(pairwise(text)):
            self.positions[pair].add(position)
        self.updates = max(self.end - 1, 0)

    def entry(self, negated_count: int, pair: Pair) -> Entry:
        return Entry(pair, -negated_count, len(self.positions[pair]))

    def merge(self, pair: Pair) -> tuple[list[int], list[CountChange]]:
        """Merge `pair` everywhere. Return where, and the counts that this changed."""
        tokens, before, after, positions = self.tokens, self.before, self.after, self.positions
        merged_at: list[int] = []
        old_counts: dict[Pair, int] = {}

        def toggle(*starts: int) -> None:
            """Add the pair that starts at each position, or remove it if it is there."""
            for start in starts:
                if start >= 0 and after[start] < self.end:
                    touched = tokens[start], tokens[after[start]]
                    old_counts.setdefault(touched, len(positions[touched]))
                    positions[touched] ^= {start}
                    self.updates += 1

        for start in sorted(positions[pair]):
            if start in positions[pair]:
                right = after[start]
                toggle(before[start], start, right)
                tokens[start] += tokens[right]
                after[start], before[after[right]] = after[right], start
                toggle(before[start], start)
                merged_at.append(start)
        self.length -= len(merged_at)
        changes = [CountChange(each, old, len(positions[each])) for each, old in old_counts.items()]
        changes.sort(key=lambda change: -abs(change.new_count - change.old_count))
        return merged_at, [change for change in changes if change.old_count != change.new_count]

    def links_around(self, position: int) -> Iterator[Link]:
        if self.length <= _LINKS_SHOWN:
            position = 0
        for _ in range(_LINKS_BEFORE):
            position = max(self.before[position], 0)
        while position < self.end:
            yield Link(position, self.tokens[position], self.before[position], self.after[position])
            position = self.after[position]


def count_pair_updates(text: str, merges: Iterable[Pair]) -> PairUpdates:
    """Return the `total_work` of the last round, quickly, given the merges that `text` leads to.

    >>> count_pair_updates("abab", [("a", "b")])
    PairUpdates(naive=4, incremental=9)
    """
    tokens, end = [*text, ""], len(text)  # "" stands beyond both ends, and where a token has gone.
    before, after = list(range(-1, end)), list(range(1, end + 1))
    seen_at: dict[Pair, list[int]] = defaultdict(list)  # Some of these positions go stale.
    for position, pair in enumerate(pairwise(text)):
        seen_at[pair].append(position)
    naive = incremental = pairs_left = max(end - 1, 0)
    for left, right in merges:
        joined = left + right
        for start in sorted(seen_at.pop((left, right))):
            if tokens[start] != left or tokens[after[start]] != right:
                continue
            previous, following = before[start], after[after[start]]
            tokens[start], tokens[after[start]] = joined, ""
            after[start], before[following] = following, start
            seen_at[tokens[previous], joined].append(previous)
            seen_at[joined, tokens[following]].append(start)
            # The pair itself goes, and on each side that has a neighbour one pair replaces another.
            incremental += 1 + 2 * (previous >= 0) + 2 * (following < end)
            pairs_left -= 1
        naive += pairs_left
    return PairUpdates(naive, incremental)
