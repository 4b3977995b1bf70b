"""The typical slips of a trainer with a linked list and a heap."""

from collections.abc import Callable, Iterator, MutableSequence, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from types import FrameType
from typing import Any

from bpekata.checks.outcomes import Raised
from bpekata.checks.spy import Spy
from bpekata.diagnosis.comparison import Comparison
from bpekata.diagnosis.own_state import MAX_CALL_CHARS
from bpekata.diagnosis.probe_set import UNNAMED, ProbeSet, Theory, behaves_like
from bpekata.diagnosis.tracing import StepGuard, variables
from bpekata.diagnosis.training import training_by
from bpekata.oracle import training
from bpekata.oracle.training import Pair
from bpekata.runner.calls import Call

_MAX_STATES = 300


def incremental_training(kata: Spy) -> Iterator[ProbeSet]:
    """Yield the probes for any trainer, with more theories for its results."""
    slips = [
        behaves_like(partial(_without_new_pairs, False), "new-pairs-not-pushed"),
        behaves_like(partial(_without_new_pairs, True), "new-pairs-not-pushed"),
        behaves_like(partial(_without_stale_pairs, False), "stale-entries-dropped"),
        behaves_like(partial(_without_stale_pairs, True), "stale-entries-dropped"),
        # Merging from right to left fits this too. UNNAMED makes that exact name win over this one.
        Theory(("merge-in-set-order", UNNAMED), _could_merge_in_some_order),
    ]
    merges, *others = training_by(partial(Call.of, "train"), kata)
    yield replace(merges, theories=[*merges.theories, *slips])
    yield from others


def _without_new_pairs(drops_stale: bool, text: str, threshold: int) -> list[Pair]:
    """Train with only the first round's pairs in the heap, and perhaps without stale ones."""
    first = training.count([(list(text), 1)])

    def in_heap(pair: Pair, count: int) -> bool:
        return pair in first and (count == first[pair] or not drops_stale)

    return _train_on_some_pairs(in_heap, text, threshold)


def _without_stale_pairs(loses_new_pairs: bool, text: str, threshold: int) -> list[Pair]:
    """Train, and lose a pair once its count has fallen.

    A new pair is not lost if it was pushed at every count on its way up.
    """
    pushed = training.count([(list(text), 1)])
    count_in_heap = pushed.setdefault if loses_new_pairs else pushed.get
    return _train_on_some_pairs(lambda pair, n: count_in_heap(pair, n) == n, text, threshold)


def _train_on_some_pairs(
    in_heap: Callable[[Pair, int], bool], text: str, threshold: int
) -> list[Pair]:
    tokens, merges = list(text), list[Pair]()
    while True:
        counts = {p: n for p, n in training.count([(tokens, 1)]).items() if in_heap(p, n)}
        if (pair := training.choose(counts, threshold)) is None:
            return merges
        merges.append(pair)
        tokens = training.merge(tokens, pair)


def _could_merge_in_some_order(args: list[Any], result: Any) -> bool:
    """Say whether some order of merging within each run, such as a a a, gives these merges."""
    if isinstance(result, Raised):
        return False
    text, threshold = args
    states = {tuple(text)}
    for pair in [*result, None]:
        states = {s for s in states if training.choose(training.count([(s, 1)]), threshold) == pair}
        if len(states) > _MAX_STATES:
            return True  # Too many orders to try. The shorter probes have to decide.
        if pair:
            states = {merged for state in states for merged in _mergings(state, pair)}
    return bool(states)


def _mergings(tokens: tuple[str, ...], pair: Pair) -> set[tuple[str, ...]]:
    """Return every result of merging a pair until none is left, in any order."""
    done: set[tuple[str, ...]] = {()}
    start = 0
    while start < len(tokens):
        end = start + 1
        while end < len(tokens) and tokens[end - 1 : end + 1] == pair:
            end += 1
        done = {head + run for head in done for run in _run_mergings(tokens[start:end], pair)}
        start = end
    return done


def _run_mergings(run: tuple[str, ...], pair: Pair) -> list[tuple[str, ...]]:
    if len(run) < 2:
        return [run]
    joined = pair[0] + pair[1]
    results = [(joined, *rest) for rest in _run_mergings(run[2:], pair)]
    if len(run) > 2:  # The first token stays single if the next two were merged before it.
        results += [(run[0], joined, *rest) for rest in _run_mergings(run[3:], pair)]
    return results


def has_stale_back_link(comparison: Comparison, call: Call) -> bool:
    """Say whether a failing call passes if its list's back links are repaired while it runs."""
    if len(str(call)) > MAX_CALL_CHARS:
        return False
    repairer = _LinkRepairer()
    guard = StepGuard(comparison.answer, 20_000, repairer.on_event)
    result = replace(comparison, guard=guard).actual(call)
    return repairer.has_repaired and bool(result == comparison.expected(call))


class _LinkRepairer:
    """Recognises the two lists of links by how they start: [1, 2, 3, …] and [-1, 0, 1, …]."""

    def __init__(self) -> None:
        self.has_repaired = False
        self._after: Sequence[Any] = ()
        self._before: MutableSequence[Any] = []

    def on_event(self, frame: FrameType, event: str, _: object) -> None:
        if not (self._after and self._before):
            for value in variables(frame).values():
                if isinstance(value, MutableSequence) and len(value) > 2:
                    self._recognise(value)
            return
        for position, following in pairwise(self._live_positions()):
            if self._before[following] != position:
                self._before[following], self.has_repaired = position, True

    def _recognise(self, links: MutableSequence[Any]) -> None:
        if list(links)[:-1] == list(range(1, len(links))):
            self._after = links
        elif list(links)[1:] == list(range(len(links) - 1)):
            self._before = links

    def _live_positions(self) -> Iterator[int]:
        position, end = 0, min(len(self._after), len(self._before))
        while True:
            yield position
            following = self._after[position]
            if not (isinstance(following, int) and position < following < end):
                return
            position = following
