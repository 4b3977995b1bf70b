"""Run every trainer on ever longer prefixes of a text, for as long as its share of time lasts."""

import time
from collections.abc import Sequence
from pathlib import Path

from bpekata.app.bench.measuring import THRESHOLD, digest, measure
from bpekata.app.bench.results import Results, Row
from bpekata.app.bench.trainers import INCREMENTAL, NAIVE, Trainer, trainers
from bpekata.app.session import Session
from bpekata.checks.prose import random_words
from bpekata.errors import InputError
from bpekata.files import read_text
from bpekata.oracle.incremental import count_pair_updates
from bpekata.oracle.training import Pair
from bpekata.solutions.k10_huge_text import learn
from bpekata.tokenizer.limits import spelling_at_most

MOST_SPELLED = 30_000_000  # characters in all the learned tokens
_BUILT_IN_CHARS = 4_096_000
_LONGEST_FILE = 8_192_000  # characters; no trainer gets further in the time that it has
_SHORTEST_TEXT = 100
_FIRST_SIZE = 1_000
_RUN_CHARS = 100_000


def bench(session: Session, file: Path | None, seconds: float) -> Results:
    """Measure every trainer on a file, or on random English words, for about `seconds` in all."""
    text = read_text(file, _LONGEST_FILE) if file else random_words(_BUILT_IN_CHARS)
    if len(text) < _SHORTEST_TEXT:
        cause = f"{len(text)} characters are too few to time"
        raise InputError(f"{cause}: give {_SHORTEST_TEXT} or more")
    return compare(session, text, trainers(session), seconds)


def sizes(length: int) -> list[int]:
    """Return three or more sizes that double, from about a thousand to about `length`.

    >>> sizes(9000)
    [1125, 2250, 4500, 9000]
    """
    doublings = max(2, (length // _FIRST_SIZE).bit_length() - 1)
    return [length >> doublings << step for step in range(doublings + 1)]


def compare(session: Session, text: str, everyone: Sequence[Trainer], seconds: float) -> Results:
    results, end = Results(), time.monotonic() + seconds

    def rows(trainer: Trainer, text: str, merges: list[Pair]) -> list[Row]:
        """Return the trainer's row, or else no row, with the reason noted in the results."""
        at = f"at {len(text):,} characters"
        found, crash = session.runner.run(measure, trainer.snapshot, text, seconds)
        if crash:
            results.dropped[trainer.name] = f"{at}, {crash.message}"
        elif found[0].digest != digest(merges):
            results.dropped[trainer.name] = f"different merges {at}"
            results.disagree.append(trainer.name)
        else:
            updates = None
            if trainer.name in (NAIVE, INCREMENTAL):
                updates = getattr(count_pair_updates(text, merges), trainer.name)
            took, peak, _ = found[0]
            return [Row(trainer.name, len(text), len(merges), took, peak, updates)]
        return []

    run = "a" * _RUN_CHARS
    for trainer in (each for each in everyone if each.name in (NAIVE, INCREMENTAL)):
        session.on_progress(f"{trainer.name} on a run of one letter…")
        results.on_a_run += rows(trainer, run, list(learn(run, THRESHOLD)))

    costs: dict[str, list[float]] = {trainer.name: [] for trainer in everyone}
    for size in sizes(len(text)):
        left = [each for each in everyone if each.name not in results.dropped]
        share = (end - time.monotonic()) / max(len(left), 1)
        for trainer in left:
            if _next_cost(costs[trainer.name]) > share:
                results.dropped[trainer.name] = f"too slow for {size:,} characters"
        if not (left := [each for each in left if each.name not in results.dropped]):
            break
        try:
            merges = list(spelling_at_most(MOST_SPELLED, learn(text[:size], THRESHOLD)))
        except InputError as error:
            results.stopped = f"the bench stops at {size:,} characters: {error}"
            break
        for trainer in left:
            start = time.monotonic()
            remaining = f"{max(end - start, 0):.0f} s left"
            session.on_progress(f"{size:,} characters: {trainer.name}… ({remaining})")
            results.rows += rows(trainer, text[:size], merges)
            costs[trainer.name].append(time.monotonic() - start)
    return results


def _next_cost(costs: Sequence[float]) -> float:
    """Guess the seconds that twice the text will take. The first two sizes are always measured."""
    if len(costs) < 2:
        return float("-inf")
    growth = 1.1 * costs[-1] / costs[-2]
    return costs[-1] * min(max(growth, 2), 4)
